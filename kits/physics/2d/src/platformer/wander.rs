//! The wander bot. It keeps no state: each tick's input follows from the last, and from one random number.

use lockstride_engine::{Entity, Name, Random, World};

use super::body::Bodies;
use super::{JUMP, STRIP};
use crate::TileGrid;
use crate::rect::X;

const TURNS_A_SECOND: f64 = 1.0;
const JUMPS_A_SECOND: f64 = 0.57;
/// A press lasts a quarter of a second on average, so jumps vary in height and come every two seconds.
const RELEASES_A_SECOND: f64 = 4.0;
/// How near the side of the level a bot turns back, in tiles.
const MARGIN: f64 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Wander {
    random: Random,
    /// The chances in one tick, out of 2^32.
    turn: u32,
    press: u32,
    release: u32,
    /// The least and greatest x at which it goes on.
    range: [f64; 2],
}

impl Wander {
    pub(super) fn new(world: &World, tiles: &TileGrid) -> Self {
        let chance = |rate: f64| (rate * world.dt() * f64::from(u32::MAX)) as u32;
        let columns = tiles.extent(X);
        let range = [columns.start as f64 + MARGIN, columns.end as f64 - MARGIN];
        Self {
            random: world.random(const { Name::new("platformer.wander") }),
            turn: chance(TURNS_A_SECOND),
            press: chance(JUMPS_A_SECOND),
            release: chance(RELEASES_A_SECOND),
            range: if tiles.is_open() { [f64::NEG_INFINITY, f64::INFINITY] } else { range },
        }
    }

    pub(super) fn for_width(self, width: f64) -> Self {
        Self { range: [self.range[0], self.range[1] - width], ..self }
    }

    /// Makes the input of the bodies that are bots, of at most a strip.
    #[inline(always)]
    pub(super) fn drive(self, bodies: &mut Bodies, entities: &[Entity]) {
        if bodies.bot.iter().fold(0, |any, bot| any | bot) == 0 {
            return;
        }
        // Short loops of masks and no branches, which the compiler turns into vector code at each loop's own width.
        let mut dice = [0; STRIP];
        dice.iter_mut().zip(entities).for_each(|(dice, entity)| *dice = self.random.bits(*entity));
        for ((buttons, dice), bot) in bodies.buttons.iter_mut().zip(&dice).zip(&*bodies.bot) {
            // Jumps take the highest numbers and turns the lowest, so that they do not come together.
            let chance = self.press ^ (self.press ^ self.release) & mask(*buttons & JUMP != 0);
            *buttons ^= u64::from(mask(!dice < chance) & u32::from(*bot)) & JUMP;
        }
        let bots = dice.iter().zip(&*bodies.bot).zip(&*bodies.position);
        for (move_x, ((dice, bot), position)) in bodies.move_x.iter_mut().zip(bots) {
            let at_left = mask(position[X] < self.range[0]);
            let at_right = mask(position[X] > self.range[1]);
            let turns = (mask(*dice < self.turn) | mask(*move_x == 0.0) | at_left | at_right) & mask(*bot != 0);
            let way = 1.0_f32.to_bits() | (dice << 31 | at_right) & !at_left & (-0.0_f32).to_bits();
            *move_x = f32::from_bits(move_x.to_bits() ^ (move_x.to_bits() ^ way) & turns);
        }
    }
}

#[inline(always)]
fn mask(is_set: bool) -> u32 {
    u32::from(is_set).wrapping_neg()
}
