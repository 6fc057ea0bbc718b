use bevy_app::FixedUpdate;
use bevy_ecs::prelude::*;
use lockstride::modes::character::Landed;
use lockstride::{Value, Verdict};
use lockstride_bevy::{GameEvent, LockstrideSystems, Mirror, Simulation, typed_events};

use crate::rig::{CHARACTER, Rig, simulation};

const BOTS: &str = r#"{
    "kits": [{"id": "character.third_person"}],
    "level": {"boxes": [{"min": [-20, -1, -20], "max": [20, 0, 20]}]},
    "entities": [{"kind": "character", "count": 20, "position": "scatter", "bot": "wander"}]
}"#;

#[test]
fn every_watched_event_is_heard_once_and_in_order_at_any_frame_rate() {
    for fps in [7, 60, 1000] {
        let mut rig = Rig::new(BOTS, &[]);
        let mut plain = simulation(BOTS, &[]);
        let mut expected = Vec::new();
        rig.game_mut().watch("character.*").unwrap();
        rig.game_mut().watch("character.jumped").unwrap();
        (0..3 * fps).for_each(|_| rig.frame(1.0 / f64::from(fps)));
        while plain.tick() < rig.game().tick() {
            plain.step();
            expected.extend(plain.events().map(|it| (it.seq(), plain.tick(), it.topic(), it.entity(), it.payload())));
        }
        let heard = rig.heard::<Value>().iter().map(|it| (it.seq, it.tick, it.topic, it.entity, it.payload.clone()));
        assert!(expected.len() > 20);
        assert_eq!(heard.collect::<Vec<_>>(), expected, "at {fps} fps");
    }
}

#[test]
fn typed_events_are_those_of_their_topic() {
    let mut rig = Rig::new(BOTS, &[Mirror::characters()]);
    rig.app.add_plugins(typed_events::<Landed>);
    rig.listen::<Landed>();
    rig.game_mut().watch("character.landed").unwrap();
    (0..20).for_each(|_| rig.ticks(10.0));
    let typed: Vec<_> = rig.heard::<Landed>().iter().map(|it| (it.seq, it.twin, Some(it.payload.speed))).collect();
    let json = rig.heard::<Value>().iter().map(|it| (it.seq, it.twin, it.payload.at("speed").as_f64()));
    assert!(typed.len() > 5 && typed.iter().all(|it| it.1.is_some()));
    assert_eq!(typed, json.collect::<Vec<_>>());

    rig.app.world_mut().remove_resource::<Simulation>();
    rig.frame(0.1);
    assert_eq!(rig.heard::<Landed>().len(), typed.len());
}

#[test]
fn a_fixed_system_answers_an_event_before_the_next_tick() {
    fn answer(mut events: MessageReader<GameEvent>, mut game: ResMut<Simulation>) {
        for event in events.read().filter(|event| event.payload.at("to").as_str() == Some("fly")) {
            game.call("character.control.setMode", Some(event.entity), &["walk".into()]).unwrap();
        }
    }
    let mut rig = Rig::new(CHARACTER, &[]);
    rig.app.add_systems(FixedUpdate, answer.after(LockstrideSystems::Step));
    rig.game_mut().watch("character.mode").unwrap();
    rig.call("player", "character.control.teleport", "[[0, 9, 0]]");
    rig.call("player", "character.control.setMode", r#"["fly"]"#);
    rig.ticks(5.0);
    let changes: Vec<_> = rig.heard::<Value>().iter().map(|it| (it.tick, it.payload.at("to").as_str())).collect();
    assert_eq!(changes, [(1, Some("fly")), (2, Some("walk"))]);
}

#[test]
fn a_tap_is_asked_within_a_tick() {
    let mode_after_a_jump_in_the_air = |verdict: Verdict| {
        let mut rig = Rig::new(CHARACTER, &[]);
        let player = rig.find("player");
        rig.game_mut().tap_json("character.mode", "test", 0.0, move |_| verdict.clone()).unwrap();
        rig.call("player", "character.control.teleport", "[[0, 9, 0]]");
        rig.ticks(10.0);
        rig.game_mut().set_action(player, "jump", 1.0).unwrap();
        rig.ticks(3.0);
        rig.call("player", "character.control.mode", "[]")
    };
    assert_eq!(mode_after_a_jump_in_the_air(Verdict::Pass), "fly".into());
    assert_eq!(mode_after_a_jump_in_the_air(Verdict::cancel("indoors")), "walk".into());
}

#[test]
fn a_misspelt_topic_is_refused_with_a_suggestion() {
    let error = simulation(CHARACTER, &[]).watch("character.mdoe").unwrap_err();
    assert!(error.to_string().contains("did you mean `character.mode`"), "{error}");
}
