//! The system that steps every body: in chunks on all threads, and within a chunk in vectors where it can.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use lockstride_engine::{Chunk, Context, Entity};
use lockstride_levels::Tile;

use super::body::{Bodies, News};
use super::collide::Scene;
use super::steer::Rates;
use super::vector::{Batch, Kernel, Todo};
use super::wander::Wander;
use super::{
    Crushed, EMBEDDED, Embedded, Goal, Hazard, JUMPED, Jumped, KIND, LANDED, Landed, PROFILE, Profiles, STRIP, Tuning,
};
use crate::rect::X;
use lockstride_spatial::lanes::{self, Wide};

/// 10 to 25 microseconds of work.
const CHUNK_ROWS: usize = 2048;
/// Fewer bodies of one profile in a row are not worth setting the vector step up for.
const MIN_RUN: usize = 8;

pub(super) fn step(cx: &mut Context) {
    cx.parallel(KIND, CHUNK_ROWS, Bodies::query(), step_chunk);
}

/// As a closure it would be compiled, with every width of the kernel, once for each place that calls it.
#[inline(never)]
fn step_chunk(mut bodies: Bodies, chunk: &mut Chunk) {
    let world = chunk.world();
    let mut first = 0;
    let profiles = world.resource::<Profiles>();
    let indexes = &world[KIND][PROFILE][chunk.rows()];
    let scene = Scene { tiles: world.resource(), traffic: world.resource() };
    let wander = Wander::new(world, scene.tiles);
    let is_uniform = indexes.iter().fold(0, |any, index| any | (index ^ indexes[0])) == 0;
    while let Some(&index) = indexes.get(first) {
        let len = if is_uniform {
            indexes.len()
        } else {
            indexes[first..].iter().take_while(|other| **other == index).count()
        };
        let tuning = profiles.get(index);
        let entities = &chunk.entities()[first..first + len];
        let rates = Rates::new(tuning, world.dt());
        let wander = wander.for_width(tuning.size[X]);
        let mut stepper = Stepper { chunk, entities, tuning, rates, scene, wander };
        let bodies = &mut bodies.slice(first..first + len);
        match lanes::level(world.simd()).filter(|_| len >= MIN_RUN) {
            // Compiled apart, so that a level of whole tiles pays nothing for shapes.
            Some(level) if scene.tiles.shapes.is_none() => {
                dispatch!(level, simd => stepper.in_vectors(simd, bodies, None))
            }
            Some(level) => {
                Batch::lend(&mut |batch| dispatch!(level, simd => stepper.in_vectors(simd, bodies, Some(batch))))
            }
            None => stepper.one_by_one(bodies, 0),
        }
        first += len;
    }
}

/// Steps a run of bodies that share a profile.
struct Stepper<'a, 'c> {
    chunk: &'c mut Chunk<'a>,
    entities: &'a [Entity],
    tuning: &'a Tuning,
    rates: Rates<f64>,
    scene: Scene<'a>,
    wander: Wander,
}

impl Stepper<'_, '_> {
    #[inline(always)]
    fn in_vectors<S: Simd>(&mut self, simd: S, bodies: &mut Bodies, mut batch: Option<&mut Batch>) {
        let entities = self.entities;
        let whole = if self.tuning.suits_vectors() { entities.len() - entities.len() % Wide::<S>::LEN } else { 0 };
        let mut kernel = Kernel::new(simd, self.tuning, self.rates.dt, self.scene);
        for rows in strips(0..whole) {
            let mut bodies = bodies.slice(rows.clone());
            let entities = &entities[rows];
            self.wander.drive(&mut bodies, entities);
            for (row, todo) in kernel.step(&mut bodies, batch.as_deref_mut()) {
                match todo {
                    Todo::Step { is_clear } => self.step_one(&mut bodies, row, entities[row], is_clear),
                    Todo::Report { fall } => self.report(entities[row], bodies.flags[row], fall),
                }
            }
            bodies.remember_input();
        }
        self.one_by_one(bodies, whole);
    }

    fn one_by_one(&mut self, bodies: &mut Bodies, first: usize) {
        for rows in strips(first..self.entities.len()) {
            let mut bodies = bodies.slice(rows.clone());
            let entities = &self.entities[rows];
            self.wander.drive(&mut bodies, entities);
            entities.iter().enumerate().for_each(|(row, entity)| self.step_one(&mut bodies, row, *entity, false));
            bodies.remember_input();
        }
    }

    #[inline(always)]
    fn step_one(&mut self, bodies: &mut Bodies, row: usize, entity: Entity, is_clear: bool) {
        if self.scene.tiles.shapes.is_some() || self.tuning.steps_on_whole_tiles() {
            // The vector step looks only for whole tiles that a body is in.
            self.step_in_full::<true>(bodies, row, entity, false);
        } else {
            self.step_in_full::<false>(bodies, row, entity, is_clear);
        }
    }

    #[inline(never)]
    fn step_in_full<const SHAPES: bool>(&mut self, bodies: &mut Bodies, row: usize, entity: Entity, is_clear: bool) {
        let mut body = bodies.get(row);
        let place = (body.carrier != Entity::NONE).then(|| self.chunk.locate(body.carrier).ok()).flatten();
        let carrier = place.and_then(|(_, row)| self.scene.traffic.all().get(row));
        let old_news = body.flags & EMBEDDED;
        let News { fall, crush, marks } = body.step::<SHAPES>(self.tuning, &self.rates, carrier, self.scene, is_clear);
        bodies.set(row, body);
        self.report(entity, body.flags & !old_news, fall);
        if let Some([mover, against]) = crush {
            self.chunk.emit(entity, Crushed { mover, against });
        }
        for (sort, cell) in marks.into_iter().flatten() {
            let tile = cell.map(|place| place as i32);
            if sort == Tile::Hazard {
                self.chunk.emit(entity, Hazard { tile })
            } else {
                self.chunk.emit(entity, Goal { tile })
            }
        }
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
