//! What a layer is made of.

use std::sync::Arc;

use super::{Affine, Figure, Label};

/// A tile under one flip, an IntGrid value or an object. All the cells that hold it collide alike, so it is decided and
/// cut once.
///
/// Its transforms lead to tiles from the top left corner of its cell, or for an object to the level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Item {
    /// A tile's id within its tileset, or an IntGrid value's number.
    pub(crate) id: Option<u32>,
    /// The id that Tiled shows for an object.
    pub(crate) object_id: Option<u32>,
    pub(crate) label: Arc<Label>,
    /// Its own collision shapes.
    pub(crate) figures: Arc<[Figure]>,
    /// From the space of the figures.
    pub(crate) image: Affine,
    /// From the unit square to what it fills if it has no shapes: its cell, or a tile object's rectangle.
    pub(crate) frame: Affine,
    /// The size of the frame in tiles, before it is flipped, stretched or turned.
    pub(crate) size: [f64; 2],
    /// The height of a tile in pixels.
    pub(crate) tile_pixels: f64,
    /// It is an object with no tile.
    pub(crate) is_bare_shape: bool,
    /// Its image is drawn somewhere other than exactly in its cell.
    pub(crate) is_misfit: bool,
    pub(crate) uses: Tally,
}

impl Item {
    /// What to charge, in bytes, for the work on the figures and properties that it shares with other items.
    pub(crate) fn weight(&self) -> usize {
        let labels = self.figures.iter().map(|figure| &figure.label).chain([&*self.label]);
        size_of::<u64>() * labels.map(|label| 1 + label.properties.len()).sum::<usize>()
    }

    /// What a message calls it.
    pub(crate) fn describe(&self) -> String {
        let [x, y] = self.uses.first;
        match (self.object_id, self.id) {
            (Some(id), _) => format!("object {id} at ({x}, {y})"),
            (None, Some(id)) => format!("tile {id} at ({x}, {y})"),
            (None, None) => format!("the shape at ({x}, {y})"),
        }
    }
}

/// Cells or objects that have something in common, so that they get one warning between them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) count: u64,
    /// In reading order.
    first: [i64; 2],
}

impl Tally {
    pub(crate) fn add(&mut self, cell: [i64; 2]) {
        self.merge(Tally { count: 1, first: cell });
    }

    pub(crate) fn merge(&mut self, other: Tally) {
        let order = |[x, y]: [i64; 2]| [y, x];
        if self.count == 0 || (other.count > 0 && order(other.first) < order(self.first)) {
            self.first = other.first;
        }
        self.count += other.count;
    }

    /// As in `2 cells, the first at (3, 4)`.
    pub(crate) fn of(self, noun: &str) -> String {
        let [x, y] = self.first;
        match self.count {
            1 => format!("1 {noun}, at ({x}, {y})"),
            count => format!("{count} {noun}s, the first at ({x}, {y})"),
        }
    }
}
