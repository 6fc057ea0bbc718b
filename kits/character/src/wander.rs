//! The wander bot. It keeps no state: each tick's input follows from the last, and from one random number.

use std::f64::consts::TAU;

use lockstride_engine::{BUTTONS, Context, Name, math};
use lockstride_physics_3d::Geometry;

use crate::character::{BOT, JUMP, KIND, LOOK_YAW, MOVE_X, MOVE_Y, POSITION};

const TURNS_A_SECOND: f64 = 1.0;
const JUMPS_A_SECOND: f64 = 0.5;
/// How near the edge of the level a bot turns back, in metres. It has to stop within that, in the air too.
const MARGIN: f64 = 1.5;

pub(crate) fn drive(cx: &mut Context) {
    let chance = |rate: f64| (rate * cx.dt() * f64::from(u32::MAX)) as u32;
    let (turn, jump) = (chance(TURNS_A_SECOND), chance(JUMPS_A_SECOND));
    let random = cx.random(const { Name::new("character.wander") });
    let [across, along] = [0, 2].map(|axis| match cx.resource::<Geometry>().bounds() {
        Some([min, max]) => {
            let margin = math::min(MARGIN, (max[axis] - min[axis]) / 3.0);
            [min[axis] + margin, max[axis] - margin]
        }
        None => [f64::NEG_INFINITY, f64::INFINITY],
    });
    cx.parallel(KIND, 16_384, (MOVE_X, MOVE_Y, LOOK_YAW, BUTTONS), |(move_x, move_y, look_yaw, buttons), chunk| {
        let (table, rows) = (&chunk.world()[KIND], chunk.rows());
        let (bots, positions) = (&table[BOT][rows.clone()], &table[POSITION][rows]);
        for (row, entity) in chunk.entities().iter().enumerate().filter(|(row, _)| bots[*row] != 0) {
            let (dice, [x, _, z]) = (random.bits(*entity), positions[row]);
            let mut way = [move_x[row], -move_y[row]];
            if dice < turn || way == [0.0; 2] {
                let (sin, cos) = libm::sincos(TAU * random.unit(*entity));
                way = [cos as f32, sin as f32];
            }
            (move_x[row], move_y[row], look_yaw[row]) = (inward(way[0], x, across), -inward(way[1], z, along), 0.0);
            // Turns take the lowest numbers and jumps the highest, so that they do not come together.
            buttons[row] = buttons[row] & !JUMP | if !dice < jump { !buttons[row] & JUMP } else { 0 };
        }
    });
}

fn inward(way: f32, place: f64, [least, most]: [f64; 2]) -> f32 {
    match place {
        _ if place < least => way.abs(),
        _ if place > most => -way.abs(),
        _ => way,
    }
}
