//! The system that steps every craft, and the whole step of one.

use std::ops::Range;

use fearless_simd::dispatch;
use lockstride_engine::math::clamp;
use lockstride_engine::{Chunk, Context, Name, math};
use smallvec::SmallVec;

use super::scene::{Lists, MAX_LISTED, Scene};
use super::vector::{self, STRIP};
use super::{Contacted, KIND, LIST, MOVE, POSITION, RADIUS, Swallowed, THRUST, VELOCITY};
use crate::circle::{Point, along};
use crate::options::MAX;
use crate::travel::{Course, Step};
use crate::{Circle, Contact, Edge, Rule};

/// Some 30 microseconds of work.
const CHUNK_ROWS: usize = 4096;

/// The columns of a chunk.
pub(super) struct Crafts<'a> {
    pub(super) position: &'a mut [Point],
    pub(super) velocity: &'a mut [Point],
    pub(super) radius: &'a [f64],
    pub(super) thrust: &'a [f64],
    pub(super) axes: [&'a [f32]; 2],
    pub(super) dt: f64,
}

pub(super) fn all(cx: &mut Context) {
    cx.parallel(KIND, CHUNK_ROWS, (POSITION, VELOCITY), step_chunk);
}

/// As a closure it would be compiled, with every width of the kernel, once for each place that calls it.
#[inline(never)]
fn step_chunk((position, velocity): (&mut [[f64; 2]], &mut [[f64; 2]]), chunk: &mut Chunk) {
    let level = vector::level(chunk.simd());
    let (world, table) = (chunk.world(), &chunk.world()[KIND]);
    let (radius, thrust) = (&table[RADIUS][chunk.rows()], &table[THRUST][chunk.rows()]);
    let axes = MOVE.map(|axis| &table[axis][chunk.rows()]);
    let mut crafts = Crafts { position, velocity, radius, thrust, axes, dt: world.dt() };
    let (fields, lists, mut scene) = (world.resource(), world.state::<Lists>(), Scene::default());
    for (list, rows) in runs(&table[LIST][chunk.rows()]) {
        scene.set(fields, lists.get(list));
        for start in rows.clone().step_by(STRIP) {
            let strip = start..rows.end.min(start + STRIP);
            let mut left = u64::MAX >> (STRIP - strip.len());
            if let Some(level) = level.filter(|_| scene.boxes.is_empty()) {
                left &= !dispatch!(level, simd => vector::step(simd, &scene, &mut crafts, strip));
            }
            while left != 0 {
                crafts.step(start + left.trailing_zeros() as usize, &scene, chunk);
                left &= left - 1;
            }
        }
    }
}

/// The stretches of rows that share a list.
fn runs(lists: &[u32]) -> impl Iterator<Item = (u32, Range<usize>)> {
    // With no early exit this is vector code, and most chunks are one run.
    let is_one_run = lists.iter().fold(0, |differs, list| differs | (list ^ lists[0])) == 0;
    let mut start = 0;
    std::iter::from_fn(move || {
        let (list, rest) = (*lists.get(start)?, &lists[start..]);
        let len = if is_one_run { rest.len() } else { rest.iter().take_while(|it| **it == list).count() };
        start += len;
        Some((list, start - len..start))
    })
}

#[inline(always)]
pub(super) fn steering(axis: f32, thrust: f64) -> f64 {
    f64::from(clamp(axis, -1.0, 1.0)) * thrust + 0.0
}

/// The ids of the wells that a leg enters, in the order in which it does.
#[cold]
fn swallowing(scene: &Scene, from: Point, to: Point) -> impl Iterator<Item = Name> {
    let wells = scene.wells.iter().enumerate().filter(|(_, (_, well))| well.swallows(from, to));
    let mut entries: SmallVec<[_; MAX_LISTED]> = wells.map(|(at, (_, well))| (well.entry(from, to), at)).collect();
    math::sort_by(&mut entries, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    entries.into_iter().map(|(_, at)| scene.wells[at].0)
}

impl Crafts<'_> {
    fn step(&mut self, row: usize, scene: &Scene, chunk: &mut Chunk) {
        let (start, craft) = (self.position[row], chunk.entities()[row]);
        let steered = self.axes.map(|axis| steering(axis[row], self.thrust[row]));
        let pull = scene.wells.iter().fold(steered, |sum, (_, well)| along(sum, well.pull(start), 1.0));
        let gain = pull.map(|part| part * self.dt);
        let velocity = along(self.velocity[row], gain, 1.0).map(|part| clamp(part, -MAX, MAX));
        let mut circle = Circle::new(start, velocity, self.radius[row]);

        let course = Course { arena: scene.arena.as_ref(), boxes: scene.boxes.iter().copied() };
        course.travel(&mut circle, gain, self.dt, &mut |step| match step {
            Step::Contact(_, true) if scene.is_seamless => {}
            Step::Contact(Contact { edge, rule, speed }, _) => {
                let [edge, rule] = [Edge::NAMES[edge as usize], Rule::NAMES[rule as usize]].map(Name::new);
                chunk.emit(craft, Contacted { edge, rule, speed });
            }
            Step::Leg(from, to) => {
                if scene.wells.iter().any(|(_, well)| well.swallows(from, to)) {
                    swallowing(scene, from, to).for_each(|well| chunk.emit(craft, Swallowed { well }));
                }
            }
            Step::Jump(from, to) => {
                let wells = scene.wells.iter().filter(|(_, well)| well.holds(to) && !well.holds(from));
                wells.for_each(|&(well, _)| chunk.emit(craft, Swallowed { well }));
            }
        });
        if let Some(arena) = scene.arena.filter(|_| scene.is_seamless && scene.boxes.is_empty()) {
            // Nothing turned it, so its end is exact however many laps it made.
            let wrap = arena.seams();
            (circle.position, circle.velocity) = (wrap.wrap(along(wrap.wrap(start), velocity, self.dt)), velocity);
        }
        (self.position[row], self.velocity[row]) = (circle.position, circle.velocity);
    }
}
