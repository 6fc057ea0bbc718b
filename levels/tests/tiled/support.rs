//! Small maps, and ways to look at what comes of them.

use std::io::ErrorKind;
use std::path::Path;

use lockstride_levels::{Error, Tile, TileLevel, TileMap, read_tiles};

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
