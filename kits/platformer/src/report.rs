//! The stage `report`: a body's contacts become flags and events.

use lockstride_engine::{Chunk, Entity, Record, World, record};
use lockstride_levels::Tile;
use lockstride_physics_2d::box_solver::{Outcome, Request};

use crate::columns::*;
use crate::events::{Crushed, Embedded, Goal, Hazard, Jumped, Landed};
use crate::profile::Profiles;

record! {
    /// A [`Hazard`] or a [`Goal`]. As one type they keep their order while they are deferred.
    pub(crate) struct Entered = "platformer.entered" { tile: [i32; 2], is_hazard: u32 }
}

impl From<(Tile, [i64; 2])> for Entered {
    fn from((sort, cell): (Tile, [i64; 2])) -> Self {
        Self { tile: cell.map(|place| place as i32), is_hazard: (sort == Tile::Hazard).into() }
    }
}

impl Entered {
    pub(crate) fn send(self, world: &mut World, entity: Entity) {
        let Self { tile, is_hazard } = self;
        if is_hazard != 0 { world.emit(entity, Hazard { tile }) } else { world.emit(entity, Goal { tile }) }
    }
}

/// `stance` has those of its new flags that the solver knows nothing of. `fall` is its speed in y before anything stopped it.
#[inline(always)]
pub(crate) fn report(body: &mut Body, stance: u32, fall: f64, outcome: &Outcome, entity: Entity, chunk: &mut Chunk) {
    body.flags = flags_after(body.flags, stance, outcome);
    report_jump_and_landing(body.flags, fall, entity, chunk);
    if let Some([mover, against]) = outcome.crush {
        propose(Crushed { mover, against }, entity, chunk);
    }
    outcome.entered.into_iter().flatten().for_each(|trigger| report_trigger(trigger, entity, chunk));
}

#[inline(always)]
pub(crate) fn flags_after(before: u32, stance: u32, outcome: &Outcome) -> u32 {
    let flag = |is_set: bool, bit: u32| u32::from(is_set) * bit;
    let floor = outcome.contacts.floor;
    before & (FELL | CROUCHED)
        | stance & !flag(floor, CLIMBING | HANGING)
        | flag(floor, GROUNDED)
        | flag(floor && before & GROUNDED == 0, LANDED)
        | flag(outcome.contacts.wall || outcome.was_carried_into_wall, HIT_WALL)
        | flag(outcome.walls[0], WALL_LEFT)
        | flag(outcome.walls[1], WALL_RIGHT)
        | flag(outcome.is_crushed, CRUSHED)
        | flag(outcome.is_in_hazard, IN_HAZARD)
        | flag(outcome.is_in_goal, IN_GOAL)
}

/// The other way round: a request that hands back to the solver what the flags have kept of its last outcome.
#[inline(always)]
pub(crate) fn request_after(flags: u32, position: [f64; 2], velocity: [f64; 2], carrier: Entity) -> Request {
    let mut request = Request::new(position, velocity);
    request.carrier = carrier;
    request.was_grounded = flags & GROUNDED != 0;
    request.was_at_wall = flags & WALLS != 0;
    request.was_crushed = flags & CRUSHED != 0;
    request.was_in_hazard = flags & IN_HAZARD != 0;
    request.was_in_goal = flags & IN_GOAL != 0;
    request
}

pub(crate) fn report_trigger(trigger: (Tile, [i64; 2]), entity: Entity, chunk: &mut Chunk) {
    match Entered::from(trigger) {
        entered if has_crowd(chunk) => chunk.defer(entity, entered),
        Entered { tile, is_hazard: 0 } => chunk.emit(entity, Goal { tile }),
        Entered { tile, .. } => chunk.emit(entity, Hazard { tile }),
    }
}

#[inline(always)]
pub(crate) fn report_jump_and_landing(flags: u32, fall: f64, entity: Entity, chunk: &mut Chunk) {
    if flags & JUMPED != 0 {
        chunk.emit(entity, Jumped {});
    }
    if flags & LANDED != 0 {
        propose(Landed { speed: fall }, entity, chunk);
    }
}

/// Sends an event, or leaves that to the [crowd](crate::crowd), which may yet stop the body short of it.
#[inline(never)]
fn propose(event: impl Record, entity: Entity, chunk: &mut Chunk) {
    if has_crowd(chunk) { chunk.defer(entity, event) } else { chunk.emit(entity, event) }
}

fn has_crowd(world: &World) -> bool {
    world.resource::<Profiles>().has_crowd
}

/// Leaves a body that is too deep in tiles where it is, at rest.
pub(crate) fn embed(body: &mut Body, entity: Entity, chunk: &mut Chunk) {
    if body.flags & EMBEDDED == 0 {
        chunk.emit(entity, Embedded {});
    }
    let flags = body.flags & (FELL | CROUCHED) | EMBEDDED;
    *body = Body { velocity: [0.0; 2], coyote: 0.0, jump_buffer: 0.0, flags, carrier: Entity::NONE, ..*body };
}
