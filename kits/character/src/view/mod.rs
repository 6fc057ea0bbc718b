//! The facing, and the eye or the camera: all that first and third person differ in.

mod boom;
mod camera;
mod eyes;
mod facing;

use fearless_simd::dispatch;
use lockstride_engine::{Chunk, Context, Phase, Setup};
use lockstride_spatial::lanes;
use lockstride_spatial::layers::Ignores;

use crate::character::*;
use crate::columns::{first_person_columns, third_person_columns};
use crate::intent::Inputs;
use camera::{CHUNK_ROWS, Tripods};
use eyes::Eyes;
use facing::Facings;

pub(crate) const SYSTEM: &str = "character.view";

pub(crate) fn setup_first_person(setup: &mut Setup) {
    setup.columns(KIND, first_person_columns());
    setup.system(SYSTEM, Phase::React, first_person);
}

pub(crate) fn setup_third_person(setup: &mut Setup, camera_ignores: Ignores) {
    setup.columns(KIND, third_person_columns());
    setup.resource(Tripods::default());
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
    Tripods::fit(cx);
    cx.parallel(KIND, CHUNK_ROWS, (Facings::query(), CAMERA), |(facings, cameras), chunk| {
        let inputs = &Inputs::of(&chunk[KIND]).slice(chunk.rows());
        let level = lanes::level(chunk.simd());
        dispatch!(level.unwrap_or(lanes::portable()), _ => facing::face(facings, inputs, level.is_some()));
        let eyes = Eyes::new(chunk);
        let place = if eyes.are_usual { camera::place_all::<true> } else { camera::place_all::<false> };
        place(&eyes, camera_ignores, cameras, chunk);
    });
}
