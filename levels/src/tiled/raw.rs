//! What a Tiled file says, before any check. The names are those of the JSON syntax; XML is read into the same shape.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::properties::Written;
use super::{excerpt, json};
use crate::layer::Affine;
use crate::source::json::not_null;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a Tiled map")]
pub(super) struct Map {
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    pub(super) orientation: Option<String>,
    #[serde(deserialize_with = "not_null")]
    pub(super) width: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) height: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) tilewidth: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) tileheight: Option<Number>,
    pub(super) infinite: Option<Flag>,
    pub(super) tilesets: Option<Vec<Tileset>>,
    pub(super) layers: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    pub(super) name: Option<String>,
    #[serde(deserialize_with = "json::or_none")]
    pub(super) class: Option<String>,
    pub(super) properties: Written,
    #[serde(deserialize_with = "not_null")]
    pub(super) x: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) y: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) width: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) height: Option<Number>,
    /// The cell at which `data` starts. Chunks give their own.
    #[serde(deserialize_with = "not_null")]
    pub(super) startx: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) starty: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) offsetx: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) offsety: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) parallaxx: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) parallaxy: Option<Number>,
    pub(super) encoding: Option<String>,
    pub(super) compression: Option<String>,
    pub(super) data: Option<Data>,
    pub(super) chunks: Option<Vec<Chunk>>,
    pub(super) objects: Option<Vec<Object>>,
    pub(super) layers: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a chunk")]
pub(super) struct Chunk {
    #[serde(deserialize_with = "not_null")]
    pub(super) x: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) y: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) width: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) height: Option<Number>,
    pub(super) data: Option<Data>,
}

/// The cells of a layer or chunk.
pub(super) enum Data {
    Gids(Vec<Gid>),
    /// In the layer's encoding and compression.
    Text(String),
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct Object {
    #[serde(deserialize_with = "json::or_none")]
    pub(super) id: Option<Gid>,
    pub(super) name: Option<String>,
    /// The class, in every version of Tiled but 1.9.
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    pub(super) class: Option<String>,
    pub(super) properties: Written,
    pub(super) template: Option<String>,
    #[serde(deserialize_with = "not_null")]
    pub(super) gid: Option<Gid>,
    #[serde(deserialize_with = "not_null")]
    pub(super) x: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) y: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) width: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) height: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) rotation: Option<Number>,
    pub(super) point: Option<Flag>,
    pub(super) ellipse: Option<Flag>,
    pub(super) capsule: Option<Flag>,
    pub(super) text: Option<IgnoredAny>,
    pub(super) polygon: Option<Vec<Point>>,
    pub(super) polyline: Option<Vec<Point>>,
}

impl Object {
    pub(super) fn class(&self) -> Option<&str> {
        given(&self.class).or(given(&self.kind))
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, expecting = "a point")]
pub(super) struct Point {
    #[serde(deserialize_with = "not_null")]
    pub(super) x: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) y: Option<Number>,
}

/// A tileset, or a reference to one by `source`.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a Tiled tileset")]
pub(super) struct Tileset {
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    #[serde(deserialize_with = "not_null")]
    pub(super) firstgid: Option<Gid>,
    pub(super) source: Option<String>,
    pub(super) name: Option<String>,
    #[serde(deserialize_with = "not_null")]
    pub(super) tilewidth: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) tileheight: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) tilecount: Option<Number>,
    pub(super) tileoffset: Option<Point>,
    pub(super) tilerendersize: Option<String>,
    pub(super) fillmode: Option<String>,
    pub(super) objectalignment: Option<String>,
    #[serde(deserialize_with = "json::tiles")]
    pub(super) tiles: Vec<Tile>,
    /// The properties of each tile by its id, before Tiled 1.2.
    pub(super) tileproperties: Option<Box<RawValue>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub(super) struct Tile {
    #[serde(deserialize_with = "not_null")]
    pub(super) id: Option<Gid>,
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    pub(super) class: Option<String>,
    pub(super) properties: Written,
    /// The part of its own image that the tile uses.
    #[serde(deserialize_with = "not_null")]
    pub(super) width: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) height: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) imagewidth: Option<Number>,
    #[serde(deserialize_with = "not_null")]
    pub(super) imageheight: Option<Number>,
    /// The collision shapes.
    pub(super) objectgroup: Option<Box<Layer>>,
    pub(super) animation: Option<Vec<Frame>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a frame")]
pub(super) struct Frame {
    #[serde(deserialize_with = "not_null")]
    pub(super) tileid: Option<Gid>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a Tiled template")]
pub(super) struct Template {
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    pub(super) tileset: Option<Tileset>,
    pub(super) object: Option<Object>,
}

/// A value that may be written as text: always in XML, and by some exporters in JSON.
pub(super) trait Scalar: Sized {
    const EXPECTED: &str;

    fn from_number(number: f64) -> Option<Self>;

    fn from_text(text: &str) -> Option<Self> {
        Self::from_number(text.trim().parse().ok()?)
    }

    fn parse(text: &str) -> Result<Self, String> {
        Self::from_text(text).ok_or_else(|| format!("{} is not {}", excerpt(text), Self::EXPECTED))
    }
}

/// A finite number.
#[derive(Clone, Copy)]
pub(super) struct Number(pub(super) f64);

impl Scalar for Number {
    const EXPECTED: &str = "a finite number";

    fn from_number(number: f64) -> Option<Number> {
        number.is_finite().then_some(Number(number))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Flag(pub(super) bool);

impl Scalar for Flag {
    const EXPECTED: &str = "true, false, 1 or 0";

    fn from_number(number: f64) -> Option<Flag> {
        (number == 0.0 || number == 1.0).then_some(Flag(number == 1.0))
    }

    fn from_text(text: &str) -> Option<Flag> {
        match text.trim().to_ascii_lowercase().as_str() {
            "true" => Some(Flag(true)),
            "false" => Some(Flag(false)),
            other => Flag::from_number(other.parse().ok()?),
        }
    }
}

/// A tile's number across all the tilesets of a map, under four bits of flips and turns.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Gid(pub(super) u32);

impl Gid {
    /// Zero is an empty cell.
    pub(super) fn id(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    /// How the tile is flipped about its centre: across the diagonal first, and then along each axis.
    pub(super) fn flips(self) -> Affine {
        let [x, y] = [0x8000_0000, 0x4000_0000].map(|bit| if self.0 & bit == 0 { 1.0 } else { -1.0 });
        if self.swaps_axes() { Affine::TRANSPOSE.scaled([x, y]) } else { Affine::scaling([x, y]) }
    }

    pub(super) fn swaps_axes(self) -> bool {
        self.0 & 0x2000_0000 != 0
    }
}

impl Scalar for Gid {
    const EXPECTED: &str = "a tile id (a whole number of 32 bits)";

    fn from_number(number: f64) -> Option<Gid> {
        // Exporters with only signed integers write a flipped tile as a negative number.
        let fits = (f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(&number) && number.fract() == 0.0;
        fits.then_some(Gid(number as i64 as u32))
    }
}

pub(super) fn pair(x: Option<Number>, y: Option<Number>, default: f64) -> [f64; 2] {
    [x, y].map(|number| number.map_or(default, |number| number.0))
}

pub(super) fn is_set(flag: Option<Flag>) -> bool {
    flag.is_some_and(|flag| flag.0)
}

/// Tiled treats an empty string as one left out.
pub(super) fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

/// A required count of tiles, or a position in tiles.
pub(super) fn whole(what: &str, number: Option<Number>) -> Result<i64, String> {
    match number {
        None => Err(format!("{what} is missing")),
        Some(Number(n)) if n.fract() != 0.0 => Err(format!("{what} is {n:?}, which is not a whole number")),
        Some(Number(n)) if n.abs() > f64::from(u32::MAX) => Err(format!("{what} is {n:e}, which is far too large")),
        Some(Number(n)) => Ok(n as i64),
    }
}

/// A required width and height in tiles.
pub(super) fn size(width: Option<Number>, height: Option<Number>) -> Result<[u64; 2], String> {
    let length = |what, number| {
        let length = whole(what, number)?;
        u64::try_from(length).map_err(|_| format!("{what} is {length}, but cannot be negative"))
    };
    Ok([length("width", width)?, length("height", height)?])
}

/// A required tile size in pixels.
pub(super) fn tile_size(width: Option<Number>, height: Option<Number>) -> Result<[f64; 2], String> {
    let length = |what, number| match number {
        None => Err(format!("{what} is missing")),
        Some(Number(pixels)) if pixels <= 0.0 => Err(format!("{what} is {pixels:?}, but must be above zero")),
        Some(Number(pixels)) => Ok(pixels),
    };
    Ok([length("tilewidth", width)?, length("tileheight", height)?])
}
