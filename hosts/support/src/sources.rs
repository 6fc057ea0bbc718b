//! What a game was loaded from, kept so that a search or a replay can have a fresh copy.

use std::collections::BTreeMap;
use std::iter::once;
use std::path::Path;
use std::sync::mpsc;

use lockstride_engine::{Error, Faults, Game, Loader, Source};

use crate::files::KeptFiles;

/// A game's file, its mods and the bytes of every file that they name. Clones share those.
#[derive(Clone)]
pub struct Sources {
    /// It reads only what was kept.
    loader: Loader,
    game: Source,
    mods: Vec<Source>,
}

impl Sources {
    /// As [`Loader::load_with_mods`].
    ///
    /// # Errors
    /// [`Error::Faults`] with every fault found.
    pub fn load_paths(loader: Loader, game: &str, mods: &[&str]) -> Result<(Game, Self), Error> {
        let mut faults = Faults::default();
        let read = faults.keep_each(once(&game).chain(mods), |path| loader.source(Path::new(path)));
        let mut mods = faults.or(read)?;
        Self::load(loader, mods.remove(0), mods)
    }

    /// As [`Loader::load_sources`].
    ///
    /// # Errors
    /// [`Error::Faults`] with every fault found.
    pub fn load(loader: Loader, game: Source, mods: Vec<Source>) -> Result<(Game, Self), Error> {
        let (sender, reads) = mpsc::channel();
        let noting = loader.clone().on_read(move |path, bytes| _ = sender.send((path.to_owned(), bytes.to_vec())));
        let loaded = noting.load_sources(&game, &mods)?;
        let files = BTreeMap::from_iter(reads.try_iter());
        let loader = loader.file_system(KeptFiles(move |path: &Path| files.get(path).cloned()));
        Ok((loaded, Self { loader, game, mods }))
    }

    /// Loads the same game again, without the disk, to run on so many threads.
    ///
    /// # Errors
    /// Those of [`Game::set_threads`].
    pub fn reload(&self, threads: usize) -> Result<Game, Error> {
        let mut game = self.loader.load_sources(&self.game, &self.mods)?;
        game.set_threads(threads).map(|()| game)
    }
}
