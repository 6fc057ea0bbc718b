//! Parts of the level that come and go.

use lockstride::modes::character::{
    CARRIER, CONTACT_ENTITY, CONTACT_NORMAL, CONTACT_OFFSET, CONTACT_SPEED, POSITION, VELOCITY,
};
use lockstride::physics::Geometry;
use lockstride::{Game, Value};
use lockstride_scenes::{json, load, run};

use crate::support::{assert_near, press, yard};

fn feet(game: &Game) -> [f64; 3] {
    game.get(game.find("player").unwrap(), POSITION).unwrap()
}

#[test]
fn a_door_blocks_until_it_is_removed_and_again_after_a_restore() {
    let mut scene = yard(
        json!({}),
        &[
            json!({ "name": "door", "kind": "piece", "mesh": "door", "position": [2, 0, 0], "yaw": std::f64::consts::FRAC_PI_2 }),
        ],
    );
    scene["level"]["meshes"] = json!({ "door": { "boxes": [{ "min": [-3, 0, 0], "max": [3, 3, 0.1] }] } });
    let mut game = load(&scene);
    let [door, player] = ["door", "player"].map(|name| game.find(name).unwrap());
    press(&mut game, "move_x", 1.0);
    run(&mut game, 60);
    assert_near(feet(&game), [1.699, 0.0, 0.0], 1e-4);
    assert_eq!(game.get(player, CONTACT_ENTITY).unwrap(), door);
    assert_near(game.get(player, CONTACT_NORMAL).unwrap(), [-1.0, 0.0, 0.0], 1e-6);
    assert_near(
        [game.get(player, CONTACT_OFFSET).unwrap()[0], game.get(player, CONTACT_SPEED).unwrap()],
        [0.301, 40.0 / 60.0],
        1e-4,
    );

    let shut = game.snapshot();
    game.despawn(door).unwrap();
    run(&mut game, 60);
    assert!(feet(&game)[0] > 5.0);
    game.restore(&shut).unwrap();
    run(&mut game, 60);
    assert_near(feet(&game), [1.699, 0.0, 0.0], 1e-4);
}

#[test]
fn streamed_chunks_are_state() {
    let scene = json!({ "kits": [{ "id": "character.third_person" }], "entities": [{ "name": "player", "kind": "character" }] });
    let chunk = |x: i32, top: f64| {
        let field = json!({ "origin": [-2, 0, -2], "spacing": [4, 4], "heights": [[0, top], [0, top]] });
        Value::of(&json!({ "kind": "piece", "position": [4 * x, 0, 0], "mesh": { "heightFields": [field] } }))
    };
    let [mut game, mut other, mut fresh] = [(); 3].map(|()| load(&scene));
    let chunks: Vec<_> = (0..40).map(|x| game.spawn(&chunk(x, 0.0)).unwrap()[0]).collect();
    (0..40).for_each(|x| _ = other.spawn(&chunk(x, 0.1)).unwrap());
    assert_ne!(game.hash(), other.hash(), "the hash does not see the shapes");

    press(&mut game, "move_x", 1.0);
    run(&mut game, 100);
    game.despawn(chunks[0]).unwrap();
    other.restore(&game.snapshot()).unwrap();
    fresh.restore(&game.snapshot()).unwrap();
    for game in [&mut game, &mut other, &mut fresh] {
        run(game, 200);
        assert_eq!(game.get(game.find("player").unwrap(), CARRIER).unwrap(), chunks[5]);
        assert_eq!(game.resource::<Geometry>().triangles().count(), 78);
    }
    assert_eq!([other.hash(), fresh.hash()], [game.hash(); 2]);
}

#[test]
fn a_piece_that_appears_on_a_character_moves_it_out() {
    let mut game = load(&yard(json!({}), &[]));
    run(&mut game, 5);
    game.spawn(&Value::of(&json!({ "kind": "piece", "size": [0.1, 3, 9], "position": [0.02, 1.5, 0] }))).unwrap();
    run(&mut game, 5);
    assert_near(feet(&game), [-0.331, 0.0, 0.0], 2e-3);
}

#[test]
fn a_teleported_platform_takes_no_rider_and_sweeps_nobody() {
    let raft = json!({ "name": "raft", "kind": "platform", "size": [2, 0.2, 2], "position": [0, 0.1, 0] });
    let mut game = load(&yard(json!({}), &[raft, json!({ "kind": "character", "position": [9, 0, 0] })]));
    run(&mut game, 5);
    game.call("physics.world.teleport", Some(game.find("raft").unwrap()), &[Value::of(&[20.0, 0.1, 0.0])]).unwrap();
    run(&mut game, 30);
    assert_near(game["character"][POSITION][0], [9.0, 0.0, 0.0], 1e-6);
    assert_near(feet(&game), [0.0; 3], 1e-6);
}

#[test]
fn a_jump_from_a_moving_platform_comes_down_where_it_began() {
    let deck = json!({ "kind": "platform", "size": [4, 0.2, 4], "position": [0, 0.1, 0], "velocity": [6, 0, 0] });
    let mut game = load(&yard(json!({}), &[deck]));
    run(&mut game, 10);
    let player = game.find("player").unwrap();
    let start = feet(&game);
    press(&mut game, "jump", 1.0);
    run(&mut game, 30);
    assert_near([game.get(player, VELOCITY).unwrap()[0]], [6.0], 1e-9);
    run(&mut game, 60);
    assert_near(game.get(player, VELOCITY).unwrap(), [0.0; 3], 1e-9);
    assert_near(feet(&game), [start[0] + 9.0, 0.2, 0.0], 1e-4);
}

#[test]
fn large_pieces_are_refused_past_the_limit_and_a_despawn_or_a_restore_makes_room() {
    let giant = |n: u32| json!({ "kind": "piece", "size": [3000 + n % 50, 3000, 3000], "position": [0, -2000, 0] });
    let mut scene = yard(json!({}), &[]);
    scene["capacity"] = json!({ "piece": 13_000 });
    let mut game = load(&scene);
    let empty = game.snapshot();
    let spawn = |game: &mut Game, n: u32| game.spawn(&Value::of(&giant(n)));
    let spawned: Vec<_> = (0..13_000).map_while(|n| spawn(&mut game, n).ok()).collect();
    assert!((1200..1400).contains(&spawned.len()), "{}", spawned.len());

    let full = game.snapshot();
    assert!(spawn(&mut game, 0).unwrap_err().to_string().contains("more than 1048576 triangles"));
    assert_eq!(game["piece"].len(), spawned.len());
    game.spawn(&Value::of(&json!({ "kind": "piece", "size": [9, 9, 9] }))).unwrap();
    game.despawn(spawned[0][0]).unwrap();
    spawn(&mut game, 0).unwrap();
    game.restore(&empty).unwrap();
    spawn(&mut game, 0).unwrap();
    game.restore(&full).unwrap();
    spawn(&mut game, 0).unwrap_err();
}

#[test]
fn a_heap_of_platforms_pushes_as_one_does() {
    let [one, heap] = [1, 5000].map(|count| {
        let wall = json!({ "kind": "platform", "count": count, "size": [1, 4, 4], "position": [-1, 2, 0], "velocity": [3, 0, 0] });
        let mut game = load(&yard(json!({}), &[wall]));
        run(&mut game, 10);
        feet(&game)
    });
    assert!(one[0] > 0.25);
    assert_near(heap, one, 1e-3);
}
