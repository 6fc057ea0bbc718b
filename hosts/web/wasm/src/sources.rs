//! A game's files, as JavaScript gives them.

use lockstride::{Error, Game, Loader, Source};
use lockstride_host_support::files::confined;

use crate::bridge;

pub(crate) struct Sources {
    file: Source,
    mods: Vec<Source>,
    loader: Loader,
}

impl Sources {
    /// Takes the game file and a counted list of mods, each a name and bytes, and then the folder that reads are confined
    /// to, if any.
    pub(crate) fn take() -> Result<Self, Error> {
        let source = || Ok::<_, Error>(Source::new(bridge::text()?, bridge::bytes())?);
        let file = source()?;
        let count = bridge::number() as usize;
        let mods = (0..count).map(|_| source()).collect::<Result<_, _>>()?;
        let loader = confined(lockstride::loader().file_system(bridge::Files), bridge::optional_text()?);
        Ok(Self { file, mods, loader })
    }

    pub(crate) fn load(&self) -> Result<Game, Error> {
        self.loader.load_sources(&self.file, &self.mods)
    }
}
