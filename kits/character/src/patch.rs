//! What a patch of the game does to the characters of a save.

use lockstride_engine::{Entity, Renumbering, Setup, World, math};
use lockstride_physics_3d::Geometry;
use serde::{Deserialize, Serialize};

use crate::character::{Capsules, DISPLACED, EMBEDDED, HEIGHT, KIND, POSITION};
use crate::control::{self, mover};
use crate::figures::Figures;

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
        for row in 0..world[KIND].len() {
            let standing = Figures::of(world).size(row).height as f32;
            let height = &mut world[KIND][HEIGHT][row];
            *height = math::min(*height, standing);
        }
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
    let is_astray = |row: &usize| {
        let mover = mover(world, *row);
        mover.is_astray(geometry, mover.frame().to_local(table[POSITION][*row]))
    };
    let mut astray = Vec::from_iter((0..table.len()).filter(is_astray).map(|row| table.entities()[row]));
    astray.sort_unstable();
    Memo { water_level: geometry.water_level(), astray }
}

/// One that was embedded or astray already is none of the patch's doing.
fn push_out(world: &mut World, renumbering: &Renumbering, memo: Option<&Memo>) {
    for row in 0..world[KIND].len() {
        let entity = world[KIND].entities()[row];
        let mover = mover(world, row);
        let mut body = Capsules::read(&world[KIND], row).body().to_local(mover.frame());
        body.is_displaced = true;
        let is_stuck = mover.is_penetrating(world.resource(), &body);
        let was_astray = memo.map_or(body.ground.is_none(), |memo| memo.astray.binary_search(&entity).is_ok());
        if world[KIND][EMBEDDED][row] != 0 || !is_stuck && (was_astray || !renumbering.has_other_level()) {
            continue;
        }
        // If there is no way out, the next step flags it.
        if is_stuck {
            world[KIND][DISPLACED][row] = 1;
        }
        if let Some(feet) = mover.rescue(world.resource(), &body) {
            // It fails only past the edge of the world.
            let _ = control::teleport(world, entity, mover.frame().to_world(feet));
        }
    }
}
