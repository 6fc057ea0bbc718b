//! Jumps with no ground: off a wall, and in the air. And what a jump takes from a mover.

use lockstride_engine::World;
use lockstride_engine::math::{max, min};
use lockstride_physics_2d::mover;
use lockstride_physics_2d::rect::{X, Y};

use crate::columns::{Body, Extra, FELL, WALL_LEFT, WALL_RIGHT, WALLS};
use crate::gait::{CAN_JUMP, Gait, VERTICAL};
use crate::steer::Motion;
use crate::tuning::Tuning;

/// A jump with no ground.
#[derive(Clone, Copy)]
pub(crate) enum Leap {
    /// With this velocity.
    OffWall([f64; 2]),
    InAir,
}

/// The one that a body with no footing could make. Neither may slow a faster rise.
pub(crate) fn find(body: &Body, air_jumps: u8, gait: &Gait, tuning: &Tuning) -> Option<Leap> {
    let rise = -body.velocity[Y];
    let away = match body.flags & WALLS {
        WALL_LEFT => 1.0,
        WALL_RIGHT => -1.0,
        // In a chimney that it fills.
        _ => 0.0,
    };
    match tuning.wall_jump {
        _ if !gait.is(CAN_JUMP) || body.flags & FELL != 0 => None,
        Some([out, up]) if body.flags & WALLS != 0 && !gait.is(VERTICAL) => {
            Some(Leap::OffWall([away * out, -max(up, rise)]))
        }
        _ => (air_jumps < gait.air_jumps && rise <= gait.rates[0].jump_speed).then_some(Leap::InAir),
    }
}

impl Leap {
    /// Gives a body what it needs to jump as from the ground, and returns the speed of that jump. One in the air needs a
    /// fresh press, so that a buffered one waits for the landing.
    pub(crate) fn make(
        self,
        is_fresh: bool,
        motion: &mut Motion<f64>,
        extra: &mut Extra,
        gait: &Gait,
        lock: u32,
    ) -> Option<f64> {
        let speed = match self {
            Self::InAir if !is_fresh => return None,
            Self::InAir => {
                extra.air_jumps += 1;
                extra.wall_lock = 0;
                gait.rates[0].jump_speed
            }
            Self::OffWall([out, up]) => {
                motion.velocity[X] = out;
                extra.wall_lock = lock;
                -up
            }
        };
        motion.grounded = true;
        Some(speed)
    }
}

/// Adds to a jump its share of the velocity of the mover that it leaves, and of a `belt` in x.
#[cold]
pub(crate) fn take_momentum(motion: &mut Motion<f64>, body: &Body, belt: f64, share: f64, world: &World) {
    let [x, y] = world.get(body.carrier, mover::DELTA).unwrap_or_default().map(|part| part * world.tick_rate());
    motion.velocity[X] += share * (x + belt);
    motion.velocity[Y] += share * min(y, 0.0);
    // It is still the button's to cut short.
    motion.coyote = min(motion.velocity[Y], 0.0);
}
