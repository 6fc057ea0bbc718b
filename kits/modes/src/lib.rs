//! Movement modes and zones, for any kind of body.
//!
//! Walking, flying and swimming are one controller with other values. A [`Mode`] is those values and the [`Trigger`]s
//! that start and end it, and comes from data. This crate keeps a game's [`Modes`] and [`Zones`], and runs two parts of
//! each tick: the stages [`mode()`] and [`report()`]. A controller describes its bodies as a [`BodyKind`], calls
//! [`setup`], and does the other stages itself.

mod body;
mod change;
pub mod columns;
pub mod control;
pub mod costs;
mod decide;
pub mod events;
mod layers;
mod leave;
mod lint;
mod mode;
mod moment;
mod report;
mod revisit;
mod sense;
mod services;
mod setup;
mod speeds;
mod timers;
pub mod wander;
mod zone;

pub use body::{BodyKind, Feet};
pub use decide::mode;
pub use layers::mix_layers;
pub use mode::{Cost, Driver, MAX_SPEED, Mode, Modes, Rates, STANDARD_GRAVITY, Trigger, WALK};
pub use report::report;
pub use revisit::{size_changed, water_changed};
pub use sense::is_idle;
pub use setup::{add_columns, add_json_schema, setup};
pub use timers::ticks;
pub use zone::Zones;
pub use zone::outline::Outline;
pub use zone::stance::Stance;
pub use zone::up::Up;
