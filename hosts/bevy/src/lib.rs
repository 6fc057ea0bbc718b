//! Runs a Lockstride game on the fixed schedule of a Bevy app.
//!
//! Add the [`LockstridePlugin`], and insert a [`Simulation`] that holds the game. Its events come as [`GameEvent`]
//! messages, and each entity of a [mirrored](Mirror) kind gets a twin whose `Transform` glides between ticks.
//!
//! ```
//! use bevy_app::App;
//! use bevy_time::TimePlugin;
//! use lockstride_bevy::{LockstridePlugin, Mirror, Simulation};
//!
//! let game = lockstride::loader().load_str(r#"{"kits": [{"id": "character.third_person"}]}"#)?;
//! let mut simulation = Simulation::new(game);
//! simulation.watch("character.*")?;
//! simulation.mirror(Mirror::characters())?;
//! App::new().add_plugins((TimePlugin, LockstridePlugin)).insert_resource(simulation).update();
//! # Ok::<(), lockstride::Error>(())
//! ```

mod events;
mod interpolation;
mod link;
mod mirror;
mod plugin;
mod sets;
mod simulation;
mod twins;
mod wraparound;

pub use events::{GameEvent, typed_events};
pub use link::Link;
pub use mirror::Mirror;
pub use plugin::LockstridePlugin;
pub use sets::LockstrideSystems;
pub use simulation::Simulation;

/// The examples of the guide, as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Guide;
