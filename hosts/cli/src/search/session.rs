//! What comes before and after either search: the game, and the files to write.

use std::path::Path;

use lockstride::physics::platformer;
use lockstride::search::{Outcome, Player, Route};
use lockstride::{Coupling, Error, Fault, Faults, Game, Loader};

use super::kept_files::first_and_later;
use super::monitor::Monitor;
use super::options::Options;
use crate::game_files::{GameFiles, set_threads};
use crate::out_file::OutFile;
use crate::picture::{Findings, Survey};
use crate::words::{count, duration};
use crate::{Failure, Stdout, outputs};

pub(super) struct Session<'a> {
    options: &'a Options,
    /// It reads no file again.
    loader: Loader,
    /// To check the options against, and to draw. The search has games of its own.
    pub(super) game: Game,
    player: Player,
    script: Option<OutFile>,
    survey: Option<Survey>,
}

impl<'a> Session<'a> {
    /// Checks all that can be checked before a search, and reports its faults together.
    pub(super) fn prepare(options: &'a Options, loader: &Loader, out: &Stdout) -> Result<Self, Failure> {
        let [first, loader] = first_and_later(loader);
        let mut game = options.files.load(&first)?;
        let player = Player::take(&mut game).map_err(|error| blame(&options.files, error))?;
        let mut faults = Faults::default();
        faults.keep(set_threads(&mut game, options.threads));
        if player.was_driven && options.out.is_some() {
            let cause = "the `player` has a `bot` or a `goal`, so the script of --out would not steer it";
            faults.push(Fault::in_file(options.files.game.to_string_lossy(), cause));
        }
        let script = options.out.as_ref().and_then(|path| faults.keep(OutFile::new(path)));
        let survey = options.png.as_ref().and_then(|path| faults.keep(Survey::new(path, &game)));
        faults.keep(outputs::check_apart(&[("--out", &options.out), ("--png", &options.png)], None, &out.inputs));
        faults.keep(out.check_is_no_input());
        Ok(faults.or(Self { options, loader, game, player, script, survey })?)
    }

    /// A fresh game, for the search.
    pub(super) fn load(&self) -> Result<Game, Error> {
        let GameFiles { game, mods } = &self.options.files;
        let mut game = self.loader.load_with_mods(game, mods)?;
        set_threads(&mut game, self.options.threads)?;
        Ok(game)
    }

    pub(super) fn monitor(&self, seconds: f64) -> Monitor {
        Monitor::start(seconds, if self.player.kind == platformer::KIND { "tiles" } else { "m" })
    }

    /// With no route, an old script is left as it is.
    pub(super) fn write(&mut self, route: Option<&Route>, findings: Findings) -> Result<(), Failure> {
        if let Some((file, route)) = self.script.as_ref().zip(route) {
            file.write(route.script.as_bytes())?;
        }
        let findings = Findings { route: route.map_or(&[], |route| &route.path), ..findings };
        self.survey.as_ref().map_or(Ok(()), |survey| survey.write(&mut self.game, self.player.entity, &findings))
    }

    /// How long a route takes.
    pub(super) fn length(&self, route: &Route) -> String {
        let time = duration(route.ticks as f64 / self.game.tick_rate());
        format!("in {} ({time} of play), verified in a fresh game", count(route.ticks, "tick", "ticks"))
    }

    /// The line that says why a search timed out, if the game made it slow.
    pub(super) fn why_slow(&self, outcome: Outcome) -> Option<String> {
        const LINE: &str = "slow        every step was one of the whole game, since a solid `crowd`, rays with `bodies`, \
                            a rule that names an entity, a tap or a kit ties the player to it";
        (outcome == Outcome::Stopped && self.player.coupling == Coupling::World).then(|| LINE.into())
    }

    /// The line that gives the command for a route's script, if that was written.
    pub(super) fn how_to_play(&self, route: &Route) -> Option<String> {
        let GameFiles { game, mods } = &self.options.files;
        let mods: String = mods.iter().map(|path| format!(" --mod {}", quoted(path))).collect();
        let script = quoted(self.options.out.as_ref()?);
        Some(format!("play it     lockstride run {}{mods} --script {script} --ticks {}", quoted(game), route.ticks))
    }
}

/// The library has a game, and does not know its file.
pub(super) fn blame(files: &GameFiles, error: Error) -> Failure {
    match error {
        Error::Faults(faults) => faults.into(),
        other => Fault::in_file(files.game.to_string_lossy(), other.to_string()).into(),
    }
}

/// As one word for a shell.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    shlex::try_quote(&text).as_deref().unwrap_or(&text).into()
}
