//! What the passes of the [vector path](crate::vector) hand to each other, for a strip of bodies.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_physics_2d::box_solver::{Rows, STRIP, flags};

use crate::columns::*;

// A lane holds its flags in one word with the solver's, which they share their places with.
const _: () = assert!(
    flags::FLOOR == GROUNDED
        && flags::WALL == HIT_WALL
        && flags::IN_HAZARD == IN_HAZARD
        && flags::IN_GOAL == IN_GOAL
        && flags::WALL_LEFT == WALL_LEFT
        && flags::WALL_RIGHT == WALL_RIGHT
        && flags::CRUSHED == CRUSHED
        && flags::SKIP == CROUCHED | HANGING
);

/// The scalar step has to take it.
pub(crate) const SKIP: u64 = flags::SKIP as u64;

// Flags that a body has only between passes, around the traits of its gait. The first three are its buttons.
pub(crate) const JUMP_HELD: u64 = 1 << 16;
pub(crate) const UP_HELD: u64 = MOVE_UP * JUMP_HELD;
pub(crate) const DOWN_HELD: u64 = MOVE_DOWN * JUMP_HELD;
pub(crate) const JUMP_USED_UP: u64 = 1 << 19;
pub(crate) const DOWN_USED_UP: u64 = MOVE_DOWN * JUMP_USED_UP;
/// A material acts on it.
pub(crate) const ON_SURFACE: u64 = 1 << 20;
/// It is in the lock of a wall jump.
pub(crate) const LOCKED: u64 = 1 << 22;
/// It would slide down a wall, if its mode allows that.
pub(crate) const SLIDES: u64 = 1 << 23;
/// Times the bits of the buttons that its `move_y` stands for.
pub(crate) const TILTED: u64 = 1 << 34;
pub(crate) const STEERS_UP: u64 = UP_HELD | (MOVE_UP * TILTED);
pub(crate) const STEERS_DOWN: u64 = DOWN_HELD | (MOVE_DOWN * TILTED);
/// It has hold of a ladder, and so footing.
pub(crate) const HOLDS_LADDER: u64 = 1 << 37;
pub(crate) const FOOTING: u64 = GROUNDED as u64 | HOLDS_LADDER;
/// It has climbed, and keeps no upward speed from that.
pub(crate) const ENDS_CLIMB: u64 = 1 << 38;
/// If it climbs, it passes one-way tiles.
pub(crate) const CLIMBS_THROUGH: u64 = 1 << 39;
/// It holds a ladder, and has not jumped off.
pub(crate) const CLIMBS: u64 = 1 << 40;

/// The columns keep their values until the end of the collision.
#[repr(C, align(64))]
pub(crate) struct Work {
    /// The speed in y, before anything has stopped it.
    pub(crate) fall: [f64; STRIP],
    pub(crate) coyote: [f64; STRIP],
    pub(crate) jump_buffer: [f64; STRIP],
    pub(crate) flags: [u64; STRIP],
    /// The coyote time that a floor gives it.
    pub(crate) full_coyote: [f64; STRIP],
    /// Its velocity, if it climbs.
    pub(crate) climb: [[f64; STRIP]; 2],
    /// Those that hold a ladder.
    pub(crate) holders: Rows,
}

impl Work {
    pub(crate) const EMPTY: Self = Self {
        fall: [0.0; _],
        coyote: [0.0; _],
        jump_buffer: [0.0; _],
        flags: [0; _],
        full_coyote: [0.0; _],
        climb: [[0.0; _]; _],
        holders: Rows::NONE,
    };

    #[inline(always)]
    pub(crate) fn flags<S: Simd>(&self, simd: S, places: &Range<usize>) -> S::u64s {
        S::u64s::from_slice(simd, &self.flags[places.clone()])
    }
}
