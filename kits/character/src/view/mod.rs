//! The facing, and the eye or the camera: all that first and third person differ in.

mod boom;
mod eyes;

use glam::DVec3;
use lockstride_engine::{Chunk, Context, Phase, Setup};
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
        yaws.copy_from_slice(&chunk[KIND][LOOK_YAW][chunk.rows()]);
        let eyes = Eyes::new(chunk);
        if eyes.are_usual { place_eyes::<true>(&eyes, slots, chunk) } else { place_eyes::<false>(&eyes, slots, chunk) }
    });
}

fn place_eyes<const ARE_USUAL: bool>(eyes: &Eyes, slots: &mut [[f64; 3]], chunk: &mut Chunk) {
    let table = &chunk.world()[KIND];
    let positions = &table[POSITION][chunk.rows()];
    let heights = &table[HEIGHT][chunk.rows()];
    for (local, ((slot, feet), height)) in slots.iter_mut().zip(positions).zip(heights).enumerate() {
        *slot = eyes.advance::<ARE_USUAL>(local, *feet, *height, chunk).into();
    }
}

fn third_person(cx: &mut Context, camera_ignores: &Ignores) {
    cx.parallel(KIND, CHUNK_ROWS, (YAW, HEADING, HEADING_YAW, CAMERA), |(yaws, headings, steered, cameras), chunk| {
        let table = &chunk.world()[KIND];
        let [move_x, move_y, look_yaw] = [MOVE_X, MOVE_Y, LOOK_YAW].map(|it| &table[it][chunk.rows()]);
        for row in 0..yaws.len() {
            let way @ [x, z] = heading(move_x[row], move_y[row], look_yaw[row]).as_vec2().into();
            if way != [0.0; 2] {
                // The arc tangent is dear, so it is kept while the input is. A save that lacks it has 0.
                if std::mem::replace(&mut headings[row], way) != way || steered[row] == 0.0 {
                    steered[row] = libm::atan2f(0.0 - x, -z);
                }
                yaws[row] = steered[row];
            }
        }
        let eyes = Eyes::new(chunk);
        let place = if eyes.are_usual { place_cameras::<true> } else { place_cameras::<false> };
        place(&eyes, camera_ignores, cameras, chunk);
    });
}

fn place_cameras<const ARE_USUAL: bool>(
    eyes: &Eyes,
    camera_ignores: &Ignores,
    cameras: &mut [[f64; 3]],
    chunk: &mut Chunk,
) {
    let table = &chunk.world()[KIND];
    let figures = &eyes.figures;
    let rows = chunk.rows();
    let [look_yaw, look_pitch, heights] = [LOOK_YAW, LOOK_PITCH, HEIGHT].map(|it| &table[it][rows.clone()]);
    let positions = &table[POSITION][rows.clone()];
    let bots = &table[BOT][rows.clone()];
    for (local, camera) in cameras[..bots.len()].iter_mut().enumerate() {
        let eye = eyes.advance::<ARE_USUAL>(local, positions[local], heights[local], chunk);
        let mut back = -look(look_yaw[local], look_pitch[local]);
        let mut length = figures.config.camera_distance;
        if !ARE_USUAL {
            back = figures.frame(rows.start + local).to_world(back).into();
            length *= figures.size(rows.start + local).scale;
        }
        if bots[local] == 0 {
            length = Boom { figures, camera_ignores, eye, back, length }.advance(local, chunk);
        }
        *camera = (eye + back * length).into();
    }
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
