//! A game of characters that are solid, and what to measure in it.

use glam::DVec3;
use lockstride::modes::character::{FRAME, HEIGHT, KIND, MOVE_X, MOVE_Y, POSITION, SIZE};
use lockstride::physics::{Capsule, Frame, PlacedCapsule};
use lockstride::{Game, Value};
use lockstride_scenes::{Json, json};

/// The few centimetres by which two may overlap.
pub(super) const SQUEEZE: f64 = 0.03;

pub(super) fn block(min: [f64; 3], max: [f64; 3]) -> Json {
    json!({ "min": min, "max": max })
}

/// Along x, and too narrow to pass in.
pub(super) fn corridor() -> Vec<Json> {
    vec![block([-90.0, 0.0, 0.35], [90.0, 3.0, 1.0]), block([-90.0, 0.0, -1.0], [90.0, 3.0, -0.35])]
}

/// A wall from x = 0 to 0.3, with a door at z = 0.
pub(super) fn doorway(width: f64) -> Vec<Json> {
    vec![block([0.0, 0.0, width / 2.0], [0.3, 3.0, 90.0]), block([0.0, 0.0, -90.0], [0.3, 3.0, -width / 2.0])]
}

pub(super) fn at(position: [f64; 3]) -> Json {
    json!({ "kind": "character", "position": position })
}

/// On a floor with its top at y = 0.
pub(super) fn scene(rate: u32, mut boxes: Vec<Json>, entities: impl IntoIterator<Item = Json>) -> Json {
    boxes.push(block([-200.0, -1.0, -200.0], [200.0, 0.0, 200.0]));
    json!({
        "tickRate": rate,
        "kits": [{ "id": "character.third_person", "config": { "crowd": true } }],
        "level": { "boxes": boxes },
        "entities": Vec::from_iter(entities),
    })
}

pub(super) fn places(game: &Game) -> Vec<DVec3> {
    game[KIND][POSITION].iter().map(|feet| DVec3::from(*feet)).collect()
}

pub(super) fn hold(game: &mut Game, row: usize, action: &str, value: f32) {
    game.set_action(game[KIND].entities()[row], action, value).unwrap();
}

pub(super) fn control(game: &mut Game, row: usize, service: &str, argument: Json) {
    let entity = game[KIND].entities()[row];
    game.call(&format!("character.control.{service}"), Some(entity), &[Value::of(&argument)]).unwrap();
}

/// One tick, in which each steers for the place that `goal` gives for its own.
pub(super) fn step_toward(game: &mut Game, goal: impl Fn(DVec3) -> DVec3) {
    let ways = places(game).into_iter().map(|feet| (goal(feet) - feet).with_y(0.0).normalize_or_zero());
    let (across, along): (Vec<_>, Vec<_>) = ways.map(|way| (way.x as f32, -way.z as f32)).unzip();
    game.write(KIND, MOVE_X, 0, &across).unwrap();
    game.write(KIND, MOVE_Y, 0, &along).unwrap();
    game.step();
}

/// The longest way that any has gone since they were in some places.
pub(super) fn furthest_from(game: &Game, before: &[DVec3]) -> f64 {
    places(game).iter().zip(before).map(|(now, before)| now.distance(*before)).max_by(f64::total_cmp).unwrap()
}

/// It is 0 if no two touch.
pub(super) fn deepest_overlap(game: &Game) -> f64 {
    let table = &game[KIND];
    let capsule = |row: usize| {
        let radius = Some(table[SIZE][row][0]).filter(|radius| *radius > 0.0).unwrap_or(0.3);
        let capsule = Capsule { radius, height: table[HEIGHT][row].into() };
        PlacedCapsule::new(table.entities()[row], capsule, table[POSITION][row], Frame::up_of(table[FRAME][row]))
    };
    let capsules: Vec<_> = (0..table.len()).map(capsule).collect();
    let pairs = capsules.iter().enumerate().flat_map(|(row, a)| capsules[..row].iter().map(move |b| (a, b)));
    let depths = pairs.map(|(a, b)| a.radius + b.radius - DVec3::from(a.way_from(b)).length());
    depths.chain([0.0]).max_by(f64::total_cmp).unwrap()
}

#[track_caller]
pub(super) fn assert_apart(game: &Game) {
    let depth = deepest_overlap(game);
    assert!(depth < SQUEEZE, "two overlap by {depth} m at tick {} of {} a second", game.tick(), game.tick_rate());
}
