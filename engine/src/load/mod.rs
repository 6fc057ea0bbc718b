//! From a game file and its kits to a game.

mod assemble;
mod behaviour;
mod kinds;
mod kit;
mod loader;
mod setup;

pub use kit::Kit;
pub use loader::Loader;
pub use setup::Setup;
