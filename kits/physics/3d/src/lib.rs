//! 3D collision for Lockstride. Lengths are in metres and y points up.
//!
//! [`WorldKit`] keeps the level, its [`piece`]s and its [`platform`]s in a [`Geometry`], through which the [`capsule`]
//! solver takes bodies.

// From the bottom up, each using only those before it: `wide` is vector maths, `bvh` the broad phase, `shape` prepares
// triangles, `geometry` has the narrow phase and the queries, `capsule` is the solver, and `world` the kit.

mod bvh;
pub mod capsule;
mod geometry;
mod shape;
mod wide;
mod world;

pub use geometry::{Capsule, Contact, Geometry, Hit};
pub use world::{Positions, WorldKit, piece, platform};
