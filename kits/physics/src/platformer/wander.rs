//! The wander bot. It keeps no state: each tick's input follows from the last, and from one random number.

use lockstride_engine::{Entity, Name, Random, World};

use super::JUMP;
use super::body::Bodies;
use crate::TileGrid;
use crate::rect::X;

const TURNS_A_SECOND: f64 = 1.0;
const JUMPS_A_SECOND: f64 = 0.57;
/// A press lasts a quarter of a second on average, so jumps vary in height and come every two seconds.
const RELEASES_A_SECOND: f64 = 4.0;
/// How near the side of the level a bot turns back, in tiles.
const MARGIN: f64 = 0.25;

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
    pub(super) fn new(world: &World, tiles: &TileGrid, width: f64) -> Self {
        let chance = |rate: f64| (rate * world.dt() * f64::from(u32::MAX)) as u32;
        let columns = tiles.extent(X);
        let range = [columns.start as f64 + MARGIN, columns.end as f64 - MARGIN - width];
        Self {
            random: world.random(const { Name::new("platformer.wander") }),
            turn: chance(TURNS_A_SECOND),
            press: chance(JUMPS_A_SECOND),
            release: chance(RELEASES_A_SECOND),
            range: if tiles.is_open() { [f64::NEG_INFINITY, f64::INFINITY] } else { range },
        }
    }

    /// Makes the input of the bodies that are bots. It has no branch on a body, so that the compiler vectorises it.
    #[inline(always)]
    pub(super) fn drive(&self, bodies: &mut Bodies, entities: &[Entity]) {
        if bodies.bot.iter().fold(0, |any, bot| any | bot) == 0 {
            return;
        }
        let inputs = bodies.move_x.iter_mut().zip(&mut *bodies.buttons);
        let bodies = entities.iter().zip(&*bodies.bot).zip(&*bodies.position);
        for ((move_x, buttons), ((entity, bot), position)) in inputs.zip(bodies) {
            let dice = self.random.bits(*entity);
            let fresh = if dice & 1 == 0 { 1.0 } else { -1.0 };
            let way = if (dice < self.turn) | (*move_x == 0.0) { fresh } else { *move_x };
            let way = if position[X] < self.range[0] { 1.0 } else { way };
            let way = if position[X] > self.range[1] { -1.0 } else { way };
            // Turns take the lowest numbers and jumps the highest, so that they do not come together.
            let flips = !dice < if *buttons & JUMP == 0 { self.press } else { self.release };
            *move_x = if *bot == 0 { *move_x } else { way };
            *buttons ^= u64::from(flips & (*bot != 0)) * JUMP;
        }
    }
}
