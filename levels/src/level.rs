//! A level as its file has it.

use crate::{Error, Marker, Tile, TileMap};

/// A level as its file has it.
#[derive(Clone, Debug)]
pub struct TileLevel {
    name: String,
    layers: Vec<TileLayer>,
    markers: Vec<Marker>,
    warnings: Vec<String>,
}

/// One layer of tiles.
#[derive(Clone, Debug)]
pub struct TileLayer {
    name: String,
    cells: u64,
}

impl TileLayer {
    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }
    /// The number of cells that are not empty.
    pub fn cells(&self) -> u64 {
        self.cells
    }
}

impl TileLevel {
    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }
    /// The tile layers.
    pub fn layers(&self) -> &[TileLayer] {
        &self.layers
    }
    /// The objects.
    pub fn markers(&self) -> &[Marker] {
        &self.markers
    }
    /// Warnings about the file.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
    /// The collision map.
    ///
    /// # Errors
    ///
    /// [`Error::Empty`].
    pub fn to_map(&self, _classes: &[(&str, Tile)]) -> Result<(TileMap, Vec<String>), Error> {
        Err(Error::Empty)
    }
}
