//! In third person, a move may turn its character: a climber faces the wall, whichever way the input points.

use lockstride_engine::Context;

use super::set::Moves;
use super::state::{MoveStates, SLOT};
use crate::character::{CAMERA, KIND, YAW};

pub(super) fn run(cx: &mut Context) {
    if cx[KIND].column(CAMERA).is_err() || cx[KIND][SLOT].iter().fold(0, |any, slot| any | slot) == 0 {
        return;
    }
    cx.with_resource(|world, moves: &mut Moves| {
        let (yaws, slots, states) = world[KIND].query((YAW, SLOT, MoveStates::query()));
        for (row, slot) in slots.iter().enumerate() {
            if let Some([x, _, z]) = moves.get(*slot).and_then(|entry| entry.rules.facing(&states.get(row))) {
                yaws[row] = libm::atan2(-x, -z) as f32;
            }
        }
    });
}
