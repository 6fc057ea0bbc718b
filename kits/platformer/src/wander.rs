//! The input of the bodies that are wander bots.

use fearless_simd::{Simd, dispatch, prelude::*};
use lockstride_engine::math::max;
use lockstride_engine::{BUTTONS, Chunk, Context, Name, Simd as Limit};
use lockstride_modes::wander::{Roll, Wander};
use lockstride_physics_2d::TileGrid;
use lockstride_physics_2d::rect::X;
use lockstride_spatial::lanes::{self, Lanes, Wide};
use lockstride_spatial::marks::{joined, ones};

use crate::columns::{BOT, JUMP, KIND, MOVE_X, POSITION, PROFILE};
use crate::profile::Profiles;

const JUMPS_A_SECOND: f64 = 0.57;
/// A press lasts a quarter of a second on average, so jumps vary in height and come every two seconds.
const RELEASES_A_SECOND: f64 = 4.0;
/// How near the side of the level a bot turns back, in tiles.
const MARGIN: f64 = 0.25;
/// Some 15 microseconds of work.
const CHUNK_ROWS: usize = 16_384;
/// The bots that get a first look together. Few of them change their input in a tick.
const BLOCK: usize = 64;

pub(crate) fn drive(cx: &mut Context) {
    if cx[KIND][BOT].chunks(BLOCK).any(has_bots) {
        cx.parallel(KIND, CHUNK_ROWS, (MOVE_X, BUTTONS), |(move_x, buttons), chunk| {
            let level = lanes::level(chunk.simd()).unwrap_or(lanes::portable());
            dispatch!(level, simd => drive_chunk(simd, move_x, buttons, chunk));
        });
    }
}

#[inline(always)]
fn drive_chunk<S: Simd>(simd: S, move_x: &mut [f32], buttons: &mut [u64], chunk: &Chunk) {
    let wander = Wander::new(chunk, const { Name::new("platformer.wander") }, JUMPS_A_SECOND, RELEASES_A_SECOND);
    let table = &chunk[KIND];
    let bots = &table[BOT][chunk.rows()];
    let positions = &table[POSITION][chunk.rows()];
    let profiles = chunk.resource::<Profiles>();
    let [left, right] = sides(chunk.resource());
    let entities = chunk.entities();
    let indexes = &table[PROFILE][chunk.rows()];
    let widest = profiles.upright_solvers.iter().map(|solver| solver.size[X]).fold(0.0, max);

    let toggle =
        |roll: Roll, buttons: &mut u64| *buttons ^= u64::from(wander.toggles_jump(roll, *buttons & JUMP != 0)) * JUMP;
    let turn = |roll: Roll, row: usize, heading: &mut f32| {
        let range = [left, right - profiles.get(indexes[row]).tuning.size[X]];
        *heading = wander.heading_on_line(roll, *heading, positions[row][X], range);
    };

    // With no vectors, every row takes the plain loop at the end, which is the oracle of this one.
    let batched = if chunk.simd() == Limit::Off { 0 } else { entities.len() - entities.len() % BLOCK };
    for (block, first) in entities[..batched].as_chunks::<BLOCK>().0.iter().zip((0..).step_by(BLOCK)) {
        let bots = &bots[first..][..BLOCK];
        let are_bots = joined(
            S::u8s::LEN,
            #[inline(always)]
            |rows| S::u8s::from_slice(simd, &bots[rows]).simd_ne(0).to_bitmask(),
        );
        if are_bots == 0 {
            continue;
        }
        let buttons = &mut buttons[first..][..BLOCK];
        let move_x = &mut move_x[first..][..BLOCK];
        let batch = wander.roll_batch(simd, block);
        for place in ones(batch.may_toggle & are_bots) {
            toggle(batch.roll(place), &mut buttons[place]);
        }
        let must_turn = may_have_to_turn(simd, move_x, &positions[first..][..BLOCK], [left, right - widest]);
        for place in ones((batch.turns | must_turn) & are_bots) {
            turn(batch.roll(place), first + place, &mut move_x[place]);
        }
    }
    for row in (batched..entities.len()).filter(|row| bots[*row] != 0) {
        let roll = wander.roll(entities[row]);
        toggle(roll, &mut buttons[row]);
        turn(roll, row, &mut move_x[row]);
    }
}

/// A bit for each of a block that has no heading yet, or is outside a range.
#[inline(always)]
fn may_have_to_turn<S: Simd>(simd: S, move_x: &[f32], positions: &[[f64; 2]], [least, most]: [f64; 2]) -> u64 {
    let are_still = joined(
        S::f32s::LEN,
        #[inline(always)]
        |rows| S::f32s::from_slice(simd, &move_x[rows]).simd_eq(0.0).to_bitmask(),
    );
    let are_outside = joined(
        Wide::<S>::LEN,
        #[inline(always)]
        |rows| {
            let [x, _] = Wide::load_pairs(simd, &positions[rows]);
            (x.below(x.all(least)) | x.above(x.all(most))).to_bitmask()
        },
    );
    are_still | are_outside
}

/// With no early exit, so that it is vector code.
#[inline(always)]
fn has_bots(bots: &[u8]) -> bool {
    bots.iter().fold(0, |any, bot| any | bot) != 0
}

/// The least x that a bot goes on at, and the greatest for its right side.
fn sides(tiles: &TileGrid) -> [f64; 2] {
    if tiles.is_open() {
        return [f64::NEG_INFINITY, f64::INFINITY];
    }
    let left = f64::from(tiles.origin()[X]);
    [left + MARGIN, left + f64::from(tiles.size()[X]) - MARGIN]
}
