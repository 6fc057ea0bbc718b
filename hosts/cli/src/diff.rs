//! `lockstride diff`.

use std::path::PathBuf;

use clap::Args;
use lockstride::{Game, Loader, Playback};

use crate::game_files::GameFiles;
use crate::{Ending, Failure, Stdout, replay};

/// Play two recordings side by side, and print the first tick, entity and columns that differ
#[derive(Args)]
pub(crate) struct Diff {
    #[command(flatten)]
    files: GameFiles,

    /// One replay
    #[arg(value_name = "REPLAY")]
    first: PathBuf,

    /// The other
    #[arg(value_name = "REPLAY")]
    second: PathBuf,
}

struct Side {
    path: PathBuf,
    game: Game,
    playback: Playback,
}

impl Diff {
    pub(crate) fn execute(self, loader: &Loader, out: &mut Stdout) -> Result<Ending, Failure> {
        [&self.first, &self.second].into_iter().for_each(|path| out.inputs.note(path));
        let mut sides = [
            Side::new(self.first, self.files.load(loader)?)?,
            Side::new(self.second, self.files.load_quietly(loader)?)?,
        ];
        let start = sides[0].game.tick().max(sides[1].game.tick());
        for Side { path, game, playback } in &mut sides {
            let disjoint =
                |error| Failure::new(format!("{}: it ends before the other starts: {error}", path.display()));
            playback.seek(game, start).map_err(disjoint)?;
        }
        let mut lines = first_difference(&mut sides)?;
        // The same inputs come out the same here, even if they did not on the machines that recorded them.
        lines.extend(sides.iter().filter_map(|side| Some(replay::describe(&side.path, side.playback.divergence()?))));
        if lines.is_empty() {
            out.line(format_args!("no difference from tick {start} to tick {}", sides[0].game.tick()))?;
            return Ok(Ending::Done);
        }
        lines.iter().try_for_each(|line| out.line(line))?;
        Ok(Ending::Different)
    }
}

impl Side {
    fn new(path: PathBuf, mut game: Game) -> Result<Self, Failure> {
        Ok(Self { playback: replay::start(&path, &lockstride::read_replay(&path)?, &mut game)?, path, game })
    }
}

/// The lines that tell of it, if there is one.
fn first_difference([a, b]: &mut [Side; 2]) -> Result<Vec<String>, Failure> {
    let mut goes_on = true;
    loop {
        let tick = a.game.tick();
        if a.game.hash() != b.game.hash() {
            let difference = a.game.diff(&a.game.snapshot(), &b.game.snapshot())?;
            let text = difference.map(|difference| format!("first difference: {difference}")).unwrap_or_default();
            return Ok(text.lines().map(str::to_owned).collect());
        } else if !goes_on {
            return Ok(Vec::new());
        }
        goes_on = a.playback.step(&mut a.game)?;
        if goes_on != b.playback.step(&mut b.game)? {
            let shorter = if goes_on { &b.path } else { &a.path }.display();
            return Ok(vec![format!("first difference: tick {}, since {shorter} ends at tick {tick}", tick + 1)]);
        } else if goes_on && a.game.hash_events(0) != b.game.hash_events(0) && a.game.hash() == b.game.hash() {
            return Ok(vec![format!("first difference: tick {}, in the events alone", a.game.tick())]);
        }
    }
}
