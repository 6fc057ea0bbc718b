//! The whole state of single bodies: copied, put back and hashed in bulk, or made as it was at the spawn.

mod bulk;
mod coupling;
mod first_bodies;
mod respawn;
mod spawns;
mod store;

pub(crate) use spawns::{Source, Spawns};
pub use store::Rows;
