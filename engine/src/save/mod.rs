//! Saves: all state, keyed by names so that it outlives changes to the game.

pub(crate) mod blocks;
mod capture;
mod contents;
mod despawns;
mod listed;
mod load;
mod notes;
mod origin;
mod registries;
mod renumbering;
mod tables;

use std::fmt;

use crate::run::StandardFloats;
use crate::{Error, Fault, Game};
use blocks::{SAVE, Writer};
pub(crate) use contents::Contents;
pub(crate) use load::Fit;
pub(crate) use origin::{Identity, Listed, Origin};
pub(crate) use renumbering::ButtonMoves;
pub use renumbering::Renumbering;

/// All the state of a game, in a form to store. Unlike a [`Snapshot`](crate::Snapshot), it opens in later releases, and
/// after any patch of its game.
#[derive(Clone)]
pub struct Save {
    /// What faults call it.
    name: String,
    contents: Contents,
}

impl Save {
    /// Reads the bytes of a save file. `name` is what errors call it.
    ///
    /// # Errors
    /// [`Error::Faults`] if they are damaged, cut off, of a later format or not a save.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let blocks = SAVE.read(name, bytes)?;
        let contents = match (&blocks.payloads[..], blocks.is_cut) {
            ([(_, payload)], false) => postcard::from_bytes(payload).map_err(|error| error.to_string()),
            ([], _) => Err(format!("it is cut off after {} bytes", bytes.len())),
            _ => Err("more bytes follow its end".into()),
        };
        Ok(Self { name: name.into(), contents: contents.map_err(|cause| SAVE.damage(name, cause))? })
    }

    /// The bytes of its file, which are the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer::new(SAVE);
        writer.push(&postcard::to_allocvec(&self.contents).expect("it is plain data"));
        writer.bytes
    }

    /// The tick at which it was made.
    pub fn tick(&self) -> u64 {
        self.contents.tick
    }

    /// The ids of the mods that it was made with, in the order in which they applied.
    pub fn mods(&self) -> &[String] {
        &self.contents.identity.mods
    }
}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Save").field("name", &self.name).field("tick", &self.tick()).finish_non_exhaustive()
    }
}

/// Saves.
impl Game {
    /// All state, to store.
    pub fn save(&self) -> Save {
        let _floats = StandardFloats::enter();
        let memos = self.program.memos.iter().map(|(name, write)| ((*name).into(), write(self).into()));
        let items = postcard::to_allocvec(&listed::items(&self.origin.listed)).expect("it is plain data");
        let memos = memos.chain([(listed::MEMO.into(), items.into())]);
        Save { name: "save".into(), contents: Contents::with_memos(self, memos.collect()) }
    }

    /// Puts a save's state in place of the present one. What the game has gained since takes its default, and named
    /// entities that it has gained are spawned. What it has lost is dropped, and named in
    /// [`save_warnings`](Self::save_warnings).
    ///
    /// Columns move in memory only if the save needs more room than this game has.
    ///
    /// # Errors
    /// [`Error::Faults`] if the save is of another game, or contradicts itself.
    pub fn load_save(&mut self, save: &Save) -> Result<(), Error> {
        self.load_contents(&save.name, &save.contents, Fit::FollowPatch)
    }

    /// What the save that was loaded last could not keep as it was. These are the last of the [`warnings`](Self::warnings).
    pub fn save_warnings(&self) -> &[Fault] {
        &self.warnings[self.file_warnings..]
    }
}
