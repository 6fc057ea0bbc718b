//! What tilesets say about the size, shape and class of their tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::excerpt;
use super::files::Loaded;
use super::raw::{self, Gid};
use super::shape::{Outline, Shape};

pub(super) struct Tileset {
    /// Pixels by which every tile is drawn away from its place.
    pub(super) offset: [f64; 2],
    /// The point of a tile object that its position gives, as fractions of its size from the top left.
    pub(super) anchor: [f64; 2],
    scaling: Scaling,
    count: Option<f64>,
    /// Stands for the tiles that the file has no entry for.
    plain: TileKind,
    described: BTreeMap<u32, TileKind>,
}

/// How a tile is sized in a tile layer.
enum Scaling {
    None,
    StretchToGrid,
    FitInGrid,
}

pub(super) struct TileKind {
    pub(super) size: [f64; 2],
    pub(super) class: String,
    /// It or a frame of its animation has collision shapes, and they are not simply the whole tile.
    pub(super) shaped: bool,
}

impl Tileset {
    pub(super) fn new(tileset: &raw::Tileset) -> Result<Tileset, String> {
        if let Some(kind) = raw::given(&tileset.kind).filter(|&kind| kind != "tileset") {
            return Err(format!("this is not a Tiled tileset: its type is {}", excerpt(kind)));
        }
        let size = raw::tile_size(tileset.tilewidth, tileset.tileheight)?;
        Ok(Tileset {
            offset: tileset.tileoffset.map_or([0.0; 2], |offset| raw::pair(offset.x, offset.y, 0.0)),
            anchor: anchor(raw::given(&tileset.objectalignment)),
            scaling: match (raw::given(&tileset.tilerendersize), raw::given(&tileset.fillmode)) {
                (Some("grid"), Some("preserve-aspect-fit")) => Scaling::FitInGrid,
                (Some("grid"), _) => Scaling::StretchToGrid,
                _ => Scaling::None,
            },
            // Tiled writes a count of zero when it could not open the image.
            count: tileset.tilecount.map(|count| count.0).filter(|&count| count > 0.0),
            plain: TileKind { size, class: String::new(), shaped: false },
            described: describe(&tileset.tiles, size),
        })
    }

    /// Whether a tile is drawn exactly as large as a cell.
    pub(super) fn fits(&self, tile: &TileKind, gid: Gid, grid: [f64; 2]) -> bool {
        let upright = match self.scaling {
            Scaling::None => tile.size == grid,
            Scaling::StretchToGrid => true,
            Scaling::FitInGrid => tile.size[0] * grid[1] == tile.size[1] * grid[0],
        };
        upright && (grid[0] == grid[1] || !gid.swaps_axes())
    }

    fn tile(&self, id: u32) -> Option<&TileKind> {
        // An image collection has gaps in its ids, so its tiles may lie past its count.
        self.described.get(&id).or(self.count.is_none_or(|count| f64::from(id) < count).then_some(&self.plain))
    }
}

impl TileKind {
    fn new(tile: &raw::Tile, usual_size: [f64; 2]) -> TileKind {
        let stated = [[tile.width, tile.imagewidth], [tile.height, tile.imageheight]];
        let size = [0, 1].map(|axis| {
            stated[axis].into_iter().flatten().map(|length| length.0).find(|&n| n > 0.0).unwrap_or(usual_size[axis])
        });
        let shapes = tile.objectgroup.as_ref().and_then(|group| group.objects.as_deref()).unwrap_or_default();
        let class = raw::given(&tile.class).or(raw::given(&tile.kind)).unwrap_or_default().into();
        TileKind { size, class, shaped: !amounts_to_whole_tile(shapes, size) }
    }
}

fn describe(tiles: &[raw::Tile], usual_size: [f64; 2]) -> BTreeMap<u32, TileKind> {
    let key = |id: Option<Gid>| id.unwrap_or_default().0;
    let mut kinds: BTreeMap<_, _> = tiles.iter().map(|tile| (key(tile.id), TileKind::new(tile, usual_size))).collect();
    let is_shaped = |frame: &raw::Frame| kinds.get(&key(frame.tileid)).is_some_and(|kind| kind.shaped);
    let with_shaped_frame: Vec<_> =
        tiles.iter().filter(|tile| tile.animation.iter().flatten().any(is_shaped)).collect();
    for tile in with_shaped_frame {
        kinds.entry(key(tile.id)).and_modify(|kind| kind.shaped = true);
    }
    kinds
}

/// True for no shapes, and for one that fills the tile with none that sticks out.
fn amounts_to_whole_tile(objects: &[raw::Object], size: [f64; 2]) -> bool {
    // As a fraction of the tile. It forgives rounding, and no difference that a player could see.
    const SLACK: f64 = 1e-3;
    let inside = |shape: &Shape<'_>| {
        let bounds = shape.bounds();
        (0..2).all(|axis| bounds.min[axis] >= -SLACK * size[axis] && bounds.max[axis] <= (1.0 + SLACK) * size[axis])
    };
    let fills = |shape: &Shape<'_>| {
        shape.straight_edged_area().is_some_and(|area| area >= (1.0 - 2.0 * SLACK) * size[0] * size[1])
    };
    // Points mark places on a tile, and block nothing.
    let shapes = objects.iter().map(|object| Shape::of(object, None));
    let shapes: Vec<_> = shapes.filter(|shape| !matches!(shape.outline, Outline::Point)).collect();
    shapes.is_empty() || (shapes.iter().all(inside) && shapes.iter().any(fills))
}

fn anchor(alignment: Option<&str>) -> [f64; 2] {
    match alignment {
        Some("topleft") => [0.0, 0.0],
        Some("top") => [0.5, 0.0],
        Some("topright") => [1.0, 0.0],
        Some("left") => [0.0, 0.5],
        Some("center") => [0.5, 0.5],
        Some("right") => [1.0, 0.5],
        Some("bottom") => [0.5, 1.0],
        Some("bottomright") => [1.0, 1.0],
        _ => BOTTOM_LEFT,
    }
}

/// The anchor of a tile object, unless its tileset sets another.
pub(super) const BOTTOM_LEFT: [f64; 2] = [0.0, 1.0];

/// The tilesets of a map or template, each with the first id that it answers for.
pub(super) struct Tilesets(Vec<(u32, Loaded<Tileset>)>);

pub(super) enum Lookup<'a> {
    Found(&'a Tileset, &'a TileKind),
    /// Holds why the tileset could not be read.
    Unreadable(&'a Rc<str>),
    Unknown,
}

impl Tilesets {
    pub(super) fn new(mut tilesets: Vec<(u32, Loaded<Tileset>)>) -> Tilesets {
        tilesets.sort_by_key(|&(first, _)| first);
        Tilesets(tilesets)
    }

    pub(super) fn find(&self, gid: Gid) -> Lookup<'_> {
        match self.0[..self.0.partition_point(|&(first, _)| first <= gid.id())].last() {
            Some((first, Ok(set))) => {
                set.tile(gid.id() - first).map_or(Lookup::Unknown, |tile| Lookup::Found(set, tile))
            }
            Some((_, Err(cause))) => Lookup::Unreadable(cause),
            None => Lookup::Unknown,
        }
    }
}
