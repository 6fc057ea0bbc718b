//! Keeps the columns of a Lockstride game and the components of a [`hecs::World`] in step.
//!
//! A [`Mirror`] gives each entity of one kind a *twin* in the hecs world: an ordinary hecs entity with a [`Link`] and a
//! component for each chosen column. [`pull`](Mirror::pull) makes the twins match the game, and
//! [`push`](Mirror::push) hands the game what the host did to them.
//!
//! ```
//! use lockstride_engine::{Column, Loader};
//! use lockstride_hecs::{Mirror, hecs};
//!
//! const HEALTH: Column<f32> = Column::new("game.health@1");
//! struct Health(f32);
//!
//! let mut game = Loader::new().load_str(
//!     r#"{
//!         "kits": [],
//!         "schema": {
//!             "kinds": ["crate"],
//!             "columns": [{ "name": "game.health@1", "kind": "crate", "type": "f32", "default": 100 }]
//!         },
//!         "entities": [{ "kind": "crate", "count": 3 }]
//!     }"#,
//! )?;
//! let mut ecs = hecs::World::new();
//! let mut mirror = Mirror::new("crate").read_write(HEALTH, Health, |health| health.0);
//! mirror.pull(&game, &mut ecs)?;
//!
//! for _ in 0..2 {
//!     ecs.query_mut::<&mut Health>().into_iter().for_each(|health| health.0 -= 10.0);
//!     mirror.push(&mut game, &mut ecs)?;
//!     game.step();
//!     mirror.pull(&game, &mut ecs)?;
//! }
//! assert_eq!(game.column("crate", HEALTH)?, [80.0; 3]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod binding;
mod link;
mod mirror;
mod reconcile;
mod refusals;
mod spawns;
mod twins;

/// The version of hecs that this crate is built for.
pub use hecs;
pub use link::Link;
pub use mirror::Mirror;
pub use refusals::Refusals;
