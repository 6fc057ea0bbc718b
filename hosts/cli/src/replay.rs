//! `lockstride replay`.

use std::path::{Path, PathBuf};

use clap::Args;
use lockstride::{Divergence, Error, Fault, Game, Loader, Playback, Replay, SIMULATION_VERSION};
use lockstride_host_support::state::hex;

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

    /// Play its inputs to the end against changed files or other mods, and say where the run departs
    #[arg(long)]
    changed: bool,
}

impl Verify {
    pub(crate) fn execute(self, loader: &Loader, out: &mut Stdout) -> Result<Ending, Failure> {
        out.inputs.note(&self.replay);
        let mut game = self.files.load(loader)?;
        let replay = lockstride::read_replay(&self.replay)?;
        let mut playback = if self.changed {
            let playback = Playback::against_changes(&replay, &mut game)?;
            warn_if_cut_off(&self.replay, &replay);
            game.save_warnings().iter().for_each(console::warn);
            playback
        } else {
            start(&self.replay, &replay, &mut game).map_err(|error| {
                Failure::new(format!("{error}; `--changed` plays its inputs against a game that has changed"))
            })?
        };
        let mut ticks = 0;
        while (self.changed || playback.divergence().is_none()) && playback.step(&mut game)? {
            ticks += 1;
        }

        let played = format!("{}: played {}", self.replay.display(), count(ticks, "tick", "ticks"));
        let end = format!("to tick {} and the hash {}", game.tick(), hex(game.hash()));
        match playback.divergence() {
            None => out.line(format_args!("{played} and matched every hash, {end}"))?,
            Some(Divergence { after, tick, .. }) if self.changed => out.line(format_args!(
                "{played}, {end}; it departs from what was recorded after tick {after}, and by tick {tick}"
            ))?,
            Some(divergence) => out.line(describe(&self.replay, divergence))?,
        }
        Ok(if playback.divergence().is_none() && replay.is_complete() { Ending::Done } else { Ending::Different })
    }
}

/// Puts the game at a replay's start, and warns of what is amiss with it.
pub(crate) fn start(path: &Path, replay: &Replay, game: &mut Game) -> Result<Playback, Error> {
    let playback = Playback::new(replay, game)?;
    warn_if_cut_off(path, replay);
    if replay.fingerprint() != game.fingerprint() {
        let how = match replay.simulation_version() {
            SIMULATION_VERSION => "with other game files or other builds of the kits".into(),
            version => format!("under version {version} of the simulation, and this is {SIMULATION_VERSION}"),
        };
        warn(path, format!("it was recorded {how}, so it may diverge"));
    }
    Ok(playback)
}

fn warn_if_cut_off(path: &Path, replay: &Replay) {
    if !replay.is_complete() {
        warn(path, format!("it is cut off, and plays up to tick {}", replay.last_tick()));
    }
}

fn warn(path: &Path, cause: String) {
    console::warn(Fault::in_file(path.to_string_lossy(), cause));
}

pub(crate) fn describe(path: &Path, Divergence { after, tick, .. }: Divergence) -> String {
    format!("{}: diverges from what was recorded after tick {after}, and by tick {tick}", path.display())
}
