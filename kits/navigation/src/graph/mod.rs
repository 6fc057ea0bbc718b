//! The walkable graph: rectangles of ground, the portals between them and the links that are not walked.
//!
//! It is made of tiles, each from the level around it alone, so an edit costs only the tiles that it touches.

mod lattice;
mod link;
mod partition;
mod queries;
mod search;
mod smooth;
mod spot;
mod tile;
mod tiles;

pub(crate) use lattice::{CLEARANCE, Footing, Lattice, SIDE, Span};
pub(crate) use link::{Edge, Link, LinkKind, Shunned};
pub(crate) use search::{Means, Search, Waypoint};
pub(crate) use spot::{RegionId, Spot};
pub(crate) use tile::{Region, Tile};
pub(crate) use tiles::{Graph, keys};
