//! GGRS drops inputs when the delay is lowered, and repeats one when it is raised.

use std::collections::{BTreeMap, BTreeSet};

use lockstride::{Command, Game, Value};
use lockstride_ggrs::Notice;
use proptest::prelude::*;

use crate::party::{Party, Settings, any_settings};
use crate::seeded;

/// Sends a command of each size on a turn of its own, while player 0 changes its delay on some of those turns.
fn check(settings: Settings, turns: &[(usize, Option<usize>)]) {
    let mut party = Party::new(settings.clone());
    let mut applied = vec![BTreeMap::new(); party.peers.len()];
    let mut tell = |address: usize, game: &Game, notice: Notice| {
        if let Notice::Applied { command: Command::Call { service, .. }, .. } = notice {
            applied[address].entry(game.tick()).or_insert_with(BTreeSet::new).insert(service.clone());
        }
    };
    party.play(20, u64::MAX, &mut tell);
    let mut sent = Vec::new();
    let mut delay = settings.delay;
    let mut changed_by = 0;
    for (index, &(size, change)) in turns.iter().enumerate() {
        // GGRS itself goes wrong if the last change is still under way.
        if let Some(new) = change.filter(|_| party.peers[0].game().tick() > changed_by) {
            party.sessions[0].set_input_delay(0, new).unwrap();
            changed_by = party.peers[0].game().tick() + 1 + delay.saturating_sub(new) as u64;
            delay = new;
        }
        if size > 0 {
            let service = format!("{index:03}{}", "x".repeat(size));
            sent.push(service.clone());
            party.peers[0].send(0, &Command::Call { service, entity: None, args: Value::default() }).unwrap();
        }
        party.turn(u64::MAX, u64::MAX, &mut tell);
    }
    assert_eq!(party.finish(500, &mut tell).len(), 1);
    assert!(party.broken.is_empty() && party.desyncs.is_empty());
    assert!(applied.iter().all(|it| *it == applied[0]));
    assert_eq!(applied.remove(0).into_values().flatten().collect::<Vec<_>>(), sent);
}

#[test]
fn a_command_sent_as_the_delay_is_lowered_is_applied_once() {
    for size in [1, 200] {
        check(Settings { delay: 3, ..Settings::default() }, &[(size, Some(2))]);
    }
}

#[test]
fn raising_the_delay_of_a_spectator_s_host_that_is_behind_is_an_error_and_no_panic() {
    let mut party = Party::new(Settings { hosts: vec![0], ..Settings::default() });
    party.sessions[1].set_input_delay(1, 6).unwrap();
    party.play(20, u64::MAX, |_, _, _| {});
    party.sessions[0].set_input_delay(0, 3).unwrap();
    party.wait(1);
    assert_eq!(party.broken, [0].into());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn commands_are_applied_once_and_in_order_however_the_delay_changes(
        peers in 2..4_usize,
        hosts in prop::collection::vec(Just(1), 0..2),
        settings in any_settings(),
        turns in prop::collection::vec(
            (prop_oneof![3 => Just(0), 1 => 1..120_usize], prop::option::weighted(0.3, 0..8_usize)),
            1..40,
        ),
    ) {
        check(Settings { peers, hosts, ..settings }, &turns);
    }
}
