use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const POSITION: &str = "platformer.position@1";

/// A room of 12 x 6 tiles with a floor, and a player who stands on it.
pub(crate) fn room() -> Value {
    json!({
        "kits": [{"id": "physics.platformer", "config": {"size": [1, 1]}}],
        "level": {"rows": ["............", "", "", "", "", "############"]},
        "entities": [{"name": "player", "kind": "platformer", "position": [2, 4]}],
    })
}

/// A 3D floor of 20 x 20 m with its top at y = 0, and a player who stands on it.
pub(crate) fn yard() -> Value {
    json!({
        "kits": [{"id": "character.third_person"}],
        "level": {"boxes": [{"min": [0, -1, 0], "max": [20, 0, 20]}]},
        "entities": [{"name": "player", "kind": "character", "position": [2, 0, 15]}],
    })
}

/// A 2D level, and a player at its `@`.
pub(crate) fn course(rows: &[&str]) -> Value {
    json!({
        "kits": [{"id": "physics.platformer"}],
        "level": {"rows": rows},
        "entities": [{"name": "player", "kind": "platformer", "position": "spawn"}],
    })
}

/// A goal on a wall that is too high to jump.
pub(crate) fn cliff() -> Value {
    course(&["...X", "..##", "..##", "..##", "..##", "..##", "..##", "@.##", "####"])
}

/// The yard, with a goal zone at a place on its floor.
pub(crate) fn yard_with_goal(x: f64, z: f64) -> Value {
    let mut game = yard();
    game["data"] = json!({"zones": [{"id": "goal", "shape": "box", "center": [x, 0.5, z], "size": [2, 1, 2]}]});
    game
}

pub(crate) fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

pub(crate) fn room_with(entity: Value) -> Value {
    let mut game = room();
    game["entities"].as_array_mut().unwrap().push(entity);
    game
}

pub(crate) fn crowd(count: u32) -> Value {
    room_with(json!({"kind": "platformer", "count": count, "position": "scatter", "bot": "wander"}))
}

/// A mod that gives platformers the column `game.health@1`.
pub(crate) fn health_mod() -> Value {
    let column = json!({"name": "game.health@1", "kind": "platformer", "type": "f32", "default": 75});
    json!({"id": "health", "schema": {"columns": [column]}})
}

/// A Tiled map of 3 x 2 tiles, with a layer of 3 cells and one marker.
pub(crate) fn tiled_map() -> Value {
    json!({
        "type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "name": "tiles", "tilewidth": 16, "tileheight": 16, "tilecount": 1}],
        "layers": [
            {"type": "tilelayer", "name": "Ground", "width": 3, "height": 2, "data": [0, 0, 0, 1, 1, 1]},
            {"type": "objectgroup", "name": "Places", "objects": [{"id": 1, "name": "door", "x": 8, "y": 16}]},
        ],
    })
}

/// A folder to run the binary in, which holds `game.json`.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new(game: &Value) -> Self {
        Self(TempDir::new().unwrap()).with("game.json", format!("{game:#}"))
    }

    pub(crate) fn with(self, name: &str, text: impl ToString) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text.to_string()).unwrap();
        self
    }

    pub(crate) fn with_script(self, lines: &[Value]) -> Self {
        self.with("script.jsonl", lines.iter().map(|line| format!("{line}\n")).collect::<String>())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The arguments are split at spaces.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lockstride"));
        command.current_dir(self.0.path()).args(args.split_whitespace());
        command
    }

    /// Standard output and standard error of a command that succeeds.
    #[track_caller]
    pub(crate) fn done(&self, args: &str) -> (String, String) {
        texts(self.command(args).output().unwrap(), 0)
    }

    /// The same of one that exits with 1.
    #[track_caller]
    pub(crate) fn failed(&self, args: &str) -> (String, String) {
        texts(self.command(args).output().unwrap(), 1)
    }

    /// The last line of one that exits with 1, with `--json`.
    #[track_caller]
    pub(crate) fn failed_summary(&self, args: &str) -> Value {
        serde_json::from_str(self.failed(&format!("{args} --json")).0.lines().last().unwrap()).unwrap()
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The lines of a command that succeeds with `--json`.
    #[track_caller]
    pub(crate) fn json(&self, args: &str) -> Vec<Value> {
        self.done(&format!("{args} --json")).0.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn summary(&self, args: &str) -> Value {
        self.json(args).pop().unwrap()
    }

    /// Standard error of a command that is refused before it prints anything else.
    #[track_caller]
    pub(crate) fn refused(&self, args: &str, words: &[&str]) -> String {
        let (out, err) = texts(self.command(args).output().unwrap(), 2);
        assert_eq!(out, "");
        assert_has(&err, words);
        err
    }
}

#[track_caller]
pub(crate) fn texts(output: Output, status: i32) -> (String, String) {
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{err}");
    (out, err)
}

#[track_caller]
pub(crate) fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "no {word:?} in:\n{text}");
    }
}

pub(crate) fn of_type<'a>(lines: &'a [Value], name: &str) -> Vec<&'a Value> {
    lines.iter().filter(|line| line["type"] == name).collect()
}
