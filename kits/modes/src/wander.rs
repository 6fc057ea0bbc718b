//! The wander bot, for any body. It picks a heading about once a second, jumps now and then, and turns back at the
//! level's sides.
//!
//! It keeps no state: each tick's input follows from the last, and from one random number. A controller calls it in a
//! system of `Phase::Input`. The methods for a line have no branch, so a loop over a column of them vectorises.

use std::f64::consts::TAU;

use lockstride_engine::{Entity, Name, Random, World};

const TURNS_A_SECOND: f64 = 1.0;

/// The bots of one kind, in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Wander {
    random: Random,
    turn: Chance,
    press: Chance,
    release: Chance,
}

/// One bot's random number for one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Roll(u32);

/// The greatest of the 2³² numbers at which something happens in a tick.
#[derive(Clone, Copy, Debug)]
struct Chance(u32);

impl Chance {
    fn new(times_a_second: f64, dt: f64) -> Self {
        if times_a_second.is_infinite() {
            return Self(u32::MAX);
        }
        Self(((times_a_second * dt * f64::from(u32::MAX)) as u32).saturating_sub(1))
    }
}

impl Wander {
    /// `stream` names its random numbers. While `jump` is up it is pressed so many times a second, and while it is held it
    /// is released so many. With infinity, a press lasts one tick.
    pub fn new(world: &World, stream: Name, presses_a_second: f64, releases_a_second: f64) -> Self {
        Self {
            random: world.random(stream),
            turn: Chance::new(TURNS_A_SECOND, world.dt()),
            press: Chance::new(presses_a_second, world.dt()),
            release: Chance::new(releases_a_second, world.dt()),
        }
    }

    /// What decides a bot's turn and its jump.
    #[inline(always)]
    pub fn roll(self, bot: Entity) -> Roll {
        Roll(self.random.bits(bot))
    }

    /// Whether it presses `jump`, or releases it if it `is_held`.
    #[inline(always)]
    pub fn toggles_jump(self, roll: Roll, is_held: bool) -> bool {
        // Jumps take the highest numbers and turns the lowest, so that they do not come together.
        !roll.0 <= if is_held { self.release.0 } else { self.press.0 }
    }

    /// The next heading of a bot that goes left or right. Outside `range` it heads back.
    #[inline(always)]
    pub fn heading_on_line(self, roll: Roll, heading: f32, place: f64, [least, most]: [f64; 2]) -> f32 {
        let is_before = place < least;
        let is_past = place > most;
        let is_leftward = ((roll.0 & 1 == 1) | is_past) & !is_before;
        let picked = if is_leftward { -1.0 } else { 1.0 };
        if self.turns(roll) | (heading == 0.0) | is_before | is_past { picked } else { heading }
    }

    /// The next heading of a bot that goes any way on a plane. Outside the range of an axis it is mirrored back.
    #[inline]
    pub fn heading_on_plane(
        self,
        bot: Entity,
        mut heading: [f32; 2],
        place: [f64; 2],
        ranges: [[f64; 2]; 2],
    ) -> [f32; 2] {
        if self.turns(self.roll(bot)) || heading == [0.0; 2] {
            let (sin, cos) = libm::sincos(TAU * self.random.unit(bot));
            heading = [cos as f32, sin as f32];
        }
        [0, 1].map(|axis| match ranges[axis] {
            [least, _] if place[axis] < least => heading[axis].abs(),
            [_, most] if place[axis] > most => -heading[axis].abs(),
            _ => heading[axis],
        })
    }

    /// Whether it picks a new heading, wherever it is.
    #[inline(always)]
    pub fn turns(self, roll: Roll) -> bool {
        roll.0 <= self.turn.0
    }
}
