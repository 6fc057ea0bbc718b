//! What a body's input asks for.

use std::hint::select_unpredictable;

use lockstride_spatial::lanes::Lanes;

use crate::columns::{Bodies, JUMP, MOVE_DOWN, MOVE_UP};

/// Past this, `move_y` counts as the button `move_up` or `move_down`.
const TILT: f32 = 0.5;

/// To run and to jump, for one body or a vector of them.
#[derive(Clone, Copy)]
pub(crate) struct Wish<L: Lanes> {
    /// Only its sign counts.
    pub(crate) move_x: L,
    pub(crate) top_speed: L,
    pub(crate) jump: L::Mask,
    /// It was held in the last step too.
    pub(crate) is_jump_used_up: L::Mask,
}

/// The buttons, with the one that `move_y` stands for.
#[inline(always)]
pub(crate) fn with_tilt(buttons: u64, move_y: f32) -> u64 {
    buttons | (u64::from(move_y > TILT) * MOVE_UP) | (u64::from(move_y < -TILT) * MOVE_DOWN)
}

/// How far a body steers to the right and upward, from -1 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Stick<L> {
    pub(crate) across: L,
    pub(crate) up: L,
}

impl<L: Lanes> Stick<L> {
    /// Unless it `is_analog`, only the sign of `move_x` counts.
    #[inline(always)]
    pub(crate) fn level(move_x: L, is_analog: L::Mask) -> Self {
        let zero = move_x.all(0.0);
        let one = move_x.all(1.0);
        let sign = L::select(move_x.above(zero), one, L::select(move_x.below(zero), -one, zero));
        let across = L::select(is_analog, move_x.at_least(-one).at_most(one), sign);
        Self { across, up: zero }
    }

    /// The same on two axes, where a diagonal is no faster than a straight line. Unless it `is_analog`, only the direction
    /// counts. The buttons go over `move_y`.
    #[inline(always)]
    pub(crate) fn aimed([move_x, move_y]: [L; 2], [holds_up, holds_down]: [L::Mask; 2], is_analog: L::Mask) -> Self {
        let one = move_y.all(1.0);
        let up = L::select(holds_up & !holds_down, one, L::select(holds_down & !holds_up, -one, move_y));
        let least = L::select(is_analog, one, one.all(f64::MIN_POSITIVE));
        let length = (move_x * move_x + up * up).sqrt().at_least(least);
        Self { across: move_x / length, up: up / length }
    }

    /// The top speed in x, and the velocity in y that a vertical mode asks for, in which `jump` climbs too.
    #[inline(always)]
    pub(crate) fn speeds(self, jump: L::Mask, [speed, vertical_speed]: [L; 2], pace: L) -> [L; 2] {
        let one = pace.all(1.0);
        let climb = L::select(jump, (self.up + one).at_most(one), self.up);
        [speed * self.across.abs() * pace, -climb * vertical_speed * pace]
    }
}

impl Stick<f64> {
    #[inline(always)]
    pub(crate) fn of(move_x: f32, move_y: f32, buttons: u64, is_analog: bool, is_vertical: bool) -> Self {
        if is_vertical {
            Self::aimed([move_x.into(), move_y.into()], [buttons & MOVE_UP != 0, buttons & MOVE_DOWN != 0], is_analog)
        } else {
            Self::level(move_x.into(), is_analog)
        }
    }
}

/// -1, 0 or 1.
#[inline(always)]
pub(crate) fn sign(axis: f32) -> i8 {
    i8::from(axis > 0.0) - i8::from(axis < 0.0)
}

impl Bodies<'_> {
    /// Keeps what the next step needs of this one's input. `move_y` is empty if it is all zeros.
    #[inline(always)]
    pub(crate) fn remember_input(&mut self, move_y: &[f32]) {
        // One step uses up a press of `jump`, and letting a button go makes it fresh.
        let remember = |used_up: &mut u8, buttons: u64| *used_up = (*used_up | JUMP as u8) & buttons as u8;
        let rows = self.used_up.iter_mut().zip(&*self.buttons);
        if move_y.is_empty() {
            rows.for_each(|(used_up, buttons)| remember(used_up, *buttons));
        } else {
            rows.zip(move_y).for_each(|((used_up, buttons), move_y)| remember(used_up, with_tilt(*buttons, *move_y)));
        }
        for (facing, move_x) in self.facing.iter_mut().zip(&*self.move_x) {
            let way = sign(*move_x);
            *facing = select_unpredictable(way == 0, *facing, way);
        }
    }
}
