//! Collision and movement kits for Lockstride.
//!
//! In 2D, lengths are in tiles and y points down. [`TilesKit`] reads the level into a [`TileGrid`], and
//! [`PlatformerKit`] moves [`platformer`] bodies through it and among [`mover`]s.

mod lanes;
pub mod mover;
pub mod platformer;
mod rect;
mod tiles;

pub use platformer::kit::PlatformerKit;
pub use tiles::{TileGrid, TilesKit};
