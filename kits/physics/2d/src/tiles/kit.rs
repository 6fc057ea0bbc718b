use lockstride_engine::{Coupling, Entity, Faults, Kit, KitSchema, Phase, Setup, World};
use lockstride_spatial::markers::Markers;
use lockstride_spatial::materials::{Materials, Palette};

use super::layers::MAX_PIECES;
use super::{TileGrid, edit, level, services};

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
        Materials::setup(setup);
        let mut palette = Palette::default();
        let grid = match level::read(setup, &mut palette)? {
            Some(map) => {
                map.collision_layers().iter().for_each(|(name, _)| _ = setup.intern(name));
                let place = setup.level().unwrap_or(setup.place());
                TileGrid::limited(&map, MAX_PIECES).map_err(|cause| place.fault(cause))?
            }
            None => TileGrid::open(),
        };
        if !grid.is_open() {
            setup.fingerprint(&grid.to_bytes());
        }
        palette.resolve(setup, |world, indexes| world.resource_mut::<TileGrid>().renumber_materials(indexes));
        Markers::<2>::new(grid.markers()).setup(setup);
        setup.resource(grid);
        setup.system("tiles.trim_views", Phase::Level, |cx| {
            let grid = cx.resource_mut::<TileGrid>();
            grid.views.age();
            grid.trim_views();
        });
        edit::setup(setup);
        services::setup(setup);
        Ok(())
    }

    fn coupling(&self, _: &World, _: Entity) -> Coupling {
        Coupling::None
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.level = Some(KitSchema::of::<level::Keys>());
        Materials::add_json_schema(&mut schema);
        schema
    }
}
