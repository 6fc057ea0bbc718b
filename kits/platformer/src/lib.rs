//! Platformer bodies: boxes that run, jump and fall through tiles. Those of a `crowd` are solid to each other.
//!
//! Their actions are the axes `move_x` and `move_y`, and the buttons `jump`, `move_up`, `move_down` and any that their
//! modes bring. In each tick a body goes through these stages:
//!
//! | Stage | What it does |
//! |---|---|
//! | `intent` | Its input, from the host or the wander bot, becomes a wish. |
//! | `mode` | Its [triggers](lockstride_modes::mode()) may change its mode. |
//! | `velocity` | The wish, its profile and mode, its ground and its layered moves give a velocity. |
//! | `collision` | The [box solver](lockstride_physics_2d::box_solver) moves it. |
//! | `crowd` | In a crowd, the others may stop it short, carry it or shove it. |
//! | `report` | Its contacts become flags and events. |
//!
//! `scalar.rs` has them for any one body, and `vector.rs` for the usual case in many at once, to the same bits.

mod abilities;
mod body_kind;
mod boxes;
mod broad_phase;
mod cast;
mod census;
mod columns;
mod control;
mod corners;
mod crowd;
mod events;
mod fall;
mod feel;
mod gait;
mod ignores;
mod jump_height;
mod kit;
mod ladder;
mod patch;
mod plain;
mod profile;
mod query;
mod rates;
mod report;
mod run;
mod scalar;
mod spawn;
mod steer;
mod strip;
mod strip_ladders;
mod strip_terms;
mod surface;
mod system;
mod takes;
mod terms;
mod touch;
mod tuning;
mod vector;
mod wander;
mod wish;

pub use abilities::Abilities;
pub use columns::{BOT, CARRIER, FACING, FLAGS, IGNORES, KIND, POSITION, PROFILE, ROOT_MOTION, VELOCITY};
pub use columns::{CLIMBING, CRUSHED, EMBEDDED, GROUNDED, HIT_WALL, IN_GOAL, IN_HAZARD, JUMPED, LANDED};
pub use columns::{CROUCHED, FELL, HANGING, WALL_LEFT, WALL_RIGHT};
pub use events::{Crushed, Embedded, Fell, Goal, Hazard, Jumped, Landed};
pub use kit::PlatformerKit;
pub use lockstride_modes::columns::{AIR_JUMPS, MATERIAL, MODE};
pub use profile::{size_of, sizes, sizes_in};
pub use query::{RayHit, overlap, overlap_with, raycast, raycast_with};
pub use touch::{TOUCHES, Touched};
