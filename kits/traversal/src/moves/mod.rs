//! The moves, one to a file. Each is its settings and what they do.

mod climb;
mod dash;
mod fly;
mod glide;
mod grapple;
mod grind;
mod ladder;
mod ledge;
mod slide;
mod swim;

pub(crate) use climb::Climb;
pub use dash::DASH_CHARGES;
pub(crate) use dash::Dash;
pub(crate) use fly::Fly;
pub(crate) use glide::Glide;
pub(crate) use grapple::Grapple;
pub(crate) use grind::Grind;
pub(crate) use ladder::Ladder;
pub(crate) use ledge::Ledge;
pub(crate) use slide::Slide;
pub use swim::Drowned;
pub(crate) use swim::Swim;
