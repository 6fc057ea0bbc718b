//! Small maps, and ways to look at what comes of them.

use std::io::ErrorKind;
use std::path::Path;

use lockstride_levels::{Choice, Effect, Error, Rule, Selector, Tile, TileLevel, TileMap, read_tiles};

pub(crate) const TILESET: &str = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"/>"#;

/// Reads the first file, with the rest there to be referred to. Paths must match to the letter.
pub(crate) fn try_files(files: &[(&str, impl AsRef<[u8]>)]) -> Result<TileLevel, Error> {
    let read = |path: &Path| {
        let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let file = files.iter().find(|(name, _)| *name == path).ok_or(ErrorKind::NotFound)?;
        Ok(file.1.as_ref().to_vec())
    };
    read_tiles(files[0].0.as_ref(), &read).map(|mut levels| levels.remove(0))
}

pub(crate) fn try_load(map: impl AsRef<[u8]>) -> Result<TileLevel, Error> {
    try_files(&[("cave.map", map)])
}

pub(crate) fn load(map: impl AsRef<[u8]>) -> TileLevel {
    try_load(map).unwrap()
}

/// A map of 3 x 2 tiles of 16 pixels.
pub(crate) fn xml(body: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">{body}</map>"#)
}

pub(crate) fn infinite_xml(body: &str) -> String {
    xml(body).replacen("<map", r#"<map infinite="1""#, 1)
}

/// The same map in JSON.
pub(crate) fn json(tilesets: &str, layers: &str) -> String {
    let size = r#""width": 3, "height": 2, "tilewidth": 16, "tileheight": 16"#;
    format!(r#"{{"orientation": "orthogonal", {size}, "tilesets": [{tilesets}], "layers": [{layers}]}}"#)
}

pub(crate) fn layer(name: &str, attributes: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}" {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

pub(crate) fn tileset(attributes: &str, body: &str) -> String {
    format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16" {attributes}>{body}</tileset>"#)
}

pub(crate) fn tile(id: u32, attributes: &str, body: &str) -> String {
    format!(r#"<tile id="{id}" {attributes}>{body}</tile>"#)
}

pub(crate) fn shapes(objects: &str) -> String {
    format!("<objectgroup>{objects}</objectgroup>")
}

pub(crate) fn flags(flags: &[(&str, bool)]) -> String {
    let property = |(name, value): &(&str, bool)| format!(r#"<property name="{name}" type="bool" value="{value}"/>"#);
    format!("<properties>{}</properties>", flags.iter().map(property).collect::<String>())
}

/// A map whose one layer is `Ground`.
pub(crate) fn ground(tiles: &str, csv: &str) -> TileLevel {
    load(xml(&(tileset("", tiles) + &layer("Ground", "", csv))))
}

/// A map whose one layer is `Things`.
pub(crate) fn with_objects(tileset: &str, objects: &str) -> String {
    xml(&format!(r#"{tileset}<objectgroup name="Things">{objects}</objectgroup>"#))
}

pub(crate) fn named(name: &str, tile: Tile) -> Rule {
    Rule::new(Choice::Name(name.into()), Effect::Tile(tile))
}

pub(crate) fn select(set: impl FnOnce(&mut Selector)) -> Choice {
    let mut selector = Selector::default();
    set(&mut selector);
    Choice::Selector(selector)
}

pub(crate) fn class(name: &str) -> Choice {
    select(|selector| selector.class = Some(name.into()))
}

/// The corners of all that acts as a tile, in whole cells or not, in pixels of 16 to a tile.
pub(crate) fn quads(map: &TileMap, tile: Tile) -> Vec<[[f64; 2]; 4]> {
    let [left, top] = map.origin();
    let width = map.size()[0] as i32;
    let whole = lockstride_levels::Trapezoid::whole(tile);
    let filled = (0..).zip(map.cells()).filter(|(_, cell)| **cell == tile);
    let filled = filled.map(|(index, _)| ([left + index % width, top + index / width], &whole));
    let all = filled.chain(map.trapezoids().filter(|(_, trapezoid)| trapezoid.tile == tile));
    let in_pixels = |cell: [i32; 2], corner: [f64; 2]| [0, 1].map(|axis| 16.0 * (f64::from(cell[axis]) + corner[axis]));
    all.map(|(cell, trapezoid)| trapezoid.corners().map(|corner| in_pixels(cell, corner))).collect()
}

/// The left, top, right and bottom of all that acts as a tile, in pixels.
pub(crate) fn span(map: &TileMap, tile: Tile) -> [f64; 4] {
    let quads = quads(map, tile);
    let along = |axis: usize| quads.as_flattened().iter().map(move |corner| (corner[axis] * 1e4).round() / 1e4);
    let [left, top] = [0, 1].map(|axis| along(axis).min_by(f64::total_cmp).unwrap());
    let [right, bottom] = [0, 1].map(|axis| along(axis).max_by(f64::total_cmp).unwrap());
    [left, top, right, bottom]
}

/// In square pixels. What overlaps counts twice.
pub(crate) fn area(map: &TileMap, tile: Tile) -> f64 {
    quads(map, tile).iter().map(|[a, b, c, d]| (b[0] - a[0]) * (d[1] - a[1] + c[1] - b[1]) / 2.0).sum()
}

/// A chunk of 2 x 1 tiles.
pub(crate) fn chunk(x: i64, y: i64, csv: &str) -> String {
    format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">{csv}</chunk>"#)
}

pub(crate) fn solid(level: &TileLevel, name: &str) -> (TileMap, Vec<String>) {
    level.to_map(&[(name, Tile::Solid)]).unwrap()
}

#[track_caller]
pub(crate) fn assert_rows(map: &TileMap, origin: [i32; 2], rows: &[&str]) {
    let want = TileMap::from_rows(rows, origin).unwrap();
    assert_eq!((map.origin(), map.size(), map.cells()), (want.origin(), want.size(), want.cells()));
}

#[track_caller]
pub(crate) fn assert_says(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} should hold all of {parts:?}");
}

#[track_caller]
pub(crate) fn assert_one_warning(warnings: &[String], parts: &[&str]) {
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert_says(&warnings[0], parts);
}
