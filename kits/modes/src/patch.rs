//! What a patch of the game does to the characters of a save.

use lockstride_engine::{Renumbering, Setup, World};
use lockstride_physics::capsule::Mover;

use crate::character::{Capsules, DISPLACED, EMBEDDED, HEIGHT, KIND};
use crate::config::Config;
use crate::{control, sense};

pub(crate) fn setup(setup: &mut Setup) {
    setup.on_load(|world, _| {
        // A capsule grows by itself once it has room, and never shrinks.
        let standing = world.resource::<Config>().height as f32;
        world[KIND][HEIGHT].iter_mut().filter(|height| **height > standing).for_each(|height| *height = standing);
        Ok(())
    });
    setup.on_patch(|world, renumbering| {
        if renumbering.has_other_level() {
            sense::water_changed(world);
        }
        push_out(world, renumbering);
    });
}

/// One that was embedded already is none of the patch's doing.
fn push_out(world: &mut World, renumbering: &Renumbering) {
    for row in 0..world[KIND].len() {
        let mut body = world[KIND].query(Capsules::query()).body(row);
        let mover = world.resource::<Mover>().with_height(world[KIND][HEIGHT][row]);
        body.is_displaced = true;
        let is_stuck = mover.is_penetrating(world.resource(), &body);
        if world[KIND][EMBEDDED][row] != 0 || !(is_stuck || renumbering.has_other_level()) {
            continue;
        }
        // If there is no way out, the next step flags it.
        world[KIND][DISPLACED][row] |= u8::from(is_stuck);
        if let Some(feet) = mover.rescue(world.resource(), &body) {
            // It fails only past the edge of the world.
            let _ = control::teleport(world, world[KIND].entities()[row], feet);
        }
    }
}
