//! The layers of a level, whatever file they came from.

mod area;
mod census;
mod figure;
mod item;
mod label;
mod patch;
mod path;

pub(crate) use area::Area;
pub use census::Census;
pub(crate) use figure::{Affine, Figure, Form};
pub(crate) use item::{Item, Tally};
pub(crate) use label::{Label, is_collides, marking_in, mentions};
pub(crate) use patch::Patch;
pub(crate) use path::LayerPath;

/// One layer of tiles, IntGrid values or objects in a [`TileLevel`](crate::TileLevel).
#[derive(Clone, Debug, Default)]
pub struct TileLayer {
    pub(crate) path: LayerPath,
    pub(crate) label: Label,
    /// Its distinct tiles, its values or its objects.
    pub(crate) items: Vec<Item>,
    /// Only what the file stores, so that the space between far-apart chunks costs nothing.
    pub(crate) patches: Vec<Patch>,
    /// What is left of its offset when the patches have been moved by whole tiles.
    pub(crate) nudge: [f64; 2],
    /// In an IntGrid layer, one for each item.
    pub(crate) values: Vec<TileValue>,
    /// Its items lie where their transforms put them, and it has no patches.
    pub(crate) has_objects: bool,
    /// What would be lost if this layer were chosen to collide.
    pub(crate) caveats: Vec<String>,
}

impl TileLayer {
    /// The layer's name after those of its groups, as `group/name`.
    pub fn name(&self) -> &str {
        self.path.as_str()
    }

    /// The number of cells that are not empty, on the layer's own grid. In an object layer, it is the number of
    /// objects that can collide: all but points and text.
    pub fn cells(&self) -> u64 {
        self.items.iter().map(|item| item.uses.count).sum()
    }

    /// The values that an LDtk IntGrid layer defines or holds, by number. A Tiled layer has none.
    pub fn values(&self) -> &[TileValue] {
        &self.values
    }

    /// The top left tile of each cell that is not empty, and the index of its item.
    pub(crate) fn filled_cells(&self) -> impl Iterator<Item = ([i64; 2], usize)> {
        self.patches.iter().flat_map(Patch::filled_cells)
    }
}

/// One of the values of an LDtk IntGrid layer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileValue {
    /// Its number, from 1.
    pub number: u32,
    /// Its name. May be empty.
    pub name: String,
    /// The name of its group. May be empty.
    pub group: String,
    /// The number of the layer's cells that hold it.
    pub cells: u64,
}

/// A layer that cannot collide. It is kept so that naming it gets a better answer than "unknown".
#[derive(Clone, Debug)]
pub(crate) struct OtherLayer {
    pub(crate) path: LayerPath,
    pub(crate) kind: OtherKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OtherKind {
    Group,
    Image,
    Entities,
    /// An LDtk tile layer or auto-layer.
    Artwork,
}
