//! Platformer bodies: boxes that run, jump and fall through tiles, and pass through each other.
//!
//! Their actions are the axis `move_x`, of which only the sign counts, and the buttons `jump`, `move_up` and
//! `move_down`. In each tick a body goes through these stages:
//!
//! | Stage | What it does |
//! |---|---|
//! | `intent` | Its input, from the host or the wander bot, becomes a wish. |
//! | `velocity` | The wish, its profile and any ladder give a velocity. |
//! | `collision` | The [box solver](lockstride_physics_2d::box_solver) moves it. |
//! | `report` | Its contacts become flags and events. |
//!
//! `scalar.rs` has them for any one body, and `vector.rs` for the usual case in many at once, to the same bits.

mod columns;
mod events;
mod kit;
mod ladder;
mod patch;
mod profile;
mod query;
mod scalar;
mod spawn;
mod steer;
mod system;
mod takes;
mod touch;
mod tuning;
mod vector;
mod wander;
mod wish;

pub use columns::{BOT, CARRIER, FACING, FLAGS, KIND, POSITION, PROFILE, VELOCITY};
pub use columns::{CLIMBING, CRUSHED, EMBEDDED, GROUNDED, HIT_WALL, IN_GOAL, IN_HAZARD, JUMPED, LANDED};
pub use events::{Crushed, Embedded, Goal, Hazard, Jumped, Landed};
pub use kit::PlatformerKit;
pub use profile::size_of;
pub use query::{RayHit, overlap, raycast};
pub use touch::{TOUCHES, Touched};
