//! Which files a command reads and replaces.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::*;

const TRIANGLE: &str = "v -5 0 -5\nv 0 0 5\nv 5 0 -5\nf 1 2 3\n";
const TILESET: &str = r#"<tileset tilewidth="16" tileheight="16"/>"#;
const BUFFER: &str = "these 36 bytes will do for 3 corners";

fn on_map(file: &str) -> Value {
    json!({"kits": [{"id": "physics.platformer"}], "level": {"file": file, "solid": ["Ground"]}})
}

fn on_mesh(file: &str) -> Value {
    json!({"kits": [{"id": "physics.world"}], "level": {"file": file}})
}

fn map_with_tileset(source: &str) -> Value {
    let mut map = tiled_map();
    map["tilesets"] = json!([{"firstgid": 1, "source": source}]);
    map
}

fn model(uri: &str) -> Value {
    json!({
        "asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "count": 9, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36, "byteStride": 4}], "buffers": [{"byteLength": 36, "uri": uri}],
    })
}

fn make_pipe(folder: &Folder, name: &str) {
    assert!(Command::new("mkfifo").arg(folder.path(name)).status().unwrap().success());
}

#[test]
fn no_output_replaces_a_file_that_the_run_read() {
    let mut map = map_with_tileset("tiles.tsx");
    map["layers"][1]["objects"][0]["template"] = "door.tx".into();
    let mut town = on_mesh("town.gltf");
    town["level"]["meshes"] = json!({"crate": "crate.obj"});
    let folder = Folder::new(&on_map("cave.tmj")).with("town.json", town).with("script.jsonl", "");
    let folder =
        folder.with("cave.tmj", map).with("tiles.tsx", TILESET).with("door.tx", "<template><object/></template>");
    let folder = folder.with("town.gltf", model("town.bin")).with("town.bin", BUFFER).with("crate.obj", TRIANGLE);
    let runs = [
        ("game.json --script script.jsonl", ["script.jsonl", "cave.tmj", "tiles.tsx", "door.tx"]),
        ("town.json", ["town.json", "town.gltf", "town.bin", "crate.obj"]),
    ];
    for (game, inputs) in runs {
        for input in inputs {
            let before = fs::read(folder.path(input)).unwrap();
            let soft = format!("soft-{input}.csv");
            let hard = format!("hard-{input}");
            symlink(input, folder.path(&soft)).unwrap();
            fs::hard_link(folder.path(input), folder.path(&hard)).unwrap();
            for (flag, path) in [("--save", input), ("--export", &soft), ("--record", &hard), ("--png", &hard)] {
                let args = format!("run {game} --ticks {} {flag} ./{path}", u64::MAX);
                folder.refused(&args, &[&format!("{flag} would overwrite it, and the command reads it as {input}")]);
            }
            assert_eq!(fs::read(folder.path(input)).unwrap(), before);
        }
    }
}

#[test]
fn a_link_to_a_file_that_is_not_yet_there_is_followed() {
    let folder = Folder::new(&room());
    symlink("day.save", folder.path("latest")).unwrap();
    folder.refused("run game.json --save latest --record day.save", &["--record would overwrite it", "--save"]);
    folder.done("run game.json --ticks 1 --save latest");
    assert!(folder.path("latest").is_symlink() && folder.path("day.save").is_file());
}

#[test]
fn standard_output_is_no_input_and_no_other_output() {
    let folder = Folder::new(&room()).with("town.obj", TRIANGLE).with("log", "");
    folder.done("run game.json --ticks 1 --save a.save --record a.replay");
    for (args, file) in [
        ("inspect town.obj", "town.obj"),
        ("schema game.json --emit c", "game.json"),
        ("replay game.json a.replay", "a.replay"),
        ("run game.json --load a.save", "a.save"),
        ("run game.json --save log", "log"),
    ] {
        let before = fs::read(folder.path(file)).unwrap();
        let out = File::options().append(true).open(folder.path(file)).unwrap();
        assert_has(&texts(folder.command(args).stdout(out).output().unwrap(), 2).1, &[file, "standard output"]);
        assert_eq!(fs::read(folder.path(file)).unwrap(), before);
    }
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let folder = Folder::new(&room()).with("kept.csv", "old");
    let path = folder.path("kept.csv");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
    for flag in ["--save", "--record", "--png", "--events * --export"] {
        folder.refused(&format!("run game.json --ticks {} {flag} kept.csv", u64::MAX), &["kept.csv", "read-only"]);
    }
    assert_has(&lockstride::write_file(&path, b"new").unwrap_err().to_string(), &["read-only"]);
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
}

#[test]
fn a_buffer_lies_under_the_folder_of_its_model_or_of_the_game_file() {
    let folder = Folder::new(&room()).with("private.bin", BUFFER).with("game/data.bin", BUFFER);
    let folder =
        folder.with("game/game.json", on_mesh("models/a.gltf")).with("game/models/a.gltf", model("../data.bin"));
    folder.done("check game/game.json");
    folder.refused("inspect game/models/a.gltf", &["data.bin", "must lie under"]);

    symlink("../../private.bin", folder.path("game/models/link.bin")).unwrap();
    symlink("../..", folder.path("game/models/up")).unwrap();
    let absolute = folder.path("private.bin").display().to_string();
    for uri in ["../../private.bin", "%2e%2e%2f..%5cprivate.bin", "link.bin", "up/private.bin", &absolute, "../../lost"]
    {
        fs::write(folder.path("game/models/a.gltf"), model(uri).to_string()).unwrap();
        folder.refused("check game/game.json", &["must lie under"]);
        folder.refused("inspect game/models/a.gltf", &["must lie under"]);
    }
}

#[test]
fn a_confined_game_reads_nothing_outside_its_folder() {
    let folder = Folder::new(&room()).with("tiles.tsx", TILESET).with("game2/cave.tmj", tiled_map());
    let folder =
        folder.with("game/game.json", on_map("cave.tmj")).with("game/cave.tmj", map_with_tileset("../tiles.tsx"));
    assert_eq!(folder.done("check game/game.json").1, "");
    assert_eq!(folder.done("check game/game.json --confine .").1, "");
    assert_has(&folder.done("check game/game.json --confine game").1, &["tiles.tsx", "lies outside game"]);

    symlink("../game2/cave.tmj", folder.path("game/link.tmj")).unwrap();
    let folder = folder.with("game/a.json", on_map("../game2/cave.tmj")).with("game/b.json", on_map("link.tmj"));
    for args in ["check game/a.json", "run game/b.json", "inspect game/link.tmj", "check game.json"] {
        folder.refused(&format!("{args} --confine game"), &["lies outside game"]);
    }
    make_pipe(&folder, "game/pipe.json");
    folder.refused("check game/pipe.json --confine game", &["not a regular file"]);
}

#[test]
fn a_game_or_a_level_names_only_regular_files() {
    let folder = Folder::new(&on_map("pipe")).with("zeros.json", on_mesh("/dev/zero")).with("a.gltf", model("pipe"));
    let folder = folder.with("cave.json", on_map("cave.tmj")).with("cave.tmj", map_with_tileset("pipe"));
    make_pipe(&folder, "pipe");
    for args in ["check game.json", "check zeros.json", "inspect a.gltf"] {
        folder.refused(args, &["not a regular file"]);
    }
    assert_has(&folder.done("check cave.json").1, &["not a regular file"]);
}

#[test]
fn a_pipe_that_nothing_writes_to_is_given_up_on() {
    let folder = Folder::new(&room());
    make_pipe(&folder, "pipe.json");
    folder.refused("check pipe.json", &["pipe.json", "nothing writes to"]);
}

#[test]
fn what_the_user_names_may_be_a_pipe() {
    let folder = Folder::new(&room()).with("cave.tmj", tiled_map()).with_script(&[json!({"tick": 0, "input": {}})]);
    folder.done("run game.json --ticks 1 --save a.save");
    for (args, file) in [
        ("check", "game.json"),
        ("inspect", "cave.tmj"),
        ("run game.json --ticks 1 --script", "script.jsonl"),
        ("run game.json --ticks 1 --load", "a.save"),
    ] {
        let mut command = folder.command(&format!("{args} /dev/stdin"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(&fs::read(folder.path(file)).unwrap()).unwrap();
        assert!(child.wait().unwrap().success(), "{args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_file_is_offered_its_near_name() {
    for (written, there) in [
        ("Levels/New.TMX", "levels/new.tmx"),
        ("cafe\u{301}/a.tmx", "caf\u{e9}/a.tmx"),
        ("maps/\u{c9}T\u{c9}.tmx", "maps/e\u{301}te\u{301}.tmx"),
    ] {
        let folder = Folder::new(&on_map(written)).with(there, tiled_map());
        for args in ["check game.json".into(), format!("inspect {written}")] {
            folder.refused(&args, &[&format!("did you mean `{there}`")]);
        }
    }
}

#[test]
fn a_single_backslash_in_a_path_is_explained() {
    for (name, advice) in [("map", "`/` in a path"), ("under", "`/` in a path"), ("new", r"JSON reads `\n`")] {
        let game = on_map("PATH").to_string().replace("PATH", &format!(r"levels\{name}.tmx"));
        Folder::new(&room()).with("game.json", game).refused("check game.json", &[advice]);
    }
}
