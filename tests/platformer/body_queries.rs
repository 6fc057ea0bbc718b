//! Queries that hit bodies and movers.

use lockstride::levels::Tile;
use lockstride::physics::platformer::{self, KIND, POSITION, size_of};
use lockstride::physics::rect::Rect;
use lockstride::physics::{TileQuery, mover};
use lockstride::spatial::layers::QueryOptions;
use lockstride::{Game, Value};
use lockstride_scenes::platformer::{bots, drawn, player, room};
use lockstride_scenes::{Json, json, load, run};
use proptest::prelude::*;

use crate::support::{assert_near, call, seeded, with, with_data};

/// The player, a `target` to its right, and beyond that a wall.
fn range() -> Game {
    load(&room(|x, _| x == 9, &[player([1.0, 18.1]), with(player([5.0, 18.1]), "name", "target")]))
}

fn characters() -> Json {
    json!({ "characters": true })
}

/// It asks until the spatial hash is built, which must change nothing.
fn ray(game: &mut Game) -> Json {
    let mut ask = || call(game, "physics.tiles.raycast", json!([[1.5, 18.5], [10, 0], null, characters()]));
    let first = ask();
    (0..10).for_each(|_| assert_eq!(ask(), first));
    first
}

#[test]
fn a_ray_hits_a_body_but_not_the_one_that_it_starts_in() {
    let mut game = range();
    let hit = ray(&mut game);
    assert_eq!(
        json!([hit["entity"], hit["t"], hit["tile"], hit["normal"][0].as_f64()]),
        json!(["target", 0.35, null, -1.0])
    );
    let plain = call(&mut game, "physics.tiles.raycast", json!([[1.5, 18.5], [10, 0]]));
    assert_eq!(json!([plain["entity"], plain["tile"]]), json!([null, [9, 18]]));
    let behind_wall = call(&mut game, "physics.tiles.raycast", json!([[12, 18.5], [-10, 0], null, characters()]));
    assert_eq!(json!([behind_wall["entity"], behind_wall["tile"]]), json!([null, [9, 18]]));
}

#[test]
fn sweeps_and_overlaps_list_bodies_among_the_tiles() {
    let mut game = range();
    let hits = call(&mut game, "physics.tiles.sweep", json!([[1, 18.25], [0.5, 0.5], [8, 0], null, characters()]));
    let met =
        Json::from_iter(hits.as_array().unwrap().iter().map(|hit| json!([hit["entity"], hit["t"], hit["tiles"]])));
    assert_eq!(met[0], json!(["target", 0.4375, []]));
    assert_eq!(json!([met[1][0], met[1][2], met[2]]), json!([null, [[9, 18]], null]));
    let under = call(&mut game, "physics.tiles.overlap", json!([[1, 18], [9, 1], null, characters()]));
    assert_eq!(under, json!([[9, 18], { "entity": "player" }, { "entity": "target" }]));
}

#[test]
fn a_moved_box_slides_along_a_body_and_stays_out_of_it() {
    let mut game = range();
    let mut position = json!([1.0, 18.1]);
    for _ in 0..3 {
        let slide = call(&mut game, "physics.tiles.move", json!([position, [0.7, 0.9], [6, 0.1], characters()]));
        assert_eq!(json!([slide["entity"], slide["wall"], slide["floor"]]), json!(["target", true, true]));
        position = slide["position"].clone();
        assert_near(position[0].as_f64().unwrap(), 4.3, 1e-9);
    }
    let slide = call(&mut game, "physics.tiles.move", json!([[5, 10], [0.3, 0.3], [0.2, 9], characters()]));
    assert_eq!(json!([slide["entity"], slide["floor"], slide["material"]]), json!(["target", true, "default"]));
    assert_near(slide["position"][0].as_f64().unwrap(), 5.2, 1e-9);
    assert_near(slide["position"][1].as_f64().unwrap(), 17.8, 1e-9);
}

fn moved(game: &mut Game, position: [f64; 2], size: [f64; 2], delta: [f64; 2]) -> Json {
    call(game, "physics.tiles.move", json!([position, size, delta, characters()]))
}

fn assert_ends_at(slide: &Json, position: [f64; 2]) {
    (0..2).for_each(|axis| assert_near(slide["position"][axis].as_f64().unwrap(), position[axis], 1e-8));
}

/// Rows of a level, and the player at a place.
fn posed(rows: &[&str], position: [f64; 2]) -> Game {
    load(
        &json!({ "kits": [{ "id": "physics.platformer" }], "level": { "rows": rows }, "entities": [player(position)] }),
    )
}

#[test]
fn a_moved_box_does_not_step_on_to_a_body() {
    let slide = moved(&mut posed(&["", "", "########"], [3.0, 1.1]), [0.0, 1.11], [0.1; 2], [7.0, 0.0]);
    assert_eq!(json!([slide["entity"], slide["wall"], slide["floor"]]), json!(["player", true, false]));
    assert_ends_at(&slide, [2.9, 1.11]);
}

#[test]
fn a_body_stops_a_box_that_tiles_have_turned() {
    let mut game = posed(&["", "..../###", "########"], [6.0, 0.1]);
    let up_a_slope = moved(&mut game, [0.0, 1.5], [0.5; 2], [7.0, 0.1]);
    assert_eq!(json!([up_a_slope["entity"], up_a_slope["wall"], up_a_slope["floor"]]), json!(["player", true, true]));
    assert_ends_at(&up_a_slope, [5.5, 0.5]);

    // As at a wall of tiles, it does not get back the fall that the ledge took.
    let mut game = posed(&["", "##......", "########"], [6.0, 0.1]);
    assert_ends_at(&moved(&mut game, [0.0, 0.4], [0.5; 2], [7.0, 1.0]), [5.5, 0.5]);
}

#[test]
fn a_box_slides_over_one_body_until_another_stops_it() {
    let mut game = load(&room(|_, _| false, &[player([5.0, 18.1]), with(player([5.7, 17.5]), "name", "other")]));
    let slide = moved(&mut game, [5.0, 17.5], [0.3; 2], [1.0, 3.0]);
    assert_eq!(json!([slide["entity"], slide["wall"], slide["floor"]]), json!(["player", true, true]));
    assert_ends_at(&slide, [5.4, 17.8]);
}

#[test]
fn a_tile_wins_a_tie_with_a_body_from_every_side() {
    for (body, origin, delta) in [([5.0, 1.0], [0.1, 1.5], [7.0, 0.0]), ([5.3, 1.1], [7.5, 1.5], [-4.0, 0.0])] {
        let mut game = posed(&["", ".....#..", "########"], body);
        let ray = call(&mut game, "physics.tiles.raycast", json!([origin, delta, characters()]));
        assert_eq!(json!([ray["tile"], ray["entity"]]), json!([[5, 1], null]));
        let hits = call(&mut game, "physics.tiles.sweep", json!([origin, [0.2, 0.2], delta, characters()]));
        assert_eq!(json!([hits[0]["tiles"], hits[1]["entity"]]), json!([[[5, 1]], "player"]));
        assert!(hits[0]["t"].as_f64() <= hits[1]["t"].as_f64());
        let slide = moved(&mut game, origin, [0.2; 2], delta);
        assert_eq!(json!([slide["wall"], slide["entity"]]), json!([true, null]));
    }
}

#[test]
fn every_query_breaks_a_tie_of_bodies_by_row() {
    let named = |name: &str| with(player([5.0, 18.1]), "name", name);
    let mut game = load(&room(|_, _| false, &[named("gone"), named("player"), named("last")]));
    game.despawn(game.find("gone").unwrap()).unwrap();
    assert_eq!(ray(&mut game)["entity"], "last");
    assert_eq!(call(&mut game, "physics.bodies.raycast", json!([[1.5, 18.5], [10, 0]]))["entity"], "last");
    let under = call(&mut game, "physics.tiles.overlap", json!([[5, 18], [1, 1], characters()]));
    assert_eq!(under, json!([{ "entity": "last" }, { "entity": "player" }]));
}

#[test]
fn a_query_sees_every_change_since_the_last() {
    let mut game = range();
    let target = game.find("target").unwrap();
    let start = game.snapshot();
    assert_eq!(ray(&mut game)["t"], 0.35);
    game.set(target, POSITION, [4.0, 18.1]).unwrap();
    assert_eq!(ray(&mut game)["t"], 0.25);
    game.restore(&start).unwrap();
    assert_eq!(ray(&mut game)["t"], 0.35);
    game.register("platformerProfiles", &Value::of(&json!({ "id": "default", "size": [0.2, 0.2] }))).unwrap();
    assert_eq!(ray(&mut game)["entity"], json!(null));
    run(&mut game, 30);
    assert_eq!(call(&mut game, "physics.bodies.raycast", json!([[3, 18.9], [9, 0]]))["entity"], "target");
    game.despawn(target).unwrap();
    assert_eq!(call(&mut game, "physics.bodies.overlap", json!([[0, 0], [20, 20]])), json!(["player"]));
}

#[test]
fn the_services_for_bodies_can_leave_out_bodies_and_layers() {
    let gate = json!({ "name": "gate", "kind": "mover", "position": [3, 18], "layer": "fence" });
    let mut game = load(&room(|_, _| false, &[player([5.0, 18.1]), gate]));
    let options = [json!(null), json!({ "ignores": ["fence"] }), json!({ "characters": false })];
    let under = options.clone().map(|it| call(&mut game, "physics.bodies.overlap", json!([[0, 18], [9, 1], it])));
    assert_eq!(under, [json!(["player", "gate"]), json!(["player"]), json!(["gate"])]);
    let hits = options.map(|it| call(&mut game, "physics.bodies.raycast", json!([[0, 18.5], [9, 0], it])));
    let met = hits.map(|hit| json!([hit["entity"], hit["layer"]]));
    assert_eq!(met, [json!(["gate", "fence"]), json!(["player", null]), json!(["gate", "fence"])]);
}

#[test]
fn a_game_with_no_bodies_takes_the_option_too() {
    let mut game = load(&json!({ "kits": [{ "id": "physics.tiles" }], "level": { "rows": [".#"] } }));
    assert_eq!(call(&mut game, "physics.tiles.raycast", json!([[0, 0.5], [2, 0], null, characters()]))["t"], 0.5);
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn the_broad_phase_misses_nothing(
        seed: u32,
        queries in prop::collection::vec((prop::array::uniform4(-70.0..70.0_f64), prop::sample::select(&[0.1, 1.0, 1e6][..])), 60),
    ) {
        let barge = json!({ "kind": "mover", "size": [30, 2], "position": [9, 9] });
        let scene = drawn([70, 70], |_, _| '.', &[bots(900), with(bots(20), "profile", "giant"), barge]);
        let scene = with_data(with(scene, "seed", seed), "platformerProfiles", json!([{ "id": "giant", "size": [9, 3] }]));
        let game = load(&scene);
        let rect_of = |entity| match game.get(entity, POSITION) {
            Ok(min) => Rect { min, size: size_of(&game, entity).unwrap() },
            Err(_) => Rect { min: [9.0; 2], size: [30.0, 2.0] },
        };
        let all = Vec::from_iter([game[KIND].entities(), game[mover::KIND].entities()].concat().into_iter().map(|it| (it, rect_of(it))));
        let bodies = &all[..all.len() - 1];
        let mut options = QueryOptions::default();
        options.characters = true;
        let query = TileQuery::new(&game, &options);

        for ([x, y, dx, dy], scale) in queries {
            let origin = [x + 35.0, y + 35.0];
            let delta = [dx * scale, dy * scale];
            let first = |among: &[(_, Rect)]| {
                let hits = among.iter().filter_map(|(entity, rect)| Some((rect.time_of_impact(origin, delta)?.0, *entity)));
                hits.min_by(|a, b| a.0.total_cmp(&b.0))
            };
            prop_assert_eq!(platformer::raycast(&game, origin, delta).map(|hit| (hit.t, hit.entity)), first(&all));
            prop_assert_eq!(query.raycast(origin, delta, &[Tile::Goal]).map(|hit| (hit.t, hit.entity)), first(bodies));

            let start = Rect { min: origin, size: [dx.abs() / 9.0, dy.abs() / 9.0] };
            let under = all.iter().filter(|(_, rect)| rect.overlaps(start)).map(|(entity, _)| *entity);
            prop_assert!(platformer::overlap(&game, origin, start.size).eq(under));

            // A box meets a body where its corner meets the body grown by its size.
            let grown = |rect: &Rect| Rect {
                min: [0, 1].map(|axis| rect.min[axis] - start.size[axis]),
                size: [0, 1].map(|axis| rect.size[axis] + start.size[axis]),
            };
            let mut met = Vec::from_iter(bodies.iter().filter_map(|(it, rect)| Some((grown(rect).time_of_impact(origin, delta)?.0, *it))));
            met.sort_by(|a, b| a.0.total_cmp(&b.0));
            prop_assert!(query.sweep(origin, start.size, delta, &[Tile::Goal]).map(|hit| hit.entity).eq(met.iter().map(|it| it.1)));
        }
    }
}
