//! Moves that drive a character's capsule themselves: [`TraversalKit`] and [`FlightKit`], on top of [`StaminaKit`].
//!
//! They use only the public API of the other crates. Each move holds a mode, so the hook `character.mode` can forbid it,
//! and keeps all its state in the columns of [`hold`].

mod actor;
mod cover;
mod decide;
mod drive;
mod edge;
pub mod hold;
mod kits;
mod moves;
mod moveset;
mod rails;
mod settings;
mod stamina;
mod wall;

pub use kits::{FlightKit, TraversalKit};
pub use moves::{DASH_CHARGES, Drowned};
pub use stamina::{STAMINA, StaminaKit};
pub use wall::UNCLIMBABLE;
