//! What a body's input asks for.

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

/// The way that a body steers in a vertical mode, with y up. A diagonal is no faster than a straight line.
#[inline(always)]
pub(crate) fn aim(move_x: f64, move_y: f32, buttons: u64) -> [f64; 2] {
    let pressed = i8::from(buttons & MOVE_UP != 0) - i8::from(buttons & MOVE_DOWN != 0);
    let up = if pressed == 0 { f64::from(move_y) } else { pressed.into() };
    let length_squared = move_x * move_x + up * up;
    if length_squared <= 1.0 {
        return [move_x, up];
    }
    [move_x, up].map(|part| part / length_squared.sqrt())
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
            *facing = if way == 0 { *facing } else { way };
        }
    }
}
