//! The kits `movement.traversal` and `movement.flight`.

use lockstride_engine::{Faults, Kit, KitSchema, Phase, Setup};
use lockstride_physics_3d::{piece, platform};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::moves::{Climb, Dash, Fly, Glide, Grapple, Grind, Ledge, Slide, Swim};
use crate::moveset::Moveset;
use crate::{drive, rails, stamina, wall};

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, bound(deserialize = "Moves: Default + Deserialize<'de>"))]
#[schemars(bound = "Moves: Default + Serialize + JsonSchema")]
struct Config<Moves> {
    /// The settings of each move.
    moves: Moves,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Traversal {
    climb: Climb,
    ledge: Ledge,
    swim: Swim,
    glide: Glide,
    slide: Slide,
    dash: Dash,
    grapple: Grapple,
    grind: Grind,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Flight {
    fly: Fly,
}

/// The kit `movement.traversal`: climb, ledge, swim, glide, slide, dash, grapple and grind.
#[derive(Clone, Copy, Debug, Default)]
pub struct TraversalKit;

impl Kit for TraversalKit {
    fn id(&self) -> &str {
        "movement.traversal"
    }

    fn needs(&self) -> &[&str] {
        &[stamina::ID]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        let Config { moves: Traversal { climb, ledge, swim, glide, slide, dash, grapple, grind } } = setup.config();
        [piece::KIND, platform::KIND].into_iter().for_each(|kind| setup.columns(kind, wall::columns()));
        let senseless = [
            (grapple.min_length > grapple.max_length, "`grapple.minLength` is above its `maxLength`"),
            (climb.min_slope > 90.0 || climb.overhang > 90.0, "`climb.minSlope` and `overhang` are at most 90 degrees"),
            (slide.max_slope > 90.0, "`slide.maxSlope` is at most 90 degrees"),
        ];
        for (_, cause) in senseless.into_iter().filter(|(holds, _)| *holds) {
            setup.report(setup.place().fault(cause));
        }
        rails::setup(setup, grind.snap);
        let moveset = Moveset {
            kit: "movement.traversal",
            systems: ["traversal.decide", "traversal.move"],
            action: climb.action.clone(),
            moves: vec![
                Box::new(swim),
                Box::new(grapple),
                Box::new(dash),
                Box::new(ledge),
                Box::new(climb),
                Box::new(grind),
                Box::new(glide),
                Box::new(slide),
            ],
        };
        moveset.install(setup, &["dash", "grapple", "reel"]);
        setup.system("traversal.face", Phase::React, drive::face_holds).after("character.view");
        Ok(())
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Config<Traversal>>());
        schema.data.push((rails::REGISTRY.into(), KitSchema::of::<rails::Keys>().without(&["required"])));
        schema
    }
}

/// The kit `movement.flight`: take-off, flight and landing.
#[derive(Clone, Copy, Debug, Default)]
pub struct FlightKit;

impl Kit for FlightKit {
    fn id(&self) -> &str {
        "movement.flight"
    }

    fn needs(&self) -> &[&str] {
        &[stamina::ID]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        let Config { moves: Flight { fly } } = setup.config();
        let (kit, systems) = ("movement.flight", ["flight.decide", "flight.move"]);
        Moveset { kit, systems, action: fly.action.clone(), moves: vec![Box::new(fly)] }.install(setup, &[]);
        Ok(())
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Config<Flight>>());
        schema
    }
}
