//! A capsule that a kit has taken, and that no move of this crate steps, still gets its layers.

use std::ops::Range;

use lockstride_engine::Chunk;

use crate::character::{Capsules, Embedded};
use crate::controller::Controllers;
use crate::moves::set::Moves;
use crate::scene::Scene;
use crate::surface;

/// For some `places` of a chunk. `slots` are those of the chunk's moves, if the game has any.
#[inline(never)]
pub(super) fn shift(
    scene: &Scene,
    places: Range<usize>,
    capsules: &mut Capsules,
    controllers: &Controllers,
    slots: &[u8],
    chunk: &mut Chunk,
) {
    let moves = scene.world.try_resource::<Moves>();
    for local in places {
        let row = chunk.rows().start + local;
        let mode = scene.inputs.mode[row];
        let claimant = scene.inputs.claimants[row];
        let is_lent = claimant != 0 || scene.modes.rates(mode).is_driven_by_kit;
        let is_stepped = || {
            moves.and_then(|moves| moves.get(slots[local])).is_some_and(|it| it.is_running(scene.modes, mode, claimant))
        };
        if !is_lent || is_stepped() {
            continue;
        }
        let solver = scene.figures.mover(row, controllers.height[local]);
        let Some(layer) = scene.lazy.layer(row, solver.frame()) else { continue };

        let mut body = scene.lazy.with_material(capsules.body(local).to_local(solver.frame()), row);
        layer.slow(&mut body);
        let mut outcome = solver.walk(scene.geometry, &mut body, (layer.velocity * scene.dt).into());
        layer.add_to_bump(&mut outcome);
        if outcome.is_embedded && capsules.embedded[local] == 0 {
            chunk.emit(chunk.entities()[local], Embedded {});
        }
        capsules.keep_from(solver.frame(), local, &body, &outcome);
        surface::keep_material(scene, surface::material(&body), local, chunk);
    }
}
