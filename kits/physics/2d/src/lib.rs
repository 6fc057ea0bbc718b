//! 2D collision for Lockstride. Lengths are in tiles and y points down.
//!
//! [`TilesKit`] reads the level into a [`TileGrid`], and [`PlatformerKit`] moves [`platformer`] bodies through it and
//! among [`mover`]s.

pub mod mover;
pub mod platformer;
mod rect;
mod tiles;

pub use platformer::kit::PlatformerKit;
pub use tiles::{Slide, TileGrid, TileHit, TileRayHit, TilesKit, fill_tiles};
