//! Levels of real games, each of which marks its collision in another way. They are kept outside the repository.

use lockstride_levels::Tile::{Empty, Hazard, Ladder, OneWay, Solid};
use lockstride_levels::{Effect, Height, Rule, TileLevel};

use crate::support::*;

fn game(name: &str) -> TileLevel {
    crate::public_maps::read(&format!("../games/{name}")).unwrap()
}

#[test]
#[ignore = "reads ../shared/games"]
fn classes_mark_planks_hazards_slopes_and_ladders() {
    let level = game("leap/map_everything.tmx");
    assert_says(&solid(&level, "Ground").1[0], &["\"Slope\""]);
    let top = Effect::Top(["LeftTop", "RightTop"].map(|name| Height::Property(name.into())));
    let ladders = Rule::new(class("BasicLadder"), Effect::Tile(Ladder));
    let rules = [named("Ground", Solid), named("Metadata", Empty), ladders, Rule::new(class("Slope"), top)];
    let (map, warnings) = level.to_map_with(&rules).unwrap();
    assert_eq!([map.get(12, 8), map.get(13, 11), map.get(97, 20)], [OneWay, Hazard, Ladder].map(Some));
    assert_eq!(map.trapezoids().count() as u64, level.layers()[0].census().classes["Slope"]);
    assert_eq!(warnings, [""; 0]);
}

#[test]
#[ignore = "reads ../shared/games"]
fn object_layer_is_the_collision() {
    let level = game("quilly/map1.tmx");
    assert_one_warning(&level.to_map(&[]).unwrap().1, &["put \"collision\" in `solid`"]);
    let (map, warnings) = solid(&level, "collision");
    assert!(map.trapezoids().any(|(cell, trapezoid)| cell == [20, 17] && trapezoid.top.y == 15.75 / 16.0));
    assert_eq!(warnings, [""; 0]);
}

#[test]
#[ignore = "reads ../shared/games"]
fn collides_and_tile_shapes_say_what_blocks() {
    let (map, warnings) = solid(&game("phaser-posts/platformer.json"), "Ground");
    assert_eq!([map.get(0, 0), map.get(2, 0)], [Empty, Solid].map(Some));
    assert!(map.trapezoids().any(|(cell, trapezoid)| cell == [14, 0] && trapezoid.tile == Hazard));
    assert_eq!(warnings, [""; 0]);

    let (map, warnings) = solid(&game("phaser-posts/level.json"), "Ground");
    assert!(map.trapezoids().any(|(_, trapezoid)| trapezoid.top.slope == -1.0));
    assert_one_warning(&warnings, &[r#""property": {"isLethal": true}"#]);
}
