use lockstride_engine::{Faults, Kit, KitSchema, Phase, Setup};
use lockstride_physics_2d::mover;
use lockstride_spatial::markers;

use crate::columns::{KIND, PROFILES, columns};
use crate::events::{Crushed, Embedded, Goal, Hazard, Jumped, Landed};
use crate::profile::{self, size_of};
use crate::tuning::Tuning;
use crate::{patch, query, spawn, system, takes, touch, wander};

/// The kit `physics.platformer`: the kinds [`platformer`](crate) and [`mover`].
#[derive(Clone, Copy, Debug, Default)]
pub struct PlatformerKit;

impl Kit for PlatformerKit {
    fn id(&self) -> &str {
        "physics.platformer"
    }

    fn needs(&self) -> &[&str] {
        &["physics.tiles"]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        profile::setup(setup);
        setup.kind(KIND);
        setup.columns(KIND, columns());
        setup.actions(KIND, &["jump", "move_up", "move_down"], &["move_x"]);
        setup.spawner(KIND, spawn::read);
        setup.spawn_count(KIND, markers::spawn_count::<2>);
        setup.event::<Jumped>();
        setup.event::<Landed>();
        setup.event::<Embedded>();
        setup.event::<Crushed>();
        setup.event::<Hazard>();
        setup.event::<Goal>();
        setup.entity_service("platformer.teleport", KIND, spawn::teleport);
        setup.entity_service("platformer.size", KIND, |cx, body, ()| size_of(cx, body));
        setup.system("platformer.wander", Phase::Input, wander::drive);
        setup.system("platformer.move", Phase::Move, system::step);
        patch::setup(setup);
        mover::setup(setup);
        takes::setup(setup);
        query::setup(setup);
        touch::setup(setup);
        Ok(())
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Tuning>());
        schema.entities.push((KIND.into(), KitSchema::of::<spawn::Keys>()));
        schema.entities.push((mover::KIND.into(), mover::json_schema()));
        let profile = KitSchema::of::<Tuning>().without(&["additionalProperties"]);
        schema.data.push((PROFILES.into(), profile));
        schema
    }
}
