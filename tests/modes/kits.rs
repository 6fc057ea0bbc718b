//! A kit that drives the capsule, written with the public API alone.

use lockstride::modes::character::{CLAIMANT, GROUNDED, HELD, KIND, POSITION};
use lockstride::modes::{Modes, control};
use lockstride::physics::capsule::{Body, Mover};
use lockstride::{BUTTONS, Context, Faults, Kit, Name, Phase, Setup};

use crate::play::*;

const ME: Name = Name::new("winch");

/// Holding `winch` hauls a character up at 6 m/s. `crouch` starts and ends the same mode through triggers.
struct Winch;

impl Kit for Winch {
    fn id(&self) -> &str {
        "winch"
    }

    fn needs(&self) -> &[&str] {
        &["character.third_person"]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        setup.intern("winch");
        setup.actions(KIND, &["winch"], &[]);
        let triggers = ["action:crouch"];
        setup.entry(
            Modes::REGISTRY,
            &value(&json!({ "id": "winch", "driver": "kit", "enter": triggers, "exit": triggers })),
        );
        setup.system("winch.decide", Phase::Decide, decide);
        setup.system("winch.haul", Phase::Move, haul);
        Ok(())
    }
}

fn decide(cx: &mut Context) {
    let button = cx[KIND].action("winch").unwrap().mask().unwrap();
    let index = cx.resource::<Modes>().index_of(ME);
    for entity in cx[KIND].entities().to_vec() {
        match [HELD, BUTTONS].map(|column| cx.get(entity, column).unwrap() & button != 0) {
            [false, true] => _ = control::enter_mode(cx, entity, ME, ME, ME).unwrap(),
            [true, false] => _ = control::release(cx, entity, ME).unwrap(),
            _ => {}
        }
        if Some(control::motion(cx, entity).unwrap().mode) == index {
            assert_eq!(control::claim(cx, entity, ME), Ok(true));
        }
    }
}

fn haul(cx: &mut Context) {
    cx.parallel(KIND, 128, (POSITION, GROUNDED), |(positions, grounded), chunk| {
        let claimants = &chunk[KIND][CLAIMANT][chunk.rows()];
        for row in (0..positions.len()).filter(|row| claimants[*row] == ME.to_bits()) {
            let mut body = Body::new(positions[row]);
            chunk.resource::<Mover>().slide(chunk.resource(), &mut body, [0.0, 6.0 * chunk.dt(), 0.0]);
            positions[row] = body.position;
            grounded[row] = 0;
        }
    });
}

fn winched(mut scene: Json) -> Play {
    scene["kits"].as_array_mut().unwrap().push(json!({ "id": "winch" }));
    let mut play = Play::new(lockstride::loader().kit(Winch).load_str(&scene.to_string()).unwrap());
    play.run(5);
    play
}

#[test]
fn a_kit_moves_the_capsule_through_zones_and_gives_it_back() {
    let scene = scene(&[], 0.0).zone(cuboid("band", [0.0, 2.0, 0.0], [1.0; 3], ""));
    let mut play = winched(scene.block([-1.0, 5.0, -1.0], [1.0, 6.0, 1.0]));
    play.hold("winch", 1.0).run(60);
    assert_near(play.feet()[1] + control::capsule(&play.game).height, 5.0, 0.01);
    assert_eq!(play.crossings(), ["+band", "-band"]);
    assert_near(play.hold("winch", 0.0).run(90).feet()[1], 0.0, 0.01);
    assert_eq!(play.changes(), ["winch winch", "walk release"]);
}

#[test]
fn coyote_time_runs_out_while_a_kit_has_the_capsule() {
    let mut play = winched(scene(&["glide"], 0.0));
    play.hold("winch", 1.0).run(60).hold("winch", 0.0).run(1).press("jump");
    assert_eq!((play.events("character.jumped").len(), play.mode()), (0, json!("glide")));
}

#[test]
fn a_kit_owns_the_mode_that_a_trigger_starts_once_it_claims() {
    let mut play = winched(scene(&[], 0.0));
    assert_eq!(play.press("crouch").call("modeOwner", json!([])), "winch");
    assert_eq!(play.press("crouch").mode(), "walk");
    assert_eq!(control::claimant(&play.game, play.player), Ok(None));
}

#[test]
fn the_hook_forbids_or_redirects_a_kit() {
    for (rule, mode) in [(json!({ "cancel": true }), "walk"), (json!({ "set": { "to": "fly" } }), "fly")] {
        let mut play = winched(scene(&["fly"], 0.0).rule("rule", rule));
        assert_near(play.hold("winch", 1.0).run(30).feet()[1], 0.0, 0.01);
        assert_eq!((play.mode(), play.call("modeOwner", json!([]))), (json!(mode), json!("controller")));
    }
}

#[test]
fn a_volume_takes_the_capsule_from_a_kit() {
    let mut play = winched(scene(&["space"], 0.0).zone(cuboid("void", [0.0, 9.0, 0.0], [9.0; 3], "space")));
    assert_eq!(play.hold("winch", 1.0).run(90).changes(), ["winch winch", "space volume:space"]);
    assert_near(play.feet()[1], 4.5, 0.11);
}

#[test]
fn a_snapshot_in_mid_move_has_the_same_future() {
    let [mut first, mut second] = [(); 2].map(|()| winched(scene(&[], 0.0)));
    second.game.restore(&first.hold("winch", 1.0).run(20).game.snapshot()).unwrap();
    assert_eq!(second.call("modeOwner", json!([])), "winch");
    let [first, second] = [first, second].map(|mut play| play.run(9).hold("winch", 0.0).run(9).game.hash());
    assert_eq!(first, second);
}

#[test]
fn a_kit_can_steer_as_the_controller_does() {
    let mut play = scene(&[], 0.0).play();
    let [x, _, z] = play.hold("move_x", 1.0).hold("move_y", 0.5).hold("look_yaw", 2.0).run(30).velocity();
    let way = control::heading(1.0, 0.5, 2.0);
    assert_near(x, 4.0 * way[0], 1e-6);
    assert_near(z, 4.0 * way[1], 1e-6);
}

#[test]
fn a_kits_modes_take_their_indexes_before_those_of_the_config() {
    let mut play = winched(scene(&["configured"], 0.0));
    assert_eq!(play.call("modes", json!([])).as_array().unwrap()[5..], ["winch", "configured"]);
}
