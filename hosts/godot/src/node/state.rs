//! The node's hashes, snapshots, saves and recordings.

use godot::prelude::*;
use lockstride::{Error, Recording, Snapshot};
use lockstride_host_support::state::{check_replay, hex, load_save};

use super::LockstrideHost;
use crate::variant::to_dictionary;

/// All the state of a game at one tick, in memory.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
struct LockstrideSnapshot {
    state: Snapshot,
}

#[godot_api(secondary)]
impl LockstrideHost {
    /// The steps completed.
    #[func]
    fn tick(&self) -> i64 {
        self.shared.attempt(|session| session.world(|world| Ok(world.tick() as i64)))
    }

    /// A hash of all state, as the command line prints it.
    #[func]
    fn hash(&self) -> String {
        self.shared.attempt(|session| session.game(|game| Ok(hex(game.hash()))))
    }

    /// A hash of the game's files. Peers whose fingerprints are equal can play together.
    #[func]
    fn fingerprint(&self) -> String {
        self.shared.attempt(|session| session.game(|game| Ok(hex(game.fingerprint()))))
    }

    /// A copy of all state.
    #[func]
    fn snapshot(&self) -> Option<Gd<LockstrideSnapshot>> {
        let state = self.shared.attempt(|session| session.game(|game| Ok(Some(game.snapshot()))))?;
        Some(Gd::from_object(LockstrideSnapshot { state }))
    }

    /// Puts all state back.
    #[func]
    fn restore(&self, snapshot: Option<Gd<LockstrideSnapshot>>) -> bool {
        self.shared.succeeds(|session| {
            let snapshot = snapshot.ok_or_else(|| Error::Invalid("the snapshot is null".into()))?;
            session.change(|game| game.restore(&snapshot.bind().state))
        })
    }

    /// The bytes of a save file.
    #[func]
    fn save(&self) -> PackedByteArray {
        self.shared.attempt(|session| session.game(|game| Ok(game.save().to_bytes().into())))
    }

    /// Puts a save's state in place of the present one.
    #[func]
    fn load_save(&self, bytes: PackedByteArray) -> bool {
        self.shared.succeeds(|session| {
            session.change(|game| {
                load_save(game, bytes.as_slice())?.iter().for_each(|warning| godot_warn!("{warning}"));
                Ok(())
            })
        })
    }

    /// From now on, records a replay.
    #[func]
    fn start_recording(&self) -> bool {
        self.shared.succeeds(|session| session.change(|game| game.start_recording(Recording::default())))
    }

    /// The bytes that the recording has finished since this was last called. Append them to its file.
    #[func]
    fn take_recording(&self) -> PackedByteArray {
        self.shared.attempt(|session| session.change(|game| Ok(game.take_recording().into())))
    }

    /// Ends the recording, and returns the rest of its bytes.
    #[func]
    fn stop_recording(&self) -> PackedByteArray {
        self.shared.attempt(|session| session.change(|game| Ok(game.stop_recording().into())))
    }

    /// Plays a replay to its end in a fresh copy of the game, and says where it left the recording. With `changed`, the
    /// game may have other files or mods than were recorded.
    #[func]
    fn check_replay(&self, bytes: PackedByteArray, #[opt(default = false)] changed: bool) -> VarDictionary {
        self.shared
            .attempt(|session| Ok(to_dictionary(&check_replay(session.fresh_copy()?, bytes.as_slice(), changed)?)))
    }
}
