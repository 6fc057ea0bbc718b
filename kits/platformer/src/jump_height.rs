//! The speed of a jump that is just so high.
//!
//! A step adds gravity and then moves, so a jump is lower than its parabola, by more the longer the tick. This sums the
//! steps themselves.

use lockstride_engine::math::{max, min};

/// What a step takes from the speed of a rise.
#[derive(Clone, Copy)]
pub(crate) struct Weight {
    pub(crate) usual: f64,
    /// While the rise is slower than `apex_speed`.
    pub(crate) at_apex: f64,
    pub(crate) apex_speed: f64,
}

/// Nothing if a jump would never come to a top.
pub(crate) fn speed_for(height: f64, weight: Weight, dt: f64) -> Option<f64> {
    (weight.usual > 0.0 && weight.at_apex > 0.0).then_some(())?;
    let heaviest = max(weight.usual, weight.at_apex);
    let mut slow = 0.0;
    let mut fast = (2.0 * heaviest * height / dt).sqrt() + 2.0 * heaviest;
    // By bisection, since the height has a kink wherever the jump gains a step.
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = (slow + fast) / 2.0;
        *(if rise(middle, weight) * dt < height { &mut slow } else { &mut fast }) = middle;
    }
    Some(fast)
}

/// The sum of a jump's speeds in all the steps in which it rises.
fn rise(speed: f64, Weight { usual, at_apex, apex_speed }: Weight) -> f64 {
    let fast_steps = if speed < apex_speed { 0.0 } else { libm::floor((speed - apex_speed) / usual) + 1.0 };
    let rising_steps = min(fast_steps, libm::floor(speed / usual));
    let left = max(speed - fast_steps * usual, 0.0);
    series(speed, usual, rising_steps) + series(left, at_apex, libm::floor(left / at_apex))
}

/// The sum of a speed less one loss, less two, and so on.
fn series(speed: f64, loss: f64, steps: f64) -> f64 {
    steps * (speed - loss * (steps + 1.0) / 2.0)
}
