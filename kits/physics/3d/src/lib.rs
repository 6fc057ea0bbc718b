//! 3D collision for Lockstride. Lengths are in metres, and y points up unless a [`Frame`] says otherwise.
//!
//! [`WorldKit`] keeps the level, its [`piece`]s and its [`platform`]s in a [`Geometry`], through which the [`capsule`]
//! solver takes bodies.

// From the bottom up, each using only those before it: `wide`, `batch` and `frame` are maths, `bvh` the broad phase, `shape` prepares
// triangles, `cell_grid` is a second broad phase for crowds, `geometry` has the narrow phase and the queries, `capsule` is the solver, and `world` the kit.

mod batch;
mod bvh;
pub mod capsule;
mod cell_grid;
mod frame;
mod geometry;
mod shape;
mod wide;
mod world;

pub use frame::Frame;
pub use geometry::{Capsule, CapsuleHash, Contact, Geometry, Hit, PlacedCapsule, View};
pub use world::{CapsuleSource, Fixture, Positions, WorldKit, WorldQuery, piece, platform};
