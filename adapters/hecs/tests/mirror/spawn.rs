use lockstride_engine::{Error, Value};

use crate::support::*;

#[test]
fn the_hosts_entity_becomes_the_twin_and_its_components_win() {
    let mut host = Host::new(1);
    let twin = host.ecs.spawn((Sprite(3), Health(40.0)));
    host.mirror.spawn(twin, 0, at(7.0));
    host.push().unwrap();
    assert_eq!(host.pair(1).1, twin);
    assert_eq!((host.get(twin), host.get(twin), host.get(twin)), (Sprite(3), Health(40.0), Position([7.0, 0.0])));
    host.assert_in_step();
}

#[test]
fn spawns_go_by_key_and_those_that_share_one_are_refused() {
    let mut host = Host::new(0);
    let twins = [9, 4, 2, 4].map(|key| {
        let twin = host.ecs.spawn(());
        host.mirror.spawn(twin, key, at(key as f64));
        twin
    });
    let refusals = host.push().unwrap_err();
    assert_eq!(refusals.iter().map(|(twin, _)| twin).collect::<Vec<_>>(), [twins[1], twins[3]]);
    assert_eq!(host.game[MOTE][POSITION], [[2.0, 0.0], [9.0, 0.0]]);
}

#[test]
fn an_entity_that_is_despawned_before_the_push_is_never_spawned() {
    let mut host = Host::new(0);
    let twin = host.ecs.spawn(());
    host.mirror.spawn(twin, 0, at(1.0));
    host.ecs.despawn(twin).unwrap();
    host.push().unwrap();
    assert!(host.game[MOTE].is_empty());
}

#[test]
fn a_bad_spawn_is_refused_and_changes_nothing() {
    let mut host = Host::new(1);
    let hash = host.game.hash();
    let free = host.ecs.spawn(());
    let with = |key: &str, value: Value| Value::object([(key, value)]);
    let requests = [
        (free, with("count", 2.0.into()), "one entity"),
        (free, with("kind", "rock".into()), "`mote`"),
        (free, Value::default(), "an object"),
        (free, with("colums", Value::default()), "`columns`"),
        (host.pair(0).1, at(1.0), "a twin already"),
    ];
    for (twin, description, word) in requests {
        host.mirror.spawn(twin, 0, description);
        let message = host.push().unwrap_err().to_string();
        assert!(message.contains(word), "{message}");
    }
    assert_eq!(host.game.hash(), hash);
    host.assert_in_step();
}

#[test]
fn a_refused_component_leaves_the_entity_as_it_was_described() {
    let mut host = Host::new(0);
    let twin = host.ecs.spawn((Health(-1.0),));
    host.mirror.spawn(twin, 0, at(1.0));
    assert_eq!(host.push().unwrap_err().iter().len(), 1);
    assert_eq!(host.get::<Health>(twin), Health(100.0));
    host.assert_in_step();
}

#[test]
fn a_mirror_that_does_not_fit_the_game_spawns_nothing() {
    let mut host = Host::new(0);
    host.mirror = mirror("rock").read(MOVE_X, Health);
    host.mirror.spawn(host.ecs.spawn(()), 0, at(1.0));
    assert!(matches!(host.push().unwrap_err().iter().next(), Some((_, Error::Unknown(_)))));
    assert!(host.game["rock"].is_empty());
}

#[test]
fn a_handle_that_a_restore_freed_goes_to_the_new_twin() {
    let mut host = Host::new(0);
    let snapshot = host.game.snapshot();
    spawn(&mut host.game, MOTE, 1.0);
    host.pull();
    let (entity, old) = host.pair(0);
    host.game.restore(&snapshot).unwrap();

    let new = host.ecs.spawn(());
    host.mirror.spawn(new, 0, at(2.0));
    host.push().unwrap();
    assert!(host.pair(0) == (entity, new) && !host.ecs.contains(old));
    host.assert_in_step();
}
