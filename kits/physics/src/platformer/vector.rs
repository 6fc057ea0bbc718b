//! The usual step, for a vector of bodies at once and with no branch on any of them.
//!
//! It leaves alone a body that is in a tile, near a mover or very fast. [`Body::step`](super::body::Body::step) takes
//! those, and gives the same bits for the rest.

use fearless_simd::{Simd, prelude::*};

use super::body::Bodies;
use super::collide::Scene;
use super::steer::{Contacts, Controls, Motion, Rates};
use super::{GROUNDED, HIT_WALL, JUMP, JUMPED, LANDED, Tuning};
use crate::lanes::{Lanes, Wide};
use crate::rect::{Bounds, SKIN, X, Y};
use crate::tiles::{Window, Windows};

/// The most bodies in one call.
pub(super) const STRIP: usize = 256;

/// What is left to do for a body.
pub(super) enum Todo {
    /// All of its step.
    Step,
    /// Its events: it jumped, or landed at this speed.
    Report { fall: f64 },
}

pub(super) struct Kernel<'a, S: Simd> {
    simd: S,
    rates: Rates<Wide<S>>,
    tiles: &'a Windows,
    traffic: Option<Bounds>,
    windows: [u64; STRIP],
    falls: [f64; STRIP],
    /// The vectors that left something to do.
    leftovers: [Leftover; STRIP / 2],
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

    pub(super) fn suits(tuning: &Tuning) -> bool {
        tuning.size.iter().all(|side| *side <= Window::<S>::MAX_SIZE)
    }

    #[inline(always)]
    pub(super) fn new(simd: S, tuning: &Tuning, dt: f64, scene: Scene<'a>) -> Self {
        Self {
            simd,
            rates: Rates::new(tuning, Wide::splat(simd, dt)),
            tiles: scene.tiles.windows(),
            traffic: (!scene.traffic.all().is_empty()).then(|| scene.traffic.bounds()),
            windows: [0; STRIP],
            falls: [0.0; STRIP],
            leftovers: [Leftover::default(); STRIP / 2],
        }
    }

    /// Steps a whole number of vectors, and lists what is left to do in row order.
    #[inline(always)]
    pub(super) fn step(&mut self, bodies: &mut Bodies) -> impl Iterator<Item = (usize, Todo)> + use<'_, 'a, S> {
        let len = bodies.position.len().min(STRIP);
        let mut bodies = bodies.slice(0..len);
        self.fetch_windows(bodies.position);
        let mut count = 0;
        for first in (0..len / Self::LEN).map(|vector| vector * Self::LEN) {
            let leftover = self.step_vector(&mut bodies.slice(first..first + Self::LEN), first);
            // Few vectors leave anything, and no CPU can predict which.
            self.leftovers[count % (STRIP / 2)] = leftover;
            count += usize::from(leftover.lanes != 0);
        }
        let (mut leftovers, falls, mut current) = (self.leftovers[..count].iter(), &self.falls, Leftover::default());
        std::iter::from_fn(move || {
            if current.lanes == 0 {
                current = *leftovers.next()?;
            }
            let lane = current.lanes.trailing_zeros();
            current.lanes &= current.lanes - 1;
            let row = usize::from(current.first_row) + lane as usize;
            Some((row, if current.skipped >> lane & 1 == 1 { Todo::Step } else { Todo::Report { fall: falls[row] } }))
        })
    }

    /// A pass of its own, since these loads go one lane at a time and would stall the vector code.
    #[inline(always)]
    fn fetch_windows(&mut self, positions: &[[f64; 2]]) {
        let windows = &mut self.windows[..positions.len()];
        for (positions, windows) in positions.chunks_exact(Self::LEN).zip(windows.chunks_exact_mut(Self::LEN)) {
            self.tiles.locate(Wide::load_pairs(self.simd, positions)).store_slice(windows);
        }
        self.tiles.fetch(windows);
    }

    #[inline(always)]
    fn step_vector(&mut self, bodies: &mut Bodies, first: usize) -> Leftover {
        let (simd, rates, rows) = (self.simd, &self.rates, first..first + Self::LEN);
        let start = Wide::load_pairs(simd, bodies.position);
        let window = Window::new(S::u64s::from_slice(simd, &self.windows[rows.clone()]), start);
        let mut motion = self.motion(bodies);

        let jumped = motion.steer(&self.controls(bodies), rates);
        let shift = [motion.velocity[X] * rates.dt, motion.velocity[Y] * rates.dt];
        let (end, contacts, embedded) = slide(&window, start, rates.size, shift);
        motion.velocity[Y].store(&mut self.falls[rows]);
        motion.settle(&contacts, rates);

        let longest = rates.dt.all(Window::<S>::MAX_MOVE);
        let is_fast = shift[X].abs().above(longest) | shift[Y].abs().above(longest);
        let is_riding = !S::u64s::from_slice(simd, bytemuck::cast_slice(bodies.carrier)).simd_eq(0);
        let skipped = embedded | is_fast | is_riding | self.is_near_traffic(start);

        let landed = contacts.floor & !motion.grounded;
        let flags = self.flag(contacts.floor, GROUNDED)
            | self.flag(jumped, JUMPED)
            | self.flag(landed, LANDED)
            | self.flag(contacts.wall, HIT_WALL);
        self.store(bodies, skipped, end, motion, flags);
        let (lanes, skipped) = ((jumped | landed | skipped).to_bitmask() as u8, skipped.to_bitmask() as u8);
        Leftover { first_row: first as u16, lanes, skipped }
    }

    #[inline(always)]
    fn motion(&self, bodies: &Bodies) -> Motion<Wide<S>> {
        Motion {
            velocity: Wide::load_pairs(self.simd, bodies.velocity),
            coyote: Wide::load(self.simd, bodies.coyote),
            jump_buffer: Wide::load(self.simd, bodies.jump_buffer),
            grounded: !(self.widen(bodies.flags) & u64::from(GROUNDED)).simd_eq(0),
        }
    }

    #[inline(always)]
    fn controls(&self, bodies: &Bodies) -> Controls<Wide<S>> {
        Controls {
            move_x: Wide(S::f64s::from_fn(self.simd, |lane| bodies.move_x[lane].into())),
            jump: !(S::u64s::from_slice(self.simd, bodies.buttons) & JUMP).simd_eq(0),
            jump_before: !(self.widen(bodies.held) & JUMP).simd_eq(0),
        }
    }

    #[inline(always)]
    fn is_near_traffic(&self, [x, y]: [Wide<S>; 2]) -> S::mask64s {
        let Some(Bounds { min, max }) = self.traffic else { return S::mask64s::splat(self.simd, false) };
        let [width, height] = self.rates.size;
        let across = (x + width).above(x.all(min[X] - 1.0)) & x.below(x.all(max[X] + 1.0));
        across & (y + height).above(y.all(min[Y] - 1.0)) & y.below(y.all(max[Y] + 1.0))
    }

    #[inline(always)]
    fn store(
        &self,
        bodies: &mut Bodies,
        skipped: S::mask64s,
        end: [Wide<S>; 2],
        motion: Motion<Wide<S>>,
        flags: S::u64s,
    ) {
        let ([mut x, mut y], mut new, mut flags) = (end, motion, flags);
        if skipped.any_true() {
            let (start, old) = (Wide::load_pairs(self.simd, bodies.position), self.motion(bodies));
            x.set_if(skipped, start[X]);
            y.set_if(skipped, start[Y]);
            new.velocity[X].set_if(skipped, old.velocity[X]);
            new.velocity[Y].set_if(skipped, old.velocity[Y]);
            new.coyote.set_if(skipped, old.coyote);
            new.jump_buffer.set_if(skipped, old.jump_buffer);
            flags = skipped.select(self.widen(bodies.flags), flags);
        }
        Wide::store_pairs([x, y], bodies.position);
        Wide::store_pairs(new.velocity, bodies.velocity);
        new.coyote.store(bodies.coyote);
        new.jump_buffer.store(bodies.jump_buffer);
        bodies.flags.iter_mut().zip(flags.as_slice()).for_each(|(cell, flags)| *cell = *flags as u32);
    }

    #[inline(always)]
    fn widen(&self, cells: &[impl Copy + Into<u64>]) -> S::u64s {
        S::u64s::from_fn(self.simd, |lane| cells[lane].into())
    }

    #[inline(always)]
    fn flag(&self, is_set: S::mask64s, bit: u32) -> S::u64s {
        is_set.select(S::u64s::splat(self.simd, bit.into()), S::u64s::splat(self.simd, 0))
    }
}

/// Moves in x and then in y. It returns the end, the contacts, and whether the start was in a tile.
#[inline(always)]
fn slide<S: Simd>(
    window: &Window<S>,
    [x, y]: [Wide<S>; 2],
    [width, height]: [Wide<S>; 2],
    [dx, dy]: [Wide<S>; 2],
) -> ([Wide<S>; 2], Contacts<Wide<S>>, S::mask64s) {
    let rows = window.covered(Y, y, height);
    let embedded = window.any_solid(rows & window.covered(X, x, width));
    let (x, wall) = slide_along(window, X, x, width, dx, rows);
    let (y, hit) = slide_along(window, Y, y, height, dy, window.covered(X, x, width) & !rows);
    let is_falling = dy.above(dy.all(0.0));
    ([x, y], Contacts { wall, floor: hit & is_falling, ceiling: hit & !is_falling }, embedded)
}

/// Only the line of cells under the leading edge can be new, and of those only the bits `across` count.
#[inline(always)]
fn slide_along<S: Simd>(
    window: &Window<S>,
    axis: usize,
    start: Wide<S>,
    size: Wide<S>,
    shift: Wide<S>,
    across: S::u64s,
) -> (Wide<S>, S::mask64s) {
    let (end, is_forward) = (start + shift, shift.above(shift.all(0.0)));
    let line = Wide::select(is_forward, end + size - end.all(SKIN), end).floor();
    let hit = window.any_solid(window.line(axis, line) & across);
    // As in `TileGrid::slide`, to the sign of a zero.
    let own_cell = start.floor() + start.all(0.0);
    let stop = Wide::select(is_forward, (line - size).at_least(own_cell), line + size.all(1.0));
    (Wide::select(hit, stop, end), hit)
}
