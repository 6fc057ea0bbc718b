//! Jumps: from the ground, in coyote time and in the air, and the cut that makes a tap a short one.

use lockstride_engine::{Table, World, math};
use lockstride_modes::{Modes, Rates};
use lockstride_physics_3d::Frame;

use crate::character::{AIR_JUMPS, Capsules, GROUNDED, JUMP, KIND, MODE};
use crate::controller::Controllers;
use crate::moves::set::Moves;
use crate::moves::state::SLOT;
use crate::scene::Scene;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Jump {
    None,
    WithFooting,
    InAir,
}

/// Counts down the timers, and says what jump fires. `local` is the character's place in the slices, and `row` in the table.
#[inline(always)]
pub(super) fn jump(
    scene: &Scene,
    capsules: &Capsules,
    controllers: &mut Controllers,
    [local, row]: [usize; 2],
    rates: &Rates,
    rise: f64,
    is_pressed: bool,
) -> Jump {
    let buffer = if is_pressed { scene.config.jump_buffer as f32 } else { controllers.jump_buffer[local] };
    let is_asked = is_pressed | (buffer > 0.0);
    let has_footing = (capsules.grounded[local] != 0) | (controllers.coyote[local] > 0.0);
    controllers.jump_buffer[local] = tick_down(buffer, scene.dt);
    controllers.coyote[local] = tick_down(controllers.coyote[local], scene.dt);
    if !(is_asked & rates.can_jump) {
        return Jump::None;
    }

    // A buffered press is meant for the landing.
    let has_air_jump = is_pressed && scene.lazy.air_jumps(row) < rates.air_jumps;
    let would_slow_a_launch = rise > rates.jump_speed;
    let is_overridden = || scene.lazy.layer(row, &Frame::UPRIGHT).is_some_and(|it| it.overrides());
    if !(has_footing | has_air_jump) || would_slow_a_launch || is_overridden() {
        return Jump::None;
    }
    controllers.coyote[local] = 0.0;
    controllers.jump_buffer[local] = 0.0;
    if has_footing { Jump::WithFooting } else { Jump::InAir }
}

/// Cuts a `rise` to `most` once the button is up. While there is yet something to cut, it also gives the speed that a cut spares.
///
/// `before` is the rise that the step began with. It is a jump's own only if it is what the last step left of one.
/// `momentum` is what a slope has just added to a jump.
#[inline(never)]
pub(super) fn cut(
    scene: &Scene,
    row: usize,
    jump: Jump,
    [before, rise]: [f64; 2],
    momentum: f64,
    most: f64,
) -> (f64, Option<f32>) {
    let spared = match scene.lazy.jump_rise(row) {
        // A tap does not slow a weak throw either.
        _ if jump != Jump::None => (math::max(before - most, 0.0) + momentum) as f32,
        [left, spared] if left > 0.0 && left == before as f32 => spared,
        _ => return (rise, None),
    };
    let most = most + f64::from(spared);
    let rise = if scene.inputs.buttons[row] & JUMP == 0 { math::min(rise, most) } else { rise };
    (rise, (rise > most).then_some(spared))
}

/// Time passes while a kit has the capsule, or it would come back with a jump to spare in mid-air.
#[inline(always)]
pub(super) fn stand_by(scene: &Scene, capsules: &Capsules, controllers: &mut Controllers, row: usize) {
    let coyote = &mut controllers.coyote[row];
    *coyote = if capsules.grounded[row] == 0 { tick_down(*coyote, scene.dt) } else { scene.config.coyote as f32 };
    controllers.jump_buffer[row] = 0.0;
}

/// Gives the air jumps back to each that stands, swims or holds on to something.
pub(super) fn restore_air_jumps(world: &mut World) {
    let mut row = 0;
    if world[KIND].let_sleep(AIR_JUMPS) {
        return;
    }
    while let Some(found) = next_with_footing(world, &world[KIND], row) {
        world[KIND][AIR_JUMPS][found] = 0;
        row = found + 1;
    }
}

fn next_with_footing(world: &World, table: &Table, first: usize) -> Option<usize> {
    let modes = world.resource::<Modes>();
    let moves = world.try_resource::<Moves>().map(|moves| (moves, &table[SLOT]));
    let holds_on =
        |row: usize| moves.and_then(|(moves, slots)| moves.get(slots[row])).is_some_and(|it| it.spec.takes_hold);
    let [used, grounded] = [AIR_JUMPS, GROUNDED].map(|column| &table[column]);
    let current = &table[MODE];
    (first..table.len())
        .find(|&row| used[row] != 0 && (grounded[row] != 0 || modes.rates(current[row]).has_surface() || holds_on(row)))
}

/// A timer that is a whole number of ticks long ends on time, whatever the rounding.
#[inline]
fn tick_down(seconds: f32, dt: f64) -> f32 {
    let left = seconds - dt as f32;
    if left > 1e-5 { left } else { 0.0 }
}
