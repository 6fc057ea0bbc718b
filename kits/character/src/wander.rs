//! The input of the characters that are wander bots.

use glam::{DVec3, Vec3Swizzles};
use lockstride_engine::{BUTTONS, Chunk, Context, Entity, Name, math, query};
use lockstride_modes::wander::Wander;
use lockstride_physics_3d::{Frame, Geometry};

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
        let table = &chunk.world()[KIND];
        let positions = &table[POSITION][chunk.rows()];
        let place = |row: usize| [positions[row][0], positions[row][2]];
        match table.if_awake(FRAME).get(chunk.rows()) {
            None => {
                steer(controls, wander, chunk, |row, bot, old| wander.heading_on_plane(bot, old, place(row), ranges))
            }
            Some(frames) => steer(controls, wander, chunk, |row, bot, old| match frames[row] {
                [0.0, 0.0, 0.0, 0.0] => wander.heading_on_plane(bot, old, place(row), ranges),
                frame => way_back(frame, place(row), ranges)
                    .unwrap_or_else(|| wander.heading_on_plane(bot, old, [0.0; 2], [[0.0; 2]; 2])),
            }),
        }
    });
}

/// `heading` gives the x and z of a bot's next heading from its place in the chunk, itself and its last.
#[inline(always)]
fn steer(controls: Controls, wander: Wander, chunk: &Chunk, heading: impl Fn(usize, Entity, [f32; 2]) -> [f32; 2]) {
    let Controls { move_x, move_y, look_yaw, buttons } = controls;
    let bots = &chunk[KIND][BOT][chunk.rows()];
    for (row, &bot) in chunk.entities().iter().enumerate().filter(|(row, _)| bots[*row] != 0) {
        // With no yaw, forward is -z.
        let [across, along] = heading(row, bot, [move_x[row], -move_y[row]]);
        move_x[row] = across;
        move_y[row] = -along;
        look_yaw[row] = 0.0;
        if wander.toggles_jump(wander.roll(bot), buttons[row] & JUMP != 0) {
            buttons[row] ^= JUMP;
        }
    }
}

/// The heading in a frame that leads back into the ranges. It is only for one that is nearly upright, since a planet has no edges.
#[inline(always)]
fn way_back(frame: [f64; 4], place: [f64; 2], ranges: [[f64; 2]; 2]) -> Option<[f32; 2]> {
    (Frame::up_of(frame)[1] >= 0.9).then_some(())?;
    let [x, z] = [0, 1].map(|axis| math::clamp(place[axis], ranges[axis][0], ranges[axis][1]) - place[axis]);
    DVec3::from(Frame::new(frame).to_local([x, 0.0, z])).xz().try_normalize().map(|way| way.as_vec2().into())
}
