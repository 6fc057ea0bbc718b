//! Running a game: the schedule, parallel systems, services and spawning.

mod batch;
mod cell_write;
mod context;
mod parallel;
mod schedule;
mod services;
mod simd;
mod spawn;
mod workers;

pub use context::Context;
pub(crate) use context::{Program, Scratch};
pub(crate) use lockstride_floats::StandardFloats;
pub use parallel::Chunk;
pub use schedule::{Order, Phase};
pub(crate) use schedule::{System, sort_systems};
pub use services::Args;
pub(crate) use services::{Service, subject};
pub use simd::Simd;
pub(crate) use spawn::{Counter, Despawner, Spawner};
pub(crate) use workers::Workers;
