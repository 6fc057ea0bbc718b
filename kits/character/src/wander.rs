//! The input of the characters that are wander bots.

use fearless_simd::dispatch;
use glam::{DVec3, Vec3Swizzles};
use lockstride_engine::{BUTTONS, Chunk, Context, Entity, Name, Simd, math, query};
use lockstride_modes::wander::Wander;
use lockstride_physics_3d::{Frame, Geometry};
use lockstride_spatial::lanes;
use lockstride_spatial::marks::marked;

use crate::character::{BOT, FRAME, JUMP, KIND, LOOK_YAW, MOVE_X, MOVE_Y, POSITION};

const JUMPS_A_SECOND: f64 = 0.5;
/// How near the edge of the level a bot turns back, in metres. It has to stop within that, in the air too.
const MARGIN: f64 = 1.5;

query! {
    struct Control in Controls {
        move_x: f32 = MOVE_X,
        move_y: f32 = MOVE_Y,
        look_yaw: f32 = LOOK_YAW,
        buttons: u64 = BUTTONS,
    }
}

pub(crate) fn drive(cx: &mut Context) {
    let wander = Wander::new(cx, const { Name::new("character.wander") }, JUMPS_A_SECOND, f64::INFINITY);
    let ranges = [0, 2].map(|axis| match cx.resource::<Geometry>().bounds() {
        Some([min, max]) => {
            let margin = math::min(MARGIN, (max[axis] - min[axis]) / 3.0);
            [min[axis] + margin, max[axis] - margin]
        }
        None => [f64::NEG_INFINITY, f64::INFINITY],
    });
    cx.parallel(KIND, 16_384, Controls::query(), |controls, chunk| {
        let level = lanes::level(chunk.simd()).unwrap_or(lanes::portable());
        dispatch!(level, _ => steer_all(controls, wander, ranges, chunk));
    });
}

#[inline(always)]
fn steer_all(mut controls: Controls, wander: Wander, ranges: [[f64; 2]; 2], chunk: &Chunk) {
    let table = &chunk[KIND];
    let positions = &table[POSITION][chunk.rows()];
    let is_bot = &table[BOT][chunk.rows()];
    let frames = table.if_awake(FRAME).get(chunk.rows()).unwrap_or_default();
    let steers_all = chunk.simd() == Simd::Off;
    for (first, entities) in (0..).step_by(64).zip(chunk.entities().chunks(64)) {
        let rows = first..first + entities.len();
        let is_bot = &is_bot[rows.clone()];
        if is_bot.iter().fold(0, |any, is_bot| any | is_bot) == 0 {
            continue;
        }
        let positions = &positions[rows.clone()];
        let controls = &mut controls.slice(rows);
        let mut marks = [false; 64];
        for (row, (mark, bot)) in marks.iter_mut().zip(entities).enumerate() {
            let is_due = steers_all | may_change(&controls.get(row), wander, *bot, positions[row], ranges);
            *mark = (is_bot[row] != 0) & is_due;
        }
        for row in marked(&marks) {
            let frame = frames.get(first + row).copied().unwrap_or_default();
            let control = steer(controls.get(row), wander, entities[row], (positions[row], frame), ranges);
            controls.set(row, control);
        }
    }
}

/// False only if [`steer`] would leave its input as it is.
#[inline(always)]
fn may_change(
    control: &Control,
    wander: Wander,
    bot: Entity,
    [x, _, z]: [f64; 3],
    [across, along]: [[f64; 2]; 2],
) -> bool {
    let roll = wander.roll(bot);
    let is_outside = (x < across[0]) | (x > across[1]) | (z < along[0]) | (z > along[1]);
    let is_new = (control.move_x == 0.0) & (control.move_y == 0.0) | (control.look_yaw.to_bits() != 0);
    is_outside | is_new | wander.turns(roll) | wander.toggles_jump(roll, control.buttons & JUMP != 0)
}

#[inline(never)]
fn steer(
    old: Control,
    wander: Wander,
    bot: Entity,
    (feet, frame): ([f64; 3], [f64; 4]),
    ranges: [[f64; 2]; 2],
) -> Control {
    let place = [feet[0], feet[2]];
    // With no yaw, forward is -z.
    let heading = [old.move_x, -old.move_y];
    let [across, along] = match frame {
        [0.0, 0.0, 0.0, 0.0] => wander.heading_on_plane(bot, heading, place, ranges),
        frame => way_back(frame, place, ranges)
            .unwrap_or_else(|| wander.heading_on_plane(bot, heading, [0.0; 2], [[0.0; 2]; 2])),
    };
    let toggles = wander.toggles_jump(wander.roll(bot), old.buttons & JUMP != 0);
    Control { move_x: across, move_y: -along, look_yaw: 0.0, buttons: old.buttons ^ if toggles { JUMP } else { 0 } }
}

/// The heading in a frame that leads back into the ranges. It is only for one that is nearly upright, since a planet has no edges.
#[inline(always)]
fn way_back(frame: [f64; 4], place: [f64; 2], ranges: [[f64; 2]; 2]) -> Option<[f32; 2]> {
    (Frame::up_of(frame)[1] >= 0.9).then_some(())?;
    let [x, z] = [0, 1].map(|axis| math::clamp(place[axis], ranges[axis][0], ranges[axis][1]) - place[axis]);
    DVec3::from(Frame::new(frame).to_local([x, 0.0, z])).xz().try_normalize().map(|way| way.as_vec2().into())
}
