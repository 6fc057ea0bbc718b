//! The wander bot, for any body. It picks a heading about once a second, jumps now and then, and turns back at the
//! level's sides.
//!
//! It keeps no state: each tick's input follows from the last, and from one random number. A controller calls it in a
//! system of `Phase::Input`.

use std::f64::consts::TAU;
use std::hint::select_unpredictable;

use fearless_simd::{Simd, prelude::*};
use lockstride_engine::{Entity, Name, Random, World};
use lockstride_spatial::lanes::IS_DOWNLOADED;
use lockstride_spatial::marks::joined;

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

/// Those of 64 bots.
#[derive(Debug)]
pub struct Batch {
    rolls: [u32; 64],
    /// A bit for each that [turns](Wander::turns).
    pub turns: u64,
    /// A bit for at least each that [toggles `jump`](Wander::toggles_jump).
    pub may_toggle: u64,
}

impl Batch {
    /// That of the bot at a place.
    #[inline(always)]
    pub fn roll(&self, place: usize) -> Roll {
        Roll(self.rolls[place])
    }
}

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

    /// The same for 64 bots, with a first look at what each does.
    #[inline(always)]
    pub fn roll_batch<S: Simd>(self, simd: S, bots: &[Entity; 64]) -> Batch {
        let mut rolls = [0; 64];
        if IS_DOWNLOADED {
            rolls.iter_mut().zip(bots).for_each(|(roll, bot)| *roll = self.roll(*bot).0);
        } else {
            // A loop over whole handles would fill only half of each vector.
            let mut highs = [0; 64];
            for ((low, high), bot) in rolls.iter_mut().zip(&mut highs).zip(bots) {
                [*low, *high] = [bot.to_bits() as u32, (bot.to_bits() >> 32) as u32];
            }
            for (roll, high) in rolls.iter_mut().zip(highs) {
                *roll = self.roll(Entity::from_bits(u64::from(*roll) | u64::from(high) << 32)).0;
            }
        }
        let turn = at_least(simd, &rolls, self.turn.0.saturating_add(1));
        let may_toggle = at_least(simd, &rolls, !self.release.0.max(self.press.0));
        Batch { rolls, turns: if self.turn.0 == u32::MAX { u64::MAX } else { !turn }, may_toggle }
    }

    /// Whether it presses `jump`, or releases it if it `is_held`.
    #[inline(always)]
    pub fn toggles_jump(self, roll: Roll, is_held: bool) -> bool {
        // Jumps take the highest numbers and turns the lowest, so that they do not come together.
        !roll.0 <= select_unpredictable(is_held, self.release.0, self.press.0)
    }

    /// The next heading of a bot that goes left or right. Outside `range` it heads back.
    #[inline(always)]
    pub fn heading_on_line(self, roll: Roll, heading: f32, place: f64, [least, most]: [f64; 2]) -> f32 {
        let is_before = place < least;
        let is_past = place > most;
        let is_leftward = ((roll.0 & 1 == 1) | is_past) & !is_before;
        // As bits, since x86 would branch to choose between floats.
        let picked = 1_f32.to_bits() | u32::from(is_leftward) << 31;
        let is_due = self.turns(roll) | (heading == 0.0) | is_before | is_past;
        f32::from_bits(select_unpredictable(is_due, picked, heading.to_bits()))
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

/// A bit for each roll that is `least` or more.
#[inline(always)]
fn at_least<S: Simd>(simd: S, rolls: &[u32; 64], least: u32) -> u64 {
    joined(
        S::u32s::LEN,
        #[inline(always)]
        |places| S::u32s::from_slice(simd, &rolls[places]).simd_ge(least).to_bitmask(),
    )
}
