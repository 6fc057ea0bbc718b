//! Bodies of several sizes and tunings in one game, and queries against bodies.

use lockstride::physics::platformer::{KIND, POSITION, PROFILE, size_of};
use lockstride::{Simd, Value};
use lockstride_scenes::platformer::{bots, crowd, mover, player, room};
use lockstride_scenes::{json, load, run};

use crate::support::{State, call, nothing, tuned, with};

#[test]
fn a_profile_moves_as_a_game_with_that_config_does() {
    let giant = json!({ "size": [1.4, 2.3], "runSpeed": 5, "solver": "swept" });
    let mut alone = load(&tuned(crowd(300), with(giant.clone(), "gravity", 30)));
    let scene = with(
        tuned(crowd(0), json!({ "gravity": 30 })),
        "data",
        json!({ "platformerProfiles": [with(giant, "id", "giant")] }),
    );
    let entities = json!([with(bots(300), "profile", "giant"), bots(3), with(bots(2), "profile", "giant"), bots(40)]);
    let [mut mixed, mut portable] = [(); 2].map(|()| load(&with(scene.clone(), "entities", entities.clone())));
    portable.set_simd(Simd::Off);
    [&mut alone, &mut mixed, &mut portable].into_iter().for_each(|game| run(game, 200));
    assert_eq!(mixed[KIND][POSITION][..300], alone[KIND][POSITION]);
    assert_eq!(mixed.hash(), portable.hash());
}

#[test]
fn a_body_that_grows_is_moved_out_of_the_floor() {
    let mut game = load(&room(nothing, &[player([5.0, 18.1])]));
    let player = game.find("player").unwrap();
    game.register("platformerProfiles", &Value::of(&json!({ "id": "big", "size": [0.7, 1.8] }))).unwrap();
    game.set(player, PROFILE, 1).unwrap();
    game.step();
    State::of(&game, player).assert_at([5.0, 17.2]);
    assert!(game.register("platformerProfiles", &Value::of(&json!({ "id": "big", "size": [0, 1] }))).is_err());
    assert_eq!(size_of(&game, player).unwrap(), [0.7, 1.8]);
}

#[test]
fn an_index_that_no_profile_has_is_refused() {
    let mut game = load(&room(nothing, &[player([5.0, 18.1])]));
    let body = with(bots(1), "columns", json!({ "platformer.profile@1": 77 }));
    let errors = [game.set(game.find("player").unwrap(), PROFILE, 77), game.spawn(&Value::of(&body)).map(drop)];
    for error in errors.map(|result| result.unwrap_err().to_string()) {
        assert!(error.ends_with("`platformerProfiles` has no entry 77; its only index is 0"), "{error}");
    }
    assert_eq!(game[KIND][PROFILE], [0]);
}

#[test]
fn rays_and_boxes_find_bodies_and_movers() {
    let mut game =
        load(&room(nothing, &[with(mover([2.0; 2], 1, |_| [9.0, 5.0]), "name", "block"), player([5.0, 5.0])]));
    let mut ray = |origin: [f64; 2], delta: [f64; 2]| {
        let hit = call(&mut game, "physics.bodies.raycast", json!([origin, delta]));
        json!([hit["entity"], hit["t"].as_f64(), hit["normal"][0].as_f64()])
    };
    assert_eq!(ray([1.0, 5.5], [16.0, 0.0]), json!(["player", 0.25, -1.0]));
    assert_eq!(ray([5.5, 5.5], [7.0, 0.0]), json!(["block", 0.5, -1.0]));
    assert_eq!(ray([1.0, 4.0], [16.0, 0.0]), json!([null, null, null]));
    assert_eq!(call(&mut game, "physics.bodies.overlap", json!([[5.5, 5], [4, 1]])), json!(["player", "block"]));
    assert_eq!(call(&mut game, "physics.bodies.overlap", json!([[6, 5], [3, 1]])), json!([]));
}
