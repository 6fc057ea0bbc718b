//! Snapshots, saves and replays.

use std::ffi::c_void;

use lockstride::{Game, Snapshot};
use lockstride_host_support::state::{check_replay, load_save, recording};

use crate::arguments::array;
use crate::game::give;
use crate::handles::Handles;
use crate::status::guard;
use crate::{LockstrideGame, LockstrideStatus, LockstrideText, results};

static SNAPSHOTS: Handles<Snapshot> = Handles::new("snapshot");

/// The handle of a copy of all of a game's state.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LockstrideSnapshot {
    /// It is never used again, and 0 is null.
    pub id: u64,
}

/// Bytes for a file.
#[repr(C)]
pub struct LockstrideBytes {
    /// The first of them.
    pub data: *const u8,
    /// Their count.
    pub size: usize,
}

impl LockstrideBytes {
    fn keep(name: &'static str, bytes: Vec<u8>) -> Self {
        let (data, size) = results::array(name, bytes);
        Self { data, size }
    }
}

/// Copies all state into a new snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_snapshot(
    game: LockstrideGame,
    snapshot: Option<&mut LockstrideSnapshot>,
) -> LockstrideStatus {
    give(snapshot, "snapshot", || game.read(|game| Ok(LockstrideSnapshot { id: SNAPSHOTS.insert(game.snapshot()) })))
}

/// Copies all state into an old snapshot, reusing its memory.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_snapshot_into(game: LockstrideGame, snapshot: LockstrideSnapshot) -> LockstrideStatus {
    let copy = |game: &Game, snapshot: &mut Snapshot| {
        game.snapshot_into(snapshot);
        Ok(())
    };
    guard(|| game.read(|game| SNAPSHOTS.change(snapshot.id, |snapshot| copy(game, snapshot))))
}

/// Puts all state back, in place. The snapshot may be of any game with the same fingerprint.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_restore(game: LockstrideGame, snapshot: LockstrideSnapshot) -> LockstrideStatus {
    guard(|| game.change(|game| SNAPSHOTS.read(snapshot.id, |snapshot| Ok(game.restore(snapshot)?))))
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_snapshot_free(snapshot: LockstrideSnapshot) -> LockstrideStatus {
    guard(|| SNAPSHOTS.remove(snapshot.id).map(drop))
}

/// Gives all state as the bytes of a save file.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_save(game: LockstrideGame, bytes: Option<&mut LockstrideBytes>) -> LockstrideStatus {
    give(bytes, "bytes", || game.read(|game| Ok(LockstrideBytes::keep("save", game.save().to_bytes()))))
}

/// Puts a save's state in place of the present one. Columns move if the saved game had reserved more room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockstride_load_save(
    game: LockstrideGame,
    bytes: *const c_void,
    size: usize,
) -> LockstrideStatus {
    guard(|| {
        // SAFETY: C promises the bytes.
        let bytes = unsafe { array(bytes.cast::<u8>(), size, "bytes") }?;
        game.change(|game| Ok(load_save(game, bytes).map(drop)?))
    })
}

/// From now on, records every step, change and answer of a tap. The ticks between hashes and between keyframes may each
/// be 0, for 60 and 1,800.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_start_recording(
    game: LockstrideGame,
    hash_every: u32,
    keyframe_every: u32,
) -> LockstrideStatus {
    let given = |ticks| (ticks != 0).then_some(ticks);
    let settings = recording(given(hash_every), given(keyframe_every));
    guard(|| game.change(|game| Ok(game.start_recording(settings)?)))
}

/// Gives the bytes that the recording has finished since this was last called. Append them to its file.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_take_recording(
    game: LockstrideGame,
    bytes: Option<&mut LockstrideBytes>,
) -> LockstrideStatus {
    give(bytes, "bytes", || game.change(|game| Ok(LockstrideBytes::keep("take_recording", game.take_recording()))))
}

/// Ends the recording, and gives the rest of its bytes.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_stop_recording(
    game: LockstrideGame,
    bytes: Option<&mut LockstrideBytes>,
) -> LockstrideStatus {
    give(bytes, "bytes", || game.change(|game| Ok(LockstrideBytes::keep("stop_recording", game.stop_recording()))))
}

/// Plays a replay to its end in a fresh copy of the game. With `changed`, the game may have other files or mods than
/// were recorded. It gives JSON: the last `tick` and `hash`, whether the file is `complete`, and its `divergence`, which
/// is null, or the ticks `after` and `tick` between which the run left the recording.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockstride_check_replay(
    game: LockstrideGame,
    bytes: *const c_void,
    size: usize,
    changed: bool,
    json: Option<&mut LockstrideText>,
) -> LockstrideStatus {
    give(json, "json", || {
        // SAFETY: C promises the bytes.
        let bytes = unsafe { array(bytes.cast::<u8>(), size, "bytes") }?;
        let fresh = game.read_loaded(|loaded| Ok(loaded.sources.reload(loaded.game.threads())?))?;
        Ok(results::text("check_replay", check_replay(fresh, bytes, changed)?.to_string()))
    })
}
