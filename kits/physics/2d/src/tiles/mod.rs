//! The 2D level: its tiles and shapes, what they stop, and the places in it.

mod caches;
mod cells;
mod edit;
mod grid;
mod level;
mod place;
mod rescue;
mod services;
mod shapes;
mod slide;
mod solver;
mod spares;
mod steps;
mod sweep;
mod unstick;
mod window;

use lockstride_engine::{Faults, Kit, KitSchema, Setup};

use cells::cells_of;
pub(crate) use cells::{Fit, cell};
pub use edit::fill_tiles;
pub use grid::TileGrid;
use lockstride_spatial::markers::Markers;
pub(crate) use place::{Place, corner_on};
pub(crate) use services::check;
pub(crate) use shapes::{Line, Shapes, Stride, Surface, Terrain};
pub(crate) use slide::Rules;
pub use slide::Slide;
pub(crate) use solver::{Bends, Blocker, Footing, Limits, Solver};
pub use sweep::{TileHit, TileRayHit};
pub(crate) use window::{Ruler, Windows};

/// The kit `physics.tiles`. It reads the game's `level` into a [`TileGrid`] resource.
///
/// A game with no `level` takes a [`TileMap`](lockstride_levels::TileMap) that the host
/// [provides](lockstride_engine::Loader::provide). With neither, the plane is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct TilesKit;

impl Kit for TilesKit {
    fn id(&self) -> &str {
        "physics.tiles"
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        let grid = level::read(setup)?.map_or_else(TileGrid::open, |map| TileGrid::new(&map));
        if !grid.is_open() {
            setup.fingerprint(&grid.to_bytes());
        }
        Markers::<2>::new(grid.markers()).setup(setup);
        setup.resource(grid);
        edit::setup(setup);
        services::setup(setup);
        Ok(())
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.level = Some(KitSchema::of::<level::Keys>());
        schema
    }
}
