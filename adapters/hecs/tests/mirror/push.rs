use lockstride_engine::Error;
use lockstride_hecs::{Link, Mirror};

use crate::support::*;

#[test]
fn an_edit_reaches_the_game_once() {
    let mut host = Host::new(2);
    let (entity, twin) = host.pair(1);
    host.set(twin, Position([8.0, 0.0]));
    host.push().unwrap();
    host.game.step();
    host.push().unwrap();
    assert_eq!(host.game.get(entity, POSITION), Ok([8.0, 0.1]));
}

#[test]
fn rounded_and_stale_components_change_nothing() {
    let mut host = Host::new(3);
    let mut plain = game(3);
    for tick in 0..10 {
        host.push().unwrap();
        host.game.step();
        plain.step();
        if tick % 3 == 0 {
            host.pull();
        }
    }
    assert_eq!(host.game.hash(), plain.hash());
}

#[test]
fn a_push_after_a_restore_does_not_bring_back_the_future() {
    let mut host = Host::new(2);
    let snapshot = host.game.snapshot();
    let hash = host.game.hash();
    host.game.step();
    host.pull();
    host.game.restore(&snapshot).unwrap();
    host.push().unwrap();
    assert_eq!(host.game.hash(), hash);
}

#[test]
fn an_edit_finds_its_entity_after_the_rows_have_moved() {
    let mut host = Host::new(3);
    let (first, _) = host.pair(0);
    let (last, twin) = host.pair(2);
    host.game.despawn(first).unwrap();
    host.set(twin, Health(5.0));
    host.push().unwrap();
    assert_eq!((host.game.get(last, HEALTH), &host.game[MOTE][HEALTH]), (Ok(5.0), &[5.0, 100.0][..]));
}

#[test]
fn edits_of_neighbouring_rows_are_each_judged_alone_and_follow_their_entities() {
    let mut host = Host::new(5);
    let pairs = [0, 1, 2, 3, 4].map(|row| host.pair(row));
    let edit = |host: &mut Host, healths: [f32; 5]| {
        pairs.iter().zip(healths).for_each(|((_, twin), health)| host.set(*twin, Health(health)));
        host.push().err().map_or(0, |refusals| refusals.iter().len())
    };
    assert_eq!(edit(&mut host, [1.0, 2.0, 100.0, 4.0, 5.0]), 0);
    assert_eq!(host.game[MOTE][HEALTH], [1.0, 2.0, 100.0, 4.0, 5.0]);
    assert_eq!(edit(&mut host, [6.0, -7.0, 8.0, 9.0, 10.0]), 1);
    assert_eq!(host.game[MOTE][HEALTH], [6.0, 2.0, 8.0, 9.0, 10.0]);
    host.game.despawn(pairs[1].0).unwrap();
    assert_eq!(edit(&mut host, [11.0, 12.0, 13.0, 9.0, 10.0]), 1);
    assert_eq!(host.game[MOTE][HEALTH], [11.0, 10.0, 13.0, 9.0]);
}

#[test]
fn a_component_that_is_only_read_is_never_written() {
    let mut host = Host::with(1, Mirror::new(MOTE).read(HEALTH, Health));
    host.set(host.pair(0).1, Health(5.0));
    host.push().unwrap();
    assert_eq!(host.game[MOTE][HEALTH], [100.0]);
}

#[test]
fn input_is_a_column_like_any_other() {
    struct Steer(f32);
    let mut host = Host::with(1, mirror(MOTE).read_write(MOVE_X, Steer, |steer| steer.0));
    host.set(host.pair(0).1, Steer(2.0));
    host.push().unwrap();
    host.game.step();
    assert_eq!(host.game[MOTE][POSITION], [[2.0, 0.1]]);
}

#[test]
fn bad_values_are_refused_and_hold_up_no_others() {
    let mut host = Host::with(4, mirror(MOTE).read_write(AGE, Age, |age| age.0));
    let twins = [0, 1, 2, 3].map(|row| host.pair(row).1);
    host.set(twins[0], Position([f32::NAN, 0.0]));
    host.set(twins[1], Health(101.0));
    host.set(twins[2], Health(5.0));
    host.set(twins[3], Age(9));

    let refusals = host.push().unwrap_err();
    assert_eq!(refusals.iter().map(|(twin, _)| twin).collect::<Vec<_>>(), [twins[0], twins[1], twins[3]]);
    let message = refusals.to_string();
    assert!(message.contains(POSITION.name()) && message.ends_with("(and 2 more)"), "{message}");
    assert_eq!(host.game[MOTE][HEALTH], [100.0, 100.0, 5.0, 100.0]);

    assert_eq!(host.push(), Ok(()));
    host.pull();
    host.assert_in_step();
}

#[test]
fn despawning_a_twin_or_removing_its_link_despawns_the_entity() {
    let mut host = Host::new(3);
    let [(despawned, twin), (_, unlinked), (kept, _)] = [0, 1, 2].map(|row| host.pair(row));
    host.ecs.despawn(twin).unwrap();
    host.ecs.remove_one::<Link>(unlinked).unwrap();
    host.push().unwrap();
    assert_eq!((host.game[MOTE].entities(), host.mirror.twin(despawned)), (&[kept][..], None));
    host.pull();
    host.assert_in_step();
    assert!(host.ecs.contains(unlinked));
}

#[test]
fn a_despawn_that_a_restore_undid_is_not_made_again() {
    let mut host = Host::new(2);
    let snapshot = host.game.snapshot();
    let hash = host.game.hash();
    host.ecs.despawn(host.pair(0).1).unwrap();
    host.push().unwrap();
    host.game.restore(&snapshot).unwrap();
    host.push().unwrap();
    host.pull();
    assert_eq!(host.game.hash(), hash);
    host.assert_in_step();
}

#[test]
fn a_handle_that_a_restore_gave_to_another_kind_is_stale() {
    let mut host = Host::new(0);
    let snapshot = host.game.snapshot();
    let motes = [1.0, 2.0].map(|x| spawn(&mut host.game, MOTE, x));
    host.pull();
    let twins = [0, 1].map(|row| host.pair(row).1);
    host.game.restore(&snapshot).unwrap();
    assert_eq!([1.0, 2.0].map(|x| spawn(&mut host.game, "rock", x)), motes);

    host.set(twins[0], Health(5.0));
    host.ecs.despawn(twins[1]).unwrap();
    assert_eq!(host.push().unwrap_err().iter().collect::<Vec<_>>(), [(twins[0], &Error::Stale(motes[0]))]);
    assert_eq!(host.game["rock"][HEALTH], [100.0; 2]);
    host.pull();
    assert!(host.ecs.is_empty());
}
