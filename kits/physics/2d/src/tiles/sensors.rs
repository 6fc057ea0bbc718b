//! Sensors: the cells that stop nothing, but that a body notices.

use std::ops::{Index, IndexMut, Range};

use lockstride_levels::{Tile, Trapezoid};

use super::Windows;

/// A sort of cell.
#[derive(Clone, Copy)]
pub(crate) enum Sensor {
    Hazard,
    Goal,
    Ladder,
    /// One of those that fills only a part of its cell, so that a window cannot say whether a body is in it.
    Shaped,
}

impl Sensor {
    pub(crate) const ALL: [Self; 4] = [Self::Hazard, Self::Goal, Self::Ladder, Self::Shaped];

    pub(super) fn classes(self) -> &'static [Tile] {
        match self {
            Self::Hazard => &[Tile::Hazard],
            Self::Goal => &[Tile::Goal],
            Self::Ladder => &[Tile::Ladder],
            Self::Shaped => &[Tile::Hazard, Tile::Goal, Tile::Ladder],
        }
    }

    /// Whether a cell with a tile and a shape is of this sort.
    pub(super) fn is_in(self, tile: Tile, shape: &[Trapezoid]) -> bool {
        let is_whole = !matches!(self, Self::Shaped) && self.classes().contains(&tile);
        is_whole || shape.iter().any(|trapezoid| self.classes().contains(&trapezoid.tile))
    }
}

/// One value for each [`Sensor`].
#[derive(Debug, Default)]
pub(crate) struct Sensors<T>(pub(crate) [T; Sensor::ALL.len()]);

impl<T> Index<Sensor> for Sensors<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, sensor: Sensor) -> &T {
        &self.0[sensor as usize]
    }
}

impl<T> IndexMut<Sensor> for Sensors<T> {
    #[inline(always)]
    fn index_mut(&mut self, sensor: Sensor) -> &mut T {
        &mut self.0[sensor as usize]
    }
}

impl Sensors<Option<Windows>> {
    /// False if the level has no trigger, which is a hazard or a goal.
    #[inline(always)]
    pub(crate) fn has_triggers(&self) -> bool {
        self[Sensor::Hazard].is_some() || self[Sensor::Goal].is_some()
    }

    /// Whether any of these cells holds a trigger, whole or in part.
    pub(crate) fn has_triggers_in(&self, cells: &[Range<i64>; 2]) -> bool {
        [Sensor::Hazard, Sensor::Goal].into_iter().flat_map(|sensor| &self[sensor]).any(|it| it.any(cells.clone()))
    }
}
