//! Short scenes that together use every feature, as tests/portable_coverage.rs checks.
//!
//! A scene is a game file in `scenes`, and may have a script of calls beside it. Every body is played at random.

use std::io::ErrorKind;

use lockstride::modes::character;
use lockstride::physics::{mover, platform};
use lockstride::schema::{Instruction, ScriptLine, read_script};
use lockstride::{Error, Game, Input, Loader, Name, Random, Source, Table, Value};
use lockstride_scenes::{Json, json};

/// The length of a scene.
pub const TICKS: u64 = 600;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// A game, and the calls that are made in it.
#[derive(Clone)]
pub struct Scene {
    /// Its file's name, without `.game.json`.
    pub name: &'static str,
    /// Its game file.
    pub file: Json,
    /// Its calls.
    pub script: Vec<ScriptLine>,
}

/// All of them.
///
/// # Panics
/// If a file has a fault.
pub fn scenes() -> Vec<Scene> {
    let read = |name: &'static str| -> Result<Scene, Error> {
        let file = Value::from_source(&loader().source(format!("{name}.game.json").as_ref())?)?;
        let script = match loader().source(format!("{name}.script.jsonl").as_ref()) {
            Ok(source) => read_script(&source)?,
            Err(_) => Vec::new(),
        };
        Ok(Scene { name, file: json!(file), script })
    };
    let names = FILES.iter().filter_map(|(file, _)| file.strip_suffix(".game.json"));
    names.map(|name| read(name).unwrap_or_else(|error| panic!("{error}"))).collect()
}

fn loader() -> Loader {
    lockstride::loader().files(|path| {
        let found = FILES.iter().find(|(name, _)| path == *name);
        found.map(|(_, bytes)| bytes.to_vec()).ok_or(ErrorKind::NotFound.into())
    })
}

impl Scene {
    /// The game at its start, on one thread.
    ///
    /// # Errors
    /// The faults of its file.
    pub fn game(&self) -> Result<Game, Error> {
        let mut game = loader().load_sources(&Source::new(self.name, self.file.to_string())?, &[])?;
        game.set_threads(1)?;
        Ok(game)
    }

    /// Plays one tick, and returns the answers to its calls.
    ///
    /// # Errors
    /// If the game refuses a call.
    pub fn step(&self, game: &mut Game) -> Result<Vec<Value>, Error> {
        let tick = game.tick();
        let mut answers = Vec::new();
        for line in self.script.iter().filter(|line| line.tick == tick) {
            let Instruction::Call(service, arguments) = &line.instruction else {
                return Err(Error::Invalid(format!("line {} of {}'s script is no call", line.line, self.name)));
            };
            let entity = line.entity.as_ref().map(|name| game.find(name)).transpose()?;
            answers.push(game.call(service, entity, arguments)?);
        }
        if tick.is_multiple_of(6) {
            play_at_random(game)?;
        }
        sway_movers(game)?;
        tip(game)?;
        game.step();
        Ok(answers)
    }
}

fn play_at_random(game: &mut Game) -> Result<(), Error> {
    for index in 0..game.tables().len() {
        let table = &game.tables()[index];
        if !table.layout().axes.is_empty() {
            let inputs = (0..table.len()).map(|row| next_input(game, table, row)).collect::<Result<Vec<_>, _>>()?;
            let kind = table.kind().to_owned();
            game.set_inputs(&kind, &inputs)?;
        }
    }
    Ok(())
}

/// Inputs are held for a while, and each body has only some of the buttons. Otherwise no move would last.
fn next_input(game: &Game, table: &Table, row: usize) -> Result<Input, Error> {
    let entity = table.entities()[row];
    let random = game.random(Name::new("player"));
    let draw = |index: usize| random.fork(index as u64).unit(entity);
    let mut input = game.input(entity)?;
    for (bit, button) in table.layout().buttons.iter().enumerate() {
        let has_it = Random::new(0, 0, Name::new(button)).unit(entity) < 0.5;
        if has_it && draw(bit) < 0.2 {
            input.buttons ^= 1 << bit;
        }
    }
    if game.tick() == 0 || random.unit(entity) < 0.08 {
        let lets_go = random.bits(entity).is_multiple_of(6);
        for axis in 0..table.layout().axes.len() {
            let value = (draw(Input::MAX_BUTTONS + axis) * 2.0 - 1.0) as f32;
            input.axes[axis] = if lets_go || value.abs() < 0.2 { 0.0 } else { value };
        }
    }
    Ok(input)
}

/// A game file cannot give a 2D mover a velocity, so the host drives them to and fro.
fn sway_movers(game: &mut Game) -> Result<(), Error> {
    let Ok(positions) = game.column(mover::KIND, mover::POSITION) else { return Ok(()) };
    let way = if (game.tick() / 60).is_multiple_of(2) { 1.0 } else { -1.0 };
    let steps = [[0.07, 0.0], [0.0, 0.045], [-0.05, 0.02]].into_iter().cycle();
    let moved: Vec<_> = positions.iter().zip(steps).map(|([x, y], [dx, dy])| [x + way * dx, y + way * dy]).collect();
    game.write(mover::KIND, mover::POSITION, 0, &moved)
}

/// A script cannot write a column, so the host tips the platform `seesaw` and the character `spider`.
fn tip(game: &mut Game) -> Result<(), Error> {
    let Ok(seesaw) = game.find("seesaw") else { return Ok(()) };
    let tick = game.tick();
    let lean = ((tick + 60) % 240).abs_diff(120) as f64 / 400.0 - 0.15;
    game.set(seesaw, platform::ROTATION, [lean / 2.0, 0.0, lean, 1.0])?;
    if tick.is_multiple_of(50) {
        let spider = game.find("spider")?;
        game.set(spider, character::UP, [2.0 * lean as f32, 1.0, 0.1])?;
    }
    Ok(())
}
