//! The file of `--record`.

use std::fs::File;
use std::io::Write;

use lockstride::{Game, Recording};

use crate::Failure;
use crate::out_file::OutFile;

/// A replay that grows on the disk block by block, so that a crash loses little of it.
pub(super) struct Recorder {
    place: OutFile,
    file: File,
}

impl Recorder {
    pub(super) fn start(place: OutFile, game: &mut Game) -> Result<Self, Failure> {
        game.start_recording(Recording::default())?;
        Ok(Self { file: place.begin(&game.take_recording())?, place })
    }

    pub(super) fn keep_up(&mut self, game: &mut Game) -> Result<(), Failure> {
        self.append(&game.take_recording())
    }

    pub(super) fn stop(mut self, game: &mut Game) -> Result<(), Failure> {
        self.append(&game.stop_recording())
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        Ok(self.file.write_all(bytes).map_err(|error| self.place.fault(&error))?)
    }
}
