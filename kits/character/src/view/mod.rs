//! The facing, and the eye or the camera: all that first and third person differ in.

mod boom;
mod eyes;

use glam::DVec3;
use lockstride_engine::{Context, Phase, Setup};
use lockstride_spatial::layers::Ignores;

use crate::character::*;
use crate::columns::{first_person_columns, third_person_columns};
use crate::heading::heading;
use boom::Boom;
use eyes::Eyes;

const CHUNK_ROWS: usize = 8192;

pub(crate) const SYSTEM: &str = "character.view";

pub(crate) fn setup_first_person(setup: &mut Setup) {
    setup.columns(KIND, first_person_columns());
    setup.system(SYSTEM, Phase::React, first_person);
}

pub(crate) fn setup_third_person(setup: &mut Setup, camera_ignores: Ignores) {
    setup.columns(KIND, third_person_columns());
    setup.system(SYSTEM, Phase::React, move |cx| third_person(cx, &camera_ignores));
}

fn first_person(cx: &mut Context) {
    cx.parallel(KIND, CHUNK_ROWS, (YAW, EYE), |(yaws, slots), chunk| {
        let table = &chunk.world()[KIND];
        let eyes = Eyes::new(chunk);
        let positions = &table[POSITION][chunk.rows()];
        let heights = &table[HEIGHT][chunk.rows()];
        yaws.copy_from_slice(&table[LOOK_YAW][chunk.rows()]);
        for (row, slot) in slots.iter_mut().enumerate() {
            *slot = eyes.advance(row, positions[row], heights[row], chunk).into();
        }
    });
}

fn third_person(cx: &mut Context, camera_ignores: &Ignores) {
    cx.parallel(KIND, CHUNK_ROWS, (YAW, HEADING, HEADING_YAW, CAMERA), |(yaws, headings, steered, cameras), chunk| {
        let table = &chunk.world()[KIND];
        let eyes = Eyes::new(chunk);
        let rows = chunk.rows();
        let [move_x, move_y, look_yaw, look_pitch] =
            [MOVE_X, MOVE_Y, LOOK_YAW, LOOK_PITCH].map(|it| &table[it][rows.clone()]);
        let positions = &table[POSITION][rows.clone()];
        let heights = &table[HEIGHT][rows.clone()];
        let bots = &table[BOT][rows.clone()];
        let figures = &eyes.figures;
        for row in 0..yaws.len() {
            let way @ [x, z] = heading(move_x[row], move_y[row], look_yaw[row]).as_vec2().into();
            if way != [0.0; 2] {
                // The arc tangent is dear, so it is kept while the input is. A save that lacks it has 0.
                if std::mem::replace(&mut headings[row], way) != way || steered[row] == 0.0 {
                    steered[row] = libm::atan2f(0.0 - x, -z);
                }
                yaws[row] = steered[row];
            }
            let eye = eyes.advance(row, positions[row], heights[row], chunk);
            let whole = rows.start + row;
            let back = DVec3::from(figures.frame(whole).to_world(-look(look_yaw[row], look_pitch[row])));
            let mut distance = figures.config.camera_distance * figures.size(whole).scale;
            if bots[row] == 0 {
                distance = Boom { figures, camera_ignores, eye, back, length: distance }.advance(row, chunk);
            }
            cameras[row] = (eye + back * distance).into();
        }
    });
}

/// The direction of a look.
#[inline]
pub(crate) fn look(yaw: f32, pitch: f32) -> DVec3 {
    if yaw == 0.0 && pitch == 0.0 {
        return DVec3::NEG_Z;
    }
    let [(sin, cos), (up, level)] = [yaw, pitch].map(|angle| libm::sincos(angle.into()));
    DVec3::new(-sin * level, up, -cos * level)
}
