//! The layers of a level, whatever file they came from.

use std::fmt;
use std::ops::Range;

use crate::int_grid::{IntGrid, TileValue};

/// One layer of tiles in a [`TileLevel`](crate::TileLevel).
#[derive(Clone, Debug)]
pub struct TileLayer {
    pub(crate) path: LayerPath,
    pub(crate) content: Content,
    /// What would be lost if this layer were chosen to collide.
    pub(crate) caveats: Vec<String>,
}

impl TileLayer {
    /// The layer's name after those of its groups, as `group/name`.
    pub fn name(&self) -> &str {
        self.path.as_str()
    }

    /// The number of cells that are not empty, on the layer's own grid.
    pub fn cells(&self) -> u64 {
        match &self.content {
            Content::Patches(_) => self.filled_cells().count() as u64,
            Content::Values(grid) => grid.values.iter().map(|value| value.cells).sum(),
        }
    }

    /// The values that an LDtk IntGrid layer defines or holds, by number. A Tiled layer has none.
    pub fn values(&self) -> &[TileValue] {
        match &self.content {
            Content::Patches(_) => &[],
            Content::Values(grid) => &grid.values,
        }
    }

    /// Whether `name` chooses all or part of this layer.
    pub(crate) fn has(&self, name: &str) -> bool {
        match &self.content {
            Content::Patches(_) => self.path.is_within(name),
            Content::Values(grid) => grid.has(self.name(), name),
        }
    }

    /// The cells of a layer of patches. A level with a layer of values has an extent, and so no need to ask.
    pub(crate) fn filled_cells(&self) -> impl Iterator<Item = [i64; 2]> {
        let patches = if let Content::Patches(patches) = &self.content { &patches[..] } else { &[] };
        patches.iter().flat_map(|patch| {
            patch.area.cells().zip(&patch.filled).filter_map(|(cell, &filled)| filled.then_some(cell))
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    /// Only what the file stores, so that the space between far-apart chunks costs nothing.
    Patches(Vec<Patch>),
    Values(IntGrid),
}

/// A layer that holds no tiles. It is kept so that naming it gets a better answer than "unknown".
#[derive(Clone, Debug)]
pub(crate) struct OtherLayer {
    pub(crate) path: LayerPath,
    pub(crate) kind: OtherKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OtherKind {
    Group,
    Objects,
    Image,
    Entities,
    /// An LDtk tile layer or auto-layer.
    Artwork,
}

/// Which cells of an area are not empty, row by row.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(crate) area: Area,
    pub(crate) filled: Vec<bool>,
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub(crate) origin: [i64; 2],
    pub(crate) size: [u64; 2],
}

impl Area {
    /// The smallest area that holds the cells, if there are any.
    pub(crate) fn around(cells: impl Iterator<Item = [i64; 2]>) -> Option<Area> {
        let (min, max) = cells.map(|cell| (cell, cell)).reduce(|(min, max), (cell, _)| {
            ([min[0].min(cell[0]), min[1].min(cell[1])], [max[0].max(cell[0]), max[1].max(cell[1])])
        })?;
        Some(Area { origin: min, size: [0, 1].map(|axis| max[axis].abs_diff(min[axis]) + 1) })
    }

    pub(crate) fn span(self, axis: usize) -> Range<i64> {
        self.origin[axis]..self.origin[axis] + self.size[axis] as i64
    }

    /// Every cell, row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = [i64; 2]> {
        self.span(1).flat_map(move |y| self.span(0).map(move |x| [x, y]))
    }
}

/// The names of a layer's groups and then its own, joined by `/`.
#[derive(Clone, Debug, Default)]
pub(crate) struct LayerPath {
    text: String,
    /// Where each name is in the text. Splitting would not do, as a name may itself hold a `/`.
    names: Vec<Range<usize>>,
}

impl LayerPath {
    pub(crate) fn child(&self, name: &str) -> LayerPath {
        let text = if self.names.is_empty() { name.to_owned() } else { format!("{}/{name}", self.text) };
        let names = self.names.iter().cloned().chain(std::iter::once(text.len() - name.len()..text.len())).collect();
        LayerPath { text, names }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// The memory that it holds, which grows with its depth even if the names are empty.
    pub(crate) fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.names[..])
    }

    /// Whether `name` is this layer's full path or bare name.
    pub(crate) fn is(&self, name: &str) -> bool {
        self.names.last().is_some_and(|own| self.step_is(own, name))
    }

    /// Whether `name` is this layer or one of its groups.
    pub(crate) fn is_within(&self, name: &str) -> bool {
        self.names.iter().any(|step| self.step_is(step, name))
    }

    fn step_is(&self, step: &Range<usize>, name: &str) -> bool {
        self.text[step.clone()] == *name || self.text[..step.end] == *name
    }
}

/// The cells that share a fault, so that they get one warning between them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) count: u64,
    first: [i64; 2],
}

impl Tally {
    pub(crate) fn add(&mut self, cell: [i64; 2]) {
        if self.count == 0 {
            self.first = cell;
        }
        self.count += 1;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.first;
        match self.count {
            1 => write!(f, "1 cell, at ({x}, {y})"),
            count => write!(f, "{count} cells, the first at ({x}, {y})"),
        }
    }
}
