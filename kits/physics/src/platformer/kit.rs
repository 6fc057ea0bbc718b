use lockstride_engine::{Faults, Kit, KitSchema, Phase, Setup};

use super::{Embedded, Jumped, KIND, Landed, Tuning, columns, crowd, spawn};
use crate::mover;
use crate::tiles::Spares;

/// The kit `physics.platformer`: the kinds [`platformer`](crate::platformer) and [`mover`].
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
        let tuning: Tuning = setup.config();
        setup.resource(tuning);
        setup.resource(Spares::default());
        setup.kind(KIND);
        setup.columns(KIND, columns());
        setup.actions(KIND, &["jump", "move_up", "move_down"], &["move_x"]);
        setup.spawner(KIND, spawn::read);
        setup.event::<Jumped>();
        setup.event::<Landed>();
        setup.event::<Embedded>();
        setup.system("platformer.move", Phase::Move, crowd::step);
        mover::setup(setup);
        Ok(())
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Tuning>());
        schema.entities.push((KIND.into(), KitSchema::of::<spawn::Keys>()));
        schema.entities.push((mover::KIND.into(), KitSchema::of::<mover::Keys>()));
        schema
    }
}
