//! The lazy columns that a step reads. It writes them with [`Chunk::set`](lockstride_engine::Chunk::set), so that they wake
//! only in a game that uses them.

use glam::DVec3;
use lockstride_engine::{Cell, Column, Table};

use crate::character::{AIR_JUMPS, JUMP_RISE, LAYERED, MATERIAL, ROOT_MOTION};
use crate::layer::Layer;

/// Of the whole table. One that is dormant is empty here, and reads as zeros.
#[derive(Default)]
pub(crate) struct LazyColumns<'a> {
    layered: &'a [[f64; 4]],
    root_motion: &'a [[f64; 3]],
    material: &'a [u8],
    air_jumps: &'a [u8],
    jump_rise: &'a [[f32; 2]],
}

impl<'a> LazyColumns<'a> {
    pub(crate) fn of(table: &'a Table) -> Self {
        if table.are_all_dormant() {
            return Self::default();
        }
        Self {
            layered: awake(table, LAYERED),
            root_motion: awake(table, ROOT_MOTION),
            material: awake(table, MATERIAL),
            air_jumps: awake(table, AIR_JUMPS),
            jump_rise: awake(table, JUMP_RISE),
        }
    }

    #[inline]
    pub(crate) fn may_have_layers(&self) -> bool {
        !(self.layered.is_empty() && self.root_motion.is_empty())
    }

    /// Whether a step of a body that stands on the default material has no need of any.
    pub(crate) fn are_idle(&self) -> bool {
        !self.may_have_layers() && self.material.is_empty() && self.jump_rise.is_empty()
    }

    #[inline]
    pub(crate) fn layer(&self, row: usize) -> Option<Layer> {
        if !self.may_have_layers() {
            return None;
        }
        let [x, y, z, overridden] = cell(self.layered, row);
        let velocity = DVec3::new(x, y, z) + DVec3::from(cell(self.root_motion, row));
        (velocity != DVec3::ZERO || overridden != 0.0).then_some(Layer { velocity, kept: 1.0 - overridden })
    }

    #[inline]
    pub(crate) fn material(&self, row: usize) -> u8 {
        cell(self.material, row)
    }

    #[inline]
    pub(crate) fn air_jumps(&self, row: usize) -> u8 {
        cell(self.air_jumps, row)
    }

    #[inline]
    pub(crate) fn jump_rise(&self, row: usize) -> [f32; 2] {
        cell(self.jump_rise, row)
    }
}

fn awake<T: Cell>(table: &Table, column: Column<T>) -> &[T] {
    if table.is_dormant(column) { &[] } else { &table[column] }
}

#[inline]
fn cell<T: Copy + Default>(column: &[T], row: usize) -> T {
    column.get(row).copied().unwrap_or_default()
}
