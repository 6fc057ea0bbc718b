use lockstride_engine::{Coupling, Entity, Faults, Kit, KitSchema, Phase, Setup, World};
use lockstride_modes::Mode;
use lockstride_physics_3d::Positions;
use lockstride_physics_3d::capsule::Mover;
use lockstride_spatial::layers::IgnoresKey;

use crate::body_kind::Characters;
use crate::character::{BOT, Crushed, Embedded, Fell, HEIGHT, Jumped, KIND, Landed, POSITION};
use crate::config::Config;
use crate::{columns, crowd, falls, patch, queries, services, spawn, step, undriven, up, view, wander};

/// The kits that add the kind [`character`](crate::character). They differ only in the facing, and in the eye or camera column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CharacterKit {
    /// `character.third_person`: a character faces the way it steers.
    ThirdPerson,
    /// `character.first_person`: it faces the way it looks.
    FirstPerson,
}

impl Kit for CharacterKit {
    fn id(&self) -> &str {
        match self {
            Self::ThirdPerson => "character.third_person",
            Self::FirstPerson => "character.first_person",
        }
    }

    fn needs(&self) -> &[&str] {
        &["physics.world"]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        let place = setup.place();
        if setup.world().try_resource::<Config>().is_some() {
            return Err(place.fault("a game is in first or in third person; drop one of the two kits").into());
        }
        let config: Config = setup.config();
        setup.resource(Mover::new(&config.settings()).map_err(|error| place.fault(error))?);

        let mut columns = columns::columns();
        columns.iter_mut().filter(|column| column.name == HEIGHT.name()).for_each(|it| it.default.fill(config.height));
        setup.kind(KIND);
        setup.columns(KIND, columns);
        let mut walk = Mode::default();
        walk.jump_speed = config.jump_speed;
        lockstride_modes::setup(setup, &Characters, &walk, &config.modes);
        setup.columns(KIND, columns::controller_columns());
        setup.columns(KIND, columns::lazy_columns());
        setup.actions(KIND, &["jump", "sprint", "crouch"], &["move_x", "move_y", "look_yaw", "look_pitch"]);
        setup.bodies(KIND, POSITION);
        setup.spawner(KIND, spawn::read);
        Positions::setup(setup, KIND);
        setup.event::<Jumped>();
        setup.event::<Landed>();
        setup.event::<Crushed>();
        setup.event::<Embedded>();
        setup.event::<Fell>();
        setup.resource(queries::source());
        patch::setup(setup);
        services::setup(setup);

        setup.system("character.wander", Phase::Input, wander::drive);
        setup.system("character.decide", Phase::Decide, lockstride_modes::mode).in_rehearsals();
        setup.system("character.place", Phase::Decide, up::place_all).in_rehearsals();
        if config.crowd {
            crowd::setup(setup);
        }
        step::setup(setup);
        setup.system("character.undriven", Phase::React, undriven::flag_embedded);
        setup.system("character.fall", Phase::React, falls::report);
        setup.system("character.sense", Phase::React, lockstride_modes::report).in_rehearsals();
        let camera_ignores = config.camera_ignores.read()?;
        config.camera_ignores.lint(setup);
        IgnoresKey::lint_entities(setup, KIND);
        match self {
            Self::ThirdPerson => view::setup_third_person(setup, camera_ignores),
            Self::FirstPerson => view::setup_first_person(setup),
        }
        setup.resource(config);
        Ok(())
    }

    fn coupling(&self, world: &World, body: Entity) -> Coupling {
        match world.get(body, BOT) {
            Ok(bot) if bot != 0 || world.resource::<Config>().crowd => Coupling::World,
            Ok(_) if lockstride_modes::costs::are_timed(world) => Coupling::Clock,
            _ => Coupling::None,
        }
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Config>());
        schema.entities.push((KIND.into(), KitSchema::of::<spawn::Keys>()));
        lockstride_modes::add_json_schema(&mut schema);
        schema
    }
}
