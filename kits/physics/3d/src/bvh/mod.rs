//! The broad phase: a bounding-volume hierarchy (BVH) with eight children to a node, which are tested at once.
//!
//! There are two levels. Each shape has a BVH of its triangles, built once. The pieces have one of their own boxes, as
//! do the platforms, which is built again whenever they change.

mod build;
mod entry_grid;
mod node;
mod prism;
mod sweep;
mod tree;

pub(crate) use build::{Item, LeafLimits};
pub(crate) use entry_grid::busy_region;
pub(crate) use node::Aabb;
pub(crate) use prism::Prism;
pub(crate) use sweep::Sweep;
pub(crate) use tree::{Bvh, Search};
