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
mod mirror;
mod plugin;
mod seam;
mod simulation;
mod track;
mod twins;

pub use events::{GameEvent, typed_events};
pub use mirror::Mirror;
pub use plugin::{LockstridePlugin, LockstrideSystems};
pub use simulation::Simulation;
pub use twins::Link;

/// The examples of the guide, as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Guide;
