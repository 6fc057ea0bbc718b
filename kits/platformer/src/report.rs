//! The stage `report`: a body's contacts become flags and events.

use lockstride_engine::{Chunk, Entity};
use lockstride_levels::Tile;
use lockstride_physics_2d::box_solver::Outcome;

use crate::columns::*;
use crate::events::{Crushed, Embedded, Goal, Hazard, Jumped, Landed};

/// `stance` has those of its new flags that the solver knows nothing of. `fall` is its speed in y before anything stopped it.
#[inline(always)]
pub(crate) fn report(body: &mut Body, stance: u32, fall: f64, outcome: &Outcome, entity: Entity, chunk: &mut Chunk) {
    let flag = |is_set: bool, bit: u32| u32::from(is_set) * bit;
    let floor = outcome.contacts.floor;
    body.flags = body.flags & (FELL | CROUCHED)
        | stance & !flag(floor, CLIMBING | HANGING)
        | flag(floor, GROUNDED)
        | flag(floor && body.flags & GROUNDED == 0, LANDED)
        | flag(outcome.contacts.wall || outcome.was_carried_into_wall, HIT_WALL)
        | flag(outcome.walls[0], WALL_LEFT)
        | flag(outcome.walls[1], WALL_RIGHT)
        | flag(outcome.is_crushed, CRUSHED)
        | flag(outcome.is_in_hazard, IN_HAZARD)
        | flag(outcome.is_in_goal, IN_GOAL);

    report_jump_and_landing(body.flags, fall, entity, chunk);
    if let Some([mover, against]) = outcome.crush {
        chunk.emit(entity, Crushed { mover, against });
    }
    outcome.entered.into_iter().flatten().for_each(|trigger| report_trigger(trigger, entity, chunk));
}

pub(crate) fn report_trigger((sort, cell): (Tile, [i64; 2]), entity: Entity, chunk: &mut Chunk) {
    let tile = cell.map(|place| place as i32);
    if sort == Tile::Hazard { chunk.emit(entity, Hazard { tile }) } else { chunk.emit(entity, Goal { tile }) }
}

#[inline(always)]
pub(crate) fn report_jump_and_landing(flags: u32, fall: f64, entity: Entity, chunk: &mut Chunk) {
    if flags & JUMPED != 0 {
        chunk.emit(entity, Jumped {});
    }
    if flags & LANDED != 0 {
        chunk.emit(entity, Landed { speed: fall });
    }
}

/// Leaves a body that is too deep in tiles where it is, at rest.
pub(crate) fn embed(body: &mut Body, entity: Entity, chunk: &mut Chunk) {
    if body.flags & EMBEDDED == 0 {
        chunk.emit(entity, Embedded {});
    }
    let flags = body.flags & (FELL | CROUCHED) | EMBEDDED;
    *body = Body { velocity: [0.0; 2], coyote: 0.0, jump_buffer: 0.0, flags, carrier: Entity::NONE, ..*body };
}
