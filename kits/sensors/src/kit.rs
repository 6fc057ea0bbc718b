use lockstride_engine::{Coupling, Entity, Faults, Kit, KitSchema, Phase, Setup, Value, World};

use crate::columns;
use crate::config::{Config, window_size};
use crate::fan::Fan;
use crate::system::{Kind, Sensors, refresh};

const THIRD_PERSON: &str = "character.third_person";
const FIRST_PERSON: &str = "character.first_person";
const PLATFORMER: &str = "physics.platformer";

#[cfg(feature = "character")]
const CAPSULES: Option<&Kind> = Some(&crate::capsules::CAPSULES);
#[cfg(not(feature = "character"))]
const CAPSULES: Option<&Kind> = None;
#[cfg(feature = "platformer")]
const BOXES: Option<&Kind> = Some(&crate::boxes::BOXES);
#[cfg(not(feature = "platformer"))]
const BOXES: Option<&Kind> = None;

/// The kit `sensors`. It gives rays to the game's characters and platformer bodies, and windows to the latter.
#[derive(Clone, Copy, Debug, Default)]
pub struct SensorsKit;

impl Kit for SensorsKit {
    fn id(&self) -> &str {
        "sensors"
    }

    fn extends(&self) -> &[&str] {
        &[THIRD_PERSON, FIRST_PERSON, PLATFORMER]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        let sensors = read(setup)?;
        for kind in sensors.kinds.into_iter().flatten() {
            let mut declared = Vec::new();
            if let Some(fan) = &sensors.fan {
                declared.push(columns::rays(fan.directions.len(), fan.range, kind.unit));
                declared.extend(fan.tells_hits.then(|| columns::hits(fan.directions.len())));
            }
            declared.extend(kind.look.and(sensors.window).map(columns::window));
            setup.columns(kind.name, declared);
        }
        setup.resource(sensors);
        setup.system("sensors.sense", Phase::React, refresh).late();
        setup.service("sensors.refresh", |cx, ()| {
            refresh(cx);
            Ok(())
        });
        setup.prepare(|cx| {
            refresh(cx);
            Ok(())
        });
        Ok(())
    }

    fn coupling(&self, world: &World, _body: Entity) -> Coupling {
        let meets_bodies = world.resource::<Sensors>().fan.as_ref().is_some_and(|fan| fan.meets_bodies);
        if meets_bodies { Coupling::World } else { Coupling::None }
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Config>());
        schema
    }
}

fn read(setup: &mut Setup) -> Result<Sensors, Faults> {
    let written: Value = setup.config();
    let Config { rays, window } = written.read()?;
    let capsules = CAPSULES.filter(|_| setup.has_kit(THIRD_PERSON) || setup.has_kit(FIRST_PERSON));
    let boxes = BOXES.filter(|_| setup.has_kit(PLATFORMER));
    if capsules.or(boxes).is_none() {
        let cause = format!("sensors need bodies: add the kit `{PLATFORMER}`, `{THIRD_PERSON}` or `{FIRST_PERSON}`");
        return Err(setup.place().fault(cause).into());
    }
    if rays.is_none() && window.is_none() {
        return Err(setup.place().fault("sensors need `rays` or a `window` in their `config`").into());
    }
    let is_flat = boxes.is_some();
    Ok(Sensors {
        fan: rays.map(|rays| rays.tilts(is_flat).map(|tilts| Fan::new(&rays, &tilts))).transpose()?,
        window: window.map(|size| window_size(size, is_flat, written.at("window"))).transpose()?,
        kinds: [capsules, boxes],
    })
}
