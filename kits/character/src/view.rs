//! The facing, and the eye or the camera: all that first and third person differ in.

use glam::DVec3;
use lockstride_engine::{Context, Phase, Setup, math};
use lockstride_physics_3d::{Capsule, Geometry};

use crate::character::*;
use crate::columns::{first_person_columns, third_person_columns};
use crate::config::Config;
use crate::heading::heading;

const CHUNK_ROWS: usize = 8192;
/// The room that the camera keeps around it, for its near plane. In metres.
const CAMERA_RADIUS: f64 = 0.1;

pub(crate) const SYSTEM: &str = "character.view";

pub(crate) fn setup_first_person(setup: &mut Setup) {
    setup.columns(KIND, first_person_columns());
    setup.system(SYSTEM, Phase::React, first_person);
}

pub(crate) fn setup_third_person(setup: &mut Setup) {
    setup.columns(KIND, third_person_columns());
    setup.system(SYSTEM, Phase::React, third_person);
}

fn first_person(cx: &mut Context) {
    cx.parallel(KIND, CHUNK_ROWS, (YAW, EYE), |(yaws, eyes), chunk| {
        let table = &chunk[KIND];
        let config = chunk.resource();
        let positions = &table[POSITION][chunk.rows()];
        let heights = &table[HEIGHT][chunk.rows()];
        yaws.copy_from_slice(&table[LOOK_YAW][chunk.rows()]);
        for (row, slot) in eyes.iter_mut().enumerate() {
            *slot = eye(positions[row], heights[row], config).into();
        }
    });
}

fn third_person(cx: &mut Context) {
    cx.parallel(KIND, CHUNK_ROWS, (YAW, HEADING, HEADING_YAW, CAMERA), |(yaws, headings, steered, cameras), chunk| {
        let table = &chunk[KIND];
        let config = chunk.resource::<Config>();
        let rows = chunk.rows();
        let [move_x, move_y, look_yaw, look_pitch] =
            [MOVE_X, MOVE_Y, LOOK_YAW, LOOK_PITCH].map(|it| &table[it][rows.clone()]);
        let positions = &table[POSITION][rows.clone()];
        let heights = &table[HEIGHT][rows.clone()];
        let bots = &table[BOT][rows];
        let geometry = chunk.resource::<Geometry>();
        for row in 0..yaws.len() {
            let way @ [x, z] = heading(move_x[row], move_y[row], look_yaw[row]).as_vec2().into();
            if way != [0.0; 2] {
                // The arc tangent is dear, so it is kept while the input is. A save that lacks it has 0.
                if std::mem::replace(&mut headings[row], way) != way || steered[row] == 0.0 {
                    steered[row] = libm::atan2f(0.0 - x, -z);
                }
                yaws[row] = steered[row];
            }
            let eye = eye(positions[row], heights[row], config);
            let back = -look(look_yaw[row], look_pitch[row]);
            let distance = if bots[row] == 0 { room(geometry, eye, back, config) } else { config.camera_distance };
            cameras[row] = (eye + back * distance).into();
        }
    });
}

#[inline]
pub(crate) fn eye(feet: [f64; 3], height: f32, config: &Config) -> DVec3 {
    DVec3::from(feet) + DVec3::Y * math::max(f64::from(height) - config.eye_depth, 0.0)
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

/// How far the camera can go back before it meets something.
fn room(geometry: &Geometry, eye: DVec3, back: DVec3, config: &Config) -> f64 {
    if config.camera_distance == 0.0 {
        return 0.0;
    }
    let ball = Capsule { radius: CAMERA_RADIUS, height: 0.0 };
    let bottom = eye - DVec3::Y * CAMERA_RADIUS;
    let hit = geometry.cast_capsule(ball, bottom.into(), back.into(), config.camera_distance);
    hit.map_or(config.camera_distance, |hit| hit.distance)
}
