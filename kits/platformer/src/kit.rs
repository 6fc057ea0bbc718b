use lockstride_engine::{Coupling, Entity, Faults, Kit, KitSchema, Phase, Setup, Value, World};
use lockstride_modes::Modes;
use lockstride_physics_2d::mover;
use lockstride_spatial::markers;

use crate::body_kind::Platformers;
use crate::columns::{BOT, COYOTE, FELL, FLAGS, KIND, POSITION, PROFILE, PROFILES, WALLS, columns, lazy_columns};
use crate::events::{Crushed, Embedded, Fell, Goal, Hazard, Jumped, Landed};
use crate::profile::{self, size_of};
use crate::touch::TOUCHES;
use crate::tuning::Tuning;
use crate::{census, control, crowd, ignores, patch, query, spawn, system, takes, touch, wander};

/// The part of a swimmer that is under water.
const AFLOAT: f64 = 0.7;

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
        let tuning: Tuning = setup.config();
        // A game has modes for one kind.
        let has_modes = !["character.third_person", "character.first_person"].iter().any(|kit| setup.has_kit(kit));
        profile::setup(setup, tuning.clone(), has_modes);
        setup.kind(KIND);
        setup.columns(KIND, columns());
        setup.actions(KIND, &["jump", "move_up", "move_down"], &["move_x"]);
        setup.lazy_axis(KIND, "move_y");
        setup.columns(KIND, lazy_columns());
        setup.flags_since(2, FLAGS, WALLS | FELL);
        setup.negative_since(2, COYOTE);
        if has_modes {
            setup_modes(setup, &tuning);
        } else {
            lockstride_modes::add_columns(setup, &Platformers);
            if !tuning.modes.is_null() {
                setup.report(tuning.modes.fault("in a game with characters too, only they have modes"));
            }
        }
        setup.bodies(KIND, POSITION);
        setup.spawner(KIND, spawn::read);
        setup.spawn_count(KIND, markers::spawn_count::<2>);
        setup.event::<Jumped>();
        setup.event::<Landed>();
        setup.event::<Embedded>();
        setup.event::<Fell>();
        setup.event::<Crushed>();
        setup.event::<Hazard>();
        setup.event::<Goal>();
        setup.entity_service("platformer.teleport", KIND, control::teleport);
        setup.entity_service("platformer.respawn", KIND, |cx, body, ()| cx.respawn(body));
        setup.entity_service("platformer.size", KIND, |cx, body, ()| size_of(cx, body));
        setup.entity_service("platformer.setIgnores", KIND, ignores::set);
        setup.system("platformer.wander", Phase::Input, wander::drive);
        setup.system("platformer.move", Phase::Move, system::step).in_rehearsals();
        census::setup(setup);
        patch::setup(setup);
        mover::setup(setup);
        takes::setup(setup);
        query::setup(setup);
        touch::setup(setup);
        crowd::setup(setup);
        Ok(())
    }

    fn coupling(&self, world: &World, body: Entity) -> Coupling {
        let Ok(profile) = world.get(body, PROFILE) else { return Coupling::None };
        let profiles = world.resource::<profile::Profiles>();
        if profiles.get(profile).tuning.crowd || world.get(body, BOT) != Ok(0) || world.get(body, TOUCHES) != Ok(0) {
            Coupling::World
        } else if !world[mover::KIND].is_empty() || profiles.has_modes && lockstride_modes::costs::are_timed(world) {
            Coupling::Clock
        } else {
            Coupling::None
        }
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Tuning>());
        schema.entities.push((KIND.into(), KitSchema::of::<spawn::Keys>()));
        schema.entities.push((mover::KIND.into(), mover::json_schema()));
        let profile = KitSchema::of::<Tuning>().without(&["additionalProperties"]);
        let settings = Value::object([("properties", profile.at("properties").without(&["modes"]))]);
        schema.data.push((PROFILES.into(), profile.merged(&settings)));
        lockstride_modes::add_json_schema(&mut schema);
        schema
    }
}

fn setup_modes(setup: &mut Setup, tuning: &Tuning) {
    lockstride_modes::setup(setup, &Platformers, &tuning.to_mode(), &tuning.modes);
    // The preset floats a body that is twice as tall as ours.
    let surface = AFLOAT * tuning.size[1];
    setup.entry(Modes::REGISTRY, &Value::object([("id", "swim".into()), ("surface", surface.into())]));
    control::setup(setup);
    setup.system("platformer.decide", Phase::Decide, lockstride_modes::mode).in_rehearsals();
    setup.system("platformer.sense", Phase::React, system::sense).in_rehearsals();
}
