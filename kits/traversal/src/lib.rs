//! Ways of getting about for a character: [`TraversalKit`] and [`FlightKit`], on top of [`StaminaKit`], and
//! [`LaddersKit`].
//!
//! Each is a [`Move`](lockstride_character::moves::Move), in a file of its own. Seven drive the capsule themselves. Those of
//! `swim`, `glide` and `fly` are parts, which add breath, wind and a take-off to the presets of those names.

mod coverage;
mod edge;
mod input;
mod kits;
mod mantle;
mod moves;
mod rails;
mod settings;
mod specs;
pub mod stages;
mod stamina;
mod vectors;
mod wall;
mod water;

pub use kits::{FlightKit, LaddersKit, TraversalKit};
pub use moves::{DASH_CHARGES, Drowned};
pub use stamina::{STAMINA, StaminaKit};
pub use wall::UNCLIMBABLE;
