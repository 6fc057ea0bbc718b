//! What a body's input asks for.

use lockstride_spatial::lanes::Lanes;

use crate::columns::{Bodies, JUMP};

/// To run and to jump, for one body or a vector of them.
pub(crate) struct Wish<L: Lanes> {
    pub(crate) move_x: L,
    pub(crate) jump: L::Mask,
    /// It was held in the last step too.
    pub(crate) is_jump_used_up: L::Mask,
}

/// All that one body asks for. One that asks for more than its [`Wish`] leaves the vector path.
pub(crate) struct Intent {
    pub(crate) wish: Wish<f64>,
    pub(crate) up: bool,
    pub(crate) down: bool,
    /// `move_down` is held, and has not been used up by a climb.
    pub(crate) drops: bool,
}

impl Bodies<'_> {
    /// Keeps what the next step needs of this one's input.
    #[inline(always)]
    pub(crate) fn remember_input(&mut self) {
        for (used_up, buttons) in self.used_up.iter_mut().zip(&*self.buttons) {
            // One step uses up a press of `jump`, and letting a button go makes it fresh.
            *used_up = (*used_up | JUMP as u8) & *buttons as u8;
        }
        for (facing, move_x) in self.facing.iter_mut().zip(&*self.move_x) {
            let way = i8::from(*move_x > 0.0) - i8::from(*move_x < 0.0);
            *facing = if way == 0 { *facing } else { way };
        }
    }
}
