//! In third person, a move may turn its character: a climber faces the wall, whichever way the input points.

use lockstride_engine::Context;

use super::move_state::MoveStates;
use super::set::Moves;
use super::state::SLOT;
use crate::character::{CAMERA, KIND, YAW};
use crate::figures::Figures;

pub(super) fn run(cx: &mut Context) {
    if cx[KIND].column(CAMERA).is_err() || cx[KIND][SLOT].iter().fold(0, |any, slot| any | slot) == 0 {
        return;
    }
    cx.parallel(KIND, 16_384, (YAW, MoveStates::query()), |(yaws, states), chunk| {
        let moves = chunk.resource::<Moves>();
        let figures = Figures::of(chunk);
        for (local, slot) in chunk[KIND][SLOT][chunk.rows()].iter().enumerate() {
            let Some(entry) = moves.get(*slot) else { continue };
            let state = states.get(local).to_local(&figures.frame(chunk.rows().start + local));
            if let Some([x, _, z]) = entry.rules.facing(&state) {
                yaws[local] = libm::atan2(-x, -z) as f32;
            }
        }
    });
}
