//! The usual tick, for a vector of bodies at once and with no branch on any of them.
//!
//! Each stage is a short pass over a strip of bodies. It skips a body that rides, climbs, drops or is crushed, and one that
//! the [solver skips](lockstride_physics_2d::box_solver::VectorOutcome::is_skipped). The [scalar step](crate::scalar)
//! takes those, and gives the same bits for the rest.

use fearless_simd::{Simd, prelude::*};
use lockstride_engine::{Chunk, Entity};
use lockstride_physics_2d::box_solver::{STRIP, VectorKernel, VectorSolver, vectors};
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::lanes::{Lanes, Wide, flag, has};

use crate::columns::{Bodies, CLIMBING, CRUSHED, GROUNDED, HIT_WALL, JUMP, JUMPED, LANDED, MOVE_DOWN, MOVE_UP};
use crate::scalar::{Controller, report_jump_and_landing};
use crate::steer::{Motion, Rates};
use crate::wish::Wish;

// Flags that a body has only between passes.
const WAS_GROUNDED: u32 = 1 << 16;
const JUMP_HELD: u32 = 1 << 17;
const JUMP_USED_UP: u32 = 1 << 18;
const SKIPPED: u32 = 1 << 19;

/// Steps the first bodies of a run, in whole vectors, and returns how many. That may be none.
pub(crate) fn step(controller: &Controller, bodies: Bodies, entities: &[Entity], chunk: &mut Chunk) -> usize {
    let mut kernel = Kernel { controller, bodies, entities, chunk, done: 0 };
    controller.solver.in_vectors(&mut kernel);
    kernel.done
}

struct Kernel<'a, 'b, 'w> {
    controller: &'a Controller<'a>,
    bodies: Bodies<'b>,
    entities: &'a [Entity],
    chunk: &'a mut Chunk<'w>,
    done: usize,
}

impl VectorKernel for Kernel<'_, '_, '_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, solver: VectorSolver<'_, S>) {
        let controller = self.controller;
        let rates = Rates::new(controller.tuning, Wide::splat(simd, controller.rates.dt));
        let mut work = Work::EMPTY;
        let mut stages = Stages { simd, rates, solver, work: &mut work };
        self.done = self.entities.len() - self.entities.len() % Wide::<S>::LEN;
        for start in (0..self.done).step_by(STRIP) {
            let rows = start..start + STRIP.min(self.done - start);
            let bodies = &mut self.bodies.slice(rows.clone());
            stages.intent(bodies);
            stages.velocity(bodies);
            let unfinished = stages.collision(bodies);
            stages.report(unfinished, controller, bodies, &self.entities[rows], self.chunk);
            bodies.remember_input();
        }
    }
}

struct Stages<'a, 's, S: Simd> {
    simd: S,
    rates: Rates<Wide<S>>,
    solver: VectorSolver<'s, S>,
    work: &'a mut Work,
}

/// What one stage hands to the next. The columns keep their values until the end of the collision.
#[repr(C, align(64))]
struct Work {
    /// The speed in y, before anything has stopped it.
    fall: [f64; STRIP],
    coyote: [f64; STRIP],
    jump_buffer: [f64; STRIP],
    flags: [u64; STRIP],
    unfinished: [Unfinished; STRIP],
}

impl Work {
    const EMPTY: Self = Self {
        fall: [0.0; _],
        coyote: [0.0; _],
        jump_buffer: [0.0; _],
        flags: [0; _],
        unfinished: [Unfinished { first_row: 0, lanes: 0, skipped: 0 }; _],
    };
}

/// A vector in which some body has an event, or was skipped.
#[derive(Clone, Copy)]
struct Unfinished {
    first_row: u16,
    /// A bit for each lane with either.
    lanes: u8,
    skipped: u8,
}

impl<S: Simd> Stages<'_, '_, S> {
    /// Packs the narrow columns into one word for each lane.
    #[inline(always)]
    fn intent(&mut self, bodies: &Bodies) {
        let inputs = bodies.buttons.iter().zip(&*bodies.used_up).zip(&*bodies.flags).zip(&*bodies.carrier);
        for (flags, (((buttons, used_up), old), carrier)) in self.work.flags.iter_mut().zip(inputs) {
            let unusual = carrier.to_bits() | (buttons & (MOVE_UP | MOVE_DOWN)) | u64::from(old & (CLIMBING | CRUSHED));
            *flags = (u64::from(old & GROUNDED) * u64::from(WAS_GROUNDED))
                | ((buttons & JUMP) * u64::from(JUMP_HELD))
                | ((u64::from(*used_up) & JUMP) * u64::from(JUMP_USED_UP))
                | (u64::from(unusual != 0) * u64::from(SKIPPED));
        }
    }

    #[inline(always)]
    fn velocity(&mut self, bodies: &mut Bodies) {
        let simd = self.simd;
        let work = &mut *self.work;
        for rows in vectors::<S>(bodies.position.len()) {
            let bodies = bodies.slice(rows.clone());
            let flags = S::u64s::from_slice(simd, &work.flags[rows.clone()]);
            let wish = Wish {
                move_x: Wide(S::f64s::from_fn(simd, |lane| bodies.move_x[lane].into())),
                jump: has::<S>(flags, JUMP_HELD),
                is_jump_used_up: has::<S>(flags, JUMP_USED_UP),
            };
            let mut motion = motion(simd, &bodies, has::<S>(flags, WAS_GROUNDED));
            let jumped = motion.steer(&wish, &self.rates);

            self.solver.request(rows.clone(), motion.velocity, motion.grounded, has::<S>(flags, SKIPPED));
            motion.velocity[Y].store(&mut work.fall[rows.clone()]);
            motion.coyote.store(&mut work.coyote[rows.clone()]);
            motion.jump_buffer.store(&mut work.jump_buffer[rows.clone()]);
            (flags | flag(simd, jumped, JUMPED)).store_slice(&mut work.flags[rows]);
        }
    }

    /// Writes the columns of the bodies that are not skipped, and returns the number of unfinished vectors.
    #[inline(always)]
    fn collision(&mut self, bodies: &mut Bodies) -> usize {
        let simd = self.simd;
        let work = &mut *self.work;
        self.solver.solve(bodies.position);

        let mut count = 0;
        for rows in vectors::<S>(bodies.position.len()) {
            let outcome = self.solver.outcome(rows.clone());
            let flags = S::u64s::from_slice(simd, &work.flags[rows.clone()]);
            let mut motion = Motion {
                velocity: outcome.velocity,
                coyote: Wide::load(simd, &work.coyote[rows.clone()]),
                jump_buffer: Wide::load(simd, &work.jump_buffer[rows.clone()]),
                grounded: has::<S>(flags, WAS_GROUNDED),
            };
            motion.settle(&outcome.contacts, &self.rates);

            let floor = outcome.contacts.floor;
            let flags = flags & u64::from(JUMPED)
                | flag(simd, outcome.contacts.wall, HIT_WALL)
                | flag(simd, floor, GROUNDED)
                | flag(simd, floor & !motion.grounded, LANDED);
            store(simd, &mut bodies.slice(rows.clone()), outcome.is_skipped, outcome.position, motion, flags);

            // Few vectors are unfinished, and no CPU can predict which.
            let skipped = outcome.is_skipped.to_bitmask() as u8;
            let lanes = has::<S>(flags, JUMPED | LANDED).to_bitmask() as u8 | skipped;
            work.unfinished[count % STRIP] = Unfinished { first_row: rows.start as u16, lanes, skipped };
            count += usize::from(lanes != 0);
        }
        count
    }

    /// Sends the events. The skipped bodies take their whole scalar step here, so that all events are in row order.
    #[inline(always)]
    fn report(
        &self,
        count: usize,
        controller: &Controller,
        bodies: &mut Bodies,
        entities: &[Entity],
        chunk: &mut Chunk,
    ) {
        for &Unfinished { first_row, mut lanes, skipped } in &self.work.unfinished[..count] {
            while lanes != 0 {
                let lane = lanes.trailing_zeros();
                lanes &= lanes - 1;
                let row = usize::from(first_row) + lane as usize;
                if skipped >> lane & 1 == 1 {
                    controller.step(bodies, row, entities[row], self.solver.is_clear(row), chunk);
                } else {
                    report_jump_and_landing(bodies.flags[row], self.work.fall[row], entities[row], chunk);
                }
            }
        }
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
