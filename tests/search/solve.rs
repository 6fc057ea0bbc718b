use lockstride::physics::platformer::Landed;
use lockstride::search::{self, Settings};
use lockstride::{Faults, Kit, Setup, Simd, Value};
use lockstride_scenes::{Json, example, json, load};

use crate::support::*;

const CLIFF: [&str; 7] = ["....X", "...##", "...##", "...##", "...##", "@..##", "#####"];
const MOAT: [&str; 3] = ["....................", "@..................X", "##^^^^^^^^^^^^^^^^##"];

fn from_file(name: &str) -> Json {
    let source = lockstride::loader().source(example(name).as_ref()).unwrap();
    json!(Value::from_source(&source).unwrap())
}

#[test]
fn ladders_planks_and_spikes_are_played() {
    assert_solved(&side(&["....H#----#", "....H#....#", "....H#....#", "....H#....#", "@.^.H#^..X#", "###########"]));
}

#[test]
fn the_examples_with_every_move_are_solved() {
    for name in ["summit.game.json", "parkour.game.json"] {
        assert_solved(&from_file(name));
    }
}

#[test]
fn a_failure_says_how_near_it_came() {
    let progress = assert_unsolved(&side(&CLIFF));
    let (gap, position) = progress.nearest.unwrap();
    assert!((1.5..2.5).contains(&gap) && position.len() == 2 && (position[0] - 2.3).abs() < 0.01, "{gap} {position:?}");
    assert_eq!((progress.pass, progress.exhausted_passes), (3, 3));
}

#[test]
fn a_mode_opens_a_level_and_a_rule_shuts_it_again() {
    let mut scene = side(&CLIFF);
    let leap = json!({ "id": "leap", "enter": ["action:leap"], "entrySpeed": [0, 25], "duration": 0.1, "cooldown": 9 });
    scene["data"] = json!({ "movementModes": [leap] });
    assert!(assert_solved(&scene).script.contains("\"leap\": 1"));
    for matches in [json!({ "to": "leap" }), json!({ "entity": "player" })] {
        scene["hooks"] = json!([{ "id": "no", "hook": "character.mode", "match": matches, "cancel": true }]);
        scene["kits"][0]["config"] = json!({ "jumpSpeed": 0 });
        assert_unsolved(&scene);
    }
}

#[test]
fn it_waits_for_a_ferry_and_rides_it() {
    let ferry = json!({
        "kind": "mover", "size": [2, 0.5], "waypoints": [[15, 1.5], [3, 1.5]], "speed": 3, "wait": 6, "loop": "pingPong",
    });
    assert_unsolved(&side(&MOAT));
    assert!(assert_solved(&with(side(&MOAT), "entities", ferry)).ticks > 600);
}

#[test]
fn it_stands_on_another_of_its_crowd() {
    let mut scene = side(&["....X", "...##", "...##", "@..##", "#####"]);
    scene["kits"][0]["config"] = json!({ "crowd": true });
    assert_solved(&with(scene.clone(), "entities", json!({ "kind": "platformer", "position": [2.3, 3.1] })));
    scene["kits"][0]["config"] = json!({});
    assert_unsolved(&with(scene, "entities", json!({ "kind": "platformer", "position": [2.3, 3.1] })));
}

#[test]
fn it_goes_out_of_its_way_for_a_switch_of_a_kit() {
    /// A landing on the shelf at the left opens the door.
    struct Switch;

    impl Kit for Switch {
        fn id(&self) -> &str {
            "switch"
        }

        fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
            setup.listen(|cx, body, _: Landed| {
                if cx.get(body, lockstride::physics::platformer::POSITION).is_ok_and(|[x, y]| x < 1.0 && y < 3.0) {
                    cx.call("physics.tiles.set", None, Value::of(&json!([[6, 3], "empty"])).as_list().unwrap())
                        .unwrap();
                }
            });
            Ok(())
        }
    }

    let scene = side(&["#########", "......#..", "......#..", "#...@.#.X", "#########"]);
    assert_unsolved(&scene);
    assert_solved_with(&lockstride::loader().kit(Switch), &with(scene, "kits", json!({ "id": "switch" })));
}

#[test]
fn a_zone_is_a_goal_or_a_hazard_in_2d_too() {
    let mut scene = side(&["#######", "@......", "#######"]);
    let zone = |id: &str, tag: &str, x: f64| json!({ "id": id, "tags": [tag], "shape": "box", "center": [x, 1.5], "size": [1, 2] });
    scene["data"] = json!({ "zones": [zone("far_goal", "goal", 6.0)] });
    assert_solved(&scene);
    scene["data"]["zones"].as_array_mut().unwrap().push(zone("lava", "hazard", 3.0));
    assert_unsolved(&scene);
}

#[test]
fn a_maze_is_walked_from_above() {
    let mut scene = side(&["#######", "#@#...#", "#.#.#.#", "#...#X#", "#######"]);
    let walk = json!({ "gravity": 0, "vertical": true, "jump": false, "speed": 1.5, "verticalSpeed": 1.5 });
    scene["kits"][0]["config"] = json!({ "modes": { "walk": walk } });
    assert_solved(&scene);
}

#[test]
fn a_character_takes_a_lift() {
    let scene = space(&[[[-1.0, -1.0, -1.0], [1.0, 0.0, 1.0]], [[3.0, 5.0, -1.0], [5.0, 6.0, 1.0]]], [4.0, 6.4, 0.0]);
    let lift = json!({
        "kind": "platform", "size": [2, 0.4, 2], "waypoints": [[2, 6, 0], [2, -0.2, 0]], "speed": 3, "loop": "pingPong",
    });
    assert_solved(&with(scene, "entities", lift));
}

#[test]
fn the_script_is_the_same_on_any_threads_and_vectors() {
    let platforms = [[[-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]], [[4.0, -1.0, 3.0], [6.0, 0.5, 6.0]]];
    for scene in [from_file("summit.game.json"), space(&platforms, [5.0, 1.0, 5.0])] {
        let solutions = [(1, Simd::Auto), (3, Simd::Auto), (2, Simd::Off)].map(|(threads, simd)| {
            let game = || {
                let mut game = load(&scene);
                game.set_simd(simd);
                game.set_threads(threads).map(|()| game)
            };
            let solution = search::solve(game, &Settings::default(), go_on).unwrap();
            (solution.route.unwrap(), solution.progress.played)
        });
        assert!(solutions.iter().all(|solution| *solution == solutions[0]));
    }
}

/// The oracle tries every tick of a run-up to jump in.
#[test]
fn the_widest_gap_that_can_be_jumped_is_found_and_no_wider() {
    for speed in [5.0, 6.7, 8.0, 9.3] {
        let scene = |gap: usize| {
            let air = ".".repeat(gap);
            let rows = [format!("@.....{air}X"), format!("######{air}#")];
            let mut scene = side(&[&".".repeat(gap + 7), &rows[0], &rows[1]]);
            scene["kits"][0]["config"] = json!({ "runSpeed": speed });
            scene
        };
        let can_jump = |gap: usize, takeoff: u64| {
            let mut game = load(&scene(gap));
            let player = game.find("player").unwrap();
            game.set_action(player, "move_x", 1.0).unwrap();
            (0..200).any(|tick| {
                game.set_action(player, "jump", (tick >= takeoff).into()).unwrap();
                game.step();
                game.events().any(|event| event.topic() == "platformer.goal")
            })
        };
        let widest = (1..).take_while(|gap| (0..100).any(|takeoff| can_jump(*gap, takeoff))).last().unwrap();
        assert_solved(&scene(widest));
        assert_unsolved(&scene(widest + 1));
    }
}

#[test]
fn a_goal_counts_though_a_hazard_follows_at_once() {
    let mut scene = side(&["#@#", "#.#", "#.#", "#.#", "#.#", "#X#", "#^#", "###"]);
    scene["entities"][0]["velocity"] = json!([0, 20]);
    scene["kits"][0]["config"] = json!({ "jumpSpeed": 0 });
    assert_eq!(solve(&scene).progress.pass, 1);
}

#[test]
fn it_waits_out_a_long_cooldown() {
    let mut scene = side(&["###############", "@.............X", "##^^^^##^^^^###"]);
    scene["kits"][0]["config"] = json!({ "jumpSpeed": 0, "runSpeed": 2 });
    scene["data"] = json!({ "movementModes": [dash(9.0)] });
    assert!(assert_solved(&scene).ticks > 9 * 60);
}

#[test]
fn it_times_a_long_drop_on_to_a_mover() {
    let mut rows = vec!["@.###############"];
    rows.extend(["#.###############"; 11]);
    rows.extend(["................X", "^^^^^^^^^^^^^^^^#"]);
    let shuttle = json!({ "kind": "mover", "size": [2, 0.2], "waypoints": [[14, 12.95], [0.5, 12.95]], "speed": 6, "loop": "pingPong" });
    assert_solved(&with(side(&rows), "entities", shuttle));
}

#[test]
fn a_diver_climbs_by_its_own_walk() {
    let mut scene = side(&CLIFF);
    let walk = json!({ "gravity": 0.2, "vertical": true, "jump": false, "verticalSpeed": 5 });
    scene["kits"][0]["config"] = json!({ "modes": { "walk": walk } });
    assert_solved(&scene);
}
