//! The input of the characters that are wander bots.

use lockstride_engine::{BUTTONS, Context, Name, math};
use lockstride_modes::wander::Wander;
use lockstride_physics_3d::Geometry;

use crate::character::{BOT, JUMP, KIND, LOOK_YAW, MOVE_X, MOVE_Y, POSITION};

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
        for (row, &bot) in chunk.entities().iter().enumerate().filter(|(row, _)| bots[*row] != 0) {
            // With no yaw, forward is -z.
            let [x, _, z] = positions[row];
            let [across, along] = wander.heading_on_plane(bot, [move_x[row], -move_y[row]], [x, z], ranges);
            move_x[row] = across;
            move_y[row] = -along;
            look_yaw[row] = 0.0;
            if wander.toggles_jump(wander.roll(bot), buttons[row] & JUMP != 0) {
                buttons[row] ^= JUMP;
            }
        }
    });
}
