//! Modes need no character: here a bead on a line has them.

use std::ops::Range;

use lockstride::modes::columns::MODE;
use lockstride::modes::{self, BodyKind, Feet, Mode, Modes};
use lockstride::{BUTTONS, Column, Context, Faults, Kit, Loader, Phase, Setup, Table, Value, World, columns};

use crate::play::{cuboid, json};

const KIND: &str = "bead";

columns! {
    fn columns();

    const X: f64 = "bead.x@1";
    const HELD: u64 = "bead.held@1";
}

struct Beads;

impl BodyKind for Beads {
    fn name(&self) -> &'static str {
        KIND
    }

    fn held_buttons(&self) -> Column<u64> {
        HELD
    }

    fn read_feet(&self, world: &World, rows: Range<usize>, feet: &mut Feet) {
        feet.positions.iter_mut().zip(&world[KIND][X][rows]).for_each(|(position, x)| *position = [*x, 0.0, 0.0]);
        feet.are_grounded.fill(true);
    }

    fn velocity(&self, _: &Table, _: usize) -> [f64; 3] {
        [0.0; 3]
    }

    fn set_velocity(&self, _: &mut Table, _: usize, _: [f64; 3]) {}

    fn forward(&self, _: &World, _: usize) -> [f64; 3] {
        [1.0, 0.0, 0.0]
    }

    fn is_in_air(&self, _: &World, _: usize, _: bool) -> bool {
        false
    }

    fn jump_speed(&self, _: &World, _: usize) -> f64 {
        0.0
    }

    fn use_up_jump(&self, _: &mut Table, _: usize, _: f64) {}
}

impl Kit for Beads {
    fn id(&self) -> &str {
        "beads"
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        setup.kind(KIND);
        setup.columns(KIND, columns());
        setup.actions(KIND, &["jump"], &[]);
        modes::setup(setup, &Beads, &Mode::default(), &Value::default());
        setup.system("bead.mode", Phase::Decide, modes::mode);
        setup.system("bead.move", Phase::Move, advance);
        setup.system("bead.zones", Phase::React, modes::report);
        Ok(())
    }
}

fn advance(cx: &mut Context) {
    cx.parallel(KIND, 64, (X, HELD), |(places, held), chunk| {
        held.copy_from_slice(&chunk[KIND][BUTTONS][chunk.rows()]);
        for (x, mode) in places.iter_mut().zip(&chunk[KIND][MODE][chunk.rows()]) {
            *x += chunk.resource::<Modes>().rates(*mode).speed * chunk.dt();
        }
    });
}

#[test]
fn another_kind_of_body_gets_triggers_zones_the_hook_and_the_services() {
    let game = json!({
        "kits": [{ "id": "beads" }],
        "entities": [{ "name": "player", "kind": KIND }],
        "data": {
            "zones": [cuboid("tar", [3.0, 0.0, 0.0], [2.0; 3], "tar")],
            "movementModes": [
                { "id": "wade", "speed": 1, "enter": ["volume:tar"], "exit": ["volume:tar"] },
                { "id": "rest", "speed": 0, "enter": ["action:rest"] },
            ],
        },
        "hooks": [{ "id": "no", "hook": "character.mode", "match": { "to": "rest" }, "if": { "inZone": "tar" }, "cancel": true }],
    });
    let mut play = crate::play::Play::new(Loader::new().kit(Beads).load_str(&game.to_string()).unwrap());
    assert_eq!(play.run(60).press("rest").mode(), "wade");
    play.run(120).press("rest");
    assert_eq!(play.changes(), ["wade volume:tar", "walk volume:tar", "rest action:rest"]);
    assert_eq!(play.crossings(), ["+tar", "-tar"]);
}
