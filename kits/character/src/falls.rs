//! Characters that fall out of the level.

use lockstride_engine::{Context, World, math};
use lockstride_modes::Modes;
use lockstride_physics_3d::Geometry;

use crate::character::{FALLEN, Fell, KIND, MODE, POSITION, VELOCITY};

/// How far below everything a character is lost, in metres.
const LOST: f64 = 10.0;
/// How near it must come again to be back. That is above 0, for one that stands on the lowest floor.
const BACK: f64 = 0.01;

pub(crate) fn report(cx: &mut Context) {
    let Some(bottom) = bottom(cx) else { return };
    let table = &cx[KIND];
    let is_any_deep = table[POSITION].iter().fold(false, |any, feet| any | (feet[1] < bottom - LOST));
    if !is_any_deep && (table.are_all_dormant() || cx[KIND].let_sleep(FALLEN)) {
        return;
    }
    let mut first = 0;
    while let Some(row) = next_to_change(cx, bottom, first) {
        let table = &mut cx[KIND];
        let entity = table.entities()[row];
        table[FALLEN][row] ^= 1;
        if table[FALLEN][row] != 0 {
            cx.emit(entity, Fell {});
        }
        first = row + 1;
    }
}

/// A character has been put somewhere, and may be below again before the step is over.
pub(crate) fn note_teleport(world: &mut World, row: usize) {
    if bottom(world).is_some_and(|bottom| bottom - world[KIND][POSITION][row][1] < BACK) {
        world[KIND].put(FALLEN, row, 0);
    }
}

fn bottom(world: &World) -> Option<f64> {
    let geometry = world.resource::<Geometry>();
    geometry.bottom().map(|solid| geometry.water_level().map_or(solid, |water| math::min(water, solid)))
}

/// The next that has just fallen out, or has just come back.
fn next_to_change(world: &World, bottom: f64, first: usize) -> Option<usize> {
    let table = &world[KIND];
    let modes = world.resource::<Modes>();
    let [positions, velocities] = [POSITION, VELOCITY].map(|column| &table[column]);
    let current = &table[MODE];
    let fallen = &table[FALLEN];
    // One that swims, flies or hangs from a rope is only going down.
    let is_falling = |row: usize| {
        let rates = modes.rates(current[row]);
        velocities[row][1] < 0.0 && rates.lift < 0.0 && !rates.has_surface() && !rates.is_driven_by_kit
    };
    (first..table.len()).find(|&row| {
        let depth = bottom - positions[row][1];
        if fallen[row] == 0 { depth > LOST && is_falling(row) } else { depth < BACK }
    })
}
