//! Levels, spawn points and faults.

use std::io;
use std::path::Path;

use lockstride::levels::{Tile, TileMap};
use lockstride::physics::TileGrid;
use lockstride::physics::platformer::POSITION;
use lockstride::{Game, Loader};
use lockstride_scenes::platformer::{drawn, player, room};
use lockstride_scenes::{Json, example, json, load, run};

use crate::support::{State, nothing, tuned, with};

/// Two tiles by two. Its second tile is tar, and collides only in its lower half.
const MAP: &str = r#"<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="set" tilewidth="8" tileheight="8" tilecount="2">
  <tile id="1" type="Tar"><properties><property name="look" value="black"/></properties><objectgroup><object x="0" y="4" width="8" height="4"/></objectgroup></tile>
 </tileset>
 <layer name="Ground" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer>
 <layer name="Steps" width="2" height="2"><data encoding="csv">0,2,0,0</data></layer>
 <objectgroup name="Things"><object name="door" type="Spawn" x="0" y="0" width="8" height="8"/></objectgroup>
</map>"#;

/// Three LDtk levels in two worlds. Each has a row of the values 1 to 5, and a player in the column of its index.
fn project() -> Json {
    let layer = |name, kind, key: &str, content| {
        json!({
            "__identifier": name, "__type": kind, "__cWid": 5, "__cHei": 2, "__gridSize": 8,
            "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "layerDefUid": 1, key: content,
        })
    };
    let level = |name, index: u32| {
        let player =
            json!({ "__identifier": "Spawn", "px": [index * 8 + 4, 8], "__pivot": [0.5, 1], "width": 8, "height": 8 });
        let layers = [
            layer("Things", "Entities", "entityInstances", json!([player])),
            layer("Ground", "IntGrid", "intGridCsv", json!([0, 0, 0, 0, 0, 1, 2, 3, 4, 5])),
        ];
        json!({ "identifier": name, "iid": format!("id-{index}"), "pxWid": 40, "pxHei": 16, "layerInstances": layers })
    };
    json!({
        "jsonVersion": "1.5.3",
        "defs": { "layers": [{ "uid": 1, "intGridValues": [{ "value": 1, "identifier": "stone" }] }] },
        "worlds": [
            { "identifier": "Over", "levels": [level("Start", 0), level("Hill", 1)] },
            { "identifier": "Under", "levels": [level("Start", 2)] },
        ],
    })
}

fn in_project(keys: Json) -> Json {
    let scene = room(nothing, &[json!({ "name": "player", "kind": "platformer", "position": "spawn" })]);
    with(scene, "level", with(keys, "file", json!("game.ldtk")))
}

fn loader() -> Loader {
    let read = |path: &Path| match path.to_str() {
        Some("cave.tmx") => Ok(MAP.into()),
        Some("game.ldtk") => Ok(project().to_string().into()),
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    lockstride::loader().files(read)
}

fn in_cave(solid: &[&str], position: Json) -> Json {
    let scene = room(nothing, &[json!({ "name": "player", "kind": "platformer", "position": position })]);
    with(scene, "level", json!({ "file": "cave.tmx", "solid": solid }))
}

fn cave(keys: Json) -> Json {
    with(room(nothing, &[]), "level", with(keys, "file", json!("cave.tmx")))
}

fn open(scene: &Json) -> Game {
    loader().load_str(&scene.to_string()).unwrap()
}

#[test]
fn a_body_starts_with_its_feet_on_the_spawn_point() {
    for position in [json!("spawn"), json!({ "spawn": "door" }), json!({ "spawn": "Spawn" })] {
        let game = open(&in_cave(&["Ground"], position));
        State::of(&game, game.find("player").unwrap()).assert_at([0.15, 0.1]);
    }
    let glyph = |x, y| if (x, y) == (3, 1) { '@' } else { '.' };
    let game = load(&drawn([5, 2], glyph, &[json!({ "name": "player", "kind": "platformer", "position": "spawn" })]));
    State::of(&game, game.find("player").unwrap()).assert_at([3.15, 1.1]);
}

#[test]
fn an_ldtk_level_is_chosen_by_identifier_world_iid_or_index() {
    for (level, index) in
        [(json!(null), 0), (json!("Hill"), 1), (json!("Under/Start"), 2), (json!("id-1"), 1), (json!(2), 2)]
    {
        let game = open(&in_project(json!({ "level": level, "solid": ["stone"] })));
        State::of(&game, game.find("player").unwrap()).assert_at([f64::from(index) + 0.15, 0.1]);
    }
}

#[test]
fn every_list_takes_ldtk_values_by_number() {
    let game = open(&in_project(json!({ "solid": [1], "oneWay": [2], "ladder": [3.0], "hazard": [4], "goal": [5] })));
    let tiles = [0, 1, 2, 3, 4].map(|x| game.resource::<TileGrid>().tile(x, 1));
    assert_eq!(tiles, [Tile::Solid, Tile::OneWay, Tile::Ladder, Tile::Hazard, Tile::Goal]);
    assert_eq!(game.warnings(), []);
}

#[test]
fn what_a_level_does_not_honour_is_a_warning() {
    let warnings = |solid| open(&in_cave(solid, json!([0, 0]))).warnings().iter().map(ToString::to_string).collect();
    let [none, guessed, listless]: [Vec<String>; 3] = [&["Ground"][..], &["Steps"], &[]].map(warnings);
    assert!(none.is_empty(), "{none:?}");
    assert!(guessed.len() == 2 && guessed[0].contains("cave.tmx") && guessed[0].contains("Steps"), "{guessed:?}");
    assert!(listless.len() == 1 && listless[0].contains("no list"), "{listless:?}");
    let groundless = open(&cave(json!({ "goal": ["Ground"] })));
    assert!(groundless.warnings()[0].message().contains("can be stood on"));
}

#[test]
fn the_selector_in_a_warning_can_be_pasted_into_a_list() {
    let game = open(&cave(json!({ "solid": ["Steps"] })));
    assert_eq!(game.warnings().len(), 2);
    for text in game.warnings().iter().map(|warning| warning.message()) {
        let selector: Json = text[text.find('{').unwrap()..=text.rfind('}').unwrap()].parse().unwrap();
        assert_eq!(open(&cave(json!({ "solid": ["Steps"], "oneWay": [selector] }))).warnings(), []);
    }
}

#[test]
fn selectors_and_shapes_choose_what_is_what() {
    let slope = json!([{ "tile": [2], "top": [0, 1] }, { "tile": [3], "polygon": [[0, 0], [1, 0], [1, 1], [0, 1]] }]);
    let keys =
        json!({ "solid": ["Ground"], "empty": [{ "class": "stone" }], "goal": [{ "tile": [3, 4] }], "shapes": slope });
    let game = open(&in_project(keys));
    let tiles = [0, 2, 3, 4].map(|x| game.resource::<TileGrid>().tile(x, 1));
    assert_eq!(tiles, [Tile::Empty, Tile::Goal, Tile::Goal, Tile::Solid]);
    assert_eq!(game.warnings(), []);
}

#[test]
fn an_entry_that_cannot_be_followed_is_a_fault_at_its_place() {
    for (key, entry, expected) in [
        ("goal", json!({ "class": "Tarr" }), "level.goal[0]: unknown class `Tarr`; did you mean `Tar`"),
        ("goal", json!({ "property": { "lok": 1 } }), "unknown property `lok`; did you mean `look`"),
        ("goal", json!({ "property": { "look": "blak" } }), "did you mean `\"black\"`"),
        ("goal", json!({ "layer": "Step", "tile": [1] }), "unknown layer `Step`; did you mean `Steps`"),
        ("empty", json!({ "tile": [2] }), "level.empty[0]: unknown tile id `2`; did you mean `1`"),
        ("goal", json!({ "clas": "Tar" }), "did you mean `class`"),
        ("goal", json!({ "tile": [] }), "level.goal[0].tile: `tile` needs at least one id"),
        ("goal", json!({ "class": "Tar", "top": [0, 1] }), "belongs in an entry of `shapes`"),
        ("goal", json!(["Steps"]), "level.goal[0]: expected a name"),
        ("shapes", json!("Ground"), "level.shapes[0]: "),
        ("shapes", json!({ "tile": [0] }), "level.shapes[0]: a shape needs either `polygon` or `top`"),
        ("shapes", json!({ "tile": [0], "top": [0, -1] }), "level.shapes[0].top[1]: a height is"),
        ("shapes", json!({ "tile": [0], "top": [0, "Right"] }), "level.shapes[0]: unknown property `Right`"),
        ("shapes", json!({ "tile": [0], "polygon": [[0, 0], [1e30, 0], [1, 1]] }), "level.shapes[0]: the corner"),
    ] {
        let scene = cave(json!({ "solid": ["Ground", "Steps"], key: [entry] }));
        let fault = loader().load_str(&scene.to_string()).unwrap_err().to_string();
        assert!(fault.contains(expected), "{fault}\ndoes not say: {expected}");
    }
}

#[test]
fn a_level_can_come_from_raw_cells_and_counts_in_the_fingerprint() {
    let [floor, hole] = [Tile::Solid, Tile::Empty].map(|tile| {
        let map = TileMap::from_cells([-1, 0], [1, 2], vec![Tile::Empty, tile]).unwrap();
        let scene = json!({ "kits": [{ "id": "physics.platformer" }], "entities": [player([-1.0, -3.0])] });
        let mut game = lockstride::loader().provide(map).load_str(&scene.to_string()).unwrap();
        run(&mut game, 60);
        game
    });
    assert_eq!(floor.resource::<TileGrid>().tile(-1, 1), Tile::Solid);
    assert!(floor["platformer"][POSITION][0][1] < 1.0 && hole["platformer"][POSITION][0][1] > 2.0);
    assert_ne!(floor.fingerprint(), hole.fingerprint());
}

#[test]
fn large_bodies_scattered_one_by_one_find_the_only_place_in_a_large_level() {
    let is_hole = |x, y| (900..964).contains(&x) && y == 959;
    let glyph = |x, y| if y % 64 == 63 && !is_hole(x, y) || y == 960 { '#' } else { '.' };
    let bodies = vec![json!({ "kind": "platformer", "position": "scatter" }); 200];
    let game = load(&tuned(drawn([1000; 2], glyph, &bodies), json!({ "size": [64, 63.5] })));
    assert_eq!(game["platformer"][POSITION], [[900.0, 896.0]; 200]);
}

#[test]
fn the_crowd_example_loads_with_no_warning() {
    let game = lockstride::loader().load(example("crowd.game.json")).unwrap();
    assert_eq!((game["platformer"].len(), game.resource::<TileGrid>().size()), (100_000, [256, 64]));
    assert_eq!(game.warnings(), []);
}

#[test]
fn faults_name_their_place_and_cause() {
    let level = |level| with(room(nothing, &[]), "level", level);
    let entity = |keys| room(nothing, &[keys]);
    let cases = [
        (tuned(room(nothing, &[]), json!({ "size": [0, 1] })), "kits[0].config.size: must be from 0.001"),
        (tuned(room(nothing, &[]), json!({ "gravty": 3 })), "did you mean `gravity`"),
        (tuned(room(nothing, &[]), json!({ "solver": "axes" })), "did you mean `axis`"),
        (level(json!({ "rows": ["..", ".?"] })), "level.rows[1]: row 2, column 2"),
        (level(json!({ "rows": ["."], "solid": ["Ground"] })), "level.solid: `solid` names the layers of a `file`"),
        (level(json!({ "rows": ["."], "origin": [2_000_000, 0] })), "level.origin: "),
        (level(json!({})), "level: a 2D level needs either"),
        (level(json!({ "file": "gone.tmx" })), "level.file: gone.tmx"),
        (in_cave(&["Ground", "steps"], json!([0, 0])), "level.solid[1]: unknown layer `steps`; did you mean `Steps`"),
        (level(json!({ "rows": ["."], "level": 0 })), "level.level: `level` picks one of the levels in a `file`"),
        (in_project(json!({ "level": "Hil" })), "level.level: unknown level `Hil`; did you mean `Hill`"),
        (in_project(json!({ "level": "Start" })), "write `Over/Start` or `Under/Start`"),
        (in_project(json!({ "level": 3 })), "level.level: there is no level 3; those of game.ldtk are numbered 0 to 2"),
        (
            in_project(json!({ "solid": ["ston"] })),
            "level.solid[0]: unknown layer or value `ston`; did you mean `stone`",
        ),
        (in_project(json!({ "solid": [1, 7] })), "level.solid[1]: unknown layer or value `7`; there are `Ground`, "),
        (in_project(json!({ "solid": [1.5] })), "a name, or a whole number"),
        (in_cave(&["Ground"], json!({ "spawn": "dor" })), "position.spawn: unknown spawn point `dor`; did you mean"),
        (entity(json!({ "kind": "platformer", "position": "spawn" })), "position: the level has no spawn point"),
        (entity(json!({ "kind": "platformer", "position": "scater" })), "did you mean `scatter`"),
        (entity(json!({ "kind": "platformer", "position": [1, 2, 3] })), "entities[0].position: "),
        (entity(json!({ "kind": "platformer", "position": [1e30, 2] })), "entities[0].position: must be from"),
        (entity(json!({ "kind": "platformer", "velocity": [1e30, 2] })), "entities[0].velocity: must be from"),
        (entity(json!({ "kind": "platformer", "bot": "wonder" })), "did you mean `wander`"),
        (entity(json!({ "kind": "mover", "path": [] })), "entities[0].path: a path needs at least one"),
        (entity(json!({ "kind": "mover" })), "entities[0]: a mover needs either"),
        (room(|_, _| true, &[json!({ "kind": "platformer", "position": "scatter" })]), "no free place"),
    ];
    for (scene, expected) in cases {
        let fault = loader().load_str(&scene.to_string()).unwrap_err().to_string();
        assert!(fault.starts_with("game:1:") && fault.contains(expected), "{fault}\ndoes not say: {expected}");
    }
}
