//! A legend, movers, and the queries of a 2D level.

use lockstride::levels::{Shape, Tile, TileMap};
use lockstride::physics::box_solver::{BoxSolver, Request, Scene, Settings};
use lockstride::physics::mover;
use lockstride::{Entity, Game, Source};
use lockstride_scenes::{Json, json, load};

use crate::support::{BODY, assert_refused, behind, call, id, of_cell, side, under, with_materials};

fn rink(rows: &[&str]) -> Json {
    let legend = json!({
        "~": { "tile": "solid", "material": "ice" },
        "=": { "tile": "oneWay", "material": "wood" },
        "r": { "tile": "/", "material": "mud" },
        "é": { "tile": "empty", "material": "mud" },
        "H": { "material": "wood" },
        "#": { "material": "stone" },
        "X": { "tile": "solid" },
    });
    side(json!({ "rows": rows, "legend": legend }))
}

#[test]
fn a_legend_adds_glyphs_and_redefines_the_built_in_ones() {
    let mut game = load(&rink(&["~=réH#X/-"]));
    let cells = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|x| [x, 0]);
    let classes = cells.map(|cell| call(&mut game, "physics.tiles.get", json!([cell])));
    assert_eq!(classes, ["solid", "oneWay", "solid", "empty", "ladder", "solid", "solid", "solid", "oneWay"]);
    let materials = cells.map(|cell| of_cell(&mut game, cell));
    assert_eq!(materials, ["ice", "wood", "mud", "mud", "wood", "stone", "default", "default", "default"]);
}

#[test]
fn a_floor_lies_under_the_spawn_and_where_an_editor_trimmed_spaces() {
    let legend = json!({ " ": { "material": "mud" }, "@": { "tile": "empty", "material": "ice" } });
    let mut scene = side(json!({ "rows": ["@", ". ."], "legend": legend }));
    scene["entities"] = json!([{ "kind": "platformer", "position": "spawn" }]);
    let game = load(&scene);
    let floors = [[0.5, 0.5], [2.5, 0.5], [0.9, 1.5], [1.1, 1.5], [1.5, -3.0]].map(|middle| behind(&game, middle));
    assert_eq!(floors, ["ice", "mud", "default", "mud", "default"]);
}

#[test]
fn a_bad_legend_is_named_at_its_place() {
    let cases = [
        (json!({ "ab": { "tile": "solid" } }), ["legend.ab", "one character"]),
        (json!({ "": { "tile": "solid" } }), ["legend", "has 0"]),
        (json!({ "~": { "material": "ice" } }), ["legend", "needs a `tile`"]),
        (json!({ "i": { "tile": "solid", "material": "ise" } }), ["legend.i.material", "`ice`"]),
        (json!({ "i": { "tile": "solid", "material": 1 } }), ["legend.i.material", "id of a material"]),
        (json!({ "i": { "tile": "soild" } }), ["legend.i.tile", "`solid`"]),
    ];
    for (legend, words) in cases {
        assert_refused(&side(json!({ "rows": ["#"], "legend": legend })), "", &words);
    }
    assert_refused(&side(json!({ "file": "a.tmx", "legend": { "#": {} } })), "", &["legend", "selectors"]);
}

#[test]
fn a_level_that_names_too_many_materials_is_refused() {
    let entry = |glyph: char| (glyph.to_string(), json!({ "tile": "solid", "material": glyph }));
    let legend = Json::Object(('一'..).take(256).map(entry).collect());
    assert_refused(&side(json!({ "rows": ["#"], "legend": legend })), "", &["at most 256 materials"]);
}

#[test]
fn a_mod_may_bring_the_material_that_a_level_names() {
    let scene = with_materials(rink(&["~"]), &["wood", "mud", "stone"]);
    assert_refused(&scene, "", &["`ice`"]);
    let winter = json!({ "id": "winter", "data": { "materials": [{ "id": "ice" }] } });
    let [game, winter] =
        [("game.json", scene), ("winter.json", winter)].map(|(name, it)| Source::new(name, it.to_string()).unwrap());
    assert_eq!(of_cell(&mut lockstride::loader().load_sources(&game, &[winter]).unwrap(), [0, 0]), "ice");
}

#[test]
fn a_body_stands_on_what_is_under_its_middle_or_else_on_what_holds_it() {
    let game = load(&rink(&[".......r~~..", "~#.=.H######"]));
    let cases = [
        ([0.99, 1.0], "ice"),
        ([1.01, 1.0], "stone"),
        ([2.3, 1.0], "stone"),
        ([2.7, 1.0], "wood"),
        ([4.8, 1.0], "wood"),
        ([6.5, 1.0], "stone"),
        // Its front corner is on the slope, and its middle in the air over the floor.
        ([6.9, 0.75], "mud"),
        ([7.4, 0.25], "mud"),
        ([8.1, 0.0], "ice"),
    ];
    for (feet, material) in cases {
        assert_eq!(under(&game, feet), material, "at {feet:?}");
    }
}

#[test]
fn every_step_of_a_walk_over_hills_finds_the_material() {
    let legend = json!({ "#": { "material": "ice" }, "/": { "material": "ice" }, "\\": { "material": "ice" } });
    for origin in [[0, 0], [1_000_000, -1_000_000]] {
        let rows = ["....../#\\......", "...../###\\./\\..", "###############"];
        let game = load(&side(json!({ "rows": rows, "legend": legend, "origin": origin })));
        let settings = Settings::new(BODY, 50.0);
        let solver = BoxSolver::new(Scene::of(&game), &settings);
        let mut request = Request::new([f64::from(origin[0]), f64::from(origin[1]) + 2.0 - BODY[1]], [3.1, 1.0]);
        request.was_grounded = true;
        request.snaps_to_ground = true;
        for _ in 0..270 {
            let outcome = solver.solve(&request);
            request.position = outcome.position;
            assert!(outcome.contacts.floor);
            assert_eq!(
                id(&game, solver.material_under(outcome.position, outcome.carrier)),
                "ice",
                "at {:?}",
                outcome.position
            );
        }
        assert!(request.position[0] > f64::from(origin[0]) + 13.0);
    }
}

#[test]
fn every_query_tells_the_material() {
    let mut game = load(&rink(&["===...~", "......~", "~#.r#.~"]));
    let ray = |game: &mut Game, x| call(game, "physics.tiles.raycast", json!([[x, 1.5], [0, 9]]))["material"].take();
    assert_eq!([0.5, 1.5, 3.5].map(|x| ray(&mut game, x)), ["ice", "stone", "mud"]);
    let hits = call(&mut game, "physics.tiles.sweep", json!([[0.5, 1], [3.1, 0.5], [0, 1]]));
    assert_eq!([&hits[0]["materials"], &hits[1]["materials"]], [&json!(["ice", "stone"]), &json!(["mud"])]);
    assert_eq!(call(&mut game, "physics.tiles.shapes", json!([[3, 2]]))[0]["material"], "mud");

    let moves = [
        ([0.2, 1.2], [0.0, 5.0], json!("ice")),
        ([0.2, -2.0], [0.0, 5.0], json!("wood")),
        ([3.1, 1.2], [0.0, 5.0], json!("mud")),
        ([4.2, 1.2], [9.0, 0.0], json!("ice")),
        ([1.2, 3.5], [0.0, -2.0], json!("stone")),
        // It lands, and slides off the edge.
        ([1.2, 1.4], [1.0, 0.5], json!("stone")),
        ([1.2, 1.2], [0.1, 0.0], Json::Null),
    ];
    for (start, delta, material) in moves {
        let slide = call(&mut game, "physics.tiles.move", json!([start, [0.5, 0.5], delta]));
        assert_eq!(slide["material"], material, "from {start:?}");
    }
}

fn raft(material: Json) -> Json {
    let mut scene = side(json!({ "rows": ["#####"] }));
    scene["entities"] = json!([{ "name": "raft", "kind": "mover", "position": [1, -3], "material": material }]);
    scene
}

#[test]
fn a_mover_has_a_material_that_a_patch_does_not_mix_up() {
    let mut game = load(&raft(json!("mud")));
    let carrier = game.find("raft").unwrap();
    let settings = Settings::new(BODY, 50.0);
    let solver = BoxSolver::new(Scene::of(&game), &settings);
    assert_eq!([carrier, Entity::NONE].map(|it| id(&game, solver.material_under([1.0, -3.9], it))), ["mud", "default"]);
    assert_eq!(call(&mut game, "physics.bodies.raycast", json!([[1.5, -9], [0, 9]]))["material"], "mud");

    for (ids, material) in [(&["mud", "ice"][..], "mud"), (&["wood", "stone", "ice"], "default")] {
        let mut patched = load(&with_materials(raft(Json::Null), ids));
        patched.load_save(&game.save()).unwrap();
        assert_eq!(id(&patched, patched.get(carrier, mover::MATERIAL).unwrap()), material);
    }
    assert_refused(&raft(json!("mad")), "", &["entities[0].material", "`mud`"]);
}

#[test]
fn only_a_scene_with_no_material_says_that_it_has_none() {
    let has_materials = |scene: &Json| Scene::of(&load(scene)).has_materials();
    assert!(!has_materials(&raft(Json::Null)));
    assert!(has_materials(&raft(json!("ice"))) && has_materials(&rink(&["r"])));
    assert!(TileMap::from_rows(&["#/"], [0, 0]).unwrap().materials().is_empty());
}

#[test]
fn the_shapes_of_a_provided_map_have_indexes_of_materials() {
    let load_with = |material| {
        let mut map = TileMap::from_rows(&["."], [0, 0]).unwrap();
        map.add_shape_with(&Shape::under([0.5, 0.5]).unwrap(), Tile::Solid, material).unwrap();
        let scene = with_materials(json!({ "kits": [{ "id": "physics.platformer" }] }), &["ice"]);
        lockstride::loader().provide(map).load_str(&scene.to_string())
    };
    let game = load_with(1).unwrap();
    assert!(Scene::of(&game).has_materials());
    assert_eq!(under(&game, [0.5, 0.5]), "ice");
    assert!(load_with(2).err().unwrap().to_string().contains("the material 2"));
}
