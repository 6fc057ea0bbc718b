//! The material and the layer that a piece or a platform has in place of its shape's.

use std::ops::Range;

use lockstride_engine::{Fault, Setup, Table, World, columns};
use lockstride_spatial::layers::{Layer, LayerKey};
use lockstride_spatial::materials::{MaterialId, Materials};

columns! {
    fn columns();

    /// The index of the `material` that it was spawned with. Without one it is 0, and its shape keeps its own.
    pub const MATERIAL: u8 = "world.material@1", read_only = true, lazy = true, indexes = Materials::REGISTRY;
    /// 1 if it was spawned with a `material`, which may be `default`.
    const HAS_MATERIAL: u8 = "world.has_material@1", read_only = true, lazy = true;
    /// The bits of the name of the `layer` that it was spawned with. Without one it is 0, and its shape keeps its own.
    pub const LAYER: u64 = "world.layer@1", read_only = true, lazy = true;
}

pub(super) fn setup(setup: &mut Setup, kind: &str) {
    setup.columns(kind, columns());
}

pub(super) fn get(table: &Table, row: usize) -> (Option<u8>, Layer) {
    ((table[HAS_MATERIAL][row] != 0).then(|| table[MATERIAL][row]), Layer::from_bits(table[LAYER][row]))
}

/// Those of a spawn, checked.
pub(super) struct Overrides {
    material: Option<u8>,
    layer: Option<String>,
}

impl Overrides {
    pub(super) fn read(world: &World, material: &MaterialId, layer: &LayerKey) -> Result<Self, Fault> {
        Ok(Self { material: material.index(world.resource())?, layer: layer.name()?.map(String::from) })
    }

    /// For new rows. With none, the columns stay dormant.
    pub(super) fn fill(&self, world: &mut World, kind: &str, rows: Range<usize>) {
        if let Some(material) = self.material {
            world[kind][MATERIAL][rows.clone()].fill(material);
            world[kind][HAS_MATERIAL][rows.clone()].fill(1);
        }
        if let Some(name) = &self.layer {
            let layer = world.intern(name).to_bits();
            world[kind][LAYER][rows].fill(layer);
        }
    }
}
