//! The stage `intent`: the input, from a host or from a system of `Phase::Input`, becomes a wish.

use std::ops::Range;

use glam::DVec2;
use lockstride_engine::{BUTTONS, Table};
use lockstride_modes::Modes;

use crate::character::*;
use crate::heading::heading;
use crate::wish::Wish;

/// The columns that say how some characters are to move.
pub(crate) struct Inputs<'a> {
    pub(crate) mode: &'a [u32],
    pub(crate) claimants: &'a [u64],
    pub(crate) buttons: &'a [u64],
    pub(crate) bots: &'a [u8],
    move_x: &'a [f32],
    move_y: &'a [f32],
    look_yaw: &'a [f32],
}

impl<'a> Inputs<'a> {
    pub(crate) fn of(table: &'a Table) -> Self {
        Self {
            mode: &table[MODE],
            claimants: &table[CLAIMANT],
            buttons: &table[BUTTONS],
            bots: &table[BOT],
            move_x: &table[MOVE_X],
            move_y: &table[MOVE_Y],
            look_yaw: &table[LOOK_YAW],
        }
    }

    /// Its `move_x`, `move_y` and `look_yaw`.
    #[inline(always)]
    pub(crate) fn axes(&self, row: usize) -> [f32; 3] {
        [self.move_x[row], self.move_y[row], self.look_yaw[row]]
    }

    #[inline]
    pub(crate) fn heading(&self, row: usize) -> DVec2 {
        heading(self.move_x[row], self.move_y[row], self.look_yaw[row])
    }

    /// Whether a character has any move input.
    #[inline(always)]
    pub(crate) fn steers(&self, row: usize) -> bool {
        (self.move_x[row] != 0.0) | (self.move_y[row] != 0.0)
    }

    /// The yaw of the way that a character steers, or else of its look.
    pub(crate) fn yaw_of_heading(&self, row: usize) -> f32 {
        self.look_yaw[row] - libm::atan2f(self.move_x[row], self.move_y[row] + 0.0)
    }

    #[inline(always)]
    pub(crate) fn slice(&self, rows: Range<usize>) -> Self {
        Self {
            mode: &self.mode[rows.clone()],
            claimants: &self.claimants[rows.clone()],
            buttons: &self.buttons[rows.clone()],
            bots: &self.bots[rows.clone()],
            move_x: &self.move_x[rows.clone()],
            move_y: &self.move_y[rows.clone()],
            look_yaw: &self.look_yaw[rows],
        }
    }
}

#[inline(always)]
pub(crate) fn intent(inputs: &Inputs, row: usize, modes: &Modes) -> Wish {
    let held = inputs.buttons[row];
    Wish {
        way: inputs.heading(row).into(),
        sprint: held & SPRINT != 0,
        crouch: held & CROUCH != 0,
        climb: f64::from(i8::from(held & JUMP != 0) - i8::from(held & modes.move_down() != 0)),
        drift: None,
        least_rise: None,
    }
}
