//! What the passes of the [vector path](crate::vector) hand to each other, for a strip of bodies.

use lockstride_physics_2d::box_solver::STRIP;
use lockstride_spatial::marks::marked;

use crate::columns::{MOVE_DOWN, MOVE_UP};
use crate::gait::DRIVEN;

// Flags that a body has only between passes, above those from its last step. The first three are its buttons.
pub(crate) const JUMP_HELD: u32 = 1 << 16;
pub(crate) const UP_HELD: u32 = MOVE_UP as u32 * JUMP_HELD;
pub(crate) const DOWN_HELD: u32 = MOVE_DOWN as u32 * JUMP_HELD;
pub(crate) const JUMP_USED_UP: u32 = 1 << 19;
pub(crate) const UNUSUAL: u32 = 1 << 20;
/// A material acts on it.
pub(crate) const ON_SURFACE: u32 = 1 << 21;
/// It is in the lock of a wall jump.
pub(crate) const LOCKED: u32 = 1 << 22;
/// It would slide down a wall, if its mode allows that.
pub(crate) const SLIDES: u32 = 1 << 23;
/// It has taken the scalar step.
pub(crate) const STEPPED: u32 = 1 << 30;
/// With any of these, the scalar step has to take it.
pub(crate) const SKIPPED: u32 = UNUSUAL | DRIVEN;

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
        unfinished: [Unfinished { first_row: 0, lanes: 0, skipped: 0, at_shapes: 0 }; _],
    };
}

/// A vector in which some body has an event, was skipped, or may be at the side of a shape.
#[derive(Clone, Copy)]
pub(crate) struct Unfinished {
    pub(crate) first_row: u16,
    /// A bit for each lane with any of those.
    pub(crate) lanes: u8,
    pub(crate) skipped: u8,
    pub(crate) at_shapes: u8,
}

/// The places of the marks that are set, in order.
#[inline(always)]
pub(crate) fn marked_in(marks: &[bool; STRIP]) -> impl Iterator<Item = usize> {
    marks.as_chunks().0.iter().zip((0..).step_by(64)).flat_map(|(marks, first)| marked(marks).map(move |it| first + it))
}
