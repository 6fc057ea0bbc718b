//! What the passes of the [vector path](crate::vector) hand to each other, for a strip of bodies.

use std::ops::Range;

use fearless_simd::Simd;
use lockstride_physics_2d::box_solver::STRIP;
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::lanes::{Wide, has};

use crate::columns::{GROUNDED, JUMP, MOVE_DOWN, MOVE_UP, WALLS};
use crate::gait::Gait;
use crate::rates::Rates;
use crate::run::Run;
use crate::steer::Nuance;

// Flags that a body has only between passes, above those from its last step. The first three are its buttons.
pub(crate) const JUMP_HELD: u32 = 1 << 16;
const UP_OR_DOWN: u32 = (MOVE_UP | MOVE_DOWN) as u32 * JUMP_HELD;
pub(crate) const JUMP_USED_UP: u32 = 1 << 19;
pub(crate) const UNUSUAL: u32 = 1 << 20;
const CAN_JUMP: u32 = 1 << 21;
const VERTICAL: u32 = 1 << 22;
pub(crate) const WEIGHTLESS: u32 = 1 << 23;
const SLIDES: u32 = 1 << 24;
/// With any of these, the scalar step has to take it.
pub(crate) const SKIPPED: u32 = UP_OR_DOWN | UNUSUAL;

/// The columns keep their values until the end of the collision.
#[repr(C, align(64))]
pub(crate) struct Work {
    /// The speed in y, before anything has stopped it.
    pub(crate) fall: [f64; STRIP],
    pub(crate) coyote: [f64; STRIP],
    pub(crate) jump_buffer: [f64; STRIP],
    pub(crate) flags: [u64; STRIP],
    pub(crate) unfinished: [Unfinished; STRIP],
}

impl Work {
    pub(crate) const EMPTY: Self = Self {
        fall: [0.0; _],
        coyote: [0.0; _],
        jump_buffer: [0.0; _],
        flags: [0; _],
        unfinished: [Unfinished { first_row: 0, lanes: 0, skipped: 0 }; _],
    };
}

/// A vector in which some body has an event, or was skipped.
#[derive(Clone, Copy)]
pub(crate) struct Unfinished {
    pub(crate) first_row: u16,
    /// A bit for each lane with either.
    pub(crate) lanes: u8,
    pub(crate) skipped: u8,
}

/// The [`Terms`](crate::terms::Terms) of bodies that are not plain.
#[repr(C, align(64))]
pub(crate) struct StripTerms<'a> {
    pub(crate) top_speed: [f64; STRIP],
    grip: [f64; STRIP],
    climb: [f64; STRIP],
    to_surface: [f64; STRIP],
    undertow: [[f64; STRIP]; 2],
    own_velocity: [[f64; STRIP]; 2],
    pub(crate) rates: [&'a Rates<f64>; STRIP],
    weight_above_surface: f64,
}

impl<'a> StripTerms<'a> {
    pub(crate) fn new(walk: &'a Gait) -> Self {
        Self {
            top_speed: [0.0; _],
            grip: [0.0; _],
            climb: [0.0; _],
            to_surface: [0.0; _],
            undertow: [[0.0; _]; _],
            own_velocity: [[0.0; _]; _],
            rates: [&walk.rates[0]; _],
            weight_above_surface: walk.rates[0].gravity,
        }
    }

    /// Takes those of some rows, and adds to their flags.
    #[inline(never)]
    pub(crate) fn fill(&mut self, lanes: &mut [u64; STRIP], run: &mut Run<'a, '_>, rows: Range<usize>) {
        let controller = run.controller;
        let Some(orders) = controller.orders else { return };
        let tuning = &controller.profile.tuning;
        let drops = u64::from(tuning.drop_through && controller.scene.has_one_ways()) * MOVE_DOWN;
        let bodies = run.bodies.slice(rows.clone());
        let extras = run.extras.slice(rows.clone());
        for (place, row) in (0..STRIP).zip(rows) {
            let body = bodies.get(place);
            let extra = extras.get(place);
            let terms = orders.terms(row, &body, extra);
            let gait = terms.gait;
            let is_grounded = body.flags & GROUNDED != 0;
            self.top_speed[place] = terms.top_speed;
            self.grip[place] = terms.grip;
            self.climb[place] = terms.climb;
            self.to_surface[place] = terms.to_surface;
            self.undertow[X][place] = terms.undertow[X];
            self.undertow[Y][place] = terms.undertow[Y];
            self.rates[place] = &gait.rates[usize::from(is_grounded)];

            let wants_jump = (body.buttons & !u64::from(body.used_up) & JUMP != 0) | (body.jump_buffer > 0.0);
            let can_leap = (extra.air_jumps < gait.air_jumps) | tuning.wall_jump.is_some() & (body.flags & WALLS != 0);
            let at_feel = wants_jump & (!is_grounded & can_leap | (tuning.lift_momentum > 0.0))
                | terms.hugs_wall & tuning.ledge_grab;
            let may_climb_or_drop = terms.buttons & if gait.is_vertical { drops } else { MOVE_UP | MOVE_DOWN } != 0;
            let is_unusual = at_feel | may_climb_or_drop | terms.is_driven | (terms.overridden > 0.0);
            let flag = |is_set: bool, bit: u32| u64::from(is_set) * u64::from(bit);
            lanes[place] = lanes[place] & !u64::from(UP_OR_DOWN)
                | flag(is_unusual, UNUSUAL)
                | flag(gait.can_jump, CAN_JUMP)
                | flag(gait.is_vertical, VERTICAL)
                | flag(gait.is_weightless, WEIGHTLESS)
                | flag(terms.hugs_wall & (tuning.wall_slide_speed > 0.0), SLIDES);
        }
    }

    #[inline(always)]
    pub(crate) fn nuance<S: Simd>(&self, simd: S, flags: S::u64s, rows: &Range<usize>) -> Nuance<Wide<S>> {
        Nuance {
            grip: Wide::load(simd, &self.grip[rows.clone()]),
            can_jump: has::<S>(flags, CAN_JUMP),
            is_vertical: has::<S>(flags, VERTICAL),
            climb: Wide::load(simd, &self.climb[rows.clone()]),
            slides_down_wall: has::<S>(flags, SLIDES),
            to_surface: Wide::load(simd, &self.to_surface[rows.clone()]),
            weight_above_surface: Wide::splat(simd, self.weight_above_surface),
        }
    }

    /// Keeps the own velocity of a vector of bodies, and returns the one that they move by.
    #[inline(always)]
    pub(crate) fn travel<S: Simd>(&mut self, simd: S, [x, y]: [Wide<S>; 2], rows: &Range<usize>) -> [Wide<S>; 2] {
        x.store(&mut self.own_velocity[X][rows.clone()]);
        y.store(&mut self.own_velocity[Y][rows.clone()]);
        [x - Wide::load(simd, &self.undertow[X][rows.clone()]), y - Wide::load(simd, &self.undertow[Y][rows.clone()])]
    }

    #[inline(always)]
    pub(crate) fn own_velocity<S: Simd>(&self, simd: S, rows: &Range<usize>) -> [Wide<S>; 2] {
        [Wide::load(simd, &self.own_velocity[X][rows.clone()]), Wide::load(simd, &self.own_velocity[Y][rows.clone()])]
    }
}
