//! A mode's `duration` and `cooldown`. Both count the steps that a body makes, so it is all one whether a trigger or a host
//! began them.

use lockstride_engine::{Table, math};

use crate::columns::{COOLDOWNS, COOLING, FIRED, MAX_COOLDOWNS, MODE_LEFT, TIMED_OUT};
use crate::mode::Mode;

/// A body has left the mode with an index. If every cooldown is in use, the one that is nearest to its end gives way.
pub(crate) fn start_cooldown(table: &mut Table, row: usize, index: u32, ticks: u32) {
    if ticks > 0 {
        let left = table[COOLDOWNS][row];
        let slot = (0..MAX_COOLDOWNS).min_by_key(|slot| left[*slot]).unwrap_or(0);
        table[COOLING][row][slot] = index as u16;
        table[COOLDOWNS][row][slot] = ticks;
    }
}

pub(crate) fn is_cooling(table: &Table, row: usize, index: u32, mode: &Mode) -> bool {
    let is_running = |(cooling, left): (&u16, u32)| u32::from(*cooling) == index && left > 0;
    mode.cooldown > 0.0 && table[COOLING][row].iter().zip(table[COOLDOWNS][row]).any(is_running)
}

/// Counts one step, and says whether it was the last of any body's mode. Those have [`TIMED_OUT`].
pub(crate) fn count_down(table: &mut Table) -> bool {
    if !table.let_sleep(COOLDOWNS) {
        table[COOLDOWNS].as_flattened_mut().iter_mut().for_each(|left| *left = left.saturating_sub(1));
    }
    if table.let_sleep(MODE_LEFT) {
        return false;
    }
    let (left, fired) = table.query((MODE_LEFT, FIRED));
    let mut is_any_over = false;
    for (left, fired) in left.iter_mut().zip(fired) {
        is_any_over |= *left == 1;
        *fired |= u8::from(*left == 1) * TIMED_OUT;
        *left = left.saturating_sub(1);
    }
    is_any_over
}

/// A time in ticks: the nearest number, but at least 1 for any time above 0.
pub fn ticks(seconds: f64, tick_rate: f64) -> u32 {
    if seconds > 0.0 { math::max(seconds * tick_rate + 0.5, 1.0) as u32 } else { 0 }
}
