//! The kits `movement.traversal`, `movement.flight` and `movement.ladders`.

use lockstride_character::character::KIND;
use lockstride_character::moves;
use lockstride_engine::{Coupling, Entity, Faults, Kit, KitSchema, Setup, World};
use lockstride_modes::Trigger;
use lockstride_physics_3d::{piece, platform};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::moves::{Climb, Dash, Fly, Glide, Grapple, Grind, Ladder, Ledge, Slide, Swim};
use crate::{rails, stamina, wall};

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

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Ladders {
    ladder: Ladder,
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
        add_buttons(setup, &["dash", "grapple", "reel"], climb.action.as_deref());
        // Columns and replays hold the slots and the mode indexes that this order gives.
        moves::add(setup, climb);
        moves::add(setup, ledge);
        // A part that is off leaves its preset as the character kit has it.
        if swim.enabled {
            moves::add(setup, swim);
        }
        if glide.enabled {
            moves::add(setup, glide);
        }
        moves::add(setup, slide);
        moves::add(setup, dash);
        moves::add(setup, grapple);
        moves::add(setup, grind);
        Ok(())
    }

    fn coupling(&self, _: &World, _: Entity) -> Coupling {
        Coupling::None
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
        add_buttons(setup, &[], fly.action.as_deref());
        // It becomes a trigger of the mode, where its fault would have no place.
        if let Some(button) = fly.action.as_deref().filter(|button| !button.is_empty()) {
            Trigger::try_from(format!("action:{button}")).map_err(|cause| setup.place().fault(cause))?;
        }
        if fly.enabled {
            moves::add(setup, fly);
        }
        Ok(())
    }

    fn coupling(&self, _: &World, _: Entity) -> Coupling {
        Coupling::None
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Config<Flight>>());
        schema
    }
}

/// The kit `movement.ladders`: zones with the tag `ladder` can be climbed.
#[derive(Clone, Copy, Debug, Default)]
pub struct LaddersKit;

impl Kit for LaddersKit {
    fn id(&self) -> &str {
        "movement.ladders"
    }

    fn needs(&self) -> &[&str] {
        &["character.third_person|character.first_person"]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        let Config { moves: Ladders { ladder } } = setup.config();
        moves::add(setup, ladder);
        Ok(())
    }

    fn coupling(&self, _: &World, _: Entity) -> Coupling {
        Coupling::None
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Config<Ladders>>());
        schema
    }
}

/// `action` is the button that the kit's settings name, which the game may have already.
fn add_buttons(setup: &mut Setup, buttons: &[&str], action: Option<&str>) {
    if action == Some("") {
        setup.report(setup.place().fault("an `action` needs a name"));
    }
    let is_new = |name: &&str| !["jump", "sprint", "crouch"].iter().chain(buttons).any(|known| known == name);
    setup.actions(KIND, &[buttons, action.filter(is_new).as_slice()].concat(), &[]);
}
