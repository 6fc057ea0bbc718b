//! Movers: solid boxes that follow a route, a path or the host, and that bodies stand on and ride.
//!
//! To drive one, write its [`POSITION`] before a step. A route, or a path that has not ended, overrides that.

mod advance;
mod broad_phase;
mod columns;
mod motion;
mod outline;
mod setup;
mod spawn;

pub use advance::is_parked;
pub(crate) use advance::rewind;
pub(crate) use broad_phase::{BroadPhase, Near};
pub use columns::{DELTA, GHOST, IS_TAKE, KIND, LAYER, MATERIAL, ONE_WAY, POSITION, PUSHES, SIZE, SORT, TELEPORTED};
pub(crate) use motion::MoverStep;
pub(crate) use outline::{FACE_DEPTH, Probe};
pub use setup::{json_schema, setup};
pub(crate) use spawn::spawn_take;
