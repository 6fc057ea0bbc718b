//! Choosing values, and where their cells land.

use std::collections::BTreeMap;

use lockstride_levels::Tile::{Empty, Goal, Hazard, Ladder, Solid};
use lockstride_levels::{Choice, Effect, Height, Rule, Selector, TileMap};
use serde_json::json;

use crate::support::*;

#[test]
fn a_name_is_a_group_or_a_value() {
    let level = load(&[ground()]);
    for (names, rows) in [
        (&["walls", "Ground/walls"][..], ["...", "#.#"]),
        (&["stone", "3", "Ground/stone", "Ground/3"], ["...", "..#"]),
    ] {
        for name in names {
            assert_eq!(assert_map(&level, &[(name, Solid)], &rows), [""; 0]);
        }
    }
}

#[test]
fn the_narrowest_name_decides_a_value_in_any_order() {
    let mut classes = [("Ground", Goal), ("walls", Hazard), ("dirt", Ladder)];
    for _ in 0..3 {
        assert_map(&load(&[ground()]), &classes, &[".X.", "HX^"]);
        classes.rotate_left(1);
    }
}

#[test]
fn solid_wins_between_equal_names_and_between_layers() {
    assert_map(&load(&[ground()]), &[("1", Solid), ("dirt", Hazard)], &["...", "#.."]);
    let level = load(&[ground(), grid("Traps", 16, &["000", "110"])]);
    assert_map(&level, &[("Ground/1", Solid), ("Traps/1", Hazard)], &["...", "#^."]);
}

#[test]
fn a_bare_name_that_fits_two_layers_takes_both_and_warns() {
    let level = load(&[ground(), grid("Moss", 16, &["100", "000"])]);
    assert_one_warning(&assert_map(&level, &[("1", Solid)], &["#..", "#.."]), &["\"Moss\"", "\"Ground/1\""]);
}

#[test]
fn a_value_may_be_unused_or_undefined() {
    let level = load(&[grid("Ground", 16, &["900", "000"])]);
    assert_map(&level, &[("9", Solid), ("ladder", Ladder)], &["#..", "..."]);
}

#[test]
fn an_unknown_name_is_answered_with_those_there_are() {
    for name in ["0", "4", "", "Ground/", "Dirt", "Other/dirt"] {
        let error = load(&[ground()]).to_map(&[(name, Solid)]).unwrap_err();
        assert_says(error, &[&format!("{name:?}"), "\"Ground/dirt\"", "\"Ground/walls\"", "\"Ground/3\""]);
    }
}

#[test]
fn only_int_grid_layers_collide() {
    let level = load(&[ground(), things(json!([])), with(ground(), json!({"__identifier": "Art", "__type": "Tiles"}))]);
    for name in ["Things", "Art"] {
        assert_one_warning(&assert_map(&level, &[(name, Solid)], &["...", "..."]), &[name, "only IntGrid layers"]);
    }
}

#[test]
fn grids_that_differ_share_a_tile_that_divides_them_all() {
    // The lower cells of 24 px hang over the level's edge, which is no loss.
    let level = load(&[grid("Big", 24, &["00", "01"]), grid("Small", 16, &["100", "000"])]);
    assert_eq!(level.tile_pixels(), Some(8));
    let warnings = assert_map(&level, &[("Big", Solid), ("Small", Ladder)], &["HH", "HH", "", "...###"]);
    assert_eq!(warnings.len(), 2);
    assert_says(&warnings[0], &["\"Big\"", "24 px is 3 x 3 tiles", "a tile is 8 px"]);
}

#[test]
fn an_offset_moves_the_cells_and_what_is_lost_is_a_warning() {
    let moved = |x, y| load(&[with(ground(), json!({"__pxTotalOffsetX": x, "__pxTotalOffsetY": y}))]);
    assert_eq!(assert_map(&moved(16, -16), &[("dirt", Solid)], &[".#.", "..."]), [""; 0]);
    let rounded = assert_map(&moved(9, -3), &[("dirt", Solid)], &["...", ".#."]);
    assert_one_warning(&rounded, &["game.ldtk", "\"Ground\"", "(9, -3) px", "rounded to (16, 0)"]);
    let lost = assert_map(&moved(32, 0), &[("walls", Solid), ("Ground", Ladder)], &["...", "..#"]);
    assert_one_warning(&lost, &["left out", "3 cells"]);
}

#[test]
fn parallax_is_a_warning() {
    let mut project = project(&[ground()]);
    project["defs"]["layers"][0]["parallaxFactorY"] = json!(0.5);
    let level = &try_load(&project).unwrap()[0];
    assert_one_warning(&assert_map(level, &[("dirt", Solid)], &["...", "#.."]), &["parallax"]);
}

#[test]
fn a_long_list_of_names_is_one_pass_over_the_cells() {
    let row = "1".repeat(500);
    let level = load(&[grid("Ground", 16, &vec![row.as_str(); 500])]);
    assert_map(&level, &vec![("dirt", Solid); 100_000], &["###", "###"]);
}

#[test]
fn a_value_in_a_solid_layer_is_what_its_name_says_unless_a_list_names_it() {
    let level = load(&[ground()]);
    let warnings = assert_map(&level, &[("Ground", Solid)], &[".H.", "#H#"]);
    assert_one_warning(&warnings, &["\"dirt\", \"stone\"", r#"{"layer": "Ground", "class": "dirt"}"#]);
    let rules = [("Ground", Solid), ("ladder", Solid), ("dirt", Empty)];
    assert_eq!(assert_map(&level, &rules, &[".#.", ".##"]), [""; 0]);
}

fn selecting(class: Option<&str>, tile: &[u32], effect: Effect) -> Rule {
    let mut selector = Selector::default();
    selector.layer = Some("Ground".into());
    selector.class = class.map(Into::into);
    selector.tile = tile.into();
    Rule::new(Choice::Selector(selector), effect)
}

#[test]
fn a_selector_takes_a_value_by_name_group_or_number() {
    let rules = [
        selecting(Some("stone"), &[], Effect::Tile(Solid)),
        selecting(Some("walls"), &[], Effect::Tile(Hazard)),
        selecting(None, &[2], Effect::Tile(Goal)),
    ];
    assert_eq!(load(&[ground()]).to_map_with(&rules).unwrap().0.cells()[3..], [Hazard, Goal, Solid]);
}

#[test]
fn a_value_becomes_a_slope_as_wide_as_its_cell() {
    let slope = |height| {
        let top = Effect::Top([Height::Tiles(0.0), Height::Tiles(height)]);
        [selecting(None, &[], Effect::Tile(Solid)), selecting(Some("stone"), &[], top)]
    };
    let coarse = [grid("Ground", 32, &["3"]), grid("Fine", 16, &["0"])];
    for (layers, height, rows) in
        [(&[grid("Ground", 16, &["000", "031"])][..], 1.0, ["...", "./#"]), (&coarse, 2.0, ["./.", "/#."])]
    {
        let (map, _) = load(layers).to_map_with(&slope(height)).unwrap();
        let want = TileMap::from_rows(&rows, [0, 0]).unwrap();
        let slopes = |map: &TileMap| map.trapezoids().map(|(cell, slope)| (cell, *slope)).collect::<BTreeMap<_, _>>();
        assert_eq!((map.cells(), slopes(&map)), (want.cells(), slopes(&want)));
    }
}

#[test]
fn a_shape_for_a_value_that_does_not_collide_warns() {
    let dirt = Rule::new(Choice::Name("dirt".into()), Effect::Tile(Solid));
    let slope = selecting(Some("stone"), &[], Effect::Top([0.0, 1.0].map(Height::Tiles)));
    assert_one_warning(&load(&[ground()]).to_map_with(&[dirt, slope]).unwrap().1, &["\"stone\"", "not used"]);
}
