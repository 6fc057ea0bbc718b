use lockstride::Value;
use lockstride::modes::character::{CAMERA, KIND, POSITION};
use lockstride_scenes::stage::Stage;
use lockstride_scenes::{Json, json, load, run};

use super::rig::{Rig, assert_close, assert_refused, block, floor, space, with};
use crate::play::assert_near;

fn fence() -> Json {
    with(block([2.0, 0.0, -9.0], [3.0, 4.0, 9.0]), json!({ "layer": "fence" }))
}

#[test]
fn every_sort_of_solid_in_a_layer_stops_only_those_who_heed_it() {
    let piece = json!({ "kind": "piece", "size": [1, 8, 18], "position": [2.5, 0, 0], "layer": "fence" });
    let wall = json!({ "corners": [[2, -9, -9], [2, -9, 9], [2, 20, 0]], "layer": "fence" });
    let levels = [
        (json!({ "boxes": [floor(), fence()] }), vec![]),
        (json!({ "triangles": [wall] }), vec![]),
        (json!({}), vec![piece.clone()]),
        (json!({}), vec![with(piece, json!({ "kind": "platform" }))]),
        (json!({}), vec![json!({ "kind": "platform", "mesh": { "boxes": [fence()] } })]),
        (json!({ "meshes": { "gate": { "boxes": [fence()] } } }), vec![json!({ "kind": "piece", "mesh": "gate" })]),
    ];
    for (level, others) in levels {
        for (ignores, passes) in [(json!([]), false), (json!(["other"]), false), (json!(["other", "fence"]), true)] {
            let scene = space(&[floor()], [0.0; 3], json!({ "ignores": ignores }), &others);
            let mut rig =
                Rig::new(&with(scene.clone(), json!({ "level": with(scene["level"].clone(), level.clone()) })));
            let hit = rig.call("physics.world.raycast", json!([[0, 1, 0], [1, 0, 0], 9, { "ignores": ignores }]));
            assert_eq!(hit["layer"], if passes { Json::Null } else { json!("fence") }, "{level} {others:?}");
            assert_eq!(rig.hold("move_x", 1.0).after(80).x > 4.0, passes, "{level} {others:?} {ignores}");
        }
    }
}

#[test]
fn a_surface_gives_mesh_parts_a_layer_and_leaves_their_material() {
    let file = "v 0 0 -1\nv 0 0 1\nv 2 0 0\nv 0 1 -1\nv 0 1 1\nv 2 1 0\no Floor\nf 1 2 3\no Net\nf 4 5 6\n";
    let surfaces = json!([{ "parts": ["*"], "material": "ice" }, { "parts": ["Net"], "layer": "net" }]);
    let scene = json!({
        "kits": [{ "id": "physics.world" }],
        "level": { "file": "court.obj", "surfaces": surfaces },
        "data": { "materials": [{ "id": "ice" }] },
    });
    let mut game = lockstride::loader().files(|_| Ok(file.into())).load_str(&scene.to_string()).unwrap();
    for (ignores, distance, layer) in [(json!([]), 4.0, json!("net")), (json!(["net"]), 5.0, Json::Null)] {
        let args = Value::of(&json!([[0.5, 5, 0], [0, -1, 0], null, { "ignores": ignores }]));
        let hit = json!(game.call("physics.world.raycast", None, args.as_list().unwrap()).unwrap());
        assert_near(hit["distance"].as_f64().unwrap(), distance, 1e-5, "the distance");
        assert_eq!([&hit["layer"], &hit["material"]], [&layer, &json!("ice")]);
    }
}

#[test]
fn wanderers_who_ignore_a_layer_go_as_if_it_were_not_there() {
    let blocks = Stage::boxes().blocks;
    let solid = |index: usize| {
        let layer = (index > 4 && index % 2 == 1).then_some("ghost");
        json!({ "min": blocks[index].min, "max": blocks[index].max, "rotation": blocks[index].rotation, "layer": layer })
    };
    let all = Vec::from_iter((0..blocks.len()).map(solid));
    let heeded = Vec::from_iter(all.iter().filter(|solid| solid["layer"].is_null()));
    // Each starts on top of a box that is not there for it.
    let bot = |index: usize| {
        let position: [f64; 3] = blocks[5 + 2 * index].centre().into();
        json!({ "kind": "character", "position": position, "bot": "wander", "ignores": ["ghost"] })
    };
    let [ours, theirs] = [json!(all), json!(heeded)].map(|boxes| {
        let entities = Vec::from_iter((0..60).map(bot));
        let mut game = load(
            &json!({ "kits": [{ "id": "character.first_person" }], "level": { "boxes": boxes }, "entities": entities }),
        );
        run(&mut game, 60);
        game[KIND][POSITION].to_vec()
    });
    ours.into_iter().zip(theirs).for_each(|(ours, theirs)| assert_close(ours, theirs, 0.01));
}

#[test]
fn an_ignored_platform_neither_carries_nor_pushes() {
    let ram =
        json!({ "kind": "platform", "size": [2, 9, 9], "position": [-3, 0, 0], "velocity": [6, 0, 0], "layer": "ram" });
    assert_close(
        Rig::new(&space(&[floor()], [0.0; 3], json!({ "ignores": ["ram"] }), &[ram])).after(60),
        [0.0; 3],
        1e-5,
    );
}

#[test]
fn one_that_heeds_a_layer_again_is_pushed_out_of_it() {
    let mut rig = Rig::new(&space(&[floor(), fence()], [2.4, 0.0, 0.0], json!({ "ignores": ["fence"] }), &[]));
    assert_close(rig.after(5), [2.4, 0.0, 0.0], 1e-5);
    rig.call("character.control.setIgnores", json!([[]]));
    assert_close(rig.after(5), [1.7, 0.0, 0.0], 0.01);
}

#[test]
fn the_camera_passes_its_own_layers_and_its_characters() {
    let glass = with(block([-9.0, 0.0, 2.0], [9.0, 9.0, 3.0]), json!({ "layer": "glass" }));
    for (camera, body, z) in
        [(json!([]), json!([]), 1.9), (json!(["glass"]), json!([]), 4.0), (json!([]), json!(["glass"]), 4.0)]
    {
        let mut scene = space(&[floor(), glass.clone()], [0.0; 3], json!({ "ignores": body }), &[]);
        scene["kits"] = json!([{ "id": "character.third_person", "config": { "cameraIgnores": camera } }]);
        let mut rig = Rig::new(&scene);
        rig.tick();
        assert_near(rig.get(CAMERA)[2], z, 1e-3, "the camera's z");
    }
}

#[test]
fn faults_in_layers_name_their_place() {
    let ignoring = |ignores: Json| space(&[], [0.0; 3], json!({ "ignores": ignores }), &[]);
    assert_refused(&ignoring(json!("fence")), &["ignores", "a list"]);
    assert_refused(&ignoring(json!(["a", "b", "c", "d", "e", "f", "g", "h", "i"])), &["ignores[8]", "at most 8"]);
    assert_refused(&space(&[with(floor(), json!({ "layer": 3 }))], [0.0; 3], json!({}), &[]), &["layer", "name"]);
}
