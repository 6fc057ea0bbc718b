//! The system that moves every character, through the stages [`intent`](crate::intent), [`velocity`], [`collision`] and
//! [`report`]. The stage [`mode`](lockstride_modes::mode()) has run before it.
//!
//! All of a [`batch`] go through one stage before any goes through the next. A move that drives does those stages itself,
//! through its actor. They all work in the character's frame, where y is up.
//!
//! A [`crowd`] then takes back what went into others. Capsules grow and turn last, when the platforms have carried them and so are where they seem to be.

mod batch;
mod collision;
pub(crate) mod jolt;
mod jump;
mod lent;
mod report;
mod resize;
mod rows;
mod sleep;
mod steady;
mod stride;
mod survey;
mod turn;
mod velocity;

use lockstride_engine::{Chunk, Context, Phase, Setup, Table};

use crate::character::{
    BOOM_SLACK, Capsules, EYE_LAG, GROUNDED, HAS_HEADROOM, IGNORES, JUMP_RISE, KIND, MATERIAL, ROOT_MOTION, STAIR_SPEED,
};
use crate::config::Config;
use crate::controller::Controllers;
use crate::moves::rows::{MoveColumns, move_columns};
use crate::moves::set::Moves;
use crate::scene::Scene;
use crate::{crowd, moves};
use batch::Batch;
use rows::{CHUNK_ROWS, ROWS};
use sleep::Beds;

pub(crate) fn setup(setup: &mut Setup) {
    setup.resource(Beds::default());
    setup.system("character.move", Phase::Move, run).in_rehearsals();
}

fn run(cx: &mut Context) {
    Beds::fit(cx);
    if !cx[KIND].are_all_dormant() {
        let table = &mut cx[KIND];
        lockstride_modes::mix_layers(table);
        table.let_sleep(ROOT_MOTION);
        table.let_sleep(HAS_HEADROOM);
        table.let_sleep(IGNORES);
        table.let_sleep(BOOM_SLACK);
        [JUMP_RISE, EYE_LAG, STAIR_SPEED].into_iter().for_each(|column| _ = table.let_sleep(column));
    }
    let is_crowd = cx.resource::<Config>().crowd && !cx.is_rehearsal();
    if is_crowd {
        crowd::begin(cx);
    }
    let query = (Capsules::query(), Controllers::query());
    if cx.try_resource::<Moves>().is_none() {
        cx.parallel(KIND, CHUNK_ROWS, query, |(mut capsules, controllers), chunk| {
            step(&mut capsules, controllers, None, chunk);
        });
    } else {
        cx.parallel(KIND, CHUNK_ROWS, (query, move_columns()), |((mut capsules, controllers), mut columns), chunk| {
            moves::step::begin(&capsules, &mut columns, chunk.dt());
            step(&mut capsules, controllers, Some(&mut columns), chunk);
            moves::step::end(&capsules, &mut columns);
        });
        moves::step::keep_payments(cx);
    }
    if is_crowd {
        crowd::resolve(cx);
    }
    let mut has_shifted = is_crowd;
    let is_asleep = cx[KIND].are_all_dormant();
    if !is_asleep {
        jump::restore_air_jumps(cx);
        clear_materials_in_air(&mut cx[KIND]);
        has_shifted |= resize::run(cx);
    }
    has_shifted |= turn::run(cx, is_asleep);
    if has_shifted && cx.try_resource::<Moves>().is_some() {
        let (capsules, mut columns) = cx[KIND].query((Capsules::query(), move_columns()));
        moves::step::end(&capsules, &mut columns);
    }
}

/// A kit that has taken a capsule may have lifted it.
fn clear_materials_in_air(table: &mut Table) {
    if !table.let_sleep(MATERIAL) {
        let (materials, grounded) = table.query((MATERIAL, GROUNDED));
        materials.iter_mut().zip(grounded).for_each(|(material, grounded)| *material *= *grounded);
    }
}

fn step(
    capsules: &mut Capsules,
    mut controllers: Controllers,
    mut columns: Option<&mut MoveColumns>,
    chunk: &mut Chunk,
) {
    let scene = &Scene::new(chunk.world());
    let mut batch = Batch::new(scene, chunk);
    let len = chunk.rows().len();
    for first in (0..len).step_by(ROWS) {
        let places = first..len.min(first + ROWS);
        if scene.lazy.may_have_layers() {
            let slots = columns.as_ref().map_or(&[][..], |columns| columns.0.slot);
            lent::shift(scene, places.clone(), capsules, &controllers, slots, chunk);
        }
        batch.step(places, (capsules, &mut controllers), columns.as_deref_mut(), chunk);
    }
}
