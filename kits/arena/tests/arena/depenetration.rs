//! Crafts that start in a box. The radius is 8.

use lockstride_arena::craft;
use serde_json::{Value as Json, json};

use crate::support::*;

fn block() -> Json {
    solid("block", [100.0, 100.0], [200.0, 100.0], "block")
}

#[test]
fn a_resting_craft_is_pushed_out_the_shortest_way() {
    let mut game = with_player(json!([block()]), [150.0, 180.0], [0.0; 2]);
    assert!(run(&mut game, 1).is_empty());
    assert_eq!([position(&game), velocity(&game)], [[150.0, 208.0], [0.0; 2]]);
}

#[test]
fn a_craft_that_overlaps_a_floor_does_not_fall_through() {
    let mut game = with_player(json!([block()]), [150.0, 95.0], [0.0, 300.0]);
    assert_eq!(run(&mut game, 60), [json!({"edge": "top", "rule": "block", "speed": 300})]);
    assert_eq!(position(&game), [150.0, 92.0]);
}

#[test]
fn a_shot_from_within_a_box_keeps_its_line() {
    let mut game = with_player(json!([block()]), [200.0, 110.0], [120.0, 60.0]);
    assert!(run(&mut game, 1).is_empty());
    assert_near(position(&game), [310.0, 165.0]);
    assert_eq!(velocity(&game), [120.0, 60.0]);
}

#[test]
fn the_way_out_is_not_through_the_arena_nor_over_its_kill_line() {
    for edges in ["block", "kill"] {
        let ledge = solid("ledge", [0.0, 100.0], [50.0, 400.0], "block");
        let mut game = with_player(json!([court(edges), ledge]), [10.0, 300.0], [0.0; 2]);
        assert!(run(&mut game, 1).is_empty());
        assert_eq!(position(&game), [58.0, 300.0]);
    }
}

#[test]
fn a_one_way_box_pushes_nothing_out() {
    let mut shelf = block();
    shelf["edges"] = json!({"bottom": "ignore"});
    let mut game = with_player(json!([shelf]), [150.0, 180.0], [0.0; 2]);
    run(&mut game, 1);
    assert_eq!(position(&game), [150.0, 180.0]);
}

#[test]
fn scattered_crafts_are_spread_evenly_round_the_boxes() {
    let fields = json!([
        {"id": "space", "shape": "wrap", "size": [800, 600]},
        solid("wall", [0.0, 0.0], [392.0, 600.0], "bounce"),
        solid("lava", [400.0, 0.0], [184.0, 600.0], "kill"),
    ]);
    let crowd = json!({"kind": "craft", "count": 1000, "position": "scatter", "radius": 8, "playfields": ["space", "wall", "lava"]});
    let game = try_load(fields, json!([crowd])).unwrap();
    let positions = &game[craft::KIND][craft::POSITION];
    assert!(positions.iter().all(|[x, _]| (592.0..=792.0).contains(x)));
    assert!((450..550).contains(&positions.iter().filter(|[x, _]| *x < 692.0).count()));
}
