//! Proves a level by playing it: [`solve`] finds the player's way to the goal, and [`reach`] maps where it can get.
//! [`Episodes`] plays it many times over, for training.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use lockstride_engine::Loader;
//! use lockstride_search::{Outcome, Settings, solve};
//!
//! let loader = Loader::new().kit(lockstride_physics_2d::TilesKit).kit(lockstride_platformer::PlatformerKit);
//! let game = r###"{
//!     "kits": [{ "id": "physics.platformer" }],
//!     "level": { "rows": ["......", "@....X", "##^^##"] },
//!     "entities": [{ "name": "player", "kind": "platformer", "position": "spawn" }]
//! }"###;
//! let solution = solve(|| loader.load_str(game), &Settings::default(), |_| ControlFlow::Continue(()))?;
//! assert_eq!(solution.outcome, Outcome::Solved);
//! # Ok::<(), lockstride_engine::Error>(())
//! ```
//!
//! # Method
//!
//! A state is the player at one tick. To expand it, the game itself plays a copy of it for each input that is worth trying,
//! for a few ticks. The copies of many states share one table, as far as the player's
//! [coupling](lockstride_engine::Coupling) allows. A new state is merged with any earlier one that is near it in place,
//! velocity and all that it can spend. States in places that have had few come first.
//!
//! A pass that runs out of states is followed by one that merges less. Nothing depends on threads or on the clock.

mod controls;
mod course;
mod episodes;
mod explorer;
mod findings;
mod frontier;
mod goals;
mod graph;
mod key_map;
mod keys;
mod kinds;
mod player;
mod progress;
mod reach;
mod referee;
mod regions;
mod route;
mod solve;
mod stage;

pub use episodes::{Episodes, Field, Observations, Status, Task};
pub use player::Player;
pub use progress::{Outcome, Progress, Settings};
pub use reach::{Reach, reach};
pub use referee::{End, Referee};
pub use route::Route;
pub use solve::{Solution, solve};
