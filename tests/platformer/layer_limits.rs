//! The limits that keep collision layers from exhausting memory.

use lockstride::levels::{Shape, Tile, TileMap};
use lockstride::physics::TileGrid;
use lockstride::{Error, Game, Value};
use lockstride_scenes::{Json, json};

fn map(side: u32, tile: impl Fn(u32) -> Tile) -> TileMap {
    TileMap::from_cells([0; 2], [side; 2], (0..side * side).map(tile).collect()).unwrap()
}

fn game_on(map: TileMap) -> Result<Game, Error> {
    lockstride::loader().provide(map).load_str(r#"{"kits": [{"id": "physics.platformer"}]}"#)
}

fn body(ignores: &[&str]) -> Value {
    Value::of(&json!({ "kind": "platformer", "ignores": ignores }))
}

/// Each layer has the cells whose index has one bit, so the first cells are all different.
fn striped(side: u32, layers: u32) -> TileMap {
    let mut level = map(side, |_| Tile::Empty);
    for bit in 0..layers {
        let layer = map(side, |index| if index >> bit & 1 == 1 { Tile::Solid } else { Tile::Empty });
        level.add_collision_layer(&bit.to_string(), layer).unwrap();
    }
    level
}

#[test]
fn the_bodies_of_a_large_level_have_only_so_many_different_lists() {
    let mut game = game_on(map(1024, |_| Tile::Empty)).unwrap();
    assert_eq!(game.resource::<TileGrid>().max_views(), 64);
    game.reserve("platformer", 100).unwrap();
    let empty = game.snapshot();
    let bodies = Vec::from_iter((0..64).map(|n| game.spawn(&body(&["a", &n.to_string()])).unwrap()[0]));
    let full = game.snapshot();
    let is_refused = |game: &mut Game| {
        game.spawn(&body(&["new"])).is_err_and(|error| error.to_string().contains("at most 64 different `ignores`"))
    };
    assert!(is_refused(&mut game));

    let twin = game.spawn(&body(&["0", "a", "0"])).unwrap()[0];
    let mut set = |body, list: Json| game.call("platformer.setIgnores", Some(body), &[Value::of(&list)]);
    assert!(set(twin, json!(["other"])).unwrap_err().to_string().contains("at most 64"));
    set(bodies[1], json!(["other"])).unwrap();
    game.despawn(twin).unwrap();
    assert!(is_refused(&mut game));
    game.despawn(bodies[0]).unwrap();
    assert!(!is_refused(&mut game));

    game.restore(&empty).unwrap();
    assert!(!is_refused(&mut game));
    game.restore(&full).unwrap();
    assert!(is_refused(&mut game));

    let mut larger = game_on(map(1100, |_| Tile::Empty)).unwrap();
    assert!(larger.load_save(&game.save()).unwrap_err().to_string().contains("at most 55"));
    larger.reserve("platformer", 1).unwrap();
    larger.spawn(&body(&["new"])).unwrap();
}

#[test]
fn different_stacks_are_limited_and_leave_room_for_fewer_lists() {
    let game = game_on(striped(32, 10)).unwrap();
    assert_eq!(game.resource::<TileGrid>().max_views(), (1 << 26) / (1024 + 32 * 5120));
    let refusal = game_on(striped(256, 16)).unwrap_err().to_string();
    assert!(refusal.contains("limit of 262144 tiles and trapezoids"), "{refusal}");
}

#[test]
fn the_cells_of_each_layer_count_toward_the_levels_limit() {
    let tmx = r#"<map orientation="orthogonal" width="2048" height="2048" tilewidth="1" tileheight="1">
        <objectgroup name="A"><object id="1" x="0" y="0" width="1" height="1"/></objectgroup></map>"#;
    let solid = Json::from_iter((0..16).map(|n| json!({ "layer": "A", "collisionLayer": n.to_string() })));
    let scene = json!({ "kits": [{ "id": "physics.tiles" }], "level": { "file": "a.tmx", "solid": solid } });
    let refusal = lockstride::loader().files(move |_| Ok(tmx.into())).load_str(&scene.to_string()).unwrap_err();
    assert!(refusal.to_string().contains("has room for 15 collision layers"), "{refusal}");
}

#[test]
fn the_trapezoids_of_all_layers_count_together() {
    let mut layer = map(1, |_| Tile::Empty);
    for n in 0..200 {
        let [left, right] = [0.0, 0.001].map(|x| x + f64::from(n) / 256.0);
        layer
            .add_shape(&Shape::polygon([[left, 0.0], [right, 0.0], [right, 1.0], [left, 1.0]]).unwrap(), Tile::Solid)
            .unwrap();
    }
    let mut level = map(1, |_| Tile::Empty);
    level.add_collision_layer("a", layer.clone()).unwrap();
    assert!(level.add_collision_layer("b", layer).unwrap_err().to_string().contains("256 trapezoids in one cell"));
}
