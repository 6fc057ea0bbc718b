//! Those who remain play on in agreement, or are all told to resume from a save.

use std::collections::BTreeSet;

use lockstride::{Command, EventKey, Fate, Game, Input, Playback, Recording, Replay, Save};
use lockstride_ggrs::{Error, Notice};
use lockstride_scenes::load;
use proptest::prelude::*;

use crate::party::{Party, Settings, any_settings, body, scene};
use crate::seeded;

const END: u64 = 300;

/// What a host has been told is final.
#[derive(Clone, Debug, Default, PartialEq)]
struct Heard {
    left: Vec<(usize, u64)>,
    confirmed: Vec<EventKey>,
}

struct Story {
    settings: Settings,
    party: Party,
    heard: Vec<Heard>,
}

fn hear(heard: &mut [Heard]) -> impl FnMut(usize, &Game, Notice) {
    |address, _, notice| match notice {
        Notice::Left { player, tick, .. } => heard[address].left.push((player, tick)),
        Notice::Event(key, Fate::Confirmed) => heard[address].confirmed.push(key),
        _ => {}
    }
}

impl Story {
    fn new(settings: Settings) -> Self {
        let recorded = |_| {
            let mut game = load(&scene());
            game.start_recording(Recording::default()).unwrap();
            game
        };
        let count = settings.peers + settings.hosts.len();
        let party = Party::of((0..count).map(recorded), settings.clone());
        Self { settings, party, heard: vec![Heard::default(); count] }
    }

    fn turns(&mut self, count: u32) {
        (0..count).for_each(|_| self.party.turn(u64::MAX, END - 100, hear(&mut self.heard)));
    }

    /// A peer quits, and what it sends in its last turns reaches only `favourite`.
    fn quit(&mut self, peer: usize, favourite: usize, last_turns: u32) {
        let links = (0..self.party.peers.len()).map(|other| (peer, other));
        self.party.line().cuts.extend(links.filter(|link| link.1 != favourite));
        self.turns(last_turns);
        self.party.line().cuts.insert((peer, favourite));
        self.party.quit.insert(peer);
    }

    /// Does what the timeout would. A peer that has heard of it from another has done so already.
    fn time_out(&mut self, peer: usize, on: usize) {
        _ = self.party.sessions[on].disconnect_player(peer * self.settings.players_each);
    }

    fn remaining(&self) -> Vec<usize> {
        (0..self.settings.peers).filter(|peer| !self.party.quit.contains(peer)).collect()
    }

    /// Checks how it ends, and says whether they played on.
    fn played_on(mut self) -> bool {
        let hashes = self.party.finish(END, hear(&mut self.heard));
        let remaining = self.remaining();
        let longest = remaining.iter().map(|&peer| &self.heard[peer].confirmed).max_by_key(|it| it.len()).unwrap();
        assert!(remaining.iter().all(|&peer| longest.starts_with(&self.heard[peer].confirmed)));
        if !remaining.iter().any(|peer| self.party.broken.contains(peer)) {
            let spectators = self.settings.hosts.iter().filter(|host| remaining.contains(host)).count();
            assert_eq!((hashes.len(), self.party.active().len()), (1, remaining.len() + spectators));
            self.check_departures();
            return true;
        }
        assert!(remaining.iter().all(|peer| self.party.broken.contains(peer)));
        self.resume(remaining[0]);
        false
    }

    fn check_departures(mut self) {
        let active = self.party.active();
        let left = &self.heard[active[0]].left;
        assert!(active.iter().all(|&address| self.heard[address].left == *left), "{:?}", self.heard);
        let peers: BTreeSet<_> = left.iter().map(|(player, _)| player / self.settings.players_each).collect();
        assert_eq!((left.len(), &peers), (peers.len() * self.settings.players_each, &self.party.quit));

        let replay = self.party.peers.remove(*active.last().unwrap()).into_game().stop_recording();
        let mut game = load(&scene());
        let mut playback = Playback::new(&Replay::read("it", &replay).unwrap(), &mut game).unwrap();
        while playback.step(&mut game).unwrap() {
            for (player, _) in left.iter().filter(|(_, tick)| game.tick() >= *tick) {
                assert!(is_idle(&game, *player));
            }
        }
        assert!(game.tick() >= END && playback.divergence().is_none());
    }

    fn resume(mut self, giver: usize) {
        let again = self.party.peers[giver].advance(&mut self.party.sessions[giver], &[], |_, _| {});
        assert!(matches!(again, Err(Error::Broken(_))));
        let game = self.party.peers[giver].game();
        assert!((0..self.settings.peers * self.settings.players_each).all(|player| is_idle(game, player)));
        let save = Save::read("it", &game.save().to_bytes()).unwrap();
        let resumed = |_| {
            let mut game = load(&scene());
            game.load_save(&save).unwrap();
            game
        };
        let peers = self.remaining().len();
        let mut party = Party::of((0..peers).map(resumed), Settings { peers, ..Settings::default() });
        assert_eq!(party.finish(save.tick() + 130, |_, _, _| {}).len(), 1);
    }
}

fn is_idle(game: &Game, player: usize) -> bool {
    game.find(&body(player)).ok().is_none_or(|body| game.input(body).unwrap() == Input::default())
}

#[test]
fn when_the_last_datagrams_reach_only_one_peer_both_can_resume_by_a_save() {
    for first_to_notice in [0, 1] {
        let mut story = Story::new(Settings { peers: 3, ..Settings::default() });
        story.turns(60);
        story.quit(2, 0, 2);
        story.turns(30);
        story.time_out(2, first_to_notice);
        assert!(!story.played_on());
    }
}

#[test]
fn a_player_that_all_heard_to_the_end_leaves_on_one_tick_for_peers_spectators_and_replays() {
    for (peers, window, is_sparse) in [(2, 8, false), (3, 8, false), (4, 2, false), (3, 0, false), (3, 8, true)] {
        let mut story =
            Story::new(Settings { peers, hosts: vec![0, 0], latency: 0, window, is_sparse, ..Settings::default() });
        story.turns(58);
        story.quit(1, 0, 0);
        story.turns(30);
        story.time_out(1, 0);
        assert!(story.played_on());
    }
}

#[test]
fn players_leave_one_after_another_until_one_plays_alone() {
    let mut story = Story::new(Settings { peers: 4, hosts: vec![2], ..Settings::default() });
    for peer in [0, 3, 1] {
        story.turns(40);
        story.quit(peer, 2, 0);
        story.turns(20);
        story.time_out(peer, 2);
    }
    assert!(story.played_on());
}

#[test]
fn the_last_player_and_its_spectator_agree_when_two_are_dropped_at_once() {
    for order in [[1, 2], [2, 1]] {
        let mut story = Story::new(Settings { peers: 3, hosts: vec![0], ..Settings::default() });
        story.turns(58);
        story.quit(1, 0, 0);
        story.turns(3);
        story.quit(2, 0, 0);
        story.turns(30);
        order.into_iter().for_each(|peer| story.time_out(peer, 0));
        assert!(story.played_on());
    }
}

#[test]
fn the_body_of_a_player_that_has_left_can_be_steered_by_commands() {
    let mut story = Story::new(Settings::default());
    story.turns(20);
    story.quit(1, 0, 0);
    story.turns(20);
    story.time_out(1, 0);
    story.turns(5);
    let entity = story.party.peers[0].game().find(&body(1)).unwrap();
    let input = Input { buttons: 1, ..Input::default() };
    story.party.peers[0].send(0, &Command::SetInput { entity, input }).unwrap();
    story.turns(20);
    assert_eq!(story.party.peers[0].game().input(entity).unwrap(), input);
}

#[test]
fn dropping_a_player_with_no_frame_to_roll_back_is_an_error_and_no_panic() {
    let mut story = Story::new(Settings { latency: 0, ..Settings::default() });
    story.turns(20);
    story.quit(1, 0, 0);
    story.party.sessions[0].poll_remote_clients();
    story.time_out(1, 0);
    assert!(!story.played_on());
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn whoever_quits_and_whenever_the_others_agree_or_can_resume(
        (peers, players_each) in (2..6_usize, 1..3_usize),
        hosts in prop::collection::vec(0..2_usize, 0..3),
        settings in any_settings(),
        quits in prop::collection::vec((0..50_u32, any::<[prop::sample::Index; 3]>(), 0..3_u32, 0..30_u32), 1..4),
    ) {
        let mut story = Story::new(Settings { peers, players_each, hosts, ..settings });
        for (before, [who, favourite, noticer], last_turns, silence) in quits.into_iter().take(peers - 1) {
            story.turns(before);
            let peer = *who.get(&story.remaining());
            story.quit(peer, favourite.index(peers), last_turns);
            story.turns(silence);
            story.time_out(peer, *noticer.get(&story.remaining()));
        }
        story.turns(20);
        for peer in story.party.quit.clone() {
            story.remaining().into_iter().for_each(|on| story.time_out(peer, on));
        }
        story.played_on();
    }
}
