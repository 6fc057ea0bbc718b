//! The system that steps every body: in chunks on all threads, and within a chunk in vectors where it can.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use lockstride_engine::{Chunk, Context, Entity};

use super::body::Bodies;
use super::collide::Scene;
use super::steer::Rates;
use super::vector::{Kernel, Todo};
use super::wander::Wander;
use super::{EMBEDDED, Embedded, JUMPED, Jumped, KIND, LANDED, Landed, STRIP, Tuning};
use crate::lanes::{self, Wide};
use crate::rect::X;

/// 10 to 25 microseconds of work.
const CHUNK_ROWS: usize = 2048;

pub(super) fn step(cx: &mut Context) {
    let level = lanes::level(cx.simd());
    cx.parallel(KIND, CHUNK_ROWS, Bodies::query(), |mut bodies, chunk| {
        let mut stepper = Stepper::new(chunk);
        match level {
            Some(level) => dispatch!(level, simd => stepper.in_vectors(simd, &mut bodies)),
            None => stepper.one_by_one(&mut bodies, 0),
        }
    });
}

struct Stepper<'a, 'c> {
    chunk: &'c mut Chunk<'a>,
    tuning: &'a Tuning,
    rates: Rates<f64>,
    scene: Scene<'a>,
    wander: Wander,
}

impl<'a, 'c> Stepper<'a, 'c> {
    fn new(chunk: &'c mut Chunk<'a>) -> Self {
        let world = chunk.world();
        let (tuning, scene) =
            (world.resource::<Tuning>(), Scene { tiles: world.resource(), traffic: world.resource() });
        let wander = Wander::new(world, scene.tiles, tuning.size[X]);
        Self { chunk, tuning, rates: Rates::new(tuning, world.dt()), scene, wander }
    }

    #[inline(always)]
    fn in_vectors<S: Simd>(&mut self, simd: S, bodies: &mut Bodies) {
        let entities = self.chunk.entities();
        let whole = if Kernel::<S>::suits(self.tuning) { entities.len() - entities.len() % Wide::<S>::LEN } else { 0 };
        if whole > 0 {
            let mut kernel = Kernel::new(simd, self.tuning, self.rates.dt, self.scene);
            for rows in strips(0..whole) {
                let (mut bodies, entities) = (bodies.slice(rows.clone()), &entities[rows]);
                self.wander.drive(&mut bodies, entities);
                for (row, todo) in kernel.step(&mut bodies) {
                    match todo {
                        Todo::Step => self.step_one(&mut bodies, row, entities[row]),
                        Todo::Report { fall } => self.report(entities[row], bodies.flags[row], fall),
                    }
                }
                bodies.remember_input();
            }
        }
        self.one_by_one(bodies, whole);
    }

    fn one_by_one(&mut self, bodies: &mut Bodies, first: usize) {
        for rows in strips(first..self.chunk.entities().len()) {
            let (mut bodies, entities) = (bodies.slice(rows.clone()), &self.chunk.entities()[rows]);
            self.wander.drive(&mut bodies, entities);
            entities.iter().enumerate().for_each(|(row, entity)| self.step_one(&mut bodies, row, *entity));
            bodies.remember_input();
        }
    }

    #[inline(never)]
    fn step_one(&mut self, bodies: &mut Bodies, row: usize, entity: Entity) {
        let mut body = bodies.get(row);
        let old_news = body.flags & EMBEDDED;
        let fall = body.step(&self.rates, self.scene);
        bodies.set(row, body);
        self.report(entity, body.flags & !old_news, fall);
    }

    #[inline(always)]
    fn report(&mut self, entity: Entity, flags: u32, fall: f64) {
        if flags & JUMPED != 0 {
            self.chunk.emit(entity, Jumped {});
        }
        if flags & LANDED != 0 {
            self.chunk.emit(entity, Landed { speed: fall });
        }
        if flags & EMBEDDED != 0 {
            self.chunk.emit(entity, Embedded {});
        }
    }
}

fn strips(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    rows.clone().step_by(STRIP).map(move |start| start..rows.end.min(start + STRIP))
}
