//! The hook `character.mode`.

use std::sync::{Arc, Mutex};

use lockstride::modes::character::{KIND, ModeChange, ModeChanged};
use lockstride::{Name, Verdict};
use lockstride_scenes::character::bots;
use proptest::prelude::*;

use crate::play::*;

/// Puts a tap at the head of the chain, which keeps every question.
fn listen(play: &mut Play) -> Arc<Mutex<Vec<ModeChange>>> {
    let questions = Arc::new(Mutex::new(Vec::new()));
    let kept = Arc::clone(&questions);
    let tap = move |_: &_, _, question: &mut ModeChange| {
        kept.lock().unwrap().push(*question);
        Verdict::Pass
    };
    play.game.tap("listen", 1e9, tap).unwrap();
    questions
}

#[test]
fn a_change_is_asked_once_and_told_once() {
    let mut play = scene(&["fly"], 9.0).play();
    let questions = listen(&mut play);
    let told: Vec<ModeChanged> = play.hold("jump", 1.0).run(1).game.events().filter_map(|it| it.get()).collect();
    assert_eq!(Vec::from_iter(told.iter().map(|it| (it.entity, it.to))), [(play.player, Name::new("fly"))]);
    assert_eq!(play.run(9).set_mode("fly"), "fly");
    let expected = json!({
        "entity": "player", "from": "walk", "to": "fly", "reason": "air", "owner": "controller", "index": 1, "seq": 1,
    });
    assert_eq!(play.run(1).events("character.mode"), [expected]);
    assert_eq!(questions.lock().unwrap().len(), 1);
}

#[test]
fn a_refused_change_waits_for_its_trigger_to_fire_anew() {
    let mut play = scene(&["swim"], 3.0).zone(pool()).rule("dry", json!({ "cancel": true })).play();
    let questions = listen(&mut play);
    play.run(60).register("movementModes", json!({ "id": "other" })).run(60);
    assert_eq!(questions.lock().unwrap().len(), 1);
    for x in [50, 0] {
        play.call("teleport", json!([[x, 0, 0]]));
        play.run(5);
    }
    assert_eq!((questions.lock().unwrap().len(), play.changes().len()), (2, 0));
}

#[test]
fn an_exit_can_be_refused() {
    let mut play = scene(&["glide"], 1.0).rule("stay", json!({ "match": { "to": "walk" }, "cancel": true })).play();
    assert_eq!(play.press("jump").run(120).changes(), ["glide air"]);
}

#[test]
fn a_rule_can_hold_in_a_zone_only() {
    let rule = json!({ "match": { "to": "fly" }, "if": { "inZone": "indoors" }, "cancel": true });
    let mut play = scene(&["fly"], 0.0).zone(cuboid("hall", [0.0; 3], [9.0; 3], "indoors")).rule("roof", rule).play();
    assert_eq!(play.set_mode("fly"), Json::Null);
    play.call("teleport", json!([[20, 0, 0]]));
    assert_eq!(play.set_mode("fly"), "fly");
}

#[test]
fn a_later_answer_sees_a_redirect() {
    let redirect = json!({ "match": { "to": "fly" }, "set": { "to": "space" } });
    let onward = |priority| json!({ "match": { "to": "space" }, "set": { "to": "glide" }, "priority": priority });
    for (priority, expected) in [(0, "glide"), (1, "space")] {
        let scene = scene(&["fly", "glide", "space"], 9.0).rule("a", redirect.clone()).rule("b", onward(priority));
        let mut play = scene.play();
        assert_eq!(play.set_mode("fly"), expected);
        assert_eq!(play.run(1).changes(), [format!("{expected} setMode")]);
    }
}

#[test]
fn a_redirect_to_a_mode_that_cannot_be_entered_is_refused_and_reported() {
    for to in ["nowhere", "space", "barred", "driven"] {
        let scene = scene(&["fly"], 9.0).mode(json!({ "id": "barred", "from": ["fly"] }));
        let scene = scene.mode(json!({ "id": "driven", "driver": "kit" }));
        let mut play = scene.rule("wrong", json!({ "set": { "to": to } })).play();
        assert_eq!(play.set_mode("fly"), Json::Null);
        assert_eq!(play.press("jump").mode(), "walk");
        let fault = json!({ "hook": "character.mode", "by": "wrong", "field": "to" });
        assert_eq!(play.events("hook.fault"), [fault.clone(), fault], "{to}");
    }
}

#[test]
fn a_closure_cancels_redirects_and_may_set_nothing_else() {
    let mut play = scene(&["fly", "glide", "space", "swim"], 9.0).play();
    let tap = |_: &_, _, change: &mut ModeChange| {
        match change.to {
            to if to == Name::new("glide") => return Verdict::cancel("no wind"),
            to if to == Name::new("swim") => change.reason = Name::new("forged"),
            _ => change.to = Name::new("space"),
        }
        Verdict::Pass
    };
    play.game.tap("host", 0.0, tap).unwrap();
    assert_eq!(["glide", "swim", "fly"].map(|id| play.set_mode(id)), [Json::Null, Json::Null, json!("space")]);
    assert_eq!(
        play.run(1).events("hook.fault"),
        [json!({ "hook": "character.mode", "by": "host", "field": "reason" })]
    );
}

const IDS: [&str; 6] = ["walk", "fly", "swim", "glide", "space", "nowhere"];

fn rule() -> impl Strategy<Value = Json> {
    (0..5_usize, 0..8_usize, any::<bool>(), -1..2).prop_map(|(to, answer, is_local, priority)| {
        let mut rule = match IDS.get(answer) {
            Some(id) => json!({ "set": { "to": id } }),
            None => json!({ "cancel": true }),
        };
        rule["match"] = json!({ "to": IDS[to] });
        rule["priority"] = json!(priority);
        rule["if"] = if is_local { json!({ "inZone": "west" }) } else { json!([]) };
        rule
    })
}

proptest! {
    #![proptest_config(crate::seeded(4))]

    /// The crowd is large enough for every system to have several chunks.
    #[test]
    fn questions_and_answers_are_the_same_on_any_threads(rules in prop::collection::vec(rule(), 1..8), seed: u32) {
        let scene = scene(&IDS[1..5], 0.0).zone(cuboid("west", [-50.0, 0.0, 0.0], [100.0, 50.0, 200.0], "west"));
        let stripe = |at| cuboid(&format!("{at}"), [0.0, 0.0, f64::from(at) * 9.0], [200.0, 9.0, 3.0], ["water", "space"][at as usize % 2]);
        let scene = (-10..10).map(stripe).fold(scene, Scene::zone);
        let mut scene = rules.into_iter().enumerate().fold(scene, |scene, (id, rule)| scene.rule(&id.to_string(), rule));
        scene["entities"].as_array_mut().unwrap().push(bots(4500));
        scene["seed"] = seed.into();
        let [one, others @ ..] = [1, 2, 5].map(|threads| {
            let mut play = scene.clone().play();
            play.game.set_threads(threads).unwrap();
            let questions = listen(&mut play);
            let mut hashes = Vec::new();
            for _ in 0..25 {
                let asked = questions.lock().unwrap().len();
                play.game.step();
                let row = |it: &ModeChange| play.game.locate(it.entity).unwrap().1;
                assert!(questions.lock().unwrap()[asked..].iter().map(row).is_sorted_by(|a, b| a < b));
                hashes.push((play.game.hash(), play.game.hash_events(0)));
            }
            let questions = std::mem::take(&mut *questions.lock().unwrap());
            assert!(questions.len() > play.game[KIND].len() / 5);
            (questions, hashes)
        });
        prop_assert!(others.iter().all(|other| *other == one));
    }
}
