//! A character at rest sleeps: its step is skipped, since that would leave every bit as it is.
//!
//! Sleep is no state, and nothing has to wake a sleeper. Each tick asks anew whether it is [steady](super::steady) and idle.
//! Only the solver's part of the answer is [remembered](crate::memo).

use lockstride_modes::Rates;
use lockstride_physics_3d::capsule::Outcome;

use super::rows::{CHUNK_ROWS, Rows};
use crate::memo::{Keys, Memo, pair};
use crate::scene::Scene;

const WORDS: usize = 8;

/// The places where the solver is known to leave a body that has no shift.
pub(super) type Beds = Memo<WORDS, CHUNK_ROWS>;
pub(super) type BedsOfChunk<'a> = Keys<'a, WORDS>;

/// Whether a body that stands still stays on the ground, whatever buttons it holds.
pub(super) fn allows_rest(rates: &Rates) -> bool {
    let [_, rise, _] = rates.steer([0.0; 3], None, 1.0, true);
    let fallen = rates.fall(0.0, None);
    !rates.is_driven_by_kit
        && !rates.has_surface()
        && rise == 0.0
        && fallen <= 0.0
        && fallen + rates.lag(0.0, fallen) <= 0.0
}

/// For one that is steady and idle, in a mode that allows rest.
#[inline(always)]
pub(super) fn sleeps(scene: &Scene, rows: &Rows, beds: &mut BedsOfChunk, local: usize) -> bool {
    let capsules = &rows.capsules;
    let [x, y, z] = capsules.position[local];
    let normal = capsules.ground_normal[local];
    let material = scene.lazy.material(rows.in_table + local);
    let bed = [
        x.to_bits(),
        y.to_bits(),
        z.to_bits(),
        pair(normal[0], normal[1]),
        pair(normal[2], capsules.foothold[local]),
        pair(rows.controllers.height[local], f32::from_bits(material.into())),
        capsules.carrier[local].to_bits(),
        scene.revisions.word(&scene.figures, rows.in_table + local),
    ];
    if scene.has_platforms && !is_clear_of_platforms(scene, rows, local) {
        return false;
    }
    beds.has(rows.in_chunk + local, &bed)
        || stays(scene, rows, local).then(|| beds.keep(rows.in_chunk + local, bed)).is_some()
}

#[inline(never)]
fn is_clear_of_platforms(scene: &Scene, rows: &Rows, local: usize) -> bool {
    let mover = scene.figures.mover(rows.in_table + local, rows.controllers.height[local]);
    mover.is_clear_of_platforms(scene.geometry, &rows.capsules.body(local))
}

/// Whether the solver leaves it as it is, to the bit.
#[cold]
fn stays(scene: &Scene, rows: &Rows, local: usize) -> bool {
    let row = rows.in_table + local;
    let before = scene.lazy.with_material(rows.capsules.body(local), row);
    let mut after = before;
    let outcome = scene.figures.mover(row, rows.controllers.height[local]).walk(scene.geometry, &mut after, [0.0; 3]);
    let [old, new] = [before, after].map(|body| {
        let ground = body.ground.map(|it| (it.normal.map(f32::to_bits), it.foothold.to_bits()));
        (body.position.map(f64::to_bits), ground)
    });
    after == before && new == old && outcome == Outcome::default()
}
