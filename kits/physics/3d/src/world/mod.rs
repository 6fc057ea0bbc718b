//! The kit that keeps a game's [`Geometry`] in line with its level and its tables.

mod file;
mod fixture;
mod level;
pub mod piece;
pub mod platform;
mod positions;
mod query;
mod rotation;
mod services;
mod shapes;
mod solids;
mod sync;
mod tags;

use lockstride_engine::{Context, Coupling, Entity, Faults, Kit, KitSchema, Phase, Setup, World};

use crate::Geometry;
pub use fixture::Fixture;
use lockstride_spatial::lanes;
use lockstride_spatial::materials::Materials;
pub use positions::Positions;
pub use query::{CapsuleSource, WorldQuery};

/// The kit `physics.world`: a 3D level as a [`Geometry`] resource, the kinds [`piece`] and [`platform`], and queries as
/// services.
///
/// A game with no `level` takes a [`Mesh`](lockstride_levels::Mesh) that the host
/// [provides](lockstride_engine::Loader::provide). With neither, space is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct WorldKit;

impl Kit for WorldKit {
    fn id(&self) -> &str {
        "physics.world"
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        Materials::setup(setup);
        let (geometry, library, markers) = level::read(setup)?;
        markers.setup(setup);
        setup.resource(geometry);
        setup.resource(library);
        shapes::setup(setup);
        piece::setup(setup);
        platform::setup(setup);
        services::setup(setup);
        setup.system("world.advance", Phase::Level, advance).in_rehearsals();
        Ok(())
    }

    fn coupling(&self, world: &World, _: Entity) -> Coupling {
        if world[platform::KIND].is_empty() { Coupling::None } else { Coupling::Clock }
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.level = Some(KitSchema::of::<level::Keys>());
        schema.entities.push((piece::KIND.into(), KitSchema::of::<piece::Keys>()));
        schema.entities.push((platform::KIND.into(), KitSchema::of::<platform::Keys>()));
        Materials::add_json_schema(&mut schema);
        schema
    }
}

fn advance(cx: &mut Context) {
    cx.resource_mut::<Geometry>().simd = lanes::level(cx.simd()).unwrap_or(lanes::portable());
    platform::follow_routes(cx);
    let has_arrivals = piece::advance(cx) | platform::advance(cx);
    let geometry = cx.resource_mut::<Geometry>();
    geometry.has_arrivals = has_arrivals;
    // In such a step a body also looks whether it is inside a piece.
    geometry.pieces.revision += u64::from(has_arrivals && !geometry.pieces.list().is_empty());
}
