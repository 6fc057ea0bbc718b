//! Maps from rows of glyphs and from raw cells.

use lockstride_levels::{Error, MAX_COORDINATE, Marker, Tile, TileMap};

#[test]
fn each_glyph_is_its_tile() {
    use Tile::{Empty, Goal, Hazard, Ladder, OneWay, Solid};
    let map = TileMap::from_rows(&[". #-H^X@"], [0, 0]).unwrap();
    assert_eq!(map.cells(), [Empty, Empty, Solid, OneWay, Ladder, Hazard, Goal, Empty]);
}

#[test]
fn short_rows_are_padded_with_empty_cells() {
    assert_eq!(TileMap::from_rows(&["", "#", "###"], [0, 0]), TileMap::from_rows(&["...", "#..", "###"], [0, 0]));
}

#[test]
fn origin_moves_cells_and_spawns() {
    let map = TileMap::from_rows(&[".@", "#."], [-3, 5]).unwrap();
    assert_eq!(map.get(-3, 6), Some(Tile::Solid));
    assert_eq!(map.markers(), [Marker::new("spawn", [-2.0, 5.0], [1.0, 1.0])]);
    for (x, y) in [(-4, 5), (-1, 5), (-3, 4), (-3, 7), (i32::MIN, i32::MAX)] {
        assert_eq!(map.get(x, y), None);
    }
}

#[test]
fn unknown_glyph_is_named_with_its_place_and_the_choices() {
    let error = TileMap::from_rows(&["...", "..é"], [0, 0]).unwrap_err();
    assert!(matches!(error, Error::Glyph { row: 1, column: 2, glyph: 'é', .. }));
    let message = error.to_string();
    assert!(message.starts_with("row 2, column 3: unknown glyph 'é'") && message.contains("'#' (solid)"), "{message}");
}

#[test]
fn map_without_cells_is_refused() {
    assert_eq!(TileMap::from_rows(&[""; 0], [0, 0]), Err(Error::Empty));
    assert_eq!(TileMap::from_rows(&["", ""], [0, 0]), Err(Error::Empty));
    assert_eq!(TileMap::from_cells([0, 0], [0, 3], Vec::new()), Err(Error::Empty));
}

#[test]
fn cells_must_fill_the_size() {
    assert_eq!(TileMap::from_cells([1, 2], [1, 2], vec![Tile::Solid; 2]), TileMap::from_rows(&["#", "#"], [1, 2]));
    assert!(matches!(TileMap::from_cells([0, 0], [2, 2], vec![Tile::Solid; 3]), Err(Error::CellCount { .. })));
}

#[test]
fn padding_cannot_take_a_map_past_the_cell_limit() {
    let mut rows = vec![String::new(); 100_000];
    rows[0] = "#".repeat(100_000);
    assert!(matches!(TileMap::from_rows(&rows, [0, 0]), Err(Error::TooLarge { .. })));
}

#[test]
fn cells_stay_within_the_coordinate_limit() {
    assert!(TileMap::from_rows(&["#"], [MAX_COORDINATE, -MAX_COORDINATE]).is_ok());
    for origin in [[MAX_COORDINATE, 0], [0, i32::MIN], [i32::MAX, 0]] {
        assert!(matches!(TileMap::from_rows(&["##"], origin), Err(Error::TooFar { .. })));
    }
}

#[test]
#[cfg(not(feature = "ldtk"))]
fn reading_a_project_names_the_missing_feature() {
    let error = lockstride_levels::read_tiles("cave.ldtk".as_ref(), &|_| Ok(Vec::new())).unwrap_err();
    assert!(error.to_string().contains("`ldtk` feature"));
}

#[test]
#[cfg(not(feature = "tiled"))]
fn reading_a_file_names_the_missing_feature() {
    let error = lockstride_levels::read_tiles("cave.tmx".as_ref(), &|_| Ok(Vec::new())).unwrap_err();
    assert!(error.to_string().contains("`tiled` feature"));
}
