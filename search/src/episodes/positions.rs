//! The positions of a table's bodies, in 2D and 3D alike.

use std::ops::Range;

use lockstride_character::character;
use lockstride_engine::Table;
use lockstride_platformer as platformer;

use crate::goals::Goals;
use crate::kinds::Point;

pub(super) enum Positions<'a> {
    Flat(&'a [[f64; 2]]),
    Deep(&'a [Point]),
}

impl<'a> Positions<'a> {
    pub(super) fn of(table: &'a Table) -> Self {
        match table.kind() {
            platformer::KIND => Self::Flat(&table[platformer::POSITION]),
            _ => Self::Deep(&table[character::POSITION]),
        }
    }

    /// A 2D one has a z of 0.
    pub(super) fn get(&self, row: usize) -> Point {
        match self {
            Self::Flat(all) => [all[row][0], all[row][1], 0.0],
            Self::Deep(all) => all[row],
        }
    }

    /// As [`Goals::gaps`], for some rows.
    pub(super) fn gaps(&self, rows: Range<usize>, goals: &Goals, scale: f64, gaps: &mut Vec<f64>) {
        match self {
            Self::Flat(all) => goals.gaps(all[rows].iter().map(|[x, y]| [*x, *y, 0.0]), scale, gaps),
            Self::Deep(all) => goals.gaps(all[rows].iter().copied(), scale, gaps),
        }
    }
}
