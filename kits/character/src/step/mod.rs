//! The system that moves every character, through the stages [`intent`], [`velocity`], [`collision`] and
//! [`report`]. The stage [`mode`](lockstride_modes::mode()) has run before it.
//!
//! All of a batch get their velocities before any collides, which gives the prefetch of their triangles time to arrive.
//! A move that drives does those stages itself, through its actor. They all work in the character's frame, where y is up.
//!
//! Capsules grow and turn afterwards, when the platforms have carried them and so are where they seem to be.

mod collision;
pub(crate) mod jolt;
mod jump;
mod lent;
mod report;
mod resize;
mod turn;
mod velocity;

use lockstride_engine::{Chunk, Context, Table};
use lockstride_physics_3d::{Frame, Geometry};

use crate::character::{
    BOOM_SLACK, Capsules, EYE_LAG, GROUNDED, HAS_HEADROOM, IGNORES, JUMP_RISE, KIND, MATERIAL, ROOT_MOTION, STAIR_SPEED,
};
use crate::controller::Controllers;
use crate::crowd::Crowd;
use crate::intent::intent;
use crate::moves::rows::{MoveColumns, move_columns};
use crate::moves::set::Moves;
use crate::scene::Scene;
use crate::{control, moves};
use collision::collision;
use jump::stand_by;
use report::report;
use velocity::{Steering, velocity};

/// About 60 microseconds of work.
const CHUNK_ROWS: usize = 128;
const BATCH: usize = Geometry::PREFETCH_BATCH;

pub(crate) fn run(cx: &mut Context) {
    if !cx[KIND].are_all_dormant() {
        let table = &mut cx[KIND];
        lockstride_modes::mix_layers(table);
        table.let_sleep(ROOT_MOTION);
        table.let_sleep(HAS_HEADROOM);
        table.let_sleep(IGNORES);
        table.let_sleep(BOOM_SLACK);
        [JUMP_RISE, EYE_LAG, STAIR_SPEED].into_iter().for_each(|column| _ = table.let_sleep(column));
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
    let mut has_shifted = false;
    let is_asleep = cx[KIND].are_all_dormant();
    if !is_asleep {
        jump::restore_air_jumps(cx);
        clear_materials_in_air(&mut cx[KIND]);
        has_shifted = resize::run(cx);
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

fn step(capsules: &mut Capsules, controllers: Controllers, columns: Option<&mut MoveColumns>, chunk: &mut Chunk) {
    let scene = &Scene::new(chunk.world());
    if scene.is_plain {
        return step_rows::<true>(scene, capsules, controllers, columns, chunk);
    }
    if scene.lazy.may_have_layers() {
        lent::shift(scene, capsules, &controllers, columns.as_ref().map_or(&[], |columns| columns.0.slot), chunk);
    }
    step_rows::<false>(scene, capsules, controllers, columns, chunk);
}

/// `IS_PLAIN` is [`Scene::is_plain`]. As a constant, it keeps materials, layered moves and figures out of the loops of a game that has none.
#[inline(never)]
fn step_rows<const IS_PLAIN: bool>(
    scene: &Scene,
    capsules: &mut Capsules,
    mut controllers: Controllers,
    mut columns: Option<&mut MoveColumns>,
    chunk: &mut Chunk,
) {
    let crowd = scene.world.try_resource::<Crowd>();
    let standing = control::capsule(scene.world);
    let mut solver = *scene.figures.usual_mover;
    let rows = chunk.rows();
    for first in (0..rows.len()).step_by(BATCH) {
        let batch = first..rows.len().min(first + BATCH);
        let prefetch = if scene.figures.are_all_upright() { Geometry::prefetch } else { Geometry::prefetch_tilted };
        prefetch(scene.geometry, standing, &capsules.position[batch.clone()]);

        let mut steering = [None; BATCH];
        if let Some(columns) = &mut columns {
            for (local, steering) in batch.clone().zip(&mut steering) {
                if columns.0.slot[local] != 0 {
                    *steering = step_move(scene, capsules, &mut controllers, columns, local, chunk);
                }
            }
        }

        // Slices of one length, so that one check of a row's bounds does for all the columns.
        let capsules = &mut capsules.slice(batch.clone());
        let controllers = &mut controllers.slice(batch.clone());
        let inputs = scene.inputs.slice(rows.start + batch.start..rows.start + batch.end);
        for (local, steering) in steering[..capsules.position.len()].iter_mut().enumerate() {
            let mode = inputs.mode[local];
            let pressed =
                inputs.buttons[local] & !std::mem::replace(&mut controllers.held[local], inputs.buttons[local]);
            if scene.modes.rates(mode).is_driven_by_kit | (inputs.claimants[local] != 0) {
                stand_by(scene, capsules, controllers, local);
            } else if steering.is_none() {
                let wish = intent(&inputs, local, scene.modes);
                let places = [local, rows.start + first + local];
                *steering = Some(velocity::<IS_PLAIN>(scene, capsules, controllers, places, mode, &wish, pressed));
            }
        }
        for (local, steering) in steering[..capsules.position.len()].iter().enumerate() {
            let Some(steering) = steering else { continue };
            let row = rows.start + first + local;
            let height = controllers.height[local];
            solver = if IS_PLAIN { solver.with_height(height) } else { scene.figures.mover(row, height) };
            let frame = if IS_PLAIN { &Frame::UPRIGHT } else { solver.frame() };
            let jostle = crowd.map(|crowd| crowd.jostle(row, frame)).unwrap_or_default();
            let motion =
                collision::<IS_PLAIN>(scene, row, capsules.body(local).to_local(frame), &solver, steering, jostle);
            report::<IS_PLAIN>(scene, capsules, controllers, local, (motion, frame), steering, (chunk, first + local));
        }
    }
}

/// Nothing, unless the move is a part. Then the stage `velocity` follows it, by the wish that it has left.
#[inline(never)]
fn step_move(
    scene: &Scene,
    capsules: &mut Capsules,
    controllers: &mut Controllers,
    columns: &mut MoveColumns,
    local: usize,
    chunk: &mut Chunk,
) -> Option<Steering> {
    let wish = moves::step::run(scene, capsules, controllers, columns, local, chunk)?;
    let row = chunk.rows().start + local;
    let pressed = scene.inputs.buttons[row] & !controllers.held[local];
    Some(velocity::<false>(scene, capsules, controllers, [local, row], scene.inputs.mode[row], &wish, pressed))
}
