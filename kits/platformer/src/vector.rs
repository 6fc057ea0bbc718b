//! The usual tick, for a vector of bodies at once and with no branch on any of them.
//!
//! Each stage is a short pass over a strip of bodies. It skips a body that rides, climbs, drops, is crushed or is at a move
//! of [`feel`](crate::feel), and one that the [solver skips](lockstride_physics_2d::box_solver::VectorOutcome::is_skipped).
//! The [scalar step](crate::scalar) takes those, and gives the same bits for the rest.
//!
//! [Plain](crate::plain) bodies share one set of rates. Of the others, each lane gathers its own.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_physics_2d::box_solver::{BoxSolver, STRIP, VectorKernel, VectorSolver, vectors};
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::lanes::{Lanes, Wide, flag, has};

use crate::columns::*;
use crate::feel::corner;
use crate::gait::{VERTICAL, WEIGHTLESS};
use crate::rates::{Rates, Timing};
use crate::report::report_jump_and_landing;
use crate::run::Run;
use crate::steer::Motion;
use crate::strip::*;
use crate::strip_terms::StripTerms;
use crate::terms::Orders;
use crate::wish::Wish;

/// Steps the first bodies of a run, in whole vectors, and returns how many. That may be none.
pub(crate) fn step(run: &mut Run) -> usize {
    let solver = BoxSolver::new(run.controller.scene, &run.controller.profile.solvers[0]);
    let mut kernel = Kernel { run, done: 0 };
    solver.in_vectors(&mut kernel);
    kernel.done
}

struct Kernel<'r, 'a, 'w> {
    run: &'r mut Run<'a, 'w>,
    done: usize,
}

impl VectorKernel for Kernel<'_, '_, '_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, solver: VectorSolver<'_, S>) {
        let run = &mut *self.run;
        let controller = run.controller;
        let timing = Timing::new(&controller.profile.tuning, Wide::splat(simd, controller.timing.dt));
        let mut work = Work::EMPTY;
        let mut stages = Stages { simd, timing, solver, work: &mut work };
        let mut terms = controller.orders.map(|orders| StripTerms::new(controller, orders));
        self.done = run.entities.len() - run.entities.len() % Wide::<S>::LEN;
        for start in (0..self.done).step_by(STRIP) {
            let rows = start..start + STRIP.min(self.done - start);
            intent(&mut stages.work.flags, &run.bodies.slice(rows.clone()));
            if let Some(terms) = &mut terms {
                terms.fill(&mut stages.work.flags, run, rows.clone());
                stages.velocity(run, rows.clone(), Some(terms));
            } else {
                stages.velocity(run, rows.clone(), None);
            }
            stages.solver.solve(&run.bodies.position[rows.clone()], run.ignores_in(rows.clone()));
            let unfinished = match &terms {
                Some(terms) => stages.collision(run, rows.clone(), Some(terms)),
                None => stages.collision(run, rows.clone(), None),
            };
            stages.report(unfinished, run, start);
            if let Some(orders) = controller.orders {
                stages.tread(run, orders, rows.clone());
            }
            run.remember(rows);
        }
    }
}

struct Stages<'a, 's, S: Simd> {
    simd: S,
    timing: Timing<Wide<S>>,
    solver: VectorSolver<'s, S>,
    work: &'a mut Work,
}

/// Packs the narrow columns into one word for each lane.
#[inline(always)]
fn intent(lanes: &mut [u64], bodies: &Bodies) {
    let inputs = bodies.buttons.iter().zip(&*bodies.used_up).zip(&*bodies.flags).zip(&*bodies.carrier);
    for (flags, (((buttons, used_up), old), carrier)) in lanes.iter_mut().zip(inputs) {
        let old = u64::from(*old);
        let unusual = carrier.to_bits() | (old & u64::from(CLIMBING | CRUSHED | CROUCHED | HANGING));
        *flags = (old & u64::from(GROUNDED | WALLS | FELL))
            | ((buttons & (JUMP | MOVE_UP | MOVE_DOWN)) * u64::from(JUMP_HELD))
            | ((u64::from(*used_up) & JUMP) * u64::from(JUMP_USED_UP))
            | (u64::from(unusual != 0) * u64::from(UNUSUAL));
    }
}

impl<S: Simd> Stages<'_, '_, S> {
    #[inline(always)]
    fn velocity(&mut self, run: &mut Run, strip: Range<usize>, mut terms: Option<&mut StripTerms>) {
        let simd = self.simd;
        let work = &mut *self.work;
        let walk = &run.controller.profile.walk;
        let [in_air, on_ground] = [Rates::splat(simd, &walk.rates[0]), Rates::splat(simd, &walk.rates[1])];
        let top_speed = Wide::splat(simd, walk.speed(false));
        let skipped = if terms.is_some() { SKIPPED } else { SKIPPED | UP_HELD | DOWN_HELD };
        let mut bodies = run.bodies.slice(strip);
        if let Some(terms) = &mut terms {
            for rows in vectors::<S>(bodies.position.len()) {
                let bodies = bodies.slice(rows.clone());
                let flags = S::u64s::from_slice(simd, &work.flags[rows.clone()]);
                let motion = motion(simd, &bodies, has::<S>(flags, GROUNDED));
                terms.steer(motion, wish(simd, &bodies, flags, top_speed), flags, bodies.buttons, rows);
            }
        }
        for rows in vectors::<S>(bodies.position.len()) {
            let bodies = bodies.slice(rows.clone());
            let flags = S::u64s::from_slice(simd, &work.flags[rows.clone()]);
            let wish = wish(simd, &bodies, flags, top_speed);
            let mut motion = motion(simd, &bodies, has::<S>(flags, GROUNDED));
            let (jumped, travel) = if let Some(terms) = &mut terms {
                terms.jump_and_fall(&mut motion, &wish, flags, &self.timing, rows.clone())
            } else {
                let rates = in_air.or_on_ground(&on_ground, motion.grounded);
                motion.steer(&wish, &rates, None);
                (motion.jump_and_fall(&wish, &rates, &self.timing, None), motion.velocity)
            };

            let is_skipped = has::<S>(flags, skipped);
            self.solver.request(rows.clone(), travel, motion.grounded, has::<S>(flags, WALLS), is_skipped);
            travel[Y].store(&mut work.fall[rows.clone()]);
            motion.coyote.store(&mut work.coyote[rows.clone()]);
            motion.jump_buffer.store(&mut work.jump_buffer[rows.clone()]);
            (flags | flag(simd, jumped, JUMPED)).store_slice(&mut work.flags[rows]);
        }
    }

    /// Writes the columns of the bodies that are not skipped, and returns the number of unfinished vectors.
    #[inline(always)]
    fn collision(&mut self, run: &mut Run, strip: Range<usize>, terms: Option<&StripTerms>) -> usize {
        let simd = self.simd;
        let work = &mut *self.work;
        let brink = Wide::splat(simd, run.controller.abyss.brink);
        let corrects_corners = run.controller.profile.tuning.corner_correction > 0.0;
        let mut bodies = run.bodies.slice(strip);
        let mut count = 0;
        for rows in vectors::<S>(bodies.position.len()) {
            let outcome = self.solver.outcome(rows.clone());
            let old = S::u64s::from_slice(simd, &work.flags[rows.clone()]);
            let mut is_skipped = outcome.is_skipped;
            let mut motion = Motion {
                velocity: outcome.velocity,
                coyote: Wide::load(simd, &work.coyote[rows.clone()]),
                jump_buffer: Wide::load(simd, &work.jump_buffer[rows.clone()]),
                grounded: has::<S>(old, GROUNDED),
            };
            if let Some(terms) = terms {
                motion.velocity = terms.own_velocity(simd, &rows);
                if corrects_corners {
                    is_skipped |=
                        corner::may_have_clipped(&outcome.contacts, motion.grounded, has::<S>(old, WEIGHTLESS));
                }
            }
            motion.settle(&outcome.contacts, terms.and(Some(outcome.velocity)), &self.timing);

            let floor = outcome.contacts.floor;
            let flags = old & u64::from(JUMPED | FELL)
                | flag(simd, outcome.contacts.wall, HIT_WALL)
                | flag(simd, outcome.walls[0], WALL_LEFT)
                | flag(simd, outcome.walls[1], WALL_RIGHT)
                | flag(simd, floor, GROUNDED)
                | flag(simd, floor & !motion.grounded, LANDED);
            store(simd, &mut bodies.slice(rows.clone()), is_skipped, outcome.position, motion, flags);
            if terms.is_some() {
                (old & u64::from(VERTICAL | WEIGHTLESS) | flags).store_slice(&mut work.flags[rows.clone()]);
            }

            // Few vectors are unfinished, and no CPU can predict which.
            let news = flags ^ flag(simd, outcome.position[Y].above(brink), FELL);
            let skipped = is_skipped.to_bitmask() as u8;
            let at_shapes = outcome.may_be_at_shape.to_bitmask() as u8;
            let lanes = has::<S>(news, JUMPED | LANDED | FELL).to_bitmask() as u8 | skipped | at_shapes;
            work.unfinished[count % STRIP] = Unfinished { first_row: rows.start as u16, lanes, skipped, at_shapes };
            count += usize::from(lanes != 0);
        }
        count
    }

    /// Finds the materials. Those few that it is unsure of or that throw a body, and those of bodies that ignore a layer,
    /// it leaves to [`Run::tread`].
    #[inline(always)]
    fn tread(&self, run: &mut Run, orders: &Orders, strip: Range<usize>) {
        let simd = self.simd;
        let bodies = run.bodies.slice(strip.clone());
        let materials = &mut run.extras.material[strip.clone()];
        if !orders.has_materials {
            return materials.fill(0);
        }
        let lanes = &self.work.flags;
        let mut marks = self.solver.materials(
            bodies.position,
            #[inline(always)]
            |rows| {
                let flags = S::u64s::from_slice(simd, &lanes[rows]);
                [has::<S>(flags, GROUNDED), has::<S>(flags, VERTICAL) & has::<S>(flags, WEIGHTLESS)]
            },
            materials,
        );
        for ((mark, lane), material) in marks.iter_mut().zip(lanes).zip(&*materials) {
            *mark |= (*lane == u64::from(STEPPED)) | orders.materials.throws(*material);
        }
        for (mark, ignores) in marks.iter_mut().zip(run.marks.get(strip.clone()).unwrap_or_default()) {
            *mark |= ignores;
        }
        marked_in(&marks).for_each(|place| run.tread(strip.start + place, self.work.fall[place]));
    }

    /// Sends the events. The skipped bodies take their whole scalar step here, so that all events are in row order.
    #[inline(always)]
    fn report(&mut self, count: usize, run: &mut Run, start: usize) {
        let controller = run.controller;
        for &Unfinished { first_row, mut lanes, skipped, at_shapes } in &self.work.unfinished[..count] {
            while lanes != 0 {
                let lane = lanes.trailing_zeros();
                lanes &= lanes - 1;
                let place = usize::from(first_row) + lane as usize;
                let row = start + place;
                let fall = &mut self.work.fall[place];
                if skipped >> lane & 1 == 1 {
                    self.work.flags[place] = STEPPED.into();
                    *fall = run.step(row, self.solver.is_clear(place));
                    continue;
                }
                let position @ [_, y] = run.bodies.position[row];
                if at_shapes >> lane & 1 == 1 {
                    let scene = run.own_scene(row).unwrap_or(controller.scene);
                    let solver = BoxSolver::new(scene, &controller.profile.solvers[0]);
                    let [left, right] = solver.shapes_beside(position).map(u32::from);
                    run.bodies.flags[row] |= (left * WALL_LEFT) | (right * WALL_RIGHT);
                }
                let flags = &mut run.bodies.flags[row];
                report_jump_and_landing(*flags, *fall, run.entities[row], run.chunk);
                if (y > controller.abyss.brink) != (*flags & FELL != 0) {
                    let gait = controller.orders.map_or(&controller.profile.walk, |orders| orders.gait(row));
                    controller.abyss.cross(flags, y, *fall, gait, run.entities[row], run.chunk);
                }
            }
        }
    }
}

#[inline(always)]
fn wish<S: Simd>(simd: S, bodies: &Bodies, flags: S::u64s, top_speed: Wide<S>) -> Wish<Wide<S>> {
    Wish {
        move_x: Wide::gather(simd, |lane| bodies.move_x[lane].into()),
        top_speed,
        jump: has::<S>(flags, JUMP_HELD),
        is_jump_used_up: has::<S>(flags, JUMP_USED_UP),
    }
}

#[inline(always)]
fn motion<S: Simd>(simd: S, bodies: &Bodies, grounded: S::mask64s) -> Motion<Wide<S>> {
    Motion {
        velocity: Wide::load_pairs(simd, bodies.velocity),
        coyote: Wide::load(simd, bodies.coyote),
        jump_buffer: Wide::load(simd, bodies.jump_buffer),
        grounded,
    }
}

/// Writes the lanes that were not skipped.
#[inline(always)]
fn store<S: Simd>(
    simd: S,
    bodies: &mut Bodies,
    skipped: S::mask64s,
    mut position: [Wide<S>; 2],
    mut new: Motion<Wide<S>>,
    mut flags: S::u64s,
) {
    if skipped.any_true() {
        let start = Wide::load_pairs(simd, bodies.position);
        let old = motion(simd, bodies, new.grounded);
        for axis in [X, Y] {
            position[axis].set_if(skipped, start[axis]);
            new.velocity[axis].set_if(skipped, old.velocity[axis]);
        }
        new.coyote.set_if(skipped, old.coyote);
        new.jump_buffer.set_if(skipped, old.jump_buffer);
        flags = skipped.select(S::u64s::from_fn(simd, |lane| bodies.flags[lane].into()), flags);
    }
    Wide::store_pairs(position, bodies.position);
    Wide::store_pairs(new.velocity, bodies.velocity);
    new.coyote.store(bodies.coyote);
    new.jump_buffer.store(bodies.jump_buffer);
    bodies.flags.iter_mut().zip(flags.as_slice()).for_each(|(cell, flags)| *cell = *flags as u32);
}
