//! `lockstride replay`.

use std::path::{Path, PathBuf};

use clap::Args;
use lockstride::{Divergence, Fault, Game, Loader, Playback, Replay, SIMULATION_VERSION};

use crate::game_files::GameFiles;
use crate::words::count;
use crate::{Ending, Failure, Stdout, console};

/// Simulate a recording again, and check it against its hashes
#[derive(Args)]
pub(crate) struct Verify {
    #[command(flatten)]
    files: GameFiles,

    /// A file from `run --record`, or from any host
    replay: PathBuf,
}

impl Verify {
    pub(crate) fn execute(self, loader: &Loader, out: &mut Stdout) -> Result<Ending, Failure> {
        out.inputs.note(&self.replay);
        let mut game = self.files.load(loader)?;
        let ((_, mut playback), mut ticks) = (open(&self.replay, &mut game)?, 0);
        while playback.divergence().is_none() && playback.step(&mut game)? {
            ticks += 1;
        }
        if let Some(divergence) = playback.divergence() {
            out.line(describe(&self.replay, divergence))?;
            return Ok(Ending::Different);
        }
        let (path, ticks) = (self.replay.display(), count(ticks, "tick", "ticks"));
        out.line(format_args!(
            "{path}: played {ticks} and matched every hash, to tick {} and the hash {:016x}",
            game.tick(),
            game.hash()
        ))?;
        Ok(Ending::Done)
    }
}

/// Reads a replay, puts the game at its start, and warns of what is amiss with it.
pub(crate) fn open(path: &Path, game: &mut Game) -> Result<(Replay, Playback), Failure> {
    let replay = lockstride::read_replay(path)?;
    let playback = Playback::new(&replay, game)?;
    let warn = |cause: String| console::warn(Fault::in_file(path.to_string_lossy(), cause));
    if !replay.is_complete() {
        warn(format!("it is cut off, and plays up to tick {}", replay.last_tick()));
    }
    if replay.fingerprint() != game.fingerprint() {
        let how = match replay.simulation_version() {
            SIMULATION_VERSION => "other builds of the kits".into(),
            version => format!("version {version}, and this is {SIMULATION_VERSION}"),
        };
        warn(format!("it was recorded under other simulation behaviour ({how}), so it may diverge"));
    }
    Ok((replay, playback))
}

pub(crate) fn describe(path: &Path, Divergence { after, tick, .. }: Divergence) -> String {
    format!("{}: diverges from what was recorded after tick {after}, and by tick {tick}", path.display())
}
