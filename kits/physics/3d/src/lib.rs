//! 3D collision for Lockstride. Lengths are in metres and y points up.
//!
//! [`WorldKit`] keeps the level, its [`piece`]s and its [`platform`]s in a [`Geometry`], through which the [`capsule`]
//! solver takes bodies.

pub mod capsule;
mod eight;
mod geometry;
mod shape;
mod world;

pub use geometry::{Capsule, Contact, Geometry, Hit};
pub use world::{Positions, WorldKit, piece, platform};
