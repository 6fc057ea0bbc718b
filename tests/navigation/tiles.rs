//! Platformer bodies, from the side and from above.

use lockstride::Value;
use lockstride::physics::platformer::{FLAGS, IN_HAZARD};
use lockstride_scenes::{Json, json, load, run};

use crate::support::*;

/// The `player` goes from the `@` to the `G`, and this is where it then is.
fn drawn(rows: &[&str], config: Json) -> (Json, [f64; 3]) {
    let (y, x) = rows.iter().enumerate().find_map(|(y, row)| Some((y, row.find('G')?))).unwrap();
    let goal = [x as f64 + 0.15, y as f64 + 0.1];
    let rows: Vec<_> = rows.iter().map(|row| row.replace('G', ".")).collect();
    let player = json!({ "name": "player", "kind": "platformer", "position": "spawn", "goal": goal });
    let kits = json!([{ "id": "physics.platformer", "config": config }, { "id": "navigation", "config": {} }]);
    (json!({ "kits": kits, "level": { "rows": rows }, "entities": [player] }), [goal[0], goal[1], 0.0])
}

fn from_above() -> Json {
    json!({ "crowd": true, "modes": { "walk": { "gravity": 0, "vertical": true, "jump": false, "speed": 5, "verticalSpeed": 5 } } })
}

#[track_caller]
fn assert_solved(rows: &[&str], config: &Json) {
    for tick_rate in [30, 60, 120] {
        let (mut scene, goal) = drawn(rows, config.clone());
        scene["tickRate"] = json!(tick_rate);
        let mut game = load(&scene);
        let mut journey = Journey::default();
        while journey.trail.len() < 30 * tick_rate && journey.counts() == [0, 0] {
            journey.step(&mut game);
            assert_eq!(game.get(bodies(&game)[0], FLAGS).unwrap() & IN_HAZARD, 0);
        }
        (0..tick_rate).for_each(|_| journey.step(&mut game));
        assert!(
            journey.counts() == [1, 0] && journey.end().distance(goal.into()) < 0.4,
            "{tick_rate} Hz: {:?} at {} in {rows:#?}",
            journey.counts(),
            journey.end()
        );
    }
}

#[test]
fn a_platformer_jumps_drops_and_climbs() {
    let levels: [&[&str]; 10] = [
        &["..............", "@............G", "###....###..##"],
        &[
            "..............",
            "...........G..",
            "..........###.",
            "..............",
            "......##......",
            "@.............",
            "##############",
        ],
        &["..........", "..G.......", "----------", "..........", "----------", "@.........", "##########"],
        &["@.........", "----------", "..........", "..........", "..........", "G.........", "##########"],
        &["@.........", "#####.####", "..........", "..........", "..........", "G.........", "##########"],
        &["G.........", "#####.####", "@.........", "##########"],
        &["G.........", "#####H####", ".....H....", ".....H....", ".....H....", "@....H....", "##########"],
        &["....#H#...", "..G..H#...", "#####H#...", "....#H#...", "....#H....", ".....H...@", "##########"],
        &["..............", "..............", "@..^^...^^^..G", "##############"],
        &["........G.", "......./##", "....../###", "@..../####", "##########"],
    ];
    levels.into_iter().for_each(|rows| assert_solved(rows, &json!({})));
    assert_solved(levels[1], &json!({ "analogSpeed": true, "solver": "swept" }));

    let (mut down, _) = drawn(
        &["@.........", "#####H####", ".....H....", ".....H....", ".....H....", "G....H....", "##########"],
        json!({}),
    );
    down["kits"][1]["config"]["maxDrop"] = json!(0);
    Journey::in_scene(&down).assert_arrives_at([0.15, 5.1, 0.0]);
}

#[test]
fn a_platformer_tries_only_what_its_profile_can_do() {
    let wall = ["........G.", "......####", "......####", "@.....####", "##########"];
    let pit = ["...............", "@.............G", "###.........###"];
    for (rows, config) in [
        (&wall[..], json!({ "jumpHeight": 3.3 })),
        (&wall, json!({ "airJumps": 1 })),
        (&pit, json!({ "runSpeed": 16 })),
    ] {
        Journey::in_scene(&drawn(rows, json!({})).0).assert_never_tried();
        assert_solved(rows, &config);
    }
    let (mut tunnel, _) = drawn(
        &[
            "....###...",
            "....###...",
            "....###...",
            "....###...",
            "....###...",
            "....###...",
            ".@.......G",
            "##########",
        ],
        json!({}),
    );
    tunnel["data"] = json!({ "platformerProfiles": [{ "id": "giant", "size": [1.2, 1.6] }] });
    tunnel["entities"][0]["profile"] = json!("giant");
    tunnel["entities"][0]["goal"] = json!([8, 5.4]);
    Journey::in_scene(&tunnel).assert_never_tried();
}

#[test]
fn tile_edits_and_parked_movers_open_and_close_ways() {
    let rows = ["....#.....", "....#.....", "....#.....", "....#.....", "@...#....G", "##########"];
    for config in [json!({}), from_above()] {
        let (scene, goal) = drawn(&rows, config);
        let mut game = load(&scene);
        Journey::of(&mut game, 1.0).assert_never_tried();
        call(&mut game, "physics.tiles.set", None, json!([[4, 4], "empty"])).unwrap();
        let door = game.spawn(&Value::of(&json!({ "kind": "mover", "position": [4, 4], "pushes": true }))).unwrap()[0];
        call(&mut game, "navigation.goTo", None, json!([goal[..2]])).unwrap();
        Journey::of(&mut game, 1.0).assert_never_tried();
        game.despawn(door).unwrap();
        call(&mut game, "navigation.goTo", None, json!([goal[..2]])).unwrap();
        Journey::of(&mut game, 5.0).assert_arrives_at(goal);
    }
}

#[test]
fn a_maze_is_solved_from_above() {
    let maze =
        ["@#.....#...", ".#.###.#.#.", ".#.#...#.#.", "...#.###.#.", "####.#...#.", "...^.#.###.", ".......#G.."];
    assert_solved(&maze, &from_above());
    let mut analog = from_above();
    analog["analogSpeed"] = json!(true);
    assert_solved(&maze, &analog);
}

#[test]
fn a_crowd_from_above_gets_through_a_door_to_a_marker() {
    let row = |y: usize| {
        format!(
            "{}{}{}",
            ".".repeat(14),
            if y == 6 || y == 7 { '.' } else { '#' },
            if y == 7 { "........@......." } else { "................" }
        )
    };
    let kits = json!([{ "id": "physics.platformer", "config": from_above() }, { "id": "navigation" }]);
    let body = |index: u32| json!({ "kind": "platformer", "position": [index / 10, 2 + index % 10], "goal": { "marker": "spawn" } });
    let mut game = load(
        &json!({ "kits": kits, "level": { "rows": Vec::from_iter((0..14).map(row)) }, "entities": Vec::from_iter((0..60).map(body)) }),
    );
    assert_eq!(Journey::of(&mut game, 40.0).counts(), [60, 0]);
    run(&mut game, 30);
    assert!(bodies(&game).iter().all(|body| place(&game, *body).distance([23.15, 7.1, 0.0].into()) < 8.0));
}

#[test]
fn solid_platformers_who_meet_leapfrog() {
    let (scene, _) = drawn(
        &["................", "................", "................", "@..............G", "################"],
        json!({ "crowd": true }),
    );
    let scene = with(scene, json!({ "kind": "platformer", "position": [14, 3.1], "goal": [1, 3.1] }));
    assert_eq!(Journey::of(&mut load(&scene), 12.0).counts(), [2, 0]);
}
