//! A third-person character faces the way that it steers.

use lockstride_engine::query;
use lockstride_spatial::marks::{mask, ones};

use crate::character::{HEADING, HEADING_YAW, YAW};
use crate::heading::{is_direct, stick};
use crate::intent::Inputs;

query! {
    pub(super) struct Facing in Facings {
        yaw: f32 = YAW,
        heading: [f32; 2] = HEADING,
        heading_yaw: f32 = HEADING_YAW,
    }
}

/// The arc tangent is dear, so it is kept while the input is.
#[inline(always)]
pub(super) fn face(mut facings: Facings, inputs: &Inputs, takes_shortcuts: bool) {
    let len = facings.yaw.len();
    for first in (0..len).step_by(64) {
        let rows = first..len.min(first + 64);
        let Facings { yaw, heading, heading_yaw } = facings.slice(rows.clone());
        let inputs = inputs.slice(rows);
        let all = u64::MAX >> (64 - yaw.len());
        for row in ones(if takes_shortcuts { mask(&keep_facing(yaw, heading, heading_yaw, &inputs)) } else { all }) {
            let way @ [x, z] = inputs.heading(row).as_vec2().into();
            if way != [0.0; 2] {
                // A save that lacks it has 0.
                if std::mem::replace(&mut heading[row], way) != way || heading_yaw[row] == 0.0 {
                    heading_yaw[row] = libm::atan2f(0.0 - x, -z);
                }
                yaw[row] = heading_yaw[row];
            }
        }
    }
}

/// Turns those who steer as they did before, and marks the others who steer.
#[inline(always)]
fn keep_facing(yaws: &mut [f32], headings: &[[f32; 2]], heading_yaws: &[f32], inputs: &Inputs) -> [bool; 64] {
    let mut marks = [false; 64];
    for (row, (yaw, mark)) in yaws.iter_mut().zip(&mut marks).enumerate() {
        let [move_x, move_y, look_yaw] = inputs.axes(row);
        let way = stick(move_x, move_y).as_vec2();
        let [x, z] = headings[row];
        let is_same = (way.x.to_bits() == x.to_bits()) & (way.y.to_bits() == z.to_bits());
        let is_known = is_same & is_direct(move_x, move_y, look_yaw) & (heading_yaws[row] != 0.0);
        *yaw = std::hint::select_unpredictable(inputs.steers(row) & is_known, heading_yaws[row], *yaw);
        *mark = inputs.steers(row) & !is_known;
    }
    marks
}
