//! The input of the bodies that are wander bots.

use fearless_simd::dispatch;
use lockstride_engine::{BUTTONS, Chunk, Context, Name};
use lockstride_modes::wander::{Roll, Wander};
use lockstride_physics_2d::TileGrid;
use lockstride_physics_2d::rect::X;
use lockstride_spatial::lanes;

use crate::columns::{BOT, JUMP, KIND, MOVE_X, POSITION, PROFILE};
use crate::profile::Profiles;

const JUMPS_A_SECOND: f64 = 0.57;
/// A press lasts a quarter of a second on average, so jumps vary in height and come every two seconds.
const RELEASES_A_SECOND: f64 = 4.0;
/// How near the side of the level a bot turns back, in tiles.
const MARGIN: f64 = 0.25;
/// Some 15 microseconds of work.
const CHUNK_ROWS: usize = 16_384;
/// The bots whose rolls are kept at one time.
const BLOCK: usize = 128;

pub(crate) fn drive(cx: &mut Context) {
    if cx[KIND][BOT].chunks(BLOCK).any(has_bots) {
        cx.parallel(KIND, CHUNK_ROWS, (MOVE_X, BUTTONS), |(move_x, buttons), chunk| {
            let level = lanes::level(chunk.simd()).unwrap_or(lanes::portable());
            dispatch!(level, _ => drive_chunk(move_x, buttons, chunk));
        });
    }
}

#[inline(always)]
fn drive_chunk(move_x: &mut [f32], buttons: &mut [u64], chunk: &Chunk) {
    let wander = Wander::new(chunk, const { Name::new("platformer.wander") }, JUMPS_A_SECOND, RELEASES_A_SECOND);
    let table = &chunk[KIND];
    let bots = &table[BOT][chunk.rows()];
    let positions = &table[POSITION][chunk.rows()];
    let profiles = chunk.resource::<Profiles>();
    let [left, right] = sides(chunk.resource());

    let mut rolls = [Roll::default(); BLOCK];
    let mut headings = [0.0; BLOCK];
    for (profile, run) in lanes::runs(&table[PROFILE][chunk.rows()]) {
        let range = [left, right - profiles.get(profile).tuning.size[X]];
        for start in run.clone().step_by(BLOCK) {
            let rows = start..run.end.min(start + BLOCK);
            let bots = &bots[rows.clone()];
            if !has_bots(bots) {
                continue;
            }
            // Short loops with no branch, which the compiler turns into vector code at each loop's own width.
            for (roll, entity) in rolls.iter_mut().zip(&chunk.entities()[rows.clone()]) {
                *roll = wander.roll(*entity);
            }
            for ((buttons, roll), bot) in buttons[rows.clone()].iter_mut().zip(&rolls).zip(bots) {
                *buttons ^= u64::from(wander.toggles_jump(*roll, *buttons & JUMP != 0) & (*bot != 0)) * JUMP;
            }
            let bodies = rolls.iter().zip(bots).zip(&positions[rows.clone()]).zip(&move_x[rows.clone()]);
            for (heading, (((roll, bot), position), old)) in headings.iter_mut().zip(bodies) {
                let new = wander.heading_on_line(*roll, *old, position[X], range);
                *heading = if *bot != 0 { new } else { *old };
            }
            // In place, that would be a masked store, which is slow on some CPUs.
            move_x[rows].copy_from_slice(&headings[..bots.len()]);
        }
    }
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
