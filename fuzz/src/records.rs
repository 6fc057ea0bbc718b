//! Saves and replays. An input is a byte that picks the game, and a payload, which gets a right checksum here.

use fastrand::Rng;
use lockstride::{Game, Playback, Recording, Replay, Save};
use twox_hash::XxHash3_64;

use crate::{games, services, stock};

/// A file of one block, as docs/file-formats.md lays it out.
fn framed(magic: &[u8], payload: &[u8]) -> Vec<u8> {
    let length = (payload.len() as u64).to_le_bytes();
    let sum = |bytes| XxHash3_64::oneshot(bytes).to_le_bytes();
    [magic, &1_u32.to_le_bytes(), &length, &sum(&length), payload, &sum(payload)].concat()
}

/// The input that stands for a file.
fn unframed(which: usize, file: &[u8]) -> Vec<u8> {
    let mut input = vec![which as u8];
    let mut rest = &file[12..];
    while let Some(length) = rest.first_chunk().map(|length| u64::from_le_bytes(*length) as usize) {
        input.extend(&rest[16..][..length]);
        rest = &rest[length + 24..];
    }
    input
}

/// A save may have grown the game's tables, so the game is not used again.
fn with_game(bytes: &[u8], work: impl FnOnce(&mut Game, &[u8])) {
    let [which, payload @ ..] = bytes else { return };
    work(&mut stock::load(usize::from(*which)), payload);
}

pub(crate) fn save(bytes: &[u8]) {
    let _ = Save::read("save", bytes);
    with_game(bytes, |game, payload| {
        let before = game.hash();
        if Save::read("save", &framed(b"LSTRSAVE", payload)).and_then(|save| game.load_save(&save)).is_err() {
            return assert_eq!(game.hash(), before, "a refused save changed the game");
        }
        games::play(game, 4);
        services::apply_seed(game, bytes[0].into());
        games::play(game, 2);
    });
}

pub(crate) fn saves() -> Vec<Vec<u8>> {
    let of = |which| {
        let mut game = stock::load(which);
        services::apply_seed(&mut game, which);
        unframed(which, &game.save().to_bytes())
    };
    (0..stock::SCENES.len()).map(of).collect()
}

pub(crate) fn replay(bytes: &[u8]) {
    let _ = Replay::read("replay", bytes);
    with_game(bytes, |game, payload| {
        let _ = Replay::read("replay", &framed(b"LSTRPLAY", payload)).and_then(|replay| {
            let mut playback = Playback::new(&replay, game)?;
            while playback.step(game)? {}
            playback.seek(game, replay.first_tick().midpoint(replay.last_tick()))
        });
    });
}

pub(crate) fn replays() -> Vec<Vec<u8>> {
    let of = |which| {
        let mut game = stock::load(which);
        let mut often = Recording::default();
        often.hash_every = 2;
        game.start_recording(often).expect("nothing is recorded yet");
        games::play(&mut game, 2);
        let snapshot = game.snapshot();
        games::play(&mut game, 2);
        game.restore(&snapshot).expect("it is of this game");
        services::apply_seed(&mut game, which);
        unframed(which, &game.stop_recording())
    };
    (0..stock::SCENES.len()).map(of).collect()
}

/// Writes a telling number over some bytes. Adding or removing one would shift all that follows out of its place.
pub(crate) fn overwrite(bytes: &[u8], dice: &mut Rng) -> Option<Vec<u8>> {
    let float = dice.choice([0.0, -1.0, 1e-300, 0.5, 1e9, -1e18, 3e38, 1e308])?;
    let byte = [dice.u8(..) >> dice.u8(..8)];
    let wide = f64::to_le_bytes(float);
    let narrow = (float as f32).to_le_bytes();
    let part = dice.choice([&byte[..], &byte, &wide, &narrow, &[0xff; 4]])?;
    let at = dice.usize(..=bytes.len().checked_sub(part.len())?);
    let mut bytes = bytes.to_vec();
    bytes[at..][..part.len()].copy_from_slice(part);
    Some(bytes)
}
