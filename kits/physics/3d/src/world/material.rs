//! The material that a piece or a platform has in place of its shape's.

use std::ops::Range;

use lockstride_engine::{Setup, Table, columns};
use lockstride_spatial::materials::Materials;

columns! {
    fn columns();

    /// The index of the `material` that it was spawned with. Without one it is 0, and its shape keeps its own.
    pub const MATERIAL: u8 = "world.material@1", read_only = true, lazy = true, indexes = Materials::REGISTRY;
    /// 1 if it was spawned with a `material`, which may be `default`.
    const HAS_MATERIAL: u8 = "world.has_material@1", read_only = true, lazy = true;
}

pub(super) fn setup(setup: &mut Setup, kind: &str) {
    setup.columns(kind, columns());
}

pub(super) fn get(table: &Table, row: usize) -> Option<u8> {
    (table[HAS_MATERIAL][row] != 0).then(|| table[MATERIAL][row])
}

/// For new rows. With none, the columns stay dormant.
pub(super) fn fill(table: &mut Table, rows: Range<usize>, material: Option<u8>) {
    if let Some(material) = material {
        table[MATERIAL][rows.clone()].fill(material);
        table[HAS_MATERIAL][rows].fill(1);
    }
}
