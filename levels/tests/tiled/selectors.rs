//! Selectors, which of them stands, and the shapes that they give.

use lockstride_levels::Tile::{self, Empty, Goal, Hazard, Ladder, OneWay, Solid};
use lockstride_levels::{Choice, Effect, Height, Property, Rule, TileLevel, TileMap};

use crate::support::*;

/// `Ground` has the tiles 0 to 4, and 4 again but flipped. `Decor` has the tile 5.
fn level() -> TileLevel {
    let heights =
        r#"<properties><property name="left" type="int" value="0"/><property name="right" value="16"/></properties>"#;
    let tiles = [
        tile(0, r#"type="Ladder""#, ""),
        tile(1, r#"type="Tar""#, &flags(&[("collides", true), ("hot", true)])),
        tile(2, "", &flags(&[("collides", true), ("hot", false)])),
        tile(3, "", &shapes(r#"<object width="16" height="16"/>"#)),
        tile(4, r#"type="Slope""#, heights),
        tile(5, r#"type="Vine""#, ""),
    ];
    let layers = layer("Ground", "", "1,2,3, 4,5,2147483653") + &layer("Decor", "", "6,0,0,0,0,0");
    load(xml(&format!(r#"{}<group name="World">{layers}</group>"#, tileset("", &tiles.concat()))))
}

fn property(name: &str, value: Property) -> Choice {
    select(|selector| selector.property = [(name.into(), value)].into())
}

fn ids(ids: &[u32]) -> Choice {
    select(|selector| selector.tile = ids.into())
}

fn with_ground(tile: Tile, rules: impl IntoIterator<Item = (Choice, Effect)>) -> Vec<Rule> {
    rules.into_iter().map(|(choice, effect)| Rule::new(choice, effect)).chain([named("Ground", tile)]).collect()
}

/// In the order given, and in the opposite.
#[track_caller]
fn assert_makes(ground: Tile, rules: &[(Choice, Tile)], rows: &[&str]) {
    let mut rules = with_ground(ground, rules.iter().map(|(choice, tile)| (choice.clone(), Effect::Tile(*tile))));
    for _ in 0..2 {
        assert_rows(&level().to_map_with(&rules).unwrap().0, [0, 0], rows);
        rules.reverse();
    }
}

#[test]
fn each_condition_picks_its_tiles_from_the_listed_layers() {
    for (choice, rows) in [
        (class("Tar"), [".X.", "..."]),
        (property("hot", Property::Bool(false)), ["..X", "..."]),
        (property("right", Property::Number(16.0)), ["...", ".XX"]),
        (property("collides", Property::Null), ["X..", "XXX"]),
        (ids(&[2, 3, 5]), ["..X", "X.."]),
        (select(|selector| selector.shaped = Some(true)), ["...", "X.."]),
    ] {
        assert_makes(Empty, &[(choice, Goal)], &rows);
    }
}

#[test]
fn selector_beats_a_marking_and_a_whole_layer() {
    assert_makes(Solid, &[(class("Tar"), Empty)], &["H.#", "###"]);
    assert_makes(Solid, &[(class("Ladder"), Solid)], &["###", "###"]);
    assert_makes(Hazard, &[(class("Tar"), Solid)], &["^#^", "^^^"]);
}

#[test]
fn narrower_selector_stands_and_between_equals_the_special_kind() {
    let collides = || property("collides", Property::Bool(true));
    let shapeless = select(|selector| selector.shaped = Some(false));
    assert_makes(Empty, &[(collides(), Solid), (class("Tar"), Hazard)], &[".^#", "..."]);
    assert_makes(Empty, &[(collides(), Hazard), (ids(&[1]), Solid)], &[".#^", "..."]);
    assert_makes(Solid, &[(shapeless, Empty), (collides(), Solid)], &["H##", "#.."]);
}

/// `Ground` has a wall, scenery, a ladder and a spike, and `Traps` has plain tiles.
fn level_with_scenery(traps: &str) -> TileLevel {
    let wall = flags(&[("collides", true)]) + &shapes(r#"<object width="16" height="16"/>"#);
    let tiles = [tile(0, "", &wall), tile(2, r#"type="Ladder""#, ""), tile(3, "", &flags(&[("isSpike", true)]))];
    let layers = layer("Ground", "", "1,2,3, 4,0,0") + &layer("Traps", traps, "0,0,0, 0,5,5");
    load(xml(&(tileset("", &tiles.concat()) + &layers)))
}

#[test]
fn selector_by_absence_spares_what_is_marked_and_layers_of_other_kinds() {
    for scenery in [select(|selector| selector.shaped = Some(false)), property("collides", Property::Null)] {
        for (attributes, kind) in [("", Hazard), (r#"class="Spikes""#, Solid)] {
            let rules = [named("Ground", Solid), named("Traps", kind), Rule::new(scenery.clone(), Effect::Tile(Empty))];
            let (map, warnings) = level_with_scenery(attributes).to_map_with(&rules).unwrap();
            assert_rows(&map, [0, 0], &["#.H", "^^^"]);
            assert_eq!(warnings, [""; 0]);
        }
    }
}

#[test]
fn selector_by_absence_beats_a_layer_of_any_kind_that_it_must_mean() {
    let shapeless = |layer: Option<&str>| {
        let choice = select(|selector| {
            selector.layer = layer.map(Into::into);
            selector.shaped = Some(false);
        });
        Rule::new(choice, Effect::Tile(Empty))
    };
    let level = level_with_scenery("");
    let rules = [named("Ground", Solid), named("Traps", Hazard), shapeless(Some("Traps"))];
    assert_rows(&level.to_map_with(&rules).unwrap().0, [0, 0], &["##H", "^.."]);
    let rules = [named("Ground", OneWay), shapeless(None)];
    assert_rows(&level.to_map_with(&rules).unwrap().0, [0, 0], &["-..", "..."]);
}

#[test]
fn list_of_ids_may_hold_some_that_the_level_does_not_use() {
    assert_makes(Solid, &[(ids(&[99, 1]), Goal)], &["HX#", "###"]);
}

#[test]
fn layer_of_a_selector_is_searched_but_does_not_collide_as_a_whole() {
    let tar = select(|selector| {
        selector.layer = Some("World".into());
        selector.class = Some("Tar".into());
    });
    let rules = [Rule::new(tar, Effect::Tile(OneWay)), Rule::new(class("Vine"), Effect::Tile(Ladder))];
    assert_rows(&level().to_map_with(&rules).unwrap().0, [0, 0], &["H-.", "..."]);
}

#[test]
fn empty_takes_a_layer_out_of_its_group_and_erases_no_other() {
    for (names, rows) in
        [([("World", Goal), ("Ground", Empty)], ["X..", "..."]), ([("Decor", Goal), ("World", Empty)], ["X..", "..."])]
    {
        assert_rows(&level().to_map(&names).unwrap().0, [0, 0], &rows);
    }
}

fn top(left: &str, right: &str) -> Effect {
    Effect::Top([left, right].map(|height| height.parse().map_or(Height::Property(height.into()), Height::Tiles)))
}

#[test]
fn given_shape_goes_to_tiles_that_have_none_and_follows_their_flips() {
    for effect in [top("0", "1"), top("left", "right"), Effect::Polygon(vec![[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])] {
        let (map, _) = level().to_map_with(&with_ground(Solid, [(ids(&[3, 4]), effect)])).unwrap();
        assert_eq!(map, TileMap::from_rows(&["H##", "#/\\"], [0, 0]).unwrap());
    }
}

#[test]
fn given_shape_keeps_the_kind_of_its_tile_and_counts_as_shaped() {
    let shaped = select(|selector| selector.shaped = Some(true));
    let rules = with_ground(Empty, [(class("Slope"), top("0.5", "0.5")), (shaped, Effect::Tile(OneWay))]);
    assert_eq!(area(&level().to_map_with(&rules).unwrap().0, OneWay), 2.0 * 256.0);
}

#[test]
fn given_shape_that_nothing_takes_warns() {
    let (_, warnings) = level().to_map_with(&with_ground(Goal, [(ids(&[3]), top("0", "1"))])).unwrap();
    assert_one_warning(&warnings, &[r#"{"tile": [3]}"#, "not used"]);
}

#[test]
fn rule_that_cannot_be_followed_is_refused_with_its_cause() {
    let goal = || Effect::Tile(Goal);
    let both = select(|selector| {
        selector.tile = vec![0];
        selector.class = Some("Tar".into());
    });
    for (choice, effect, cause) in [
        (class("tar"), goal(), r#"no class "tar"; they have "Ladder", "Tar""#),
        (class("Vine"), goal(), r#"write "layer": "World/Decor""#),
        (property("hit", Property::Bool(true)), goal(), r#"no property "hit""#),
        (property("left", Property::Number(3.0)), goal(), r#"`left` value "3"; they have "0""#),
        (ids(&[9]), goal(), r#"no tile id "9"; they have "5", "4""#),
        (both, goal(), "all of it at once"),
        (select(|_| {}), goal(), "at least one of"),
        (select(|selector| selector.layer = Some("ground".into())), goal(), r#"no layer named "ground""#),
        (class("Slope"), top("Left", "right"), r#"no property "Left""#),
        (ids(&[1, 4]), top("left", "right"), r#"tile 1 at (1, 0) in layer "World/Ground" has no property "left""#),
        (class("Tar"), top("hot", "1"), "not a height"),
        (class("Tar"), top("NaN", "1"), "0 or more"),
        (class("Tar"), top("1e99", "1"), "beyond the limit"),
        (class("Tar"), Effect::Polygon(vec![[0.0; 2]; 2]), "at least 3 corners"),
    ] {
        let level = level();
        let rules = with_ground(Solid, [(choice, effect)]);
        let error = level.to_map_with(&rules).unwrap_err();
        assert_says(&error.to_string(), &[cause]);
        assert_eq!(level.check_rules(&rules).collect::<Vec<_>>(), [(0, error)]);
    }
}

#[test]
fn layer_may_hold_more_distinct_tiles_than_two_bytes_count() {
    let csv: String = (1..=70_000).map(|gid| format!("{gid},")).collect();
    let level =
        load(xml(&format!("{TILESET}{}", layer("Ground", "", &csv))).replace(r#"width="3""#, r#"width="35000""#));
    let (map, _) = level.to_map_with(&with_ground(Empty, [(ids(&[69_998]), Effect::Tile(Goal))])).unwrap();
    assert_eq!(span(&map, Goal), [34_998.0, 1.0, 34_999.0, 2.0].map(|tiles| tiles * 16.0));
}

#[test]
fn a_selector_that_fits_nothing_names_the_tileset_that_cannot_be_read() {
    let map = xml(&format!(r#"<tileset firstgid="1" source="rock.tsx"/>{}"#, layer("Ground", "", "1,1,1,1,1,1")));
    let rules = with_ground(Solid, [(class("Lava"), Effect::Tile(Hazard))]);
    assert_says(
        &load(&map).to_map_with(&rules).unwrap_err().to_string(),
        &["fits nothing", "cannot be read: rock.tsx"],
    );
    let emptied = try_files(&[("cave.map", map.as_str()), ("rock.tsx", "")]).unwrap();
    assert_says(&emptied.to_map_with(&rules).unwrap_err().to_string(), &["rock.tsx: the file is empty"]);
}

#[test]
fn rules_times_objects_have_a_limit() {
    let objects = r#"<object width="16" height="16"/>"#.repeat(8191);
    let level = load(xml(&format!(r#"<objectgroup name="Ground">{objects}</objectgroup>"#)));
    let rules = vec![named("Ground", Solid); 16_385];
    assert_eq!(level.check_rules(&rules[1..]).count(), 0);
    let faults: Vec<_> = level.check_rules(&rules).collect();
    assert_eq!((faults.len(), faults[0].0), (1, 16_384));
    assert_says(&faults[0].1.to_string(), &["too many entries", "8192 layers, objects", "134217728 tries"]);
}
