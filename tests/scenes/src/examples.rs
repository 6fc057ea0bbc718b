//! The example games with small crowds and someone playing them. The files are built in, for targets with no disk.

use std::io;

use lockstride::schema::{Instruction, ScriptLine, read_script};
use lockstride::{Command, Entity, Game, Input, Loader, Name, Source, Value};

use crate::{Json, json};

/// Enough for every width of vector, with some left over for the scalar step.
const CROWD: u64 = 37;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_bytes!(concat!("../../../examples/", $name)))),*] };
}

const FILES: &[(&str, &[u8])] = &files![
    "asteroids.game.json",
    "court.game.json",
    "crowd.game.json",
    "fair.game.json",
    "fortress.game.json",
    "galleries.tmx",
    "glen.game.json",
    "hills.game.json",
    "hills.tmx",
    "parkour.game.json",
    "parkour.script.jsonl",
    "planet.obj",
    "retake.game.json",
    "retake.script.jsonl",
    "summit.game.json",
    "summit.script.jsonl",
    "town.game.json",
    "town.obj",
    "voyage.game.json",
    "voyage.script.jsonl"
];

/// One example game.
pub struct Example {
    /// Its file's name, without `.game.json`.
    pub name: &'static str,
    script: Vec<ScriptLine>,
}

/// All of them.
///
/// # Panics
/// If a script has a fault.
pub fn all() -> impl Iterator<Item = Example> {
    FILES.iter().filter_map(|(file, _)| file.strip_suffix(".game.json")).map(|name| {
        let source = loader().source(format!("{name}.script.jsonl").as_ref());
        Example { name, script: source.map_or(Vec::new(), |source| read_script(&source).expect("it is sound")) }
    })
}

fn loader() -> Loader {
    lockstride::loader().files(|path| {
        let found = FILES.iter().find(|(name, _)| path == *name);
        found.map(|(_, bytes)| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    })
}

impl Example {
    /// The game at its start, on one thread.
    ///
    /// # Panics
    /// If it has a fault.
    pub fn game(&self) -> Game {
        let source = loader().source(format!("{}.game.json", self.name).as_ref()).expect("it is listed");
        let mut file = json!(Value::from_source(&source).expect("it is JSON"));
        for count in file["entities"].as_array_mut().into_iter().flatten().filter_map(|it| it.get_mut("count")) {
            *count = Json::from(count.as_u64().unwrap_or(0).min(CROWD));
        }
        // Tests load each game hundreds of times, and every load maps its level.
        for kit in file["kits"].as_array_mut().into_iter().flatten().filter(|kit| kit["id"] == "navigation") {
            kit["config"] = json!({ "links": false, "bounds": [[-24, 0, -24], [24, 0, 24]] });
        }
        let source = Source::new(self.name, file.to_string()).expect("it is UTF-8");
        let mut game = loader().load_sources(&source, &[]).unwrap_or_else(|error| panic!("{error}"));
        game.set_threads(1).expect("one thread needs no pool");
        game
    }

    /// The tick of the last line of its script, or 0.
    pub fn script_end(&self) -> u64 {
        self.script.last().map_or(0, |line| line.tick)
    }

    /// What is done before the next step: its script, and after that, play at random.
    ///
    /// # Panics
    /// If the script names what the game lacks.
    pub fn commands(&self, game: &Game) -> Vec<Command> {
        let Ok(entity) = game.find("player") else { return Vec::new() };
        let tick = game.tick();
        if tick > self.script_end() {
            return if tick.is_multiple_of(23) { self.at_random(game, entity) } else { Vec::new() };
        }
        let (table, mut input) =
            game.locate(entity).and_then(|it| Ok((it.0, game.input(entity)?))).expect("it is there");
        let command = |line: &ScriptLine| match &line.instruction {
            Instruction::Input(actions) => {
                actions.iter().for_each(|(name, value)| input.set(table.action(name).expect("it is there"), *value));
                Command::SetInput { entity, input }
            }
            Instruction::Call(service, args) => {
                Command::Call { service: service.clone(), entity: None, args: args.iter().cloned().collect() }
            }
            other => panic!("{other:?}"),
        };
        self.script.iter().filter(|line| line.tick == tick).map(command).collect()
    }

    /// Plays one tick.
    ///
    /// # Panics
    /// If the game refuses a command.
    pub fn step(&self, game: &mut Game) {
        for command in self.commands(game) {
            game.apply(&command).unwrap_or_else(|error| panic!("{}: {error}", self.name));
        }
        game.step();
    }

    fn at_random(&self, game: &Game, entity: Entity) -> Vec<Command> {
        let random = game.random(Name::new("player"));
        let axes = std::array::from_fn(|axis| (random.fork(axis as u64).unit(entity) * 2.0 - 1.0) as f32);
        let mut commands =
            vec![Command::SetInput { entity, input: Input { buttons: (random.bits(entity) & 1).into(), axes } }];
        if self.name == "fortress" {
            let args = Value::of(&json!(["shields", axes[0] * 3.0]));
            commands.push(Command::Call { service: "arena.hitAt".into(), entity: None, args });
        }
        commands
    }
}
