//! Collision and movement kits for Lockstride.
//!
//! In 2D, lengths are in tiles and y points down. [`TilesKit`] reads the level into a [`TileGrid`], and
//! [`PlatformerKit`] moves [`platformer`] bodies through it and among [`mover`]s.
//!
//! In 3D, lengths are in metres and y points up. [`WorldKit`] keeps the level, its [`piece`]s and its [`platform`]s in a
//! [`Geometry`], through which the [`capsule`] mover takes bodies.

pub mod capsule;
mod eight;
mod geometry;
mod lanes;
mod markers;
pub mod mover;
pub mod platformer;
mod pool;
mod rect;
mod shape;
mod tiles;
mod world;

pub use geometry::{Capsule, Contact, Geometry, Hit};
pub use platformer::kit::PlatformerKit;
pub use tiles::{Slide, TileGrid, TileHit, TileRayHit, TilesKit, fill_tiles};
pub use world::{Positions, WorldKit, piece, platform};
