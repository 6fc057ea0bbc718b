//! The input of the characters that are wander bots.

use glam::{DVec3, Vec3Swizzles};
use lockstride_engine::{BUTTONS, Context, Entity, Name, math};
use lockstride_modes::wander::Wander;
use lockstride_physics_3d::{Frame, Geometry};

use crate::character::{BOT, FRAME, JUMP, KIND, LOOK_YAW, MOVE_X, MOVE_Y, POSITION};

const JUMPS_A_SECOND: f64 = 0.5;
/// How near the edge of the level a bot turns back, in metres. It has to stop within that, in the air too.
const MARGIN: f64 = 1.5;

pub(crate) fn drive(cx: &mut Context) {
    let wander = Wander::new(cx, const { Name::new("character.wander") }, JUMPS_A_SECOND, f64::INFINITY);
    let ranges = [0, 2].map(|axis| match cx.resource::<Geometry>().bounds() {
        Some([min, max]) => {
            let margin = math::min(MARGIN, (max[axis] - min[axis]) / 3.0);
            [min[axis] + margin, max[axis] - margin]
        }
        None => [f64::NEG_INFINITY, f64::INFINITY],
    });
    cx.parallel(KIND, 16_384, (MOVE_X, MOVE_Y, LOOK_YAW, BUTTONS), |(move_x, move_y, look_yaw, buttons), chunk| {
        let table = &chunk.world()[KIND];
        let bots = &table[BOT][chunk.rows()];
        let positions = &table[POSITION][chunk.rows()];
        let frames = table.if_awake(FRAME).get(chunk.rows()).unwrap_or_default();
        for (row, &bot) in chunk.entities().iter().enumerate().filter(|(row, _)| bots[*row] != 0) {
            // With no yaw, forward is -z.
            let [x, _, z] = positions[row];
            let heading = [move_x[row], -move_y[row]];
            let [across, along] = match frames.get(row).filter(|frame| **frame != [0.0; 4]) {
                None => wander.heading_on_plane(bot, heading, [x, z], ranges),
                Some(frame) => heading_in(&Frame::new(*frame), wander, bot, heading, [x, z], ranges),
            };
            move_x[row] = across;
            move_y[row] = -along;
            look_yaw[row] = 0.0;
            if wander.toggles_jump(wander.roll(bot), buttons[row] & JUMP != 0) {
                buttons[row] ^= JUMP;
            }
        }
    });
}

/// The same heading in a frame. The level's edges count only for one that is nearly upright, since a planet has none.
#[inline(never)]
fn heading_in(
    frame: &Frame,
    wander: Wander,
    bot: Entity,
    heading: [f32; 2],
    place: [f64; 2],
    ranges: [[f64; 2]; 2],
) -> [f32; 2] {
    let [x, z] = [0, 1].map(|axis| math::clamp(place[axis], ranges[axis][0], ranges[axis][1]) - place[axis]);
    if frame.up()[1] < 0.9 || [x, z] == [0.0; 2] {
        return wander.heading_on_plane(bot, heading, [0.0; 2], [[0.0; 2]; 2]);
    }
    DVec3::from(frame.to_local([x, 0.0, z])).xz().normalize_or_zero().as_vec2().into()
}
