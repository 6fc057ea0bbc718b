//! What a patch of the game does to the characters of a save.

use lockstride_engine::{Entity, Renumbering, Setup, World};
use lockstride_physics_3d::Geometry;
use lockstride_physics_3d::capsule::Mover;
use serde::{Deserialize, Serialize};

use crate::character::{Capsules, DISPLACED, EMBEDDED, HEIGHT, KIND, POSITION};
use crate::config::Config;
use crate::control;

const MEMO: &str = "character.level";

/// What the level was like when the save was made.
#[derive(Serialize, Deserialize)]
struct Memo {
    water_level: Option<f64>,
    /// The characters that were over nothing or behind a surface already, as in a room that is wound outward. In order.
    astray: Vec<Entity>,
}

pub(crate) fn setup(setup: &mut Setup) {
    setup.memo(MEMO, memo);
    setup.on_load(|world, _| {
        // A capsule grows by itself once it has room, and never shrinks.
        let standing = world.resource::<Config>().height as f32;
        world[KIND][HEIGHT].iter_mut().filter(|height| **height > standing).for_each(|height| *height = standing);
        Ok(())
    });
    setup.on_patch(|world, renumbering| {
        let memo = renumbering.memo::<Memo>(MEMO);
        let water_level = world.resource::<Geometry>().water_level();
        if memo.as_ref().map_or(renumbering.has_other_level_keys(), |memo| memo.water_level != water_level) {
            lockstride_modes::water_changed(world);
        }
        push_out(world, renumbering, memo.as_ref());
    });
}

fn memo(world: &World) -> Memo {
    let table = &world[KIND];
    let geometry = world.resource::<Geometry>();
    let is_astray = |row: &usize| mover(world, *row).is_astray(geometry, table[POSITION][*row]);
    let mut astray = Vec::from_iter((0..table.len()).filter(is_astray).map(|row| table.entities()[row]));
    astray.sort_unstable();
    Memo { water_level: geometry.water_level(), astray }
}

/// One that was embedded or astray already is none of the patch's doing.
fn push_out(world: &mut World, renumbering: &Renumbering, memo: Option<&Memo>) {
    for row in 0..world[KIND].len() {
        let entity = world[KIND].entities()[row];
        let mut body = world[KIND].query(Capsules::query()).body(row);
        body.is_displaced = true;
        let is_stuck = mover(world, row).is_penetrating(world.resource(), &body);
        let was_astray = memo.map_or(body.ground.is_none(), |memo| memo.astray.binary_search(&entity).is_ok());
        if world[KIND][EMBEDDED][row] != 0 || !is_stuck && (was_astray || !renumbering.has_other_level()) {
            continue;
        }
        // If there is no way out, the next step flags it.
        world[KIND][DISPLACED][row] |= u8::from(is_stuck);
        if let Some(feet) = mover(world, row).rescue(world.resource(), &body) {
            // It fails only past the edge of the world.
            let _ = control::teleport(world, entity, feet);
        }
    }
}

fn mover(world: &World, row: usize) -> Mover {
    world.resource::<Mover>().with_height(world[KIND][HEIGHT][row])
}
