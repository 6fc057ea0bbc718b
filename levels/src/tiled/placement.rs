//! What a layer takes from its map, and from the groups around it.

use std::path::Path;

use super::raw;
use super::tileset::Tilesets;
use crate::layer::LayerPath;

/// How deep groups may nest.
pub(super) const MAX_NESTING: usize = 32;

pub(super) fn too_deep() -> String {
    format!("groups nest deeper than the limit of {MAX_NESTING}")
}

/// What is the same for every layer of a map.
pub(super) struct Context<'a> {
    pub(super) file: &'a Path,
    pub(super) map: &'a raw::Map,
    /// A cell's size in pixels.
    pub(super) grid: [f64; 2],
    pub(super) tilesets: Tilesets,
}

/// A layer's name, offset in pixels and parallax factor, with those of its groups folded in.
pub(super) struct Placement {
    pub(super) path: LayerPath,
    pub(super) offset: [f64; 2],
    pub(super) parallax: [f64; 2],
}

impl Placement {
    pub(super) fn child(&self, layer: &raw::Layer, grid: [f64; 2]) -> Placement {
        // Before offsets existed, a layer could be moved by whole tiles.
        let position = raw::pair(layer.x, layer.y, 0.0);
        let offset = raw::pair(layer.offsetx, layer.offsety, 0.0);
        let parallax = raw::pair(layer.parallaxx, layer.parallaxy, 1.0);
        Placement {
            path: self.path.child(layer.name.as_deref().unwrap_or_default()),
            offset: [0, 1].map(|axis| self.offset[axis] + position[axis] * grid[axis] + offset[axis]),
            parallax: [0, 1].map(|axis| self.parallax[axis] * parallax[axis]),
        }
    }
}
