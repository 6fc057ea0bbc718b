//! Movement modes and zones, for any kind of body.
//!
//! Walking, flying and swimming are one controller with other values. A [`Mode`] is those values and the [`Trigger`]s
//! that start and end it, and comes from data. This crate keeps a game's [`Modes`] and [`Zones`], and runs two parts of
//! each tick: the stage [`mode`], and [`report_zones`]. A controller describes its bodies as a [`BodyKind`], calls
//! [`setup`], and does the other stages itself.

mod body;
mod change;
pub mod columns;
pub mod control;
mod decide;
pub mod events;
mod leave;
mod lint;
mod mode;
mod moment;
mod revisit;
mod sense;
mod services;
mod setup;
pub mod wander;
mod zone;

pub use body::{BodyKind, Feet};
pub use decide::mode;
pub use mode::{Driver, MAX_SPEED, Mode, Modes, Rates, Trigger, WALK};
pub use revisit::water_changed;
pub use sense::report_zones;
pub use setup::{add_json_schema, setup};
pub use zone::Zones;
