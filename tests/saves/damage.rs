//! Files that are not as they were written.

use lockstride::{Playback, Recording, Replay, Save};
use lockstride_scenes::examples;
use twox_hash::XxHash3_64;

use crate::support::*;

/// A save file around a payload, as docs/file-formats.md lays it out.
fn framed(payload: &[u8]) -> Vec<u8> {
    let length = (payload.len() as u64).to_le_bytes();
    let sum = |bytes| XxHash3_64::oneshot_with_seed(0, bytes).to_le_bytes();
    [&b"LSTRSAVE\x01\0\0\0"[..], &length, &sum(&length), payload, &sum(payload)].concat()
}

fn recorded(ticks: usize) -> Vec<u8> {
    let mut game = load(&room());
    game.start_recording(Recording::default()).unwrap();
    run(&mut game, ticks);
    game.stop_recording()
}

#[test]
fn a_save_with_any_byte_changed_added_or_missing_is_refused_by_name() {
    let whole = load(&room()).save().to_bytes();
    let flipped = (0..whole.len()).map(|at| [&whole[..at], &[whole[at] ^ 4], &whole[at + 1..]].concat());
    let cut = (0..whole.len()).map(|at| whole[..at].to_vec());
    for bytes in flipped.chain(cut).chain([[&whole[..], &[0]].concat()]) {
        assert!(Save::read("slot.save", &bytes).unwrap_err().to_string().starts_with("slot.save: "));
    }
}

#[test]
fn the_wrong_sort_of_file_and_a_later_format_are_called_that() {
    let mut later = load(&room()).save().to_bytes();
    later[8] = 2;
    for (bytes, words) in
        [(recorded(1), "a replay, not a save"), (later, "format 2"), (b"{}".to_vec(), "not a Lockstride save")]
    {
        assert!(Save::read("it", &bytes).unwrap_err().to_string().contains(words), "{words}");
    }
}

#[test]
fn contents_that_contradict_themselves_under_a_right_checksum_are_refused_or_harmless() {
    let example = examples::all().find(|example| example.name == "retake").unwrap();
    let mut game = example.game();
    (0..90).for_each(|_| example.step(&mut game));
    let whole = game.save().to_bytes();
    let mut refusals = 0;
    let payload = &whole[28..whole.len() - 8];
    assert_eq!(framed(payload), whole);
    for (at, change) in (0..payload.len()).flat_map(|at| [(at, 1), (at, 0x40)]) {
        let bytes = framed(&[&payload[..at], &[payload[at] ^ change], &payload[at + 1..]].concat());
        let before = game.hash();
        if Save::read("it", &bytes).and_then(|save| game.load_save(&save)).is_err() {
            refusals += 1;
            assert_eq!(game.hash(), before);
        }
        game.step();
    }
    assert!(refusals > 500, "{refusals}");
}

#[test]
fn a_replay_that_is_cut_anywhere_plays_up_to_its_last_whole_block() {
    let whole = recorded(200);
    let mut ends = Vec::new();
    for (at, zeros) in (0..whole.len()).flat_map(|at| [(at, 0), (at, 4096)]) {
        let Ok(replay) = Replay::read("it", &[&whole[..at], &vec![0; zeros]].concat()) else {
            assert!(ends.is_empty(), "{at}");
            continue;
        };
        assert!(!replay.is_complete());
        if ends.last() != Some(&replay.last_tick()) {
            let mut game = load(&room());
            let mut playback = Playback::new(&replay, &mut game).unwrap();
            while playback.step(&mut game).unwrap() {}
            assert_eq!(playback.divergence(), None);
            ends.push(game.tick());
        }
    }
    assert_eq!(ends, [0, 60, 120, 180, 200]);
    assert!(Replay::read("it", &whole).unwrap().is_complete());
}

#[test]
fn a_replay_with_any_byte_changed_is_refused_and_not_taken_for_one_that_is_cut() {
    let whole = recorded(130);
    for at in 0..whole.len() - 1 {
        let bytes = [&whole[..at], &[whole[at] ^ 4], &whole[at + 1..]].concat();
        assert!(Replay::read("it", &bytes).is_err(), "{at}");
    }
}
