//! What tilesets say about the size, shapes and class of their tiles, and where Tiled draws them.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::outline::Outline;
use super::properties;
use super::raw::{self, Gid};
use crate::budget::Budget;
use crate::layer::{Affine, Figure, Item, Label};

/// A file's content, or why there is none. Neither stops the map from loading.
pub(super) type Loaded<T> = Result<Rc<T>, Rc<str>>;

pub(super) struct Tileset {
    /// Pixels by which every tile is drawn away from its place.
    pub(super) offset: [f64; 2],
    /// The point of a tile object that its position gives, as fractions of its size from the top left.
    pub(super) anchor: [f64; 2],
    /// In a tile layer its tiles are drawn as large as a cell, and not at their own size.
    is_scaled_to_grid: bool,
    keeps_aspect: bool,
    count: Option<f64>,
    /// Stands for the tiles that the file has no entry for.
    plain: TileKind,
    described: BTreeMap<u32, TileKind>,
}

#[derive(Clone)]
pub(super) struct TileKind {
    pub(super) size: [f64; 2],
    label: Arc<Label>,
    /// Its collision shapes, where its image is the unit square.
    figures: Arc<[Figure]>,
}

impl Tileset {
    pub(super) fn new(tileset: &raw::Tileset, budget: &mut Budget) -> Result<Tileset, String> {
        if raw::given(&tileset.kind).is_some_and(|kind| kind != "tileset") {
            return Err(r#"this is not a Tiled tileset: its "type" is not "tileset""#.into());
        }
        let size = raw::tile_size(tileset.tilewidth, tileset.tileheight)?;
        let plain = TileKind { size, label: Arc::default(), figures: Arc::default() };
        Ok(Tileset {
            offset: tileset.tileoffset.map_or([0.0; 2], |offset| raw::pair(offset.x, offset.y, 0.0)),
            anchor: anchor(raw::given(&tileset.objectalignment)),
            is_scaled_to_grid: raw::given(&tileset.tilerendersize) == Some("grid"),
            keeps_aspect: raw::given(&tileset.fillmode) == Some("preserve-aspect-fit"),
            // Tiled writes a count of zero when it could not open the image.
            count: tileset.tilecount.map(|count| count.0).filter(|&count| count > 0.0),
            described: describe(tileset, &plain, budget)?,
            plain,
        })
    }

    /// From the unit square to a tile's image in a tile layer, in pixels from the top left corner of its cell.
    pub(super) fn in_cell(&self, tile: &TileKind, gid: Gid, grid: [f64; 2]) -> Affine {
        let room = if self.is_scaled_to_grid { grid } else { tile.size };
        self.in_box(tile, gid, room).moved([0.0, grid[1] - room[1]])
    }

    /// From the unit square to a tile's image when it is drawn into a box, in pixels from the box's top left corner.
    pub(super) fn in_box(&self, tile: &TileKind, gid: Gid, room: [f64; 2]) -> Affine {
        let [x, y] = [0, 1].map(|axis| room[axis] / tile.size[axis]);
        let scale = if self.keeps_aspect { [if x < y { x } else { y }; 2] } else { [x, y] };
        let size = if self.keeps_aspect { tile.size.map(|side| side * scale[0]) } else { room };
        // A box that is turned on its side keeps its bottom left corner.
        let shift = if gid.swaps_axes() { (room[1] - room[0]) / 2.0 } else { 0.0 };
        let centre = [0, 1].map(|axis| room[axis] / 2.0 + shift + self.offset[axis] * scale[axis]);
        Affine::IDENTITY.moved([-0.5; 2]).scaled(size).then(gid.flips()).moved(centre)
    }

    fn tile(&self, id: u32) -> Option<&TileKind> {
        // An image collection has gaps in its ids, so its tiles may lie past its count.
        self.described.get(&id).or(self.count.is_none_or(|count| f64::from(id) < count).then_some(&self.plain))
    }
}

impl TileKind {
    fn new(tile: &raw::Tile, usual_size: [f64; 2], budget: &mut Budget) -> Result<TileKind, String> {
        let stated = [[tile.width, tile.imagewidth], [tile.height, tile.imageheight]];
        let size = [0, 1].map(|axis| {
            stated[axis].into_iter().flatten().map(|length| length.0).find(|&n| n > 0.0).unwrap_or(usual_size[axis])
        });
        let mut figures = Vec::new();
        for object in tile.objectgroup.iter().flat_map(|group| group.objects.iter().flatten()) {
            let outline = Outline::of(object, object);
            let Some(form) = outline.form() else { continue };
            let label = Label::new(object.class().unwrap_or_default(), object.properties.read(budget)?);
            figures.push(Figure { form, transform: outline.placement().divided(size), label });
        }
        let class = raw::given(&tile.class).or(raw::given(&tile.kind)).unwrap_or_default();
        let label = Label::new(class, tile.properties.read(budget)?);
        Ok(TileKind { size, label: label.into(), figures: figures.into() })
    }
}

fn describe(tileset: &raw::Tileset, plain: &TileKind, budget: &mut Budget) -> Result<BTreeMap<u32, TileKind>, String> {
    let key = |id: Option<Gid>| id.unwrap_or_default().0;
    let mut kinds = BTreeMap::new();
    for tile in &tileset.tiles {
        kinds.insert(key(tile.id), TileKind::new(tile, plain.size, budget)?);
    }
    for (id, properties) in properties::by_tile(tileset.tileproperties.as_deref(), budget)? {
        let kind = kinds.entry(id).or_insert_with(|| plain.clone());
        kind.label = Label::new(&kind.label.class, properties).into();
    }
    // A level does not animate, so a tile with no shapes of its own takes those of its first frame that has some.
    let figures = |id| kinds.get(&key(id)).map(|kind| &kind.figures).filter(|figures| !figures.is_empty());
    let borrowed: Vec<_> = (tileset.tiles.iter().filter(|tile| figures(tile.id).is_none()))
        .filter_map(|tile| {
            Some((tile.id, tile.animation.iter().flatten().find_map(|frame| figures(frame.tileid))?.clone()))
        })
        .collect();
    for (id, figures) in borrowed {
        kinds.entry(key(id)).and_modify(|kind| kind.figures = figures);
    }
    Ok(kinds)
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

#[derive(Clone, Copy)]
pub(super) enum Lookup<'a> {
    /// Holds the tile's id within its tileset, too.
    Found(&'a Tileset, &'a TileKind, u32),
    /// Holds why the tileset could not be read, and the tile's id within it.
    Unreadable(&'a Rc<str>, u32),
    Unknown,
}

impl Lookup<'_> {
    /// The tile, as yet with no place.
    pub(super) fn item(self) -> Item {
        match self {
            Lookup::Found(_, tile, id) => {
                Item { id: Some(id), label: tile.label.clone(), figures: tile.figures.clone(), ..Item::default() }
            }
            Lookup::Unreadable(_, id) => Item { id: Some(id), ..Item::default() },
            Lookup::Unknown => Item::default(),
        }
    }
}

impl Tilesets {
    pub(super) fn new(mut tilesets: Vec<(u32, Loaded<Tileset>)>) -> Tilesets {
        tilesets.sort_by_key(|&(first, _)| first);
        Tilesets(tilesets)
    }

    pub(super) fn find(&self, gid: Gid) -> Lookup<'_> {
        match self.0[..self.0.partition_point(|&(first, _)| first <= gid.id())].last() {
            Some((first, Ok(set))) => {
                let id = gid.id() - first;
                set.tile(id).map_or(Lookup::Unknown, |tile| Lookup::Found(set, tile, id))
            }
            Some((first, Err(cause))) => Lookup::Unreadable(cause, gid.id() - first),
            None => Lookup::Unknown,
        }
    }
}
