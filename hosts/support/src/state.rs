//! Hashes, saves, recordings and snapshots, in the forms that cross to another language.

use lockstride_engine::{Error, Fault, Game, Playback, Recording, Replay, Save, Snapshot, Value};

/// A hash or a fingerprint as every host shows it: 16 hexadecimal digits, since few languages have 64-bit numbers.
pub fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// Puts the state in the bytes of a save file in place of the present one, and gives what could not be kept.
///
/// # Errors
/// Those of [`Save::read`] and [`Game::load_save`].
pub fn load_save<'a>(game: &'a mut Game, bytes: &[u8]) -> Result<&'a [Fault], Error> {
    game.load_save(&Save::read("save", bytes)?)?;
    Ok(game.save_warnings())
}

/// The settings of a recording, with the default for each that is not given.
pub fn recording(hash_every: Option<u32>, keyframe_every: Option<u32>) -> Recording {
    let mut settings = Recording::default();
    settings.hash_every = hash_every.unwrap_or(settings.hash_every);
    settings.keyframe_every = keyframe_every.unwrap_or(settings.keyframe_every);
    settings
}

/// Plays the bytes of a replay file to their end in a fresh game, [against changes](Playback::against_changes) if it
/// `is_changed`. The answer has the last `tick` and `hash`, whether the file is `complete`, and its `divergence`: null,
/// or the last tick `after` which it was as recorded and the first `tick` at which it was not.
///
/// # Errors
/// Those of [`Replay::read`] and of [`Playback`].
pub fn check_replay(mut fresh: Game, bytes: &[u8], is_changed: bool) -> Result<Value, Error> {
    let replay = Replay::read("replay", bytes)?;
    let start = if is_changed { Playback::against_changes } else { Playback::new };
    let mut playback = start(&replay, &mut fresh)?;
    while playback.step(&mut fresh)? {}
    let divergence =
        playback.divergence().map(|it| Value::object([("after", it.after.into()), ("tick", it.tick.into())]));
    Ok(Value::object([
        ("tick", fresh.tick().into()),
        ("hash", hex(fresh.hash()).into()),
        ("complete", replay.is_complete().into()),
        ("divergence", divergence.into()),
    ]))
}

/// The bytes of a snapshot that grow with the entities.
pub type Bulk = [Vec<u8>; 2];

/// Takes the bulk out of a snapshot, for a host that keeps it in another memory. From then on only
/// [`restore_with_bulk`] may restore it.
pub fn take_bulk(snapshot: &mut Snapshot) -> Bulk {
    snapshot.swap_bulk(Bulk::default())
}

/// Restores a snapshot with the very bulk that was taken out of it, and leaves it without again.
///
/// # Errors
/// Those of [`Game::restore`].
pub fn restore_with_bulk(game: &mut Game, snapshot: &mut Snapshot, bulk: Bulk) -> Result<(), Error> {
    snapshot.swap_bulk(bulk);
    let restored = game.restore(snapshot);
    take_bulk(snapshot);
    restored
}
