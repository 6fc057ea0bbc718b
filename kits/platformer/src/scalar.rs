//! One body's tick, in full. The [vector path](crate::vector) is a shortcut to the same bits for the usual case.

use lockstride_engine::math::max;
use lockstride_engine::{Chunk, Entity, World};
use lockstride_physics_2d::box_solver::{BoxSolver, Outcome, Request, Scene};
use lockstride_physics_2d::rect::{X, Y};

use crate::columns::*;
use crate::fall::Abyss;
use crate::feel::{corner, crouch, jumps, ledge};
use crate::gait::{CAN_JUMP, PROBE, VERTICAL, WEIGHTLESS};
use crate::ladder::{self, Climb};
use crate::profile::Profile;
use crate::report::{embed, report, request_after};
use crate::steer::{Flight, Handling, Motion};
use crate::terms::{Orders, Terms};
use crate::wish::Wish;

/// Steps the bodies of one profile.
#[derive(Clone, Copy)]
pub(crate) struct Controller<'a> {
    pub(crate) world: &'a World,
    pub(crate) scene: Scene<'a>,
    pub(crate) abyss: &'a Abyss,
    pub(crate) profile: &'a Profile,
    pub(crate) dt: f64,
    /// Nothing if they are [plain](crate::plain).
    pub(crate) orders: Option<&'a Orders<'a>>,
}

/// How a body sets out.
struct Drive {
    motion: Motion<f64>,
    /// Its own velocity, with that of its conveyor and its layered moves.
    travel: [f64; 2],
    /// Which it has of `JUMPED`, `CLIMBING` and `HANGING`.
    stance: u32,
    climb: Option<Climb>,
}

impl Controller<'_> {
    /// Returns its speed in y before anything stopped it. `is_clear` says that the body is known to be in nothing solid.
    #[inline(always)]
    pub(crate) fn step(
        &self,
        body: &mut Body,
        extra: &mut Extra,
        row: usize,
        entity: Entity,
        is_clear: bool,
        chunk: &mut Chunk,
    ) -> f64 {
        match self.orders {
            None if body.flags & (CROUCHED | HANGING) == 0 => self.step_plain(body, entity, is_clear, chunk),
            orders => self.step_in_full(body, extra, orders.map(|orders| (orders, row)), entity, chunk),
        }
    }

    #[inline(never)]
    fn step_plain(&self, body: &mut Body, entity: Entity, is_clear: bool, chunk: &mut Chunk) -> f64 {
        let solver = BoxSolver::new(self.scene, &self.profile.solvers[0]);
        if !is_clear && !depenetrate(body, &solver, entity, chunk) {
            return 0.0;
        }
        let terms = Terms::plain(&self.profile.walk, body.buttons);
        let drive = self.velocity(body, None, &terms, &solver);
        let outcome = solver.solve(&self.request(body, &terms, &drive));
        self.finish(body, &terms, drive, &outcome, entity, chunk)
    }

    #[inline(never)]
    fn step_in_full(
        &self,
        body: &mut Body,
        extra: &mut Extra,
        orders: Option<(&Orders, usize)>,
        entity: Entity,
        chunk: &mut Chunk,
    ) -> f64 {
        let intent = |body: &Body, extra: Extra| match orders {
            Some((orders, row)) => orders.terms(row, body, extra),
            None => Terms::plain(&self.profile.walk, body.buttons),
        };
        let mut terms = intent(body, *extra);
        if terms.is_driven && terms.undertow == [0.0; 2] {
            stand_by(body);
            return 0.0;
        }
        // Its size comes first, and then depenetration, since whether it is at a ladder depends on where that leaves it.
        let before = *body;
        if !terms.is_driven && (terms.buttons & MOVE_DOWN != 0 || body.flags & CROUCHED != 0) {
            crouch::update(body, terms.buttons, terms.gait, self.profile, self.scene);
        }
        let solver = BoxSolver::new(self.scene, self.profile.solver(body.flags));
        if !depenetrate(body, &solver, entity, chunk) {
            return 0.0;
        }
        if *body != before {
            terms = intent(body, *extra);
        }
        let mut drive = self.velocity(body, Some(extra), &terms, &solver);
        let outcome = self.collision(body, &terms, &mut drive, &solver);
        self.finish(body, &terms, drive, &outcome, entity, chunk)
    }

    /// A plain body has no `extra`.
    #[inline(always)]
    fn velocity(&self, body: &Body, extra: Option<&mut Extra>, terms: &Terms, solver: &BoxSolver) -> Drive {
        let Body { velocity, coyote, jump_buffer, flags, .. } = *body;
        let tuning = &self.profile.tuning;
        let mut motion = Motion { velocity, coyote, jump_buffer, grounded: flags & GROUNDED != 0 };
        if terms.is_driven {
            return Drive { motion, travel: self.travel(body, [0.0; 2], terms), stance: 0, climb: None };
        }

        let may_climb = (flags & CLIMBING != 0) | (terms.buttons & (MOVE_UP | MOVE_DOWN) != 0);
        let climb = if may_climb && !terms.gait.is(VERTICAL) {
            ladder::climb(body, terms.buttons, tuning, self.dt, solver, &mut motion)
        } else {
            None
        };
        let mut hangs =
            extra.is_some() && flags & HANGING != 0 && tuning.ledge_grab && ledge::holds_on(body, terms, solver);
        motion.grounded |= hangs;

        let is_plain = extra.is_none();
        let jumped = self.steer(body, &mut motion, extra, terms);
        if jumped && tuning.lift_momentum > 0.0 {
            let material =
                self.orders.map(|orders| orders.materials.get(solver.material_under(body.position, body.carrier)));
            let belt = material.filter(|_| flags & GROUNDED != 0).map_or(0.0, |material| material.conveyor[X]);
            jumps::take_momentum(&mut motion, body, belt, tuning.lift_momentum, self.world);
        }
        if terms.is_thrown {
            motion.coyote = 0.0;
        }
        let climb = climb.filter(|_| !jumped);
        hangs &= !jumped;
        if let Some(climb) = climb {
            motion.velocity = climb.velocity;
        } else if hangs {
            motion.velocity = [0.0; 2];
        }

        let mut travel = motion.velocity;
        if !is_plain {
            if terms.overridden > 0.0 {
                motion.velocity = motion.velocity.map(|speed| speed - speed * terms.overridden);
            }
            travel = self.travel(body, motion.velocity, terms);
            let may_catch = tuning.ledge_grab && terms.hugs_wall && climb.is_none();
            if let Some(fall) = may_catch.then(|| ledge::catch(body, terms, solver, travel[Y] * self.dt)).flatten() {
                hangs = true;
                motion.velocity = [0.0; 2];
                travel = [0.0, max(fall, 0.0) / self.dt];
            }
        }
        let stance =
            (u32::from(jumped) * JUMPED) | (u32::from(climb.is_some()) * CLIMBING) | (u32::from(hangs) * HANGING);
        Drive { motion, travel, stance, climb }
    }

    /// Says whether the body jumped.
    #[inline(always)]
    fn steer(&self, body: &Body, motion: &mut Motion<f64>, extra: Option<&mut Extra>, terms: &Terms) -> bool {
        let Terms { gait, top_speed, grip, climb, to_surface, .. } = *terms;
        let tuning = &self.profile.tuning;
        let jump = body.buttons & JUMP != 0;
        let wish =
            Wish { move_x: body.move_x.into(), top_speed, jump, is_jump_used_up: u64::from(body.used_up) & JUMP != 0 };
        let rates = &gait.rates[usize::from(motion.grounded)];
        let Some(extra) = extra else {
            motion.steer(&wish, rates, None);
            return motion.jump_and_fall(&wish, rates, self.dt, None);
        };

        let mut rates = *rates;
        if terms.is_thrown {
            rates.jump_cut_speed = f64::MAX;
        }
        let flight = Flight {
            before: motion.velocity[Y],
            can_jump: gait.is(CAN_JUMP) && terms.overridden < 1.0,
            slides_down_wall: terms.hugs_wall && tuning.wall_slide_speed > 0.0,
            to_surface,
            weight_above_surface: self.profile.walk.rates[0].gravity,
            has_shaped_fall: true,
        };
        let is_fresh = jump && !wish.is_jump_used_up;
        let has_footing = motion.grounded || motion.coyote > 0.0 && motion.velocity[Y] >= 0.0;
        if (is_fresh || motion.jump_buffer > self.dt)
            && !has_footing
            && flight.can_jump
            && let Some(leap) = jumps::find(body, extra.air_jumps, gait, tuning)
        {
            let lock = lockstride_modes::ticks(tuning.wall_jump_lock, self.world.tick_rate());
            rates.jump_speed = leap.make(is_fresh, motion, extra, gait, lock).unwrap_or(rates.jump_speed);
        }
        let grip = if extra.wall_lock > 0 { 0.0 } else { grip };
        motion.steer(&wish, &rates, Some(&Handling { grip, is_vertical: gait.is(VERTICAL), climb }));
        motion.jump_and_fall(&wish, &rates, self.dt, Some(&flight))
    }

    /// Under a level override, a body still feels for the ground that it stood on.
    #[inline(always)]
    fn travel(&self, body: &Body, own: [f64; 2], terms: &Terms) -> [f64; 2] {
        let [x, y] = [X, Y].map(|axis| own[axis] - terms.undertow[axis]);
        let probes = y == 0.0 && body.flags & GROUNDED != 0 && (terms.overridden > 0.0 || terms.is_driven);
        [x, if probes { PROBE / self.dt } else { y }]
    }

    fn collision(&self, body: &Body, terms: &Terms, drive: &mut Drive, solver: &BoxSolver) -> Outcome {
        let mut request = self.request(body, terms, drive);
        let mut outcome = solver.solve(&request);
        let is_weightless = terms.gait.is(WEIGHTLESS);
        let may_probe = request.was_grounded && (is_weightless || terms.overridden > 0.0 || terms.is_driven);
        if may_probe && !outcome.contacts.floor && drive.travel[Y] == PROBE / self.dt {
            // It has felt for the ground in vain. To sink by that much would stop a level dash at the far side of a gap.
            if drive.motion.velocity[Y] == drive.travel[Y] {
                drive.motion.velocity[Y] = 0.0;
            }
            drive.travel[Y] = 0.0;
            request = self.request(body, terms, drive);
            outcome = solver.solve(&request);
        }
        let most = self.profile.tuning.corner_correction;
        if most > 0.0
            && drive.climb.is_none()
            && corner::may_have_clipped(&outcome.contacts, request.was_grounded, is_weightless)
            && let Some(corrected) = corner::correct(&request, &outcome.contacts, is_weightless, most, solver, self.dt)
        {
            if corrected.velocity != request.velocity && !is_weightless {
                drive.motion.velocity[Y] = 0.0;
            }
            return solver.solve(&corrected);
        }
        outcome
    }

    #[inline(always)]
    fn request(&self, body: &Body, terms: &Terms, drive: &Drive) -> Request {
        let drops = terms.buttons & !u64::from(body.used_up) & MOVE_DOWN != 0 && self.profile.tuning.drop_through;
        let mut request = request_after(body.flags, body.position, drive.travel, body.carrier);
        request.meets_one_way = drive.climb.map_or(!drops, |climb| climb.meets_one_way);
        request.snaps_to_ground = drive.climb.is_none();
        request.sidestep = drive.climb.and_then(|climb| climb.sidestep);
        request
    }

    /// Keeps the outcome, and reports it.
    #[inline(always)]
    fn finish(
        &self,
        body: &mut Body,
        terms: &Terms,
        drive: Drive,
        outcome: &Outcome,
        entity: Entity,
        chunk: &mut Chunk,
    ) -> f64 {
        let Drive { mut motion, travel, stance, climb } = drive;
        motion.settle(&outcome.contacts, Some(travel), self.profile.tuning.coyote, self.dt);
        body.position = outcome.position;
        body.carrier = outcome.carrier;
        body.velocity = motion.velocity;
        body.coyote = motion.coyote;
        body.jump_buffer = motion.jump_buffer;
        if climb.is_some() {
            // The press that climbs down does not go on to drop through what the climb ends on.
            body.used_up |= (terms.buttons & MOVE_DOWN) as u8;
        }

        report(body, stance, travel[Y], outcome, entity, chunk);
        if (body.position[Y] > self.abyss.brink) != (body.flags & FELL != 0) {
            self.abyss.cross(&mut body.flags, body.position[Y], travel[Y], terms.gait, entity, chunk);
        }
        travel[Y]
    }
}

/// Says whether the body is free now.
#[inline(always)]
fn depenetrate(body: &mut Body, solver: &BoxSolver, entity: Entity, chunk: &mut Chunk) -> bool {
    let free = solver.depenetrate(body.position);
    match free {
        Some(free) => body.position = free,
        None => embed(body, entity, chunk),
    }
    free.is_some()
}

/// A kit has the body. It does not come back with a jump to spare, nor report the last one again.
fn stand_by(body: &mut Body) {
    body.coyote = 0.0;
    body.jump_buffer = 0.0;
    body.flags &= !(JUMPED | LANDED | HIT_WALL | CLIMBING | HANGING);
}
