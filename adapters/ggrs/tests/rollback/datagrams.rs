//! All that a receiver has yet to acknowledge goes in one datagram, which has to fit.

use lockstride::{Command, Game, Input};
use lockstride_ggrs::Notice;
use lockstride_scenes::{json, load};
use proptest::prelude::*;

use crate::line::{DATAGRAM_BYTES, noise};
use crate::party::{Party, Settings, body};
use crate::seeded;

/// So many axes, each somewhere else between -1 and 1 on every tick.
fn analogue<const AXES: usize>(tick: u64, player: usize) -> Input {
    let axis = |axis| if axis < AXES { noise((tick, player, axis)) as i32 as f32 / i32::MAX as f32 } else { 0.0 };
    Input { buttons: tick / 30 % 2, axes: std::array::from_fn(axis) }
}

fn any_bits(tick: u64, player: usize) -> Input {
    let axis = |axis| f32::from_bits(noise((tick, player, axis)) as u32 & !(1 << 30));
    Input { buttons: noise((tick, player)), axes: std::array::from_fn(axis) }
}

/// Every other byte flips wholly, which is what run-length coding is worst at.
fn incompressible(tick: u64, _: usize) -> Input {
    let bits = tick % 2 * 0x01ff_01ff_01ff_01ff;
    Input { buttons: bits, axes: [f32::from_bits(bits as u32); 8] }
}

fn write(bytes: impl Iterator<Item = u8>) -> Command {
    Command::WriteBytes { kind: "none".into(), column: "none".into(), first_row: 0, bytes: bytes.collect() }
}

/// Four players with analogue input, whose spectator has just been cut off for so many turns.
fn after_a_gap(turns: u32) -> Party {
    let mut party = Party::new(Settings { peers: 4, hosts: vec![0], controls: analogue::<4>, ..Settings::default() });
    party.play(60, u64::MAX, |_, _, _| {});
    party.line().cuts = [(0, 4), (4, 0)].into();
    party.wait(turns);
    party.line().cuts.clear();
    party
}

#[test]
fn a_spectator_of_four_players_with_analogue_input_recovers_from_a_gap() {
    let mut party = after_a_gap(54);
    assert_eq!(party.finish(300, |_, _, _| {}).len(), 1);
    assert_eq!(party.active().len(), 5);
}

#[test]
fn past_the_frames_that_ggrs_keeps_a_spectator_is_told_so() {
    let mut party = after_a_gap(120);
    party.wait(3);
    assert_eq!(party.too_far_behind, [4].into());
}

/// For each tick of ten seconds, how far the first body's axes are from those given for that tick.
fn errors(settings: Settings) -> Vec<f32> {
    let bodies: Vec<_> = (0..4).map(|player| json!({ "name": body(player), "kind": "character" })).collect();
    let scene = json!({ "kits": [{ "id": "character.third_person" }], "entities": bodies });
    let games = (0..settings.peers + settings.hosts.len()).map(|_| load(&scene));
    let mut party = Party::of(games, settings.clone());
    party.play(60, u64::MAX, |_, _, _| {});
    let error = |_| {
        party.turn(u64::MAX, u64::MAX, |_, _, _| {});
        let game = party.peers[0].game();
        let seen = game.input(game.find("a").unwrap()).unwrap();
        let given = (settings.controls)(game.tick() - 1, 0);
        assert_eq!(seen.buttons, given.buttons);
        seen.axes.iter().zip(given.axes).map(|(seen, given)| (seen - given).abs()).max_by(f32::total_cmp).unwrap()
    };
    (0..600).map(error).collect()
}

#[test]
fn with_no_spectator_analogue_input_is_exact() {
    assert_eq!(errors(Settings { peers: 4, controls: analogue::<4>, ..Settings::default() }), [0.0; 600]);
}

#[test]
fn with_a_spectator_axes_are_close_while_they_move_and_exact_at_rest() {
    let watched = |peers, controls| errors(Settings { peers, hosts: vec![1], controls, ..Settings::default() });
    let on_time = |errors: Vec<f32>| errors.iter().filter(|error| **error < 1.0 / 253.0).count();
    assert_eq!(on_time(watched(2, analogue::<2>)), 600);
    assert_eq!(on_time(watched(2, analogue::<4>)), 600);
    assert_eq!(on_time(watched(4, analogue::<2>)), 600);
    assert!(on_time(watched(4, analogue::<4>)) > 420);
    assert_eq!(watched(4, |tick, player| analogue::<4>(tick.min(300), player))[270..], [0.0; 330]);
}

/// The ticks that a command of 6,400 bytes takes.
fn ticks_of_a_large_command(settings: Settings) -> u64 {
    let mut party = Party::new(settings);
    party.play(30, u64::MAX, |_, _, _| {});
    let start = party.peers[0].game().tick();
    party.peers[0].send(0, &write((0..6380).map(|index| noise(index) as u8))).unwrap();
    let mut applied = None;
    for _ in 0..4000 {
        party.turn(u64::MAX, u64::MAX, |_, game: &Game, notice| {
            if let Notice::Applied { .. } = notice {
                applied = Some(game.tick() + 1 - start);
            }
        });
        if let Some(ticks) = applied {
            return ticks;
        }
    }
    panic!("it was never applied");
}

#[test]
fn commands_go_at_64_bytes_a_tick_and_with_a_spectator_no_input_starves_them() {
    assert_eq!(ticks_of_a_large_command(Settings { peers: 4, controls: analogue::<4>, ..Settings::default() }), 100);
    let watched =
        |peers, controls| ticks_of_a_large_command(Settings { peers, hosts: vec![1], controls, ..Settings::default() });
    assert!(watched(2, |_, _| Input::default()) < 650);
    assert!(watched(4, |_, _| Input::default()) < 1600);
    assert!(watched(4, analogue::<4>) < 3200);
}

/// Gives each player more commands than can go in the course of a test.
fn flood(party: &mut Party, settings: &Settings, is_incompressible: bool) {
    for player in 0..settings.peers * settings.players_each {
        let byte = |index: usize| {
            if is_incompressible { [0, 0, 0xff, 1][index / 64 % 2 * 2 + index % 2] } else { noise(index) as u8 }
        };
        party.peers[player / settings.players_each].send(player, &write((0..40_000).map(byte))).unwrap();
    }
}

fn controls() -> impl Strategy<Value = fn(u64, usize) -> Input> {
    prop::sample::select(vec![analogue::<2>, analogue::<8>, any_bits, incompressible])
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_spectator_s_datagram_fits_for_the_whole_timeout_whatever_is_sent(
        peers in 1..5_usize,
        players_each in 1..5_usize,
        delay in 0..4_usize,
        controls in controls(),
        commands: Option<bool>,
        start in prop_oneof![Just(0), 0..150_u64],
    ) {
        let settings = Settings { peers, players_each, hosts: vec![0], delay, controls, ..Settings::default() };
        let mut party = Party::new(settings.clone());
        party.play(start.max(1), 0, |_, _, _| {});
        if let Some(is_incompressible) = commands {
            flood(&mut party, &settings, is_incompressible);
        }
        party.line().cuts.insert((0, peers));
        // GGRS gives the spectator up after 128 frames.
        party.wait(135);
        let largest = party.line().largest;
        prop_assert!(party.peers[0].game().tick() > start + 128 && largest <= DATAGRAM_BYTES, "{largest}");
    }

    #[test]
    fn peers_recover_from_a_gap_whatever_is_sent(
        players_each in 1..4_usize,
        window in 0..33_usize,
        delay in 0..9_usize,
        controls in controls(),
        is_incompressible: bool,
    ) {
        let settings = Settings { players_each, window, delay, controls, ..Settings::default() };
        let mut party = Party::new(settings.clone());
        party.play(30, 0, |_, _, _| {});
        flood(&mut party, &settings, is_incompressible);
        // The most waits when the other side is still heard.
        party.line().cuts.insert((0, 1));
        party.wait(120);
        party.line().cuts.clear();
        party.play(200, u64::MAX, |_, _, _| {});
        prop_assert!(party.line().largest <= DATAGRAM_BYTES && party.desyncs.is_empty() && party.broken.is_empty());
    }
}
