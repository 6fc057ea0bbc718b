//! Characters that fall out of the level.

use glam::DVec3;
use lockstride_engine::{Context, World, math};
use lockstride_modes::Modes;
use lockstride_physics_3d::Geometry;

use crate::character::{FALLEN, FRAME, Fell, KIND, MODE, POSITION, UP, VELOCITY};

/// How far below everything a character is lost, in metres.
const LOST: f64 = 10.0;
/// How near it must come again to be back. That is above 0, for one that stands on the lowest floor.
const BACK: f64 = 0.01;

/// The least and the greatest corner of all that can stop a fall.
#[derive(Clone, Copy)]
struct Extent([DVec3; 2]);

impl Extent {
    fn of(world: &World) -> Option<Self> {
        let geometry = world.resource::<Geometry>();
        let [mut least, most] = geometry.extent()?.map(DVec3::from);
        least.y = geometry.water_level().map_or(least.y, |water| math::min(water, least.y));
        Some(Self([least, most]))
    }

    /// How far feet are below all of it, for one with an up.
    #[inline]
    fn depth(&self, feet: [f64; 3], up: [f32; 3]) -> f64 {
        let Self([least, most]) = *self;
        let up = DVec3::from(up.map(f64::from));
        (DVec3::select(up.cmpge(DVec3::ZERO), least, most) - DVec3::from(feet)).dot(up)
    }
}

pub(crate) fn report(cx: &mut Context) {
    let Some(extent @ Extent([least, _])) = Extent::of(cx) else { return };
    let table = &cx[KIND];
    let is_any_deep = table[POSITION].iter().fold(false, |any, feet| any | (feet[1] < least.y - LOST));
    if !is_any_deep && (table.are_all_dormant() || table.is_dormant(FRAME) && cx[KIND].let_sleep(FALLEN)) {
        return;
    }
    let mut first = 0;
    while let Some(row) = next_to_change(cx, extent, first) {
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
    let table = &world[KIND];
    if Extent::of(world).is_some_and(|extent| extent.depth(table[POSITION][row], table[UP][row]) < BACK) {
        world[KIND].put(FALLEN, row, 0);
    }
}

/// The next that has just fallen out, or has just come back.
fn next_to_change(world: &World, extent: Extent, first: usize) -> Option<usize> {
    let table = &world[KIND];
    let modes = world.resource::<Modes>();
    let [positions, velocities] = [POSITION, VELOCITY].map(|column| &table[column]);
    let ups = &table[UP];
    let current = &table[MODE];
    let fallen = &table[FALLEN];
    // One that swims, flies or hangs from a rope is only going down.
    let is_falling = |row: usize| {
        let rates = modes.rates(current[row]);
        let rise = DVec3::from(velocities[row]).dot(ups[row].map(f64::from).into());
        rise < 0.0 && rates.lift < 0.0 && !rates.has_surface() && !rates.is_driven_by_kit
    };
    (first..table.len()).find(|&row| {
        let depth = extent.depth(positions[row], ups[row]);
        if fallen[row] == 0 { depth > LOST && is_falling(row) } else { depth < BACK }
    })
}
