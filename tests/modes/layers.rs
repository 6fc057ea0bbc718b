//! Layered moves and root motion.

use lockstride::modes::character::{CONTACT_SPEED, GROUNDED, ROOT_MOTION};
use proptest::prelude::*;

use crate::play::*;

fn standing(scene: Json) -> Play {
    let mut play = scene.play();
    play.run(3);
    play
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn an_override_covers_just_its_distance_and_ends_at_rest(
        rate in 20_usize..200,
        duration in 0.01..1.0,
        velocity in prop::array::uniform3(-20.0..20.0),
    ) {
        let mut play = scene(&[], 50.0).rate(rate).mode(json!({ "id": "walk", "gravity": 0 })).play();
        play.call("setVelocity", json!([[3, 0, 0]]));
        let way = play.shove("override", velocity, duration + 0.05).travel(2 * rate);
        (0..3).for_each(|axis| assert_near(way[axis], velocity[axis] * (duration + 0.05), 1e-4));
        prop_assert_eq!(play.velocity(), [0.0; 3]);
    }

    #[test]
    fn an_addition_moves_the_body_and_leaves_its_velocity_alone(
        duration in 0.01..1.0,
        velocity in prop::array::uniform3(-20.0..20.0),
    ) {
        let [mut plain, mut shoved] = [(); 2].map(|()| scene(&[], 90.0).play());
        plain.hold("move_x", 1.0).run(70);
        shoved.hold("move_x", 1.0).shove("add", velocity, duration).run(70);
        (0..3).for_each(|axis| assert_near(shoved.feet()[axis] - plain.feet()[axis], velocity[axis] * duration, 1e-4));
        prop_assert_eq!(shoved.velocity(), plain.velocity());
    }
}

#[test]
fn the_last_override_wins_and_additions_lie_on_top() {
    let mut play = standing(scene(&[], 0.0));
    play.call("addMove", json!([{ "id": "first", "mix": "override", "velocity": [1, 0, 0] }]));
    play.shove("add", [0.0, 0.0, 2.0], 0.5).shove("override", [5.0, 0.0, 0.0], 0.5);
    let [x, _, z] = play.hold("move_x", -1.0).travel(60);
    assert_near(x, 2.5 + 0.5, 1e-4);
    assert_near(z, 1.0, 1e-4);
    assert_eq!([(); 2].map(|()| play.call("removeMove", json!(["first"]))), [true, false]);
    assert!(play.travel(30)[0] < -1.0);
}

#[test]
fn a_level_layer_follows_steps_and_stops_at_a_wall() {
    for mix in ["add", "override"] {
        let step = scene(&[], 0.0).block([1.0, 0.0, -2.0], [2.0, 0.3, 2.0]);
        let mut play = standing(step.block([4.0, 0.0, -2.0], [5.0, 3.0, 2.0]));
        play.shove(mix, [6.0, 0.0, 0.0], 1.0);
        assert_near(play.apex(59), 0.3, 1e-3);
        assert_near(play.feet()[0], 3.7, 5e-3);
        assert_near(play.game.get(play.player, CONTACT_SPEED).unwrap().into(), 6.0, 1e-3);
        assert_eq!((play.events("character.landed").len(), play.run(2).velocity()), (1, [0.0; 3]));
    }
}

#[test]
fn an_upward_layer_lifts_a_body_off_the_ground() {
    let mut play = standing(scene(&[], 0.0));
    assert_near(play.shove("override", [0.0, 4.0, 0.0], 0.5).apex(120), 2.0, 1e-4);
    assert_near(play.shove("add", [0.0, 4.0, 0.0], 0.2).travel(12)[1], 0.8 - 9.81 * 0.02, 1e-4);
    assert_eq!(play.game.get(play.player, GROUNDED).unwrap(), 0);
}

#[test]
fn nobody_jumps_during_an_override() {
    for (mix, jumps) in [("override", 0), ("add", 1)] {
        let mut play = standing(scene(&[], 0.0));
        assert_eq!(play.shove(mix, [1.0, 0.0, 0.0], 0.5).press("jump").run(60).events("character.jumped").len(), jumps);
    }
}

#[test]
fn a_layer_moves_a_claimed_capsule() {
    let mut play = standing(scene(&[], 0.0));
    play.shove("add", [4.0, 0.0, 0.0], 0.5).run(10).call("claim", json!(["cutscene"]));
    assert_near(play.run(50).feet()[0], 2.0, 1e-4);
}

#[test]
fn root_motion_holds_until_it_is_written_again() {
    let mut play = standing(scene(&[], 0.0));
    play.game.set(play.player, ROOT_MOTION, [1.5, 0.0, 0.0]).unwrap();
    assert_near(play.shove("override", [1.0, 0.0, 0.0], 1.0).travel(120)[0], 4.0, 1e-4);
    play.game.set(play.player, ROOT_MOTION, [0.0; 3]).unwrap();
    assert_eq!((play.travel(10), play.velocity()), ([0.0; 3], [0.0; 3]));
}

#[test]
fn a_snapshot_in_mid_layer_has_the_same_future() {
    let scene = scene(&[], 0.0)
        .floor(json!({ "friction": 0.2 }))
        .mode(json!({ "id": "walk", "airJumps": 1, "jumpCutSpeed": 1 }));
    let [mut play, mut twin] = [(); 2].map(|()| standing(scene.clone()));
    play.press("jump").hold("jump", 1.0).shove("add", [2.0, 0.0, 0.0], 0.7).run(3);
    twin.game.restore(&play.game.snapshot()).unwrap();
    for tick in 0..90 {
        let [hash, other] = [&mut play, &mut twin].map(|it| it.hold("jump", 0.0).run(1).game.hash());
        assert_eq!(hash, other, "tick {tick}");
    }
}
