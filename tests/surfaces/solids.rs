//! The materials of boxes, triangles, pieces and platforms.

use lockstride::physics::Geometry;
use lockstride::physics::capsule::{Body, Mover, Settings};
use lockstride::{Game, Value};
use lockstride_scenes::{Json, json, load};

use crate::support::{assert_refused, below, call, id, space, with_materials};

/// From x to x + 2, with its top at 0.
fn slab(x: i32, material: Option<&str>) -> Json {
    json!({ "min": [x, -1, -1], "max": [x + 2, 0, 1], "material": material })
}

/// What is under the middle of each slab from x = 0 on.
fn strip<const N: usize>(game: &mut Game) -> [Json; N] {
    std::array::from_fn(|index| below(game, [2.0 * index as f64 + 1.0, 0.1]))
}

#[test]
fn each_solid_has_its_own_material_or_else_the_levels() {
    let level = json!({
        "material": "stone",
        "boxes": [slab(0, Some("ice")), slab(2, None), slab(4, Some("default"))],
        "heightFields": [{ "origin": [6, 0, -1], "spacing": [2, 2], "heights": [[0, 0], [0, 0]], "material": "mud" }],
        "triangles": [
            { "corners": [[8, 0, -1], [10, 0, -1], [9, 0, 3]], "material": "wood" },
            [[10, 0, -1], [12, 0, -1], [11, 0, 3]],
        ],
    });
    assert_eq!(strip(&mut load(&space(level, json!([])))), ["ice", "stone", "default", "mud", "wood", "stone"]);
}

#[test]
fn the_halves_of_a_long_triangle_keep_its_material() {
    let plain = json!({ "min": [-5000, -1, -5000], "max": [0, 0, 5000] });
    let icy = json!({ "min": [0, -1, -5000], "max": [5000, 0, 5000], "material": "ice" });
    let mut game = load(&space(json!({ "boxes": [plain, icy] }), json!([])));
    for step in 1..40 {
        let [x, z] = [123.4, -97.1].map(|stride| stride * f64::from(step));
        assert_eq!([below(&mut game, [-x, z]), below(&mut game, [x, z])], ["default", "ice"]);
    }
}

#[test]
fn every_query_tells_the_material() {
    let mut game = load(&space(json!({ "boxes": [slab(0, Some("ice")), slab(2, Some("mud"))] }), json!([])));
    let cast = call(&mut game, "physics.world.castCapsule", json!([[3, 5, 0], 0.3, 1.8, [0, -1, 0]]));
    assert_eq!(cast["material"], "mud");
    let contacts =
        call(&mut game, "physics.world.overlapBatch", json!([[[[1, -0.1, 0], 0.3, 1.8], [[3, -0.1, 0], 0.3, 1.8]]]));
    assert_eq!([&contacts[0][0]["material"], &contacts[1][0]["material"]], ["ice", "mud"]);
}

/// Slabs of the level, of a named mesh, of a mesh that is written out, and of boxes.
fn course() -> Json {
    let pair = json!({ "boxes": [slab(0, Some("ice")), slab(2, None)] });
    let entities = json!([
        { "kind": "piece", "mesh": "pair", "position": [2, 0, 0] },
        { "kind": "platform", "mesh": "pair", "position": [6, 0, 0], "material": "wood" },
        { "kind": "piece", "mesh": { "boxes": [slab(0, Some("mud")), slab(2, None)], "material": "stone" }, "position": [10, 0, 0] },
        { "kind": "piece", "mesh": { "boxes": [slab(0, Some("mud"))] }, "position": [14, 0, 0], "material": "default" },
        { "kind": "platform", "size": [2, 1, 2], "position": [17, -0.5, 0], "material": "mud" },
    ]);
    space(json!({ "boxes": [slab(0, None)], "meshes": { "pair": pair } }), entities)
}

const COURSE: [&str; 9] = ["default", "ice", "default", "wood", "wood", "mud", "stone", "default", "mud"];

#[test]
fn the_material_of_a_piece_or_a_platform_goes_over_its_meshs() {
    assert_eq!(strip(&mut load(&course())), COURSE);
}

#[test]
fn a_capsules_ground_is_of_the_material_under_its_foot() {
    let game = load(&course());
    let mover = Mover::new(&Settings::default()).unwrap();
    let mut body = Body::new([0.55, 0.0, 0.1]);
    while body.position[0] < 17.5 {
        mover.walk(game.resource::<Geometry>(), &mut body, [0.1, -0.01, 0.0]);
        let material = body.ground.expect("it is on the course").material;
        assert_eq!(id(&game, material), COURSE[(body.position[0] / 2.0) as usize], "at {:?}", body.position);
    }
}

#[test]
fn a_restore_brings_back_the_materials_of_a_shape_whose_number_was_reused() {
    let mut game = load(&space(json!({}), json!([])));
    let piece = |material| Value::of(&json!({ "kind": "piece", "mesh": { "boxes": [slab(0, material)] } }));
    let mut snapshots = Vec::new();
    for material in [Some("ice"), None, Some("mud")] {
        let spawned = game.spawn(&piece(material)).unwrap();
        snapshots.push((game.snapshot(), material.unwrap_or("default")));
        game.despawn(spawned[0]).unwrap();
    }
    for (snapshot, material) in snapshots {
        game.restore(&snapshot).unwrap();
        assert_eq!(strip(&mut game), [material]);
    }
}

#[test]
fn a_save_keeps_the_materials_of_pieces_and_platforms_by_id() {
    let save = load(&course()).save();
    let mut scene = course();
    scene["entities"] = json!([]);
    let mut reordered = load(&with_materials(scene.clone(), &["ice", "mud", "wood", "stone"]));
    reordered.load_save(&save).unwrap();
    assert_eq!(strip(&mut reordered), COURSE);

    let mut poorer = load(&with_materials(scene, &["ice", "stone", "wood"]));
    poorer.load_save(&save).unwrap();
    assert_eq!(strip(&mut poorer), COURSE.map(|id| if id == "mud" { "default" } else { id }));
}

#[test]
fn an_unknown_material_is_named_at_its_place() {
    let bad = slab(0, Some("ise"));
    let cases = [
        (json!({ "boxes": [bad] }), json!([]), "level.boxes[0].material"),
        (json!({ "meshes": { "a": { "boxes": [bad] } } }), json!([]), "meshes.a.boxes[0].material"),
        (
            json!({ "triangles": [{ "corners": [[0, 0, 0], [1, 0, 0], [0, 0, 1]], "material": "ise" }] }),
            json!([]),
            "triangles[0].material",
        ),
        (json!({}), json!([{ "kind": "piece", "mesh": { "boxes": [bad] } }]), "entities[0].mesh.boxes[0].material"),
        (json!({}), json!([{ "kind": "platform", "size": [1, 1, 1], "material": "ise" }]), "entities[0].material"),
    ];
    for (level, entities, place) in cases {
        assert_refused(&space(level, entities), "", &[place, "`ice`"]);
    }
}
