//! A write from a parallel system to a column that is not in its query.

use crate::bus::Log;
use crate::{Cell, Column, Name, World, record};

record! {
    pub(super) struct CellWrite = "engine.cell_write" {
        column: Name,
        /// The cell's bytes, and then zeros.
        bits: u64,
    }
}

impl CellWrite {
    pub(super) fn new<T: Cell>(column: Column<T>, value: T) -> Self {
        const { assert!(size_of::<T>() <= size_of::<u64>(), "a cell of over 8 bytes must be in the query") };
        let mut bytes = [0; size_of::<u64>()];
        bytes[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
        Self { column: column.key().name, bits: u64::from_ne_bytes(bytes) }
    }
}

/// Applies the writes in a log, in order. Each was checked when it was made, and nothing has run since.
pub(super) fn apply(world: &mut World, log: &Log) {
    for entry in log.iter() {
        let Some(CellWrite { column, bits }) = entry.get() else { continue };
        let (table, row) = world.place(entry.entity).expect("the entity was there");
        let table = &mut world.tables[table];
        let index = table.index_of(column, "").expect("the column was there");
        let stride = table.stride(index);
        table.write(index, row, &bits.to_ne_bytes()[..stride]);
    }
}
