//! The 2D level: its tiles and shapes, what they stop, and the places in it.

mod caches;
mod cells;
mod depenetration;
mod edit;
mod free_places;
mod grid;
mod kit;
mod level;
mod limits;
mod materials;
mod place;
mod rescue;
mod services;
mod shapes;
mod slide;
mod solver;
mod sweep;
mod traversal;
mod window;

use cells::cells_of;
pub(crate) use cells::{Fit, cell};
pub use edit::{fill_tiles, fill_tiles_with};
pub use grid::TileGrid;
pub use kit::TilesKit;
pub(crate) use limits::Limits;
pub use place::Place;
pub(crate) use place::corner_on;
pub use services::check_query;
pub(crate) use shapes::{Heightfield, Line, Shapes, Stride, Surface};
pub(crate) use slide::Rules;
pub use slide::Slide;
pub(crate) use solver::{Blocker, Corners, Footing, ShapeSolver};
pub use sweep::{TileHit, TileRayHit};
pub(crate) use window::{Ruler, Windows};
