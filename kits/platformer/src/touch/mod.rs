//! `platformer.touched`: a body begins to touch another, or a mover.
//!
//! One system notes where all boxes are before the bodies move. After the move, another files the way of each in a broad
//! phase, and sweeps each body that `touches` against those near its own. A pair that touched at the end of the last step
//! is no news, so the only state is where each box was then.

mod sweep;
mod system;

pub(crate) use system::setup;
pub use system::{TOUCHES, Touched};
