//! The pass for the bodies that ride a mover or may meet one. They are packed into full vectors, and each lane has its own
//! few movers.

mod collider;
mod rects;
mod rules;

use fearless_simd::{Simd, prelude::*};
use lockstride_engine::Entity;
use lockstride_spatial::hash::GLANCE;
use lockstride_spatial::lanes::{IS_DOWNLOADED, Lanes, Wide, has, outlined};
use smallvec::SmallVec;

use super::flags::*;
use super::solver::VectorSolver;
use super::strip::{Rows, STRIP, pair, pair_at, vectors, words};
use crate::mover::{BroadPhase, MoverStep, Near, Probe};
use crate::rect::{Bounds, Rect, SKIN, X, Y};
use crate::tiles::Ruler;
use collider::Collider;
use rects::{Movers, Rects};

/// A body with more movers near takes the scalar step.
const MOST_MOVERS: usize = GLANCE;

/// A body on its way into a lane.
#[derive(Clone, Copy)]
struct Passenger<'a> {
    row: usize,
    carrier: &'a MoverStep,
    /// Those in `region`, in row order, and then [`MoverStep::NOWHERE`].
    movers: [&'a MoverStep; MOST_MOVERS],
    count: usize,
    region: Bounds,
}

impl<'a, S: Simd> VectorSolver<'a, S> {
    #[inline(always)]
    pub(super) fn move_among_movers(&mut self, positions: &[[f64; 2]], carriers: &[Entity]) {
        outlined(
            self.simd,
            #[inline(always)]
            || {
                let mut riders = Rows::NONE;
                for rows in vectors::<S>(positions.len()) {
                    let flags = words(self.simd, &self.strip.flags, &rows);
                    riders.add::<S>(&rows, has::<S>(flags, RIDES << ASKED) & !has::<S>(flags, SKIPPED));
                }
                self.probe(positions);
                // Two lanes gain too little for the size of the narrow phase.
                if IS_DOWNLOADED {
                    return;
                }
                self.at_movers = Rows::default();
                for rows in vectors::<S>(positions.len()) {
                    let flags = words(self.simd, &self.strip.flags, &rows);
                    self.at_movers.add::<S>(&rows, has::<S>(flags, MEETS_MOVER) & !has::<S>(flags, SKIPPED));
                }
                self.pack(riders, positions, carriers);
            },
        );
    }

    /// The broad phase: it marks those whose own move may meet a mover.
    #[inline(always)]
    fn probe(&mut self, positions: &[[f64; 2]]) {
        let simd = self.simd;
        let dt = Wide::splat(simd, self.dt);
        let broad_phase = self.scene.broad_phase;
        let mut probes = [Probe::default(); STRIP];
        let mut cells = [0; STRIP];
        for rows in vectors::<S>(positions.len()) {
            let start = Wide::load_pairs(simd, &positions[rows.clone()]);
            let size = pair(simd, &self.strip.size, &rows);
            let [vx, vy] = pair(simd, &self.strip.velocity, &rows);
            let end = [start[X] + vx * dt, start[Y] + vy * dt];
            let min = [start[X].at_most(end[X]), start[Y].at_most(end[Y])];
            let max = [start[X].at_least(end[X]) + size[X], start[Y].at_least(end[Y]) + size[Y]];
            Probe::store([min, max], [start, [start[X] + size[X], start[Y] + size[Y]]], &mut probes[rows.clone()]);
            broad_phase.cells_of(min, max).store_slice(&mut cells[rows]);
        }
        for ((flags, probe), cell) in self.strip.flags.iter_mut().zip(&probes).zip(cells).take(positions.len()) {
            *flags |= u64::from(broad_phase.may_meet(simd, probe, cell)) * u64::from(MAY_MEET_MOVER);
        }
    }

    #[inline(always)]
    fn pack(&mut self, riders: Rows, positions: &[[f64; 2]], carriers: &[Entity]) {
        // A vector takes as long as its lane with the most movers, so those with several wait for each other.
        let mut queues = [SmallVec::<[Passenger; STRIP]>::new(), SmallVec::new()];
        // Apart, and before any step, so that no mispredicted branch keeps one body's look-ups from overlapping the next's.
        for rows in [riders, self.at_movers.without(riders)] {
            rows.for_each(
                #[inline(always)]
                |row| {
                    if let Some(passenger) = self.board(row, positions[row], carriers[row]) {
                        queues[usize::from(passenger.count > 1)].push(passenger);
                    }
                },
            );
        }
        for passengers in queues.iter().flat_map(|queue| queue.chunks(Wide::<S>::LEN)) {
            self.step_passengers(passengers, positions);
        }
    }

    /// Finds a body's movers, as the scalar step would. Nothing if that has to take it.
    #[inline(always)]
    fn board(&self, row: usize, position: [f64; 2], carrier: Entity) -> Option<Passenger<'a>> {
        let rect = Rect { min: position, size: pair_at(&self.strip.size, row) };
        let [vx, vy] = pair_at(&self.strip.velocity, row);
        let carrier = self.scene.mover(carrier);
        // Only a rider of the `swept` solver moves by axis.
        let goes_by_axis = carrier.is_some() | !self.settings(row).is_swept;
        (goes_by_axis & self.view(row).is_none()).then_some(())?;

        let carrier = carrier.unwrap_or(&MoverStep::NOWHERE);
        let region = Bounds::of_carried(rect, carrier.delta(), [vx * self.dt, vy * self.dt]);
        let (movers, count) = self.scene.broad_phase.few_near(self.simd, region)?;
        Some(Passenger { row, carrier, movers, count, region })
    }

    /// At most a vector of them.
    #[inline(never)]
    fn step_passengers(&mut self, passengers: &[Passenger], positions: &[[f64; 2]]) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let count = passengers.iter().map(|passenger| passenger.count).max().unwrap_or(0);
                let mut movers = SmallVec::<[_; MOST_MOVERS]>::new();
                for place in 0..count.min(MOST_MOVERS) {
                    movers.push(Movers::gather(simd, |lane| in_lane(passengers, lane).movers[place]));
                }
                let mut collider = self.collider(passengers, &movers, positions);
                let (news, carriers) = collider.step();
                let [x, y] = collider.rects.min;
                let [least, most] = collider.hull;
                for (lane, passenger) in passengers.iter().enumerate() {
                    let row = passenger.row % STRIP;
                    let size = pair_at(&self.strip.size, row);
                    let hull = Bounds {
                        min: [least[X].0[lane], least[Y].0[lane]],
                        max: [most[X].0[lane] + size[X], most[Y].0[lane] + size[Y]],
                    };
                    if passenger.knows_all_in(hull, self.scene.broad_phase) {
                        self.strip.position[X][row] = x.0[lane];
                        self.strip.position[Y][row] = y.0[lane];
                        self.strip.flags[row] = self.strip.flags[row] & !u64::from(HITS | MEETS_MOVER) | news[lane];
                        self.strip.carriers[row] = Entity::from_bits(carriers[lane]);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn collider<'m>(
        &self,
        passengers: &[Passenger],
        movers: &'m [Movers<S>],
        positions: &[[f64; 2]],
    ) -> Collider<'m, S> {
        let simd = self.simd;
        let strip = &*self.strip;
        let passenger = |lane: usize| in_lane(passengers, lane);
        let row = |lane: usize| passenger(lane).row % STRIP;
        let min = Wide::gather_pairs(simd, |lane| positions[row(lane)]);
        let size = Wide::gather_pairs(simd, |lane| pair_at(&strip.size, row(lane)));
        Collider {
            rects: Rects { min, size },
            before: Rects { min, size },
            velocity: Wide::gather_pairs(simd, |lane| pair_at(&strip.velocity, row(lane))),
            dt: Wide::splat(simd, self.dt),
            flags: S::u64s::from_fn(simd, |lane| strip.flags[row(lane)]),
            carrier: S::u64s::from_fn(simd, |lane| passenger(lane).carrier.entity.to_bits()),
            carry: Wide::gather_pairs(simd, |lane| passenger(lane).carrier.delta()),
            movers,
            rulers: (Ruler::of_cell(min[X].floor()), Ruler::of_cell(min[Y].floor())),
            solids: S::u64s::from_fn(simd, |lane| strip.solids[row(lane)]),
            one_ways: S::u64s::from_fn(simd, |lane| strip.planks[row(lane)]),
            unusual_cells: S::u64s::from_fn(simd, |lane| strip.shapes[row(lane)] | strip.triggers(row(lane))),
            hull: [min; 2],
            is_unsure: S::mask64s::splat(simd, false),
        }
    }
}

/// Any spare lanes repeat the last.
#[inline(always)]
fn in_lane<'p, 'a>(passengers: &'p [Passenger<'a>], lane: usize) -> &'p Passenger<'a> {
    &passengers[lane.min(passengers.len() - 1)]
}

impl Passenger<'_> {
    /// Whether it has every mover in a region. It may not, if one has shoved it to where it did not look.
    #[inline(always)]
    fn knows_all_in(&self, region: Bounds, broad_phase: &BroadPhase) -> bool {
        if self.region.grown(10.0 * SKIN).contains(region) {
            return true;
        }
        let mut near = Near::new();
        broad_phase.near(self.region.union(region), &mut near);
        near.len() == self.count
    }
}
