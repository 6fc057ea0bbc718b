//! Running a game: the schedule, parallel systems, services and spawning.

mod batch;
mod cell_write;
mod context;
mod loan;
mod parallel;
mod register;
mod rehearsal;
mod schedule;
mod scratch;
mod services;
mod simd;
mod spawn;
mod workers;

pub use context::Context;
pub(crate) use context::{Apply, Program, Service, Spawner, System, Update};
pub(crate) use lockstride_floats::StandardFloats;
pub use parallel::Chunk;
pub use rehearsal::Rehearsal;
pub use schedule::{Order, Phase};
pub(crate) use scratch::Scratch;
pub use services::Args;
pub(crate) use services::subject;
pub use simd::Simd;
pub(crate) use spawn::Spawn;
pub(crate) use workers::Workers;
