//! One body's tick, in full. The [vector path](crate::vector) is a shortcut to the same bits for the usual case.

use lockstride_engine::{Chunk, Entity};
use lockstride_levels::Tile;
use lockstride_physics_2d::box_solver::{BoxSolver, Outcome, Request};
use lockstride_physics_2d::rect::Y;

use crate::columns::{Bodies, Body, JUMP, MOVE_DOWN, MOVE_UP};
use crate::columns::{CLIMBING, CRUSHED, EMBEDDED, GROUNDED, HIT_WALL, IN_GOAL, IN_HAZARD, JUMPED, LANDED};
use crate::events::{Crushed, Embedded, Goal, Hazard, Jumped, Landed};
use crate::ladder::{self, Climb};
use crate::steer::{Motion, Rates};
use crate::tuning::Tuning;
use crate::wish::{Intent, Wish};

/// Steps the bodies of one profile.
pub(crate) struct Controller<'a> {
    pub(crate) tuning: &'a Tuning,
    pub(crate) rates: Rates<f64>,
    pub(crate) solver: BoxSolver<'a>,
}

/// How a body sets out.
struct Drive {
    motion: Motion<f64>,
    jumped: bool,
    climb: Option<Climb>,
}

impl Controller<'_> {
    /// `is_clear` says that the body is known to be in nothing solid.
    #[inline(never)]
    pub(crate) fn step(&self, bodies: &mut Bodies, row: usize, entity: Entity, is_clear: bool, chunk: &mut Chunk) {
        let mut body = bodies.get(row);
        // Depenetration comes first, since whether a body is at a ladder depends on where that leaves it.
        match if is_clear { Some(body.position) } else { self.solver.depenetrate(body.position) } {
            Some(free) => {
                body.position = free;
                let intent = intent(&body);
                let drive = self.velocity(&body, &intent);
                let outcome = self.collision(&mut body, &intent, &drive);
                report(&mut body, &drive, &outcome, entity, chunk);
            }
            None => embed(&mut body, entity, chunk),
        }
        bodies.set(row, body);
    }

    #[inline(always)]
    fn velocity(&self, body: &Body, intent: &Intent) -> Drive {
        let Body { velocity, coyote, jump_buffer, flags, .. } = *body;
        let mut motion = Motion { velocity, coyote, jump_buffer, grounded: flags & GROUNDED != 0 };
        let may_climb = (flags & CLIMBING != 0) | intent.up | intent.down;
        let climb = if may_climb {
            ladder::climb(body, intent, self.tuning, self.rates.dt, &self.solver, &mut motion)
        } else {
            None
        };
        let jumped = motion.steer(&intent.wish, &self.rates);
        let climb = climb.filter(|_| !jumped);
        if let Some(climb) = climb {
            motion.velocity = climb.velocity;
        }
        Drive { motion, jumped, climb }
    }

    #[inline(always)]
    fn collision(&self, body: &mut Body, intent: &Intent, drive: &Drive) -> Outcome {
        let mut request = Request::new(body.position, drive.motion.velocity);
        request.carrier = body.carrier;
        request.was_grounded = body.flags & GROUNDED != 0;
        request.was_crushed = body.flags & CRUSHED != 0;
        request.was_in_hazard = body.flags & IN_HAZARD != 0;
        request.was_in_goal = body.flags & IN_GOAL != 0;
        request.meets_one_way = drive.climb.map_or(!intent.drops, |climb| climb.meets_one_way);
        request.snaps_to_ground = drive.climb.is_none();
        request.sidestep = drive.climb.and_then(|climb| climb.sidestep);
        let outcome = self.solver.solve(&request);

        let mut motion = drive.motion;
        motion.settle(&outcome.contacts, &self.rates);
        body.position = outcome.position;
        body.carrier = outcome.carrier;
        body.velocity = motion.velocity;
        body.coyote = motion.coyote;
        body.jump_buffer = motion.jump_buffer;
        outcome
    }
}

#[inline(always)]
fn intent(body: &Body) -> Intent {
    let used_up = u64::from(body.used_up);
    Intent {
        wish: Wish { move_x: body.move_x.into(), jump: body.buttons & JUMP != 0, is_jump_used_up: used_up & JUMP != 0 },
        up: body.buttons & MOVE_UP != 0,
        down: body.buttons & MOVE_DOWN != 0,
        drops: body.buttons & !used_up & MOVE_DOWN != 0,
    }
}

#[inline(always)]
fn report(body: &mut Body, drive: &Drive, outcome: &Outcome, entity: Entity, chunk: &mut Chunk) {
    let flag = |is_set: bool, bit: u32| u32::from(is_set) * bit;
    let floor = outcome.contacts.floor;
    body.flags = flag(floor, GROUNDED)
        | flag(drive.jumped, JUMPED)
        | flag(floor && body.flags & GROUNDED == 0, LANDED)
        | flag(outcome.contacts.wall || outcome.was_carried_into_wall, HIT_WALL)
        | flag(drive.climb.is_some() && !floor, CLIMBING)
        | flag(outcome.is_crushed, CRUSHED)
        | flag(outcome.is_in_hazard, IN_HAZARD)
        | flag(outcome.is_in_goal, IN_GOAL);
    if drive.climb.is_some() {
        // The press that climbs down does not go on to drop through what the climb ends on.
        body.used_up |= (body.buttons & MOVE_DOWN) as u8;
    }

    report_jump_and_landing(body.flags, drive.motion.velocity[Y], entity, chunk);
    if let Some([mover, against]) = outcome.crush {
        chunk.emit(entity, Crushed { mover, against });
    }
    for (sort, cell) in outcome.entered.iter().flatten() {
        let tile = cell.map(|place| place as i32);
        if *sort == Tile::Hazard { chunk.emit(entity, Hazard { tile }) } else { chunk.emit(entity, Goal { tile }) }
    }
}

/// `fall` is the body's speed in y before anything stopped it.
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
fn embed(body: &mut Body, entity: Entity, chunk: &mut Chunk) {
    if body.flags & EMBEDDED == 0 {
        chunk.emit(entity, Embedded {});
    }
    *body = Body { velocity: [0.0; 2], coyote: 0.0, jump_buffer: 0.0, flags: EMBEDDED, carrier: Entity::NONE, ..*body };
}
