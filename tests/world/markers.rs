//! `level.markers`, and the positions that name markers, in 2D and in 3D.

use lockstride::levels::{Marker, Property, TileMap};
use lockstride::modes::character;
use lockstride::physics::{mover, piece, platform, platformer};
use lockstride::{Error, Game, Value};
use lockstride_scenes::{Json, json};

use crate::support::{call, open};

/// Two lifts, of which one is a point, and a spawn point.
const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
 <layer name="Ground" width="1" height="1"><data encoding="csv">0</data></layer>
 <objectgroup name="Things">
  <object name="west" type="Lift" x="8" y="16" width="24" height="4"/>
  <object name="Spawn" x="0" y="8"/>
  <object name="Lift" type="Lift" x="80" y="40"/>
 </objectgroup>
</map>"#;

/// A triangle, and these empty nodes.
fn gltf(empties: impl IntoIterator<Item = Json>) -> Json {
    json!({
        "asset": { "version": "2.0" },
        "nodes": empties.into_iter().chain([json!({ "mesh": 0 })]).collect::<Json>(),
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 9 }],
        "buffers": [{ "byteLength": 9, "uri": "data:,%00%00%00%00%00%01%01%00%00" }],
    })
}

fn posts() -> [Json; 3] {
    [
        json!({ "name": "Post.001", "translation": [1, 2, 3], "extras": { "team": "red" } }),
        json!({ "name": "Spawn", "translation": [7, 8, 9] }),
        json!({ "name": "Post", "translation": [4, 5, 6] }),
    ]
}

fn scene(kit: &str, entities: Json) -> Json {
    json!({ "kits": [{ "id": kit }], "level": { "file": "level" }, "entities": entities })
}

fn flat(entities: Json) -> Result<Game, Error> {
    let mut scene = scene("physics.platformer", entities);
    scene["kits"][0]["config"] = json!({ "size": [1, 2] });
    open(&scene, MAP)
}

fn spatial(entities: Json) -> Result<Game, Error> {
    open(&scene("character.third_person", entities), gltf(posts()))
}

fn markers(game: &mut Game, args: Json) -> Vec<Json> {
    call(game, "level.markers", args).unwrap().as_array().unwrap().clone()
}

#[test]
fn the_service_answers_by_name_or_class_in_the_order_of_the_file() {
    let mut game = flat(json!([])).unwrap();
    let west = json!({ "name": "west", "class": "Lift", "position": [1, 2], "size": [3, 0.5], "properties": {}, "points": [] });
    assert_eq!(markers(&mut game, json!(["west"])), [west]);
    let all = markers(&mut game, json!([]));
    assert_eq!(markers(&mut game, json!(["Lift"])), [all[0].clone(), all[2].clone()]);
    assert!(markers(&mut game, json!(["lift"])).is_empty());

    let found = markers(&mut spatial(json!([])).unwrap(), json!(["Post"]));
    let first = json!({
        "name": "Post.001", "class": "Post", "position": [1, 2, 3], "size": [0, 0, 0], "properties": { "team": "red" }, "points": [],
    });
    assert_eq!((found.len(), &found[0]), (2, &first));
}

#[test]
fn a_game_with_both_kinds_of_level_has_one_service() {
    for kits in [["physics.tiles", "physics.world"], ["physics.world", "physics.tiles"]] {
        let loader = lockstride::loader().provide(TileMap::from_rows(&["@"], [0, 0]).unwrap());
        let mut game = loader.load_str(&json!({ "kits": kits.map(|id| json!({ "id": id })) }).to_string()).unwrap();
        assert_eq!(markers(&mut game, json!(["spawn"])).len(), 1);
    }
}

#[test]
fn bodies_stand_on_each_marker_and_movers_fill_it() {
    let each = json!({ "each": "Lift" });
    let game = flat(json!([
        { "kind": "platformer", "position": each },
        { "kind": "mover", "position": each },
        { "kind": "mover", "position": "spawn", "size": [2, 2] },
    ]))
    .unwrap();
    assert_eq!(game[platformer::KIND][platformer::POSITION], [[2.0, 0.5], [9.5, 3.0]]);
    assert_eq!(game[mover::KIND][mover::POSITION], [[1.0, 2.0], [9.5, 4.0], [-1.0, -1.0]]);
    assert_eq!(game[mover::KIND][mover::SIZE], [[3.0, 0.5], [1.0, 1.0], [2.0, 2.0]]);
}

#[test]
fn every_3d_kind_spawns_at_markers() {
    let kinds = [("character", character::POSITION), ("piece", piece::POSITION), ("platform", platform::POSITION)];
    for (kind, column) in kinds {
        let at = |position: Json| match kind {
            "character" => json!({ "kind": kind, "position": position }),
            _ => json!({ "kind": kind, "position": position, "size": [1, 1, 1] }),
        };
        let mut game = spatial(json!([at(json!("spawn")), at(json!({ "spawn": "Post" }))])).unwrap();
        assert_eq!(game.spawn(&Value::of(&at(json!({ "each": "Post" })))).unwrap().len(), 2);
        assert_eq!(game[kind][column], [[7.0, 8.0, 9.0], [4.0, 5.0, 6.0], [1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    }
}

#[test]
fn a_teleport_goes_to_one_marker() {
    let cases = [
        ("platformer.teleport", flat as fn(_) -> _, json!({ "kind": "platformer" }), vec![-0.5, -1.0]),
        ("mover.teleport", flat, json!({ "kind": "mover", "position": [9, 9] }), vec![-0.5, 0.0]),
        ("character.control.teleport", spatial, json!({ "kind": "character" }), vec![7.0, 8.0, 9.0]),
        ("physics.world.teleport", spatial, json!({ "kind": "platform", "size": [1, 1, 1] }), vec![7.0, 8.0, 9.0]),
    ];
    for (service, load, mut entity, wanted) in cases {
        let column = format!("{}.position@1", entity["kind"].as_str().unwrap());
        entity["name"] = "player".into();
        let mut game = load(json!([entity])).unwrap();
        call(&mut game, service, json!([{ "spawn": "Spawn" }])).unwrap();
        let refusal = call(&mut game, service, json!([{ "each": "Spawn" }])).unwrap_err().to_string();
        assert!(refusal.contains("`each` is for a spawn"), "{refusal}");
        assert_eq!(json!(game.value(game.find("player").unwrap(), &column).unwrap()), json!(Value::from_iter(wanted)));
    }
}

#[test]
fn tables_have_room_for_twice_the_markers_and_a_spawn_past_that_adds_nothing() {
    let each = json!({ "kind": "character", "position": { "each": "Post" } });
    let level = gltf(vec![json!({ "name": "Post" }); 700]);
    let mut game = open(&scene("character.third_person", json!([each])), level).unwrap();
    game.spawn(&Value::of(&each)).unwrap();
    let hash = game.hash();
    assert!(matches!(game.spawn(&Value::of(&each)), Err(Error::Full { .. })));
    assert_eq!((game[character::KIND].len(), game.hash()), (1400, hash));
}

#[test]
fn a_faulty_spawn_says_why_and_adds_nothing() {
    let cases = [
        (json!({ "position": { "each": "Pots" } }), "unknown marker `Pots`; did you mean `Post`?"),
        (json!({ "position": { "spawn": "Pots" } }), "unknown spawn point `Pots`; did you mean `Post`?"),
        (json!({ "position": { "each": "Post" }, "count": 2 }), "there can be no `count`"),
        (json!({ "position": { "each": "Spawn" }, "name": "a" }), "there can be no `name`"),
        (json!({ "position": { "each": "Post", "spawn": "Post" } }), "either `spawn` or `each`"),
        (json!({ "position": { "eahc": "Post" } }), "did you mean `each`?"),
        (json!({ "position": { "each": "Post" }, "mode": "wlak" }), "unknown mode"),
    ];
    let mut game = spatial(json!([])).unwrap();
    for (mut keys, expected) in cases {
        keys["kind"] = "character".into();
        let fault = game.spawn(&Value::of(&keys)).unwrap_err().to_string();
        assert!(fault.contains(expected) && fault.lines().count() == 1, "{fault}\ndoes not say: {expected}");
        assert!(game[character::KIND].is_empty());
    }
}

#[test]
fn a_hecs_twin_cannot_stand_for_several_entities() {
    use lockstride::hecs::{Mirror, hecs};
    let mut game = spatial(json!([])).unwrap();
    let mut ecs = hecs::World::new();
    let mut mirror = Mirror::new(character::KIND);
    mirror.spawn(ecs.spawn(()), 0, Value::of(&json!({ "position": { "each": "Post" } })));
    assert!(mirror.push(&mut game, &mut ecs).is_err());
    assert!(game[character::KIND].is_empty());
}

#[test]
fn what_a_host_can_read_of_a_marker_is_in_the_fingerprint() {
    let fingerprint = |node| open(&scene("physics.world", json!([])), gltf([node])).unwrap().fingerprint();
    let nodes = [
        json!({ "name": "A" }),
        json!({ "name": "B" }),
        json!({ "name": "A", "translation": [0, 1, 0] }),
        json!({ "name": "A", "extras": { "team": 1 } }),
        json!({ "name": "A", "extras": { "team": "1" } }),
    ];
    assert_eq!(std::collections::BTreeSet::from(nodes.map(fingerprint)).len(), 5);
}

#[test]
fn the_properties_and_points_of_a_2d_marker_reach_the_host_and_the_fingerprint() {
    let load = |change: fn(&mut Marker)| {
        let mut marker = Marker::new("Path", [0.0; 2], [0.0; 2]);
        change(&mut marker);
        let mut map = TileMap::from_rows(&["#"], [0, 0]).unwrap();
        map.add_marker(marker);
        lockstride::loader().provide(map).load_str(r#"{"kits": [{"id": "physics.tiles"}]}"#).unwrap()
    };
    let mut with_points = load(|marker| marker.points.push([1.5, 2.0]));
    let mut with_speed = load(|marker| _ = marker.properties.insert("speed".into(), Property::Number(0.5)));
    assert_eq!(markers(&mut with_points, json!([]))[0]["points"], json!([[1.5, 2]]));
    assert_eq!(markers(&mut with_speed, json!([]))[0]["properties"], json!({ "speed": 0.5 }));
    let fingerprints = [load(|_| {}), with_points, with_speed].map(|game| game.fingerprint());
    assert_eq!(std::collections::BTreeSet::from(fingerprints).len(), 3);
}
