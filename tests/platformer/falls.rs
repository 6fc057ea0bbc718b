//! Falling out of the level.

use lockstride::Simd;
use lockstride::physics::platformer::{FELL, Fell};
use lockstride_scenes::platformer::{bots, drawn, player};
use lockstride_scenes::{Json, json, load};

use crate::support::{Trial, call, tuned, with, with_data};

fn void(entities: &[Json]) -> Json {
    drawn([12, 4], |_, _| '.', entities)
}

#[test]
fn each_body_of_a_crowd_falls_once_on_every_path() {
    for simd in [Simd::Off, Simd::Auto] {
        let mut game = load(&void(&[bots(201)]));
        game.set_simd(simd);
        let mut fallen = Vec::new();
        for _ in 0..300 {
            game.step();
            fallen.extend(game.events().filter(|event| event.get::<Fell>().is_some()).map(|event| event.entity()));
        }
        fallen.sort();
        assert_eq!(fallen, game["platformer"].entities());
    }
}

#[test]
fn a_body_that_is_brought_back_can_fall_again() {
    let mut trial = Trial::new(&void(&[player([1.0, 50.0])]));
    assert!(trial.run(60).now().is(FELL));
    call(&mut trial.game, "platformer.teleport", json!([[1, 0]]));
    assert!(!trial.run(1).now().is(FELL));
    assert_eq!(trial.run(120).count("platformer.fell"), 2);
}

#[test]
fn a_body_that_a_mover_catches_or_that_flies_has_not_fallen() {
    let net = json!({ "kind": "mover", "size": [12, 1], "position": [0, 30] });
    assert_eq!(Trial::new(&void(&[net, player([1.0, 0.0])])).run(200).count("platformer.fell"), 0);

    let flier = void(&[with(player([1.0, 0.0]), "mode", "fly")]);
    let mut trial = Trial::new(&with_data(flier, "movementModes", json!([{ "id": "fly", "enabled": true }])));
    assert!(trial.hold("move_down", 1.0).run(300).now().y > 20.0);
    assert_eq!(trial.count("platformer.fell"), 0);
}

#[test]
fn a_body_that_sinks_in_a_vertical_mode_has_fallen() {
    let jet = json!([{ "id": "jet", "vertical": true, "drag": 0.5, "maxFall": 8 }]);
    let scene = with_data(void(&[with(player([1.0, 0.0]), "mode", "jet")]), "movementModes", jet);
    assert_eq!(Trial::new(&scene).run(300).count("platformer.fell"), 1);
}

#[test]
fn no_jump_brings_back_a_body_that_has_fallen() {
    let mut trial = Trial::new(&tuned(void(&[player([0.0, 0.0])]), json!({ "airJumps": 9, "wallJump": [0, 20] })));
    let y = trial.run(60).now().y;
    assert!((0..9).all(|_| trial.tap("jump").run(9).now().y > y));
    assert_eq!(trial.count("platformer.fell"), 1);
}
