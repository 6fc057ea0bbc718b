//! The usual step, for a vector of bodies at once and with no branch on any of them.
//!
//! It leaves alone a body that is in a tile, very fast, climbing or dropping, at a mover, a hazard or a goal, on
//! rough ground, or cutting a corner with the swept solver. [`Body::step`](super::body::Body::step) takes those, and gives the same bits
//! for the rest.
//!
//! The step is cut into short passes over a strip. As one loop it is a single chain of some 150 cycles, too long for a
//! CPU to overlap with the next vector's.

mod doubt;
mod slopes;

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};

use super::body::Bodies;
use super::collide::Scene;
use super::steer::{Contacts, Controls, Motion, Rates};
use super::{CLIMBING, CRUSHED, GROUNDED, HIT_WALL, JUMP, JUMPED, LANDED, MOVE_DOWN, MOVE_UP, STRIP, Tuning};
use crate::mover::Probe;
use crate::rect::{Bounds, Rect, SKIN, X, Y};
use crate::tiles::{Ruler, Terrain, Windows};
use doubt::Trail;
use lockstride_spatial::lanes::{Lanes, Wide, has};
pub(super) use slopes::Batch;

// Flags that a body has only between passes.
const STOOD: u32 = 1 << 16;
const JUMP_HELD: u32 = 1 << 17;
const JUMP_HELD_BEFORE: u32 = 1 << 18;
/// The scalar step has to take it.
const SKIPPED: u32 = 1 << 19;
const IN_TILE: u32 = 1 << 20;
/// Its move has been made on both axes.
const AMONG_SHAPES: u32 = 1 << 21;
const CEILING: u32 = 1 << 22;

/// What is left to do for a body.
pub(super) enum Todo {
    /// All of its step.
    Step { is_clear: bool },
    /// Its events: it jumped, or landed at this speed.
    Report { fall: f64 },
}

pub(super) struct Kernel<'a, S: Simd> {
    simd: S,
    rates: Rates<Wide<S>>,
    scene: Scene<'a>,
    size: [f64; 2],
    is_swept: bool,
    terrain: Terrain,
    work: Work,
}

/// What one pass hands to the next. The columns keep their values until the last.
#[repr(C, align(64))]
struct Work {
    position: [[f64; STRIP]; 2],
    velocity: [[f64; STRIP]; 2],
    coyote: [f64; STRIP],
    jump_buffer: [f64; STRIP],
    flags: [u64; STRIP],
    /// The solid cells around the body that it may yet run into.
    solids: [u64; STRIP],
    /// The whole windows of solids, of ledges, and of hazards and goals, where the level and the solver need them.
    windows: [[u64; STRIP]; 3],
    /// The vectors that left something to do.
    leftovers: [Leftover; STRIP],
}

#[derive(Clone, Copy, Default)]
struct Leftover {
    first_row: u16,
    /// A bit for each lane with anything to do.
    lanes: u8,
    skipped: u8,
}

impl<'a, S: Simd> Kernel<'a, S> {
    const LEN: usize = Wide::<S>::LEN;

    #[inline(always)]
    pub(super) fn new(simd: S, tuning: &Tuning, dt: f64, scene: Scene<'a>) -> Self {
        let zeros = [0.0; STRIP];
        let leftovers = [Leftover::default(); STRIP];
        let position = [zeros; 2];
        let velocity = [zeros; 2];
        let flags = [0; STRIP];
        let solids = [0; STRIP];
        Self {
            simd,
            rates: Rates::new(tuning, Wide::splat(simd, dt)),
            scene,
            size: tuning.size,
            is_swept: tuning.is_swept(),
            terrain: tuning.terrain(dt),
            work: Work {
                position,
                velocity,
                coyote: zeros,
                jump_buffer: zeros,
                flags,
                solids,
                windows: [solids; 3],
                leftovers,
            },
        }
    }

    /// Steps at most a strip of whole vectors, and lists what is left to do in row order.
    ///
    /// A level with shapes needs a `batch`.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        bodies: &mut Bodies,
        mut batch: Option<&mut Batch>,
    ) -> impl Iterator<Item = (usize, Todo)> + use<'_, 'a, S> {
        let len = bodies.position.len().min(STRIP);
        let has_shapes = batch.is_some();
        let bodies = &mut bodies.slice(0..len);
        self.look_around(bodies, batch.as_deref_mut());
        self.steer(bodies);
        if !self.scene.traffic.all().is_empty() {
            self.skip_near_movers(len);
        }
        self.move_x(len);
        if self.is_swept || self.scene.tiles.marks.is_some() {
            self.skip_doubtful(bodies);
        }
        if let Some((shapes, batch)) = self.scene.tiles.shapes.as_deref().zip(batch) {
            self.move_among_shapes(bodies, shapes, batch);
        }
        let count = self.move_y(bodies, has_shapes);

        let falls = &self.work.velocity[Y];
        let flags = &self.work.flags;
        let mut current = Leftover::default();
        let mut leftovers = self.work.leftovers[..count].iter();
        std::iter::from_fn(move || {
            if current.lanes == 0 {
                current = *leftovers.next()?;
            }
            let lane = current.lanes.trailing_zeros();
            current.lanes &= current.lanes - 1;
            let row = usize::from(current.first_row) + lane as usize;
            let is_clear = flags[row] & u64::from(IN_TILE) == 0;
            Some((
                row,
                if current.skipped >> lane & 1 == 1 {
                    Todo::Step { is_clear }
                } else {
                    Todo::Report { fall: falls[row] }
                },
            ))
        })
    }

    #[inline(always)]
    fn look_around(&mut self, bodies: &Bodies, batch: Option<&mut Batch>) {
        let work = &mut self.work;
        let locate = self.scene.tiles.solids.locator(self.simd);
        let len = bodies.position.len();
        for rows in Self::vectors(len) {
            let [x, y] = Wide::load_pairs(self.simd, &bodies.position[rows.clone()]);
            x.store(&mut work.position[X][rows.clone()]);
            y.store(&mut work.position[Y][rows.clone()]);
            locate([x, y]).store_slice(&mut work.solids[rows]);
        }
        let inputs = bodies.buttons.iter().zip(&*bodies.used_up).zip(&*bodies.flags).zip(&*bodies.carrier);
        for (flags, (((buttons, used_up), old), carrier)) in work.flags.iter_mut().zip(inputs) {
            *flags = (u64::from(old & GROUNDED) * u64::from(STOOD))
                | ((buttons & JUMP) * u64::from(JUMP_HELD))
                | ((u64::from(*used_up) & JUMP) * u64::from(JUMP_HELD_BEFORE))
                | (u64::from(
                    carrier.to_bits() | (buttons & (MOVE_UP | MOVE_DOWN)) | u64::from(old & (CLIMBING | CRUSHED)) != 0,
                ) * u64::from(SKIPPED));
        }
        let tiles = self.scene.tiles;
        let layers = [self.is_swept.then_some(&tiles.solids), tiles.ledges.as_ref(), tiles.marks.as_ref()];
        for (layer, windows) in layers.into_iter().zip(&mut work.windows) {
            if let Some(layer) = layer {
                windows[..len].copy_from_slice(&work.solids[..len]);
                layer.fetch(&mut windows[..len]);
            }
        }
        match tiles.shapes.as_ref().zip(batch) {
            Some((shapes, batch)) => {
                tiles.solids.fetch_with(&mut work.solids[..len], &shapes.obstacles, &mut batch.windows[..len])
            }
            None => tiles.solids.fetch(&mut work.solids[..len]),
        }
    }

    #[inline(always)]
    fn steer(&mut self, bodies: &mut Bodies) {
        let simd = self.simd;
        let rates = &self.rates;
        let work = &mut self.work;
        let fastest = rates.dt.all(Windows::MAX_MOVE / rates.dt.0[0]);
        for rows in Self::vectors(bodies.position.len()) {
            let bodies = bodies.slice(rows.clone());
            let flags = S::u64s::from_slice(simd, &work.flags[rows.clone()]);
            let controls = Controls {
                move_x: Wide(S::f64s::from_fn(simd, |lane| bodies.move_x[lane].into())),
                jump: has::<S>(flags, JUMP_HELD),
                jump_before: has::<S>(flags, JUMP_HELD_BEFORE),
            };
            let mut motion = motion(simd, &bodies, has::<S>(flags, STOOD));
            let jumped = motion.steer(&controls, rates);

            let [vx, vy] = motion.velocity;
            let is_fast = vx.abs().at_least(vy.abs()).above(fastest);
            let flags = flags | flag(simd, jumped, JUMPED) | flag(simd, is_fast, SKIPPED);
            vx.store(&mut work.velocity[X][rows.clone()]);
            vy.store(&mut work.velocity[Y][rows.clone()]);
            motion.coyote.store(&mut work.coyote[rows.clone()]);
            motion.jump_buffer.store(&mut work.jump_buffer[rows.clone()]);
            flags.store_slice(&mut work.flags[rows]);
        }
    }

    #[inline(always)]
    fn skip_near_movers(&mut self, len: usize) {
        let Work { position: [x, y], velocity: [vx, vy], flags, .. } = &mut self.work;
        let dt = self.rates.dt.0[0];
        let traffic = self.scene.traffic;
        let probe = Probe::of_size(self.simd, self.size);
        let size = self.size;
        let region = |row: usize| {
            let rect = Rect { min: [x[row], y[row]], size };
            Bounds::of(rect).including(rect.shifted([vx[row] * dt, vy[row] * dt]))
        };
        let mut places = [[0.0; 2]; STRIP];
        let mut shifts = [[0.0; 2]; STRIP];
        let mut buckets = [0; STRIP];
        for row in 0..len.min(STRIP) {
            places[row] = [x[row] as f32, y[row] as f32];
            shifts[row] = [(vx[row] * dt) as f32, (vy[row] * dt) as f32];
            buckets[row] = traffic.bucket_of(region(row));
        }
        for row in 0..len.min(STRIP) {
            let may_meet = traffic.may_meet(probe.moving(places[row], shifts[row]), buckets[row], || region(row));
            flags[row] |= u64::from(may_meet) * u64::from(SKIPPED);
        }
    }

    /// It tries the move in y, to see where the body would end.
    #[inline(always)]
    fn skip_doubtful(&mut self, bodies: &Bodies) {
        let simd = self.simd;
        let Rates { size, dt, .. } = self.rates;
        let work = &mut self.work;
        for rows in Self::vectors(bodies.position.len()) {
            let start = Wide::load_pairs(simd, &bodies.position[rows.clone()]);
            let [x, _] = pair(simd, &work.position, &rows);
            let [vx, vy] = pair(simd, &work.velocity, &rows);
            let [solids, ledges, marks] = &work.windows;
            let solids = S::u64s::from_slice(simd, &solids[rows.clone()]);
            let ledges = S::u64s::from_slice(simd, &ledges[rows.clone()]);
            let ahead = S::u64s::from_slice(simd, &work.solids[rows.clone()]);
            let (y, _) = slide(Ruler::<S, Y>::new(start[Y]), start[Y], size[Y], vy * dt, ahead);

            let trail = Trail::new(start, [x, y], [vx * dt, vy * dt], size);
            let is_doubtful = trail.touches(S::u64s::from_slice(simd, &marks[rows.clone()]))
                | trail.cuts_a_corner(solids, floors(solids, ledges, vy)) & S::mask64s::splat(simd, self.is_swept);
            add_flags(simd, &mut work.flags[rows], flag(simd, is_doubtful, SKIPPED));
        }
    }

    #[inline(always)]
    fn move_x(&mut self, len: usize) {
        let simd = self.simd;
        let [width, height] = self.rates.size;
        let work = &mut self.work;
        for rows in Self::vectors(len) {
            let [x, y] = pair(simd, &work.position, &rows);
            let solids = S::u64s::from_slice(simd, &work.solids[rows.clone()]);
            let columns = Ruler::<S, X>::new(x);
            let own_rows = Ruler::<S, Y>::new(y).covered_at_first(y, height);
            let is_embedded = !(solids & own_rows & columns.covered_at_first(x, width)).simd_eq(0);

            let shift = Wide::load(simd, &work.velocity[X][rows.clone()]) * self.rates.dt;
            let (x, wall) = slide(columns, x, width, shift, solids & own_rows);
            x.store(&mut work.position[X][rows.clone()]);
            let ledges = S::u64s::from_slice(simd, &work.windows[1][rows.clone()]);
            let vy = Wide::load(simd, &work.velocity[Y][rows.clone()]);
            (floors(solids, ledges, vy) & !own_rows & columns.covered(x, width))
                .store_slice(&mut work.solids[rows.clone()]);
            add_flags(
                simd,
                &mut work.flags[rows],
                flag(simd, wall, HIT_WALL) | flag(simd, is_embedded, SKIPPED | IN_TILE),
            );
        }
    }

    /// Ends the step, and returns the number of leftovers.
    #[inline(always)]
    fn move_y(&mut self, bodies: &mut Bodies, has_shapes: bool) -> usize {
        let simd = self.simd;
        let rates = &self.rates;
        let work = &mut self.work;
        let mut count = 0;
        for rows in Self::vectors(bodies.position.len()) {
            let [x, y] = pair(simd, &work.position, &rows);
            let velocity = pair(simd, &work.velocity, &rows);
            let solids = S::u64s::from_slice(simd, &work.solids[rows.clone()]);
            let flags = S::u64s::from_slice(simd, &work.flags[rows.clone()]);
            let (mut end, mut hit) = slide(Ruler::<S, Y>::new(y), y, rates.size[Y], velocity[Y] * rates.dt, solids);
            if has_shapes {
                let is_done = has::<S>(flags, AMONG_SHAPES);
                end.set_if(is_done, y);
                hit = hit & !is_done | has::<S>(flags, GROUNDED | CEILING);
            }

            let floor = hit & velocity[Y].above(y.all(0.0));
            let mut motion = Motion {
                velocity,
                coyote: Wide::load(simd, &work.coyote[rows.clone()]),
                jump_buffer: Wide::load(simd, &work.jump_buffer[rows.clone()]),
                grounded: has::<S>(flags, STOOD),
            };
            motion.settle(&Contacts { wall: has::<S>(flags, HIT_WALL), floor, ceiling: hit & !floor }, rates);
            let flags = flags | flag(simd, floor, GROUNDED) | flag(simd, floor & !motion.grounded, LANDED);

            let skipped = has::<S>(flags, SKIPPED);
            store(simd, &mut bodies.slice(rows.clone()), skipped, [x, end], motion, flags & u64::from(STOOD - 1));
            let lanes = has::<S>(flags, JUMPED | LANDED | SKIPPED).to_bitmask() as u8;
            // Few vectors leave anything, and no CPU can predict which.
            let leftover = Leftover { first_row: rows.start as u16, lanes, skipped: skipped.to_bitmask() as u8 };
            work.leftovers[count % STRIP] = leftover;
            count += usize::from(lanes != 0);
        }
        count
    }

    #[inline(always)]
    fn vectors(len: usize) -> impl Iterator<Item = Range<usize>> {
        (0..len.min(STRIP) / Self::LEN).map(|vector| vector * Self::LEN..(vector + 1) * Self::LEN)
    }
}

/// Moves along one axis, and says whether one of `solids` was hit. Only the cells under the leading edge can be new.
#[inline(always)]
fn slide<S: Simd, const AXIS: usize>(
    ruler: Ruler<S, AXIS>,
    start: Wide<S>,
    size: Wide<S>,
    shift: Wide<S>,
    solids: S::u64s,
) -> (Wide<S>, S::mask64s) {
    let end = start + shift;
    let is_forward = shift.above(shift.all(0.0));
    let line = Wide::select(is_forward, end + size - end.all(SKIN), end).floor();
    let hit = !(solids & ruler.line(line)).simd_eq(0);
    // As in `TileGrid::slide`, to the sign of a zero.
    let own = ruler.own() + start.all(0.0);
    (Wide::select(hit, Wide::select(is_forward, (line - size).at_least(own), own), end), hit)
}

/// The cells that stop a move in y.
#[inline(always)]
fn floors<S: Simd>(solids: S::u64s, ledges: S::u64s, speed: Wide<S>) -> S::u64s {
    speed.above(speed.all(0.0)).select(solids | ledges, solids)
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

#[inline(always)]
fn pair<S: Simd>(simd: S, [x, y]: &[[f64; STRIP]; 2], rows: &Range<usize>) -> [Wide<S>; 2] {
    [Wide::load(simd, &x[rows.clone()]), Wide::load(simd, &y[rows.clone()])]
}

#[inline(always)]
fn flag<S: Simd>(simd: S, is_set: S::mask64s, bit: u32) -> S::u64s {
    is_set.select(S::u64s::splat(simd, bit.into()), S::u64s::splat(simd, 0))
}

#[inline(always)]
fn add_flags<S: Simd>(simd: S, cells: &mut [u64], flags: S::u64s) {
    (S::u64s::from_slice(simd, cells) | flags).store_slice(cells);
}
