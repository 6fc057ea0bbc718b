//! Collision layers in levels, edits and movers, and the bodies and queries that ignore them.

use lockstride::levels::{Tile, TileMap};
use lockstride::physics::TileGrid;
use lockstride::physics::platformer::{CARRIER, CLIMBING, EMBEDDED, GROUNDED, IGNORES, KIND, POSITION};
use lockstride::spatial::layers::{Ignores, Layer};
use lockstride::{Entity, Game, Value};
use lockstride_scenes::platformer::{bots, player};
use lockstride_scenes::{Json, json, load, run};

use crate::support::{State, assert_near, call, refusal, with, with_data};

/// Each glyph of the legend is in the layer `fence`, but for `G`.
fn yard(rows: &[&str], entities: &[Json]) -> Json {
    let fenced = |tile: &str| json!({ "tile": tile, "layer": "fence" });
    let legend = json!({
        "F": fenced("solid"), "=": fenced("oneWay"), "L": fenced("ladder"), "!": fenced("hazard"), "x": fenced("goal"),
        "r": fenced("/"), "G": { "tile": "solid", "layer": "glass", "material": "ice" },
    });
    let scene = json!({ "kits": [{ "id": "physics.platformer" }], "level": { "rows": rows, "legend": legend }, "entities": entities });
    with_data(scene, "materials", json!([{ "id": "mud" }, { "id": "ice" }]))
}

fn spirit(position: [f64; 2]) -> Json {
    with(player(position), "ignores", json!(["fence"]))
}

fn fence() -> Json {
    json!({ "ignores": ["fence"] })
}

fn now(game: &Game) -> State {
    State::of(game, game.find("player").unwrap())
}

/// Holds an action, and returns the topics of the events.
fn hold(game: &mut Game, action: &str, ticks: usize) -> Vec<String> {
    game.set_action(game.find("player").unwrap(), action, 1.0).unwrap();
    let mut topics = Vec::new();
    for _ in 0..ticks {
        game.step();
        topics.extend(game.events().map(|event| event.topic().to_owned()));
    }
    topics
}

#[test]
fn a_layer_stops_only_those_who_heed_it() {
    let end = |ignores: Json| {
        let mut game = load(&yard(&["..F..G..", "########"], &[with(player([0.0, 0.1]), "ignores", ignores)]));
        hold(&mut game, "move_x", 90);
        now(&game).x
    };
    let lists = [json!([]), json!(["glass", "unheardOf"]), json!(["fence"]), json!(["glass", "fence", "glass"])];
    assert_eq!(lists.map(end), [2.0, 2.0, 5.0, 8.0].map(|wall| wall - 0.7));
}

#[test]
fn ignored_hazards_goals_and_ladders_are_not_met() {
    for (body, meets) in [(player([0.15, 1.1]), true), (spirit([0.15, 1.1]), false)] {
        let scene = yard(&["L....", "L.!x.", "#####"], &[body]);
        let topics = hold(&mut load(&scene), "move_x", 60);
        for topic in ["platformer.hazard", "platformer.goal"] {
            assert_eq!(topics.iter().any(|it| it == topic), meets, "{topic}");
        }
        let mut game = load(&scene);
        hold(&mut game, "move_up", 5);
        assert_eq!(now(&game).is(CLIMBING), meets);
    }
}

#[test]
fn a_body_that_starts_to_heed_a_layer_is_pushed_out_of_it() {
    for service in ["platformer.setIgnores", "character.control.setIgnores"] {
        let mut game = load(&yard(&["....", "..F.", "####"], &[spirit([1.6, 1.1])]));
        run(&mut game, 3);
        now(&game).assert_at([1.6, 1.1]);
        call(&mut game, service, json!([[]]));
        game.step();
        now(&game).assert_at([1.3, 1.1]);
        assert!(game[KIND].is_dormant(IGNORES), "a game in which nobody ignores anything still pays");
    }
}

#[test]
fn a_rider_drops_off_a_mover_that_it_starts_to_ignore() {
    let raft = json!({ "kind": "mover", "size": [3, 0.5], "waypoints": [[0, 1], [9, 1]], "layer": "fence" });
    let mut game = load(&yard(&["", "", "", "#########"], &[player([1.0, 0.1]), raft]));
    run(&mut game, 30);
    let before = now(&game);
    assert!(before.x > 1.4 && before.is(GROUNDED));
    call(&mut game, "platformer.setIgnores", json!([["fence"]]));
    assert_eq!(game[KIND][CARRIER], [Entity::NONE]);
    run(&mut game, 40);
    now(&game).assert_at([before.x, 2.1]);
}

#[test]
fn an_ignored_mover_neither_crushes_nor_touches() {
    let press = json!({ "kind": "mover", "waypoints": [[0, 0], [0, 2]], "speed": 4, "pushes": true, "layer": "fence" });
    for (body, meets) in [(player([0.1, 2.1]), true), (spirit([0.1, 2.1]), false)] {
        let mut game = load(&yard(&["", "", "", "###"], &[with(body, "touches", true), press.clone()]));
        let topics = hold(&mut game, "move_up", 40);
        for topic in ["platformer.crushed", "platformer.touched"] {
            assert_eq!(topics.iter().any(|it| it == topic), meets, "{topic}");
        }
    }
}

#[test]
fn an_ignored_mover_does_not_put_off_a_fall() {
    let net = json!({ "kind": "mover", "position": [0, 900], "layer": "fence" });
    for (body, has_fallen) in [(player([0.0; 2]), false), (spirit([0.0; 2]), true)] {
        let topics = hold(&mut load(&yard(&["..#"], &[body, net.clone()])), "move_up", 60);
        assert_eq!(topics == ["platformer.fell"], has_fallen);
    }
}

#[test]
fn the_lowest_mover_that_a_body_heeds_puts_off_its_fall() {
    let net = |layer: u32, y: u32| json!({ "kind": "mover", "position": [0, y], "layer": layer.to_string() });
    for (ninth, has_fallen) in [(800, false), (0, true)] {
        let mut entities = vec![with(player([0.0, 2.0]), "ignores", Json::from_iter((0..8).map(|n| n.to_string())))];
        entities.extend((9..20).map(|layer| net(layer, 0)).chain([net(8, ninth)]));
        entities.extend((0..24).map(|n| net(n % 8, 900 + n)));
        let topics = hold(&mut load(&yard(&["..#"], &entities)), "move_up", 60);
        assert_eq!(topics == ["platformer.fell"], has_fallen);
    }
}

#[test]
fn a_list_stays_with_a_body_that_changes_its_row() {
    let mut game = load(&yard(&["", "FFFF"], &[bots(300), spirit([1.0, 0.1])]));
    game.step();
    game.despawn(game[KIND].entities()[0]).unwrap();
    run(&mut game, 30);
    assert!(now(&game).y > 2.0);
    assert!(game[KIND][POSITION][1..].iter().all(|[_, y]| *y < 0.2));
}

#[test]
fn options_may_stand_in_for_the_argument_before_them() {
    let mut game = load(&yard(&["..F.r..G"], &[]));
    for (service, args) in [
        ("raycast", json!([[0.5, 0.5], [9, 0]])),
        ("sweep", json!([[0, 0], [1, 1], [6.5, 0]])),
        ("overlap", json!([[0, 0], [8, 1]])),
        ("shapes", json!([[4, 0]])),
    ] {
        let mut ask = |more: &[Json]| {
            let args = [args.as_array().unwrap(), more].concat();
            call(&mut game, &format!("physics.tiles.{service}"), args.into())
        };
        let short = ask(&[fence()]);
        assert_eq!(short, ask(&[json!(null), fence()]));
        assert_ne!(short, ask(&[]));
    }
}

#[test]
fn scattering_finds_room_in_ignored_layers() {
    assert!(refusal(&yard(&["#FF#"], &[bots(5)])).contains("no free place"));
    let mut game = load(&yard(&["#FF#"], &[with(bots(5), "ignores", json!(["fence"])), spirit([0.0; 2])]));
    call(&mut game, "platformer.teleport", json!(["scatter"]));
    assert!(game[KIND][POSITION].iter().all(|[x, _]| (1.0..=2.3).contains(x)));
}

#[test]
fn queries_tell_the_layer_and_pass_through_ignored_ones() {
    let mut game = load(&yard(&["..F.r..G", "=======#"], &[]));
    let mut ray = |options: Json| {
        let hit = call(&mut game, "physics.tiles.raycast", json!([[0.5, 0.5], [9, 0], null, options]));
        json!([hit["tile"], hit["layer"], hit["material"], hit["entity"]])
    };
    assert_eq!(ray(json!({})), json!([[2, 0], "fence", "default", null]));
    assert_eq!(ray(fence()), json!([[7, 0], "glass", "ice", null]));
    assert_eq!(ray(json!({ "ignores": ["fence", "glass"] })), json!([[8, 0], null, "default", null]));

    let mut ask = |service: &str, args: Json| call(&mut game, &format!("physics.tiles.{service}"), args);
    let layers = |hits: Json| Json::from_iter(hits.as_array().unwrap().iter().map(|hit| hit["layers"].clone()));
    assert_eq!(layers(ask("sweep", json!([[0, 0], [1, 1], [6.5, 0]]))), json!([["fence"], ["fence"], ["glass"]]));
    assert_eq!(layers(ask("sweep", json!([[0, 0], [1, 1], [6.5, 0], null, fence()]))), json!([["glass"]]));
    assert_eq!(ask("overlap", json!([[0, 0], [8, 1], null, fence()])), json!([[7, 0]]));
    assert_eq!(ask("move", json!([[0, -1], [1, 1], [0, 5]]))["layer"], "fence");
    assert_eq!(ask("move", json!([[0, -1], [1, 1], [0, 5], fence()]))["floor"], false);
    assert_eq!(ask("move", json!([[0, 0], [1, 1], [9, 0], fence()]))["layer"], "glass");
    assert_eq!([ask("get", json!([[2, 0]])), ask("get", json!([[2, 0], fence()]))], ["solid", "empty"]);
    assert_eq!(ask("material", json!([[7, 0], { "ignores": ["glass"] }])), "default");
    assert_eq!(json!([ask("layer", json!([[4, 0]])), ask("layer", json!([[7, 1]]))]), json!(["fence", null]));
    assert_eq!(ask("shapes", json!([[4, 0]]))[0]["layer"], "fence");
    assert_eq!(ask("shapes", json!([[4, 0], null, fence()])), json!([]));
}

/// Tile 1 is plain, 2 is of the class `Bars`, and 3 is the lower half of its cell.
fn cave(layers: &[(&str, &str)], mut level: Json, entities: &[Json]) -> Result<Game, lockstride::Error> {
    let layer = |(name, cells): &(&str, &str)| {
        format!(r#"<layer name="{name}" width="4" height="1"><data encoding="csv">{cells}</data></layer>"#)
    };
    let map = format!(
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="10" tileheight="10">
        <tileset firstgid="1" name="t" tilewidth="10" tileheight="10" tilecount="3" columns="3">
          <tile id="1" type="Bars"/>
          <tile id="2"><objectgroup><object id="1" x="0" y="5" width="10" height="5"/></objectgroup></tile>
        </tileset>{}</map>"#,
        String::from_iter(layers.iter().map(layer)),
    );
    level["file"] = json!("cave.tmx");
    let scene = json!({ "kits": [{ "id": "physics.platformer" }], "level": level, "entities": entities });
    let scene = with_data(scene, "materials", json!([{ "id": "mud" }, { "id": "ice" }]));
    lockstride::loader().files(move |_| Ok(map.clone().into())).load_str(&scene.to_string())
}

fn row(game: &mut Game, service: &str, options: Json) -> Json {
    (0..4).map(|x| call(game, service, json!([[x, 0], options]))).collect()
}

#[test]
fn ignoring_a_layer_leaves_what_shares_its_cells() {
    let layers = [("Fence", "1,1,1,1"), ("Ground", "1,3,0,0"), ("Traps", "0,0,1,0")];
    let level = json!({ "solid": [{ "layer": "Fence", "collisionLayer": "fence" }, "Ground"], "hazard": ["Traps"] });
    let mut game = cave(&layers, level, &[spirit([1.1, -2.0])]).unwrap();
    assert_eq!(row(&mut game, "physics.tiles.layer", json!({})), json!([null, "fence", "fence", "fence"]));
    assert_eq!(row(&mut game, "physics.tiles.get", fence()), json!(["solid", "solid", "hazard", "empty"]));
    run(&mut game, 40);
    now(&game).assert_at([1.1, -0.4]);
}

#[test]
fn a_hit_has_the_layer_and_the_material_of_one_tile() {
    let solid = json!([
        { "layer": "A", "material": "ice", "collisionLayer": "a" },
        { "layer": "B", "material": "mud", "collisionLayer": "b" },
        "Ground",
    ]);
    let layers = [("A", "1,1,0,0"), ("B", "1,0,1,0"), ("Ground", "0,1,0,1")];
    let mut game = cave(&layers, json!({ "solid": solid }), &[]).unwrap();
    let hits = [0.5, 1.5, 2.5, 3.5].map(|x| call(&mut game, "physics.tiles.raycast", json!([[x, -1], [0, 3]])));
    let told = Json::from_iter(hits.iter().map(|hit| json!([hit["layer"], hit["material"]])));
    assert_eq!(told, json!([["b", "mud"], ["a", "ice"], ["b", "mud"], [null, "default"]]));
}

#[test]
fn soft_tiles_of_two_layers_both_count() {
    let level = json!({ "oneWay": ["Planks"], "hazard": [{ "layer": "Beams", "collisionLayer": "fence" }] });
    let mut game = cave(&[("Planks", "1,0,0,0"), ("Beams", "1,0,0,0")], level, &[]).unwrap();
    let mut ray = |class: &str| call(&mut game, "physics.tiles.raycast", json!([[0.5, -1], [0, 2], class]));
    let hits = [ray("oneWay"), ray("hazard")].map(|hit| json!([hit["tile"], hit["layer"]]));
    assert_eq!(hits, [json!([[0, 0], null]), json!([[0, 0], "fence"])]);
}

#[test]
fn the_narrowest_selector_with_a_collision_layer_gives_it() {
    let level = json!({
        "solid": [{ "class": "Bars", "collisionLayer": "bars" }, { "layer": "Ground", "collisionLayer": "rock" }],
        "oneWay": [{ "tile": [1] }],
        "shapes": [{ "tile": [0], "top": [0, 1], "collisionLayer": "ramp" }],
    });
    let mut game = cave(&[("Ground", "1,2,3,0")], level, &[]).unwrap();
    assert_eq!(row(&mut game, "physics.tiles.layer", json!({})), json!(["ramp", "bars", "rock", null]));
    assert_eq!(row(&mut game, "physics.tiles.get", json!({})), json!(["solid", "oneWay", "solid", "empty"]));
    assert!(game.warnings().iter().all(|warning| !warning.to_string().contains("stood on")));
}

#[test]
fn a_host_can_add_a_layer_to_its_own_map() {
    let rows = |row: &str| TileMap::from_rows(&[row], [0; 2]).unwrap();
    let mut map = rows("#..");
    assert!(map.add_collision_layer("fence", rows("##")).unwrap_err().to_string().contains("size"));
    map.add_collision_layer("fence", rows("##.")).unwrap();
    let grid = TileGrid::new(&map);
    let view = grid.ignoring(&Ignores::new([Layer::new("fence")]));
    assert_eq!([grid.tile(1, 0), view.tile(1, 0), view.tile(0, 0)], [Tile::Solid, Tile::Empty, Tile::Solid]);
    assert_eq!(grid.raycast([2.5, 0.5], [-2.0, 0.0], &[Tile::Solid]).unwrap().layer, Layer::new("fence"));
}

#[test]
fn an_edit_sets_a_layer_and_the_levels_own_tile_gets_its_layer_back() {
    let mut game = load(&yard(&["FFG."], &[]));
    assert_eq!(row(&mut game, "physics.tiles.get", fence()), json!(["empty", "empty", "solid", "empty"]));
    let untouched = game.hash();
    call(&mut game, "physics.tiles.set", json!([[0, 0], "empty"]));
    call(&mut game, "physics.tiles.set", json!([[0, 0], "solid"]));
    assert_eq!(game.hash(), untouched);

    call(&mut game, "physics.tiles.set", json!([[1, 0], "solid", null, "default"]));
    call(&mut game, "physics.tiles.set", json!([[2, 0], "solid", null, null, "door"]));
    call(&mut game, "physics.tiles.set", json!([[3, 0], "solid", null, null, "fence"]));
    assert_eq!(row(&mut game, "physics.tiles.layer", json!({})), json!(["fence", null, "door", "fence"]));
    assert_eq!(row(&mut game, "physics.tiles.get", fence()), json!(["empty", "solid", "solid", "empty"]));
    assert_eq!(call(&mut game, "physics.tiles.material", json!([[2, 0]])), "ice");
}

#[test]
fn layers_survive_a_restore_and_a_save() {
    let scene = yard(&["......", "######"], &[player([0.0, 0.1])]);
    let mut game = load(&scene);
    let start = game.snapshot();
    call(&mut game, "physics.tiles.set", json!([[2, 0], "/", null, "mud", "door"]));
    call(&mut game, "physics.tiles.set", json!([[3, 0], "solid", null, null, "door"]));
    call(&mut game, "platformer.setIgnores", json!([["door"]]));
    game.spawn(&Value::of(&json!({ "kind": "mover", "position": [5, 0], "pushes": true, "layer": "gate" }))).unwrap();

    let mut loaded = load(&scene);
    loaded.load_save(&game.save()).unwrap();
    let mut restored = load(&scene);
    restored.restore(&game.snapshot()).unwrap();
    hold(&mut game, "move_x", 60);
    now(&game).assert_at([4.3, 0.1]);
    for twin in [&mut loaded, &mut restored] {
        hold(twin, "move_x", 60);
        assert_eq!(twin.hash(), game.hash());
        assert_eq!(call(twin, "physics.tiles.layer", json!([[2, 0]])), "door");
        assert_eq!(call(twin, "physics.bodies.raycast", json!([[5.5, -1], [0, 2]]))["layer"], "gate");
    }

    game.restore(&start).unwrap();
    call(&mut game, "physics.tiles.set", json!([[3, 0], "solid"]));
    let classes = row(&mut game, "physics.tiles.get", json!({ "ignores": ["door"] }));
    assert_eq!(classes, json!(["empty", "empty", "empty", "solid"]));
}

#[test]
fn a_patch_frees_only_the_bodies_that_heed_what_it_has_built() {
    let bodies = [spirit([4.1, 8.1]), json!({ "kind": "platformer", "position": [4.1, 8.1] })];
    let level = |row: &str| yard(&[[row; 9].as_slice(), &["##########"]].concat(), &bodies);
    let mut game = load(&level("."));
    run(&mut game, 2);
    let mut patched = load(&level("FFFFFFFFF"));
    patched.load_save(&game.save()).unwrap();
    run(&mut patched, 2);
    now(&patched).assert_at([4.1, 8.1]);
    let other = State::of(&patched, patched[KIND].entities()[1]);
    assert!(!other.is(EMBEDDED) && !now(&patched).is(EMBEDDED));
    assert_near(other.x, 9.0, 0.3);
}

#[test]
fn a_layers_name_is_part_of_the_level() {
    let fingerprint = |name: &str| {
        let mut map = TileMap::from_rows(&["."], [0; 2]).unwrap();
        map.add_collision_layer(name, TileMap::from_rows(&["#"], [0; 2]).unwrap()).unwrap();
        lockstride::loader().provide(map).load_str(r#"{"kits": [{"id": "physics.tiles"}]}"#).unwrap().fingerprint()
    };
    assert_ne!(fingerprint("fence"), fingerprint("glass"));
}

#[test]
fn wrong_layers_are_refused_with_their_place() {
    let assert_has = |message: String, words: &[&str]| {
        assert!(words.iter().all(|word| message.contains(word)), "{message} lacks one of {words:?}");
    };
    let of_entity = |entity: Json| refusal(&yard(&["#"], &[entity]));
    assert_has(of_entity(with(player([0.0; 2]), "ignores", "fence")), &["ignores", "a list"]);
    assert_has(of_entity(with(player([0.0; 2]), "ignores", vec!["a"; 9])), &["ignores", "at most 8"]);
    assert_has(of_entity(json!({ "kind": "mover", "position": [0, 0], "layer": 3 })), &["layer", "name of a layer"]);

    let mut crowded = yard(&["#"], &[]);
    crowded["level"]["legend"] =
        ('Ā'..).take(33).map(|it| (it.to_string(), json!({ "tile": "solid", "layer": it }))).collect();
    assert_has(refusal(&crowded), &["legend", "at most 32"]);
    let of_selectors = |solid: Json| cave(&[("A", "1,1,1,1")], json!({ "solid": solid }), &[]).unwrap_err().to_string();
    assert_has(of_selectors(json!([{ "layer": "A", "collisionLayer": "" }])), &["collisionLayer", "name of a layer"]);
    let many = (0..33).map(|n| json!({ "layer": "A", "collisionLayer": n.to_string() }));
    assert_has(of_selectors(many.collect()), &["solid[32]", "at most 32"]);
    assert_has(of_selectors(json!([{ "layer": "npcFence" }])), &["npcFence", "`collisionLayer`"]);

    let mut game = load(&yard(&["#"], &[player([0.0, -1.0])]));
    let before = game.hash();
    let mut of_call = |service: &str, args: Json| {
        game.call(service, None, Value::of(&args).as_list().unwrap()).unwrap_err().to_string()
    };
    assert_has(of_call("platformer.setIgnores", json!([["fence", 1]])), &["argument 1", "name of a layer"]);
    assert_has(of_call("physics.tiles.set", json!([[0, 0], "empty", null, null, 7])), &["argument 5"]);
    assert_has(
        of_call("physics.tiles.get", json!([[0, 0], { "ignore": [] }])),
        &["argument 2, the options", "ignores"],
    );
    assert_has(
        of_call("physics.bodies.raycast", json!([[0, 0], [1, 0], { "characters": 1 }])),
        &["argument 3, the options"],
    );
    assert_eq!(game.hash(), before);
}
