//! A level as its file has it.

use std::path::PathBuf;

use crate::layer::{Area, OtherLayer};
use crate::{Marker, TileLayer};

/// A level as its file has it: layers that have no meaning until [`to_map`](TileLevel::to_map) gives them one.
#[derive(Clone, Debug)]
pub struct TileLevel {
    pub(crate) file: PathBuf,
    pub(crate) name: String,
    pub(crate) ldtk: Option<LdtkLevel>,
    /// `None` for an infinite map, whose tiles decide its extent.
    pub(crate) extent: Option<Area>,
    pub(crate) layers: Vec<TileLayer>,
    pub(crate) object_layers: Vec<TileLayer>,
    pub(crate) other_layers: Vec<OtherLayer>,
    pub(crate) markers: Vec<Marker>,
    pub(crate) warnings: Vec<String>,
    /// Why one of its tilesets or templates cannot be read.
    pub(crate) unread: Option<String>,
}

/// What only a level of an LDtk project has.
#[derive(Clone, Debug)]
pub(crate) struct LdtkLevel {
    pub(crate) world: Option<String>,
    pub(crate) iid: Option<String>,
    pub(crate) tile_pixels: u32,
}

impl TileLevel {
    /// The level's name. It is an LDtk level's identifier, or a Tiled map's file name without the extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The identifier of the level's world, in an LDtk project that has several.
    pub fn world(&self) -> Option<&str> {
        self.ldtk.as_ref()?.world.as_deref()
    }

    /// The unique id that LDtk gives a level.
    pub fn iid(&self) -> Option<&str> {
        self.ldtk.as_ref()?.iid.as_deref()
    }

    /// For an LDtk level, the side of a tile in pixels: the greatest common divisor of its IntGrid layers' grid sizes.
    pub fn tile_pixels(&self) -> Option<u32> {
        self.ldtk.as_ref().map(|ldtk| ldtk.tile_pixels)
    }

    /// The tile layers or IntGrid layers, hidden ones too, in the file's order.
    pub fn layers(&self) -> &[TileLayer] {
        &self.layers
    }

    /// The object layers of a Tiled map, hidden ones too, in the file's order.
    pub fn object_layers(&self) -> &[TileLayer] {
        &self.object_layers
    }

    /// The bounding box of every object or entity, in the file's order.
    pub fn markers(&self) -> &[Marker] {
        &self.markers
    }

    /// What may be wrong whichever layers are chosen, such as objects whose template is missing.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The layers that can collide.
    pub(crate) fn all_layers(&self) -> impl Iterator<Item = &TileLayer> + Clone {
        self.layers.iter().chain(&self.object_layers)
    }
}
