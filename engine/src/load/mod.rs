//! From a game file and its kits to a game.

mod assemble;
mod assets;
mod behaviour;
mod bodies;
mod files;
mod kinds;
mod kit;
mod loader;
mod order;
mod releases;
mod setup;

pub use files::{FileSystem, folded};
pub use kit::{Coupling, Kit};
pub use loader::Loader;
pub use setup::Setup;
