use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use lockstride_bevy::{Link, Mirror, Simulation};

use crate::rig::{CHARACTER, Rig, json, simulation};

const CRAFTS: &str = r#"{
    "tickRate": 10,
    "kits": [{"id": "arena"}, {"id": "physics.platformer"}],
    "entities": [
        {"name": "a", "kind": "craft", "position": [0, 0], "velocity": [10, 0]},
        {"name": "b", "kind": "craft", "position": [100, 0], "velocity": [10, 0]}
    ]
}"#;

fn crafts() -> Rig {
    Rig::new(CRAFTS, &[Mirror::crafts(), Mirror::movers()])
}

/// The name of each twin, or else its kind.
fn twins(rig: &mut Rig) -> Vec<String> {
    let world = rig.app.world_mut();
    let label = |(link, name): (&Link, Option<&Name>)| name.map_or(link.kind(), Name::as_str).to_owned();
    let mut labels: Vec<_> = world.query::<(&Link, Option<&Name>)>().iter(world).map(label).collect();
    labels.sort();
    labels
}

#[test]
fn a_despawn_takes_its_twin_and_disturbs_no_other() {
    let mut rig = crafts();
    rig.ticks(1.25);
    let a = rig.find("a");
    let twin = rig.twin("a");
    let child = rig.app.world_mut().spawn(ChildOf(twin)).id();
    rig.game_mut().despawn(a).unwrap();
    rig.ticks(0.25);
    assert_eq!(twins(&mut rig), ["b"]);
    assert!(rig.game().twin(a).is_none() && rig.app.world().get_entity(child).is_err());
    rig.assert_drawn_at("b", [100.5, 0.0, 0.0]);
}

#[test]
fn a_spawn_has_its_name_and_its_place_when_observers_see_it() {
    #[derive(Component, Debug, PartialEq)]
    struct Dressed(String, f32);
    let mut rig = crafts();
    rig.app.add_observer(|add: On<Add, Link>, twins: Query<(&Name, &Transform)>, mut commands: Commands| {
        let (name, transform) = twins.get(add.entity).unwrap();
        commands.entity(add.entity).insert(Dressed(name.to_string(), transform.translation.x));
    });
    rig.game_mut().spawn(&json(r#"{"name": "c", "kind": "craft", "position": [7, 0], "velocity": [10, 0]}"#)).unwrap();
    rig.ticks(1.5);
    assert_eq!(rig.app.world().get(rig.twin("c")), Some(&Dressed("c".into(), 7.0)));
    assert_eq!(rig.app.world().get::<Link>(rig.twin("c")).map(Link::entity), Some(rig.find("c")));
    rig.assert_drawn_at("c", [7.5, 0.0, 0.0]);
}

#[test]
fn a_restore_brings_twins_back_and_takes_them_away() {
    let mut rig = crafts();
    let start = rig.game().snapshot();
    let a = rig.find("a");
    let kept = rig.twin("b");
    rig.game_mut().despawn(a).unwrap();
    rig.game_mut().spawn(&json(r#"{"kind": "craft"}"#)).unwrap();
    rig.ticks(1.0);
    assert_eq!(twins(&mut rig), ["b", "craft"]);
    rig.game_mut().restore(&start).unwrap();
    rig.ticks(0.0);
    assert_eq!(twins(&mut rig), ["a", "b"]);
    assert_eq!(rig.twin("b"), kept);
}

#[test]
fn a_handle_that_is_given_out_again_for_something_else_gets_another_twin() {
    for (other, label) in
        [(r#"{"kind": "mover", "position": [0, 0]}"#, "mover"), (r#"{"kind": "craft", "name": "c"}"#, "c")]
    {
        let mut rig = crafts();
        let start = rig.game().snapshot();
        let first = rig.game_mut().spawn(&json(r#"{"kind": "craft"}"#)).unwrap();
        rig.ticks(1.0);
        rig.game_mut().restore(&start).unwrap();
        assert_eq!(rig.game_mut().spawn(&json(other)).unwrap(), first);
        rig.ticks(1.0);
        assert_eq!(twins(&mut rig), ["a", "b", label]);
    }
}

#[test]
fn a_twin_that_bevy_despawns_comes_back() {
    let mut rig = crafts();
    let twin = rig.twin("a");
    rig.app.world_mut().despawn(twin);
    rig.ticks(0.5);
    assert_eq!(twins(&mut rig), ["a", "b"]);
}

#[test]
fn a_twin_that_loses_its_link_is_left_to_the_host_and_replaced() {
    let mut rig = crafts();
    let old = rig.twin("a");
    let place = Transform::from_xyz(7.0, 7.0, 7.0);
    rig.app.world_mut().entity_mut(old).remove::<Link>().insert(place);
    rig.ticks(1.5);
    assert_eq!(rig.app.world().get::<Transform>(old), Some(&place));
    assert_ne!(rig.twin("a"), old);
}

#[test]
fn a_disabled_twin_is_kept_and_keeps_up() {
    let mut rig = crafts();
    let twin = rig.twin("a");
    rig.app.world_mut().entity_mut(twin).insert(Disabled);
    rig.ticks(2.25);
    rig.app.world_mut().entity_mut(twin).remove::<Disabled>();
    rig.ticks(0.25);
    assert_eq!(rig.twin("a"), twin);
    rig.assert_drawn_at("a", [1.5, 0.0, 0.0]);
}

#[test]
fn a_kind_can_be_mirrored_while_the_game_runs() {
    let mut rig = Rig::new(CRAFTS, &[]);
    rig.ticks(2.0);
    assert!(twins(&mut rig).is_empty());
    rig.game_mut().mirror(Mirror::crafts()).unwrap();
    rig.ticks(1.5);
    rig.assert_drawn_at("a", [2.5, 0.0, 0.0]);
}

#[test]
fn the_twins_and_the_tick_rate_go_with_their_game() {
    let mut rig = crafts();
    rig.game_mut().spawn(&json(r#"{"kind": "mover", "position": [0, 0]}"#)).unwrap();
    rig.ticks(1.0);
    rig.app.insert_resource(simulation(CHARACTER, &[Mirror::characters()]));
    rig.ticks(6.0);
    assert_eq!((twins(&mut rig), rig.game().tick()), (vec!["player".to_owned()], 6));
    rig.app.world_mut().remove_resource::<Simulation>();
    rig.frame(0.1);
    assert!(twins(&mut rig).is_empty());
}

#[test]
fn a_game_can_be_replaced_or_removed_in_the_middle_of_a_tick() {
    for is_replaced in [false, true] {
        let mut rig = crafts();
        rig.app.add_observer(move |_: On<Add, Link>, mut commands: Commands| {
            commands.remove_resource::<Simulation>();
            if is_replaced {
                commands.insert_resource(simulation(CRAFTS, &[]));
            }
        });
        rig.game_mut().spawn(&json(r#"{"kind": "craft"}"#)).unwrap();
        rig.ticks(1.0);
        assert!(twins(&mut rig).is_empty());
    }
}
