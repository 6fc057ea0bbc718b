use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lockstride_schema::{Fault, Faults, GameFile, Source, Value, json_schema};

use super::Kit;
use super::assemble::assemble;
use super::assets::Assets;
use super::files::{Closure, FileSystem, NamedBy};
use crate::run::StandardFloats;
use crate::{Error, Game};

/// Makes games from game files. It knows the kits they may ask for, and how to read the files they name.
///
/// A new loader has no kits and no file system. The `lockstride` crate has one with the standard kits and the disk.
#[derive(Clone, Default)]
pub struct Loader {
    kits: Vec<Arc<dyn Kit>>,
    assets: Assets,
}

impl Loader {
    /// A loader with no kits and no file system.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets games ask for a kit. It takes the place of any with the same id.
    #[must_use]
    pub fn kit(mut self, kit: impl Kit) -> Self {
        self.kits.retain(|old| old.id() != kit.id());
        self.kits.push(Arc::new(kit));
        self
    }

    /// Reads files with a closure: from the disk, an archive or a table in memory.
    #[must_use]
    pub fn files(self, read: impl Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        self.file_system(Closure(read))
    }

    /// Reads files from a source that has links or pipes. It takes the place of any closure for [`files`](Self::files).
    #[must_use]
    pub fn file_system(mut self, system: impl FileSystem) -> Self {
        self.assets.files.system = Some(Arc::new(system));
        self
    }

    /// Refuses to read what lies outside a folder once links are followed, for a game from a stranger. That holds for
    /// the game file and its mods too. Called again, it narrows what may be read, and never widens it.
    #[must_use]
    pub fn confine(mut self, folder: impl Into<PathBuf>) -> Self {
        self.assets.files.folders.push(folder.into());
        self
    }

    /// Tells a closure the path and the bytes of each file that is read.
    #[must_use]
    pub fn on_read(mut self, observe: impl Fn(&Path, &[u8]) + Send + Sync + 'static) -> Self {
        self.assets.files.observers.push(Arc::new(observe));
        self
    }

    /// Hands a value to whichever kit asks for its type, such as a level made from raw arrays.
    #[must_use]
    pub fn provide<T: Any + Send + Sync>(mut self, value: T) -> Self {
        self.assets.provided.retain(|old| !old.is::<T>());
        self.assets.provided.push(Arc::new(value));
        self
    }

    /// Loads a game file.
    ///
    /// # Errors
    /// [`Error::Faults`] with every fault found in it, or in the files it names.
    pub fn load(&self, game: impl AsRef<Path>) -> Result<Game, Error> {
        self.load_with_mods(game, &[] as &[&Path])
    }

    /// Loads a game file and applies mods to it, in order.
    ///
    /// # Errors
    /// [`Error::Faults`] with every fault found in them, or in the files they name.
    pub fn load_with_mods(&self, game: impl AsRef<Path>, mods: &[impl AsRef<Path>]) -> Result<Game, Error> {
        let mut faults = Faults::default();
        let paths = [game.as_ref()].into_iter().chain(mods.iter().map(AsRef::as_ref));
        let sources: Vec<_> = paths.filter_map(|path| faults.keep(self.source(path))).collect();
        faults.or(())?;
        self.load_sources(&sources[0], &sources[1..])
    }

    /// Loads a game from JSON in memory.
    ///
    /// # Errors
    /// [`Error::Faults`] with every fault found.
    pub fn load_str(&self, game: &str) -> Result<Game, Error> {
        self.load_sources(&Source::new("game", game)?, &[])
    }

    /// Loads a game and its mods from memory. The paths in the game are relative to its source's name.
    ///
    /// # Errors
    /// [`Error::Faults`] with every fault found.
    pub fn load_sources(&self, game: &Source, mods: &[Source]) -> Result<Game, Error> {
        self.load_edited(game, mods, &|_| {})
    }

    /// As [`load_sources`](Self::load_sources), for a host that overrides some of what the game file says.
    #[doc(hidden)]
    pub fn load_edited(&self, game: &Source, mods: &[Source], edit: &dyn Fn(&mut GameFile)) -> Result<Game, Error> {
        let _floats = StandardFloats::enter();
        let mut faults = Faults::default();
        let Some(mut file) = GameFile::read(game, mods, &mut faults) else { return Err(faults.into()) };
        edit(&mut file);
        Ok(assemble(&self.kits, &self.assets, &file, faults)?)
    }

    /// Reads a text file, such as a script.
    ///
    /// # Errors
    /// If it cannot be read, is too large, or is neither UTF-8 nor UTF-16 with a byte-order mark.
    pub fn source(&self, path: &Path) -> Result<Source, Fault> {
        let name = path.to_string_lossy();
        let bytes =
            self.read_stream(path).map_err(|error| Fault::in_file(&*name, format!("cannot be read: {error}")))?;
        Source::new(name, bytes)
    }

    /// The JSON Schema of the game files that this loader reads, for editors.
    pub fn json_schema(&self) -> Value {
        json_schema(&self.kits.iter().map(|kit| (kit.id(), kit.json_schema())).collect::<Vec<_>>())
    }

    /// Reads a file that a game or a level names.
    #[doc(hidden)]
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.assets.files.read(path, NamedBy::Game)
    }

    /// Reads a file that the host names, which may be a pipe.
    #[doc(hidden)]
    pub fn read_stream(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.assets.files.read(path, NamedBy::Host)
    }

    /// As [`Setup::is_under`](super::Setup::is_under).
    #[doc(hidden)]
    pub fn is_under(&self, path: &Path, folder: &Path) -> bool {
        self.assets.files.is_under(path, folder)
    }
}
