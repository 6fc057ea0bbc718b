//! Saves of snapshots, for their pickles.

use std::sync::{Arc, Mutex, PoisonError};

use lockstride::{Error, Save};

use crate::sources::Sources;

/// Makes saves of a game's snapshots. Only a game can make one, and the caller's must not be disturbed, so the first
/// pickle loads another.
pub(crate) struct Packer {
    sources: Arc<Sources>,
    game: Mutex<Option<lockstride::Game>>,
}

impl Packer {
    pub(crate) fn new(sources: Arc<Sources>) -> Self {
        Self { sources, game: Mutex::default() }
    }

    pub(crate) fn pack(&self, snapshot: &lockstride::Snapshot) -> Result<Save, Error> {
        let mut spare = self.game.lock().unwrap_or_else(PoisonError::into_inner);
        let game = match &mut *spare {
            Some(game) => game,
            none => none.insert(self.sources.reload()?),
        };
        game.set_threads(1)?;
        loop {
            match game.restore(snapshot) {
                Err(Error::Full { kind, needed, .. }) => game.reserve(&kind, needed)?,
                restored => return restored.map(|()| game.save()),
            }
        }
    }
}
