//! The 3D character controller of Lockstride: [`character`]s that move through the triangle world of the physics kit.
//!
//! Walking, flying and swimming are one controller with other values. A [`Mode`] is those values and the [`Trigger`]s
//! that start and end it, and comes from data. Kits that move the capsule themselves take it through [`control`].

mod capsules;
pub mod character;
mod config;
pub mod control;
mod crowd;
mod decide;
mod hop;
mod kit;
mod lint;
mod mode;
mod patch;
mod sense;
mod services;
mod spawn;
mod steer;
mod step;
mod undriven;
mod view;
mod wander;
mod zone;

pub use kit::CharacterKit;
pub use mode::{Driver, Mode, Modes, Trigger};
pub use zone::Zones;
