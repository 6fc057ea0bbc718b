//! Layered moves and materials, under moves.

use lockstride_scenes::athletes::MOVES;

use crate::course::{course, scene_for, start};
use crate::play::{Scene, assert_near, json};

#[test]
fn an_override_takes_the_place_of_each_move() {
    for id in MOVES {
        let mut play = start(id, scene_for(id));
        let [x, y, z] = play.run(2).shove("override", [0.0, 0.0, 4.0], 0.5).hold("jump", 1.0).travel(30);
        assert!(x.abs() < 1e-3 && y.abs() < 1e-3 && (z - 2.0).abs() < 1e-3, "{id}: {x} {y} {z}");
        assert_eq!(play.velocity(), [0.0; 3], "{id}");
        assert!(play.travel(1).iter().all(|part| part.abs() < 0.1), "{id}");
    }
}

#[test]
fn an_addition_lies_over_a_move_and_does_not_end_it() {
    for (id, velocity) in
        [("dash", [3.0, 0.0, 0.0]), ("climb", [0.0, 1.0, 2.0]), ("ledge", [0.0, 0.0, 2.0]), ("grind", [9.0, 0.0, 0.0])]
    {
        let [mut plain, mut shoved] = [(); 2].map(|()| start(id, scene_for(id)));
        plain.run(8);
        assert_eq!(shoved.shove("add", velocity, 0.1).run(8).mode(), id);
        (0..3).for_each(|axis| assert_near(shoved.feet()[axis] - plain.feet()[axis], velocity[axis] * 0.1, 1e-3));
    }
}

#[test]
fn a_knock_away_from_the_wall_takes_a_climber_off_it() {
    let mut play = start("climb", scene_for("climb"));
    play.run(120).steer(0.0, 0.0).run(2);
    assert_near(play.shove("add", [-2.0, 0.0, 0.0], 0.25).travel(20)[0], -0.5, 1e-3);
    assert_eq!(play.entered(), ["climb", "walk"]);
}

#[test]
fn an_override_outlasts_a_dash() {
    let mut play = course(0.0).play();
    play.run(3).shove("override", [4.0, 0.0, 0.0], 0.5).run(5).press("dash").run(40);
    assert_eq!(play.entered(), ["dash", "walk"]);
    assert_near(play.feet()[0], 2.0, 1e-4);
    assert_near(play.feet()[2], 0.0, 1e-4);
}

#[test]
fn a_conveyor_carries_a_dash() {
    let mut play = course(0.0).floor(json!({ "conveyor": [2, 0, 0] })).play();
    assert_near(play.run(3).hold("dash", 1.0).travel(30)[0], 1.0, 1e-4);
}

#[test]
fn a_launch_throws_a_dash_that_comes_on_to_it() {
    let mut scene = course(0.2).floor(json!({ "launch": 10 })).block([-1.0, 0.0, -1.0], [1.0, 0.2, 1.0]);
    scene["entities"][0]["yaw"] = 1.into();
    let mut play = scene.play();
    assert_near(play.run(3).press("dash").apex(90), 100.0 / 2.0 / 9.81, 0.21);
    assert_eq!(play.entered(), ["dash", "walk"]);
}
