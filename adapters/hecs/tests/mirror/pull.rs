use lockstride_engine::{Column, Error};
use lockstride_hecs::{Link, Mirror, hecs};

use crate::support::*;

#[test]
fn components_follow_the_steps() {
    let mut host = Host::new(3);
    host.game.step();
    host.pull();
    assert_eq!(host.get::<Position>(host.pair(2).1), Position([2.0, 0.1]));
    host.assert_in_step();
}

#[test]
fn a_twin_keeps_its_handle_and_the_hosts_components_when_its_row_moves() {
    let mut host = Host::new(700);
    let (gone, gone_twin) = host.pair(300);
    let (last, twin) = host.pair(699);
    host.set(twin, Sprite(7));
    host.game.despawn(gone).unwrap();
    host.pull();
    assert_eq!((host.pair(300), host.get(twin)), ((last, twin), Sprite(7)));
    assert!(!host.ecs.contains(gone_twin) && host.mirror.twin(gone).is_none());
    host.assert_in_step();
}

#[test]
fn a_restore_brings_back_the_despawned_and_removes_the_spawned() {
    let mut host = Host::new(3);
    let snapshot = host.game.snapshot();
    let (victim, _) = host.pair(0);
    let survivor = host.pair(1);
    let newcomer = spawn(&mut host.game, MOTE, 9.0);
    host.game.despawn(victim).unwrap();
    host.game.step();
    host.pull();
    let newcomers_twin = host.mirror.twin(newcomer).unwrap();

    host.game.restore(&snapshot).unwrap();
    host.pull();
    assert!(!host.ecs.contains(newcomers_twin));
    assert_eq!((host.pair(0).0, host.pair(1)), (victim, survivor));
    host.assert_in_step();
}

#[test]
fn a_spawn_that_is_rolled_back_and_made_again_keeps_its_twin() {
    let mut host = Host::new(1);
    let snapshot = host.game.snapshot();
    spawn(&mut host.game, MOTE, 5.0);
    host.pull();
    let pair = host.pair(1);
    host.game.restore(&snapshot).unwrap();
    spawn(&mut host.game, MOTE, 6.0);
    host.pull();
    assert_eq!((host.pair(1), host.get(pair.1)), (pair, Position([6.0, 0.0])));
}

#[test]
fn a_pull_undoes_what_was_not_pushed() {
    let mut host = Host::new(4);
    let hash = host.game.hash();
    let twins = [0, 1, 2, 3].map(|row| host.pair(row).1);
    host.set(twins[0], Health(1.0));
    host.ecs.despawn(twins[1]).unwrap();
    host.ecs.remove_one::<Age>(twins[2]).unwrap();
    host.ecs.remove_one::<Link>(twins[3]).unwrap();
    host.pull();
    host.assert_in_step();
    host.push().unwrap();
    assert_eq!(host.game.hash(), hash);
}

#[test]
fn after_hecs_is_cleared_the_entities_that_took_the_twins_handles_are_left_alone() {
    let mut host = Host::new(2);
    let (entity, twin) = host.pair(0);
    host.ecs.clear();
    let bystanders = [(); 2].map(|()| host.ecs.spawn((Health(3.0),)));
    assert!(bystanders.contains(&twin));
    host.game.despawn(entity).unwrap();
    host.pull();
    assert_eq!(bystanders.map(|bystander| host.get::<Health>(bystander)), [Health(3.0); 2]);
    host.assert_in_step();
}

#[test]
fn a_link_that_is_moved_to_another_entity_does_not_make_two_twins() {
    let mut host = Host::new(2);
    let link = host.ecs.remove_one::<Link>(host.pair(0).1).unwrap();
    host.ecs.spawn((link,));
    host.pull();
    host.assert_in_step();
}

#[test]
fn mirrors_of_other_kinds_and_games_share_a_world_and_a_component() {
    let mut host = Host::new(2);
    let rock = spawn(&mut host.game, "rock", 50.0);
    let other_game = game(1);
    let mut rocks = mirror("rock");
    let mut others = mirror(MOTE);
    host.game.step();
    rocks.pull(&host.game, &mut host.ecs).unwrap();
    others.pull(&other_game, &mut host.ecs).unwrap();
    host.pull();

    let (mote, twin) = host.pair(0);
    let positions =
        [twin, rocks.twin(rock).unwrap(), others.twin(mote).unwrap()].map(|twin| host.get::<Position>(twin));
    assert_eq!(positions, [[0.0, 0.1], [50.0, 0.0], [0.0, 0.0]].map(Position));
    assert_eq!(host.ecs.len(), 4);
}

#[test]
fn a_mirror_with_no_columns_still_keeps_twins() {
    let mut host = Host::with(2, Mirror::new(MOTE));
    host.ecs.despawn(host.pair(0).1).unwrap();
    host.pull();
    assert!(host.ecs.len() == 2 && host.ecs.contains(host.pair(0).1));
}

#[test]
fn binding_a_component_again_takes_the_old_bindings_place() {
    let mut host = Host::with(1, mirror(MOTE).read(AGE, |age| Health(age as f32)));
    let (entity, twin) = host.pair(0);
    assert_eq!(host.get::<Health>(twin), Health(0.0));
    host.set(twin, Health(5.0));
    host.push().unwrap();
    assert_eq!(host.game.get(entity, HEALTH), Ok(100.0));
}

#[test]
fn a_wrong_kind_column_or_type_is_an_error_and_makes_no_twin() {
    let game = game(2);
    let mut ecs = hecs::World::new();
    let mut error = |mut mirror: Mirror| mirror.pull(&game, &mut ecs).unwrap_err();
    assert!(matches!(error(mirror("mite")), Error::Unknown(text) if text.contains("`mote`")));
    assert!(matches!(error(mirror(MOTE).read(Column::new("mote.agee@1"), Sprite)), Error::Unknown(_)));
    assert!(matches!(error(mirror(MOTE).read(Column::new(HEALTH.name()), Sprite)), Error::Invalid(_)));
    assert!(ecs.is_empty());
}

#[test]
fn a_mirror_can_be_used_from_another_thread() {
    let mut host = Host::new(1);
    host.game.step();
    std::thread::scope(|scope| drop(scope.spawn(|| host.pull())));
    std::thread::scope(|scope| drop(scope.spawn(|| host.assert_in_step())));
}
