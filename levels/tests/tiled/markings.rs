//! The usual markings need no selector.

use lockstride_levels::Tile::{self, Empty, Goal, Hazard, Ladder, OneWay, Solid};

use crate::support::*;

fn marked(attributes: &str, body: &str) -> Tile {
    solid(&ground(&tile(0, attributes, body), "1,0,0,0,0,0"), "Ground").0.cells()[0]
}

#[test]
fn class_or_true_property_marks_a_tile_in_any_spelling() {
    for (name, want) in [
        ("OneWayTopPlatform", OneWay),
        ("one-way", OneWay),
        ("is ONE_WAY", OneWay),
        ("isoneway", OneWay),
        ("woodladder2", Ladder),
        ("isSpike", Hazard),
        ("HAZARDOUS", Hazard),
        ("level.goal", Goal),
        ("UIOneWay", OneWay),
        ("AOneWay", OneWay),
        ("StoneWay", OneWay),
        ("VolcanoHazard", Hazard),
        ("cargo_alley", Solid),
        ("NoLadder", Solid),
        ("NonHazard", Solid),
        ("isNotSpike", Solid),
        ("wall_no_ladder", Solid),
        ("not one-way", Solid),
        ("NoSpikeLadder", Ladder),
        ("Лестница", Solid),
    ] {
        for name in [name, &name.to_lowercase(), &name.to_uppercase()] {
            assert_eq!(marked(&format!(r#"class="{name}""#), ""), want, "{name}");
            assert_eq!(marked("", &flags(&[(name, true)])), want, "{name}");
            assert_eq!(marked("", &flags(&[(name, false)])), Solid, "{name}");
        }
    }
}

#[test]
fn tile_that_does_not_collide_is_empty_unless_it_is_marked_as_more() {
    assert_eq!(marked("", &flags(&[("collides", false)])), Empty);
    assert_eq!(marked("", &flags(&[("Solid", false)])), Empty);
    assert_eq!(marked("", &flags(&[("collides", false), ("ladder", true)])), Ladder);
    assert_eq!(marked("", &flags(&[("collides", true), ("isSpike", true)])), Hazard);
}

#[test]
fn only_a_truth_value_is_a_marking() {
    for (property, want) in [
        (r#"name="collides" value="False""#, Empty),
        (r#"name="collides" type="int" value="0""#, Empty),
        (r#"name="ladder" value="true""#, Ladder),
        (r#"name="spikeDamage" type="int" value="1""#, Solid),
        (r#"name="goalText" value="Well done""#, Solid),
    ] {
        assert_eq!(marked("", &format!("<properties><property {property}/></properties>")), want, "{property}");
    }
}

#[test]
fn markings_count_only_in_a_solid_layer() {
    let level =
        ground(&(tile(0, "", &flags(&[("collides", false)])) + &tile(1, r#"type="Ladder""#, "")), "1,2,0,0,0,0");
    assert_rows(&level.to_map(&[("Ground", Hazard)]).unwrap().0, [0, 0], &["^^.", "..."]);
}

#[test]
fn marking_on_a_layer_is_for_the_tiles_that_have_none() {
    let tiles = tileset("", &(tile(1, r#"type="Spike""#, "") + &tile(2, "", &flags(&[("collides", false)]))));
    let level = load(xml(&(tiles + &layer("Ground", r#"class="OneWay""#, "1,2,3,0,0,0"))));
    assert_rows(&solid(&level, "Ground").0, [0, 0], &["-^.", "..."]);
}

#[test]
fn properties_of_tiles_are_read_from_json_before_tiled_1_2() {
    let tileset = r#"{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tileproperties": {"1": {"collides": false}}}"#;
    let level = load(json(tileset, r#"{"type": "tilelayer", "name": "Ground", "data": [1, 2, 0, 0, 0, 0]}"#));
    assert_rows(&solid(&level, "Ground").0, [0, 0], &["#..", "..."]);
}
