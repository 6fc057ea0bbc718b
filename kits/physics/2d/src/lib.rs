//! 2D collision for Lockstride. Lengths are in tiles and y points down. It knows no controller.
//!
//! [`TilesKit`] reads the level into a [`TileGrid`]. A controller's kit adds the [`mover`]s, puts its bodies at a
//! [`Place`], and moves them with the [`box_solver`]. It may also record them as [`takes`].

pub mod box_solver;
pub mod mover;
pub mod rect;
pub mod takes;
mod tiles;

pub use tiles::{BodySearch, Place, Slide, TileGrid, TileHit, TileQuery, TileRayHit, TilesKit};
pub use tiles::{BoxHit, BoxSearch, BoxVisitor, Overview};
pub use tiles::{check_query, fill_tiles, fill_tiles_in, fill_tiles_with};
