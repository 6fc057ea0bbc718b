//! Joins trapped cells that touch, so that a person reads of one pit and not of each of its tiles.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::words::{count, place};

type Cell = [i64; 3];

/// The bounds of the positions in some cells.
pub(super) struct Trap {
    min: Vec<f64>,
    max: Vec<f64>,
    cells: u64,
}

/// Each position is in a cell of its own, with that side. The largest trap comes first.
pub(super) fn gather(positions: &[Vec<f64>], side: f64) -> Vec<Trap> {
    let cell_of =
        |position: &[f64]| [0, 1, 2].map(|axis| position.get(axis).map_or(0, |it| (it / side).floor() as i64));
    let mut left = BTreeMap::from_iter(positions.iter().map(|position| (cell_of(position), position)));
    let mut traps = Vec::new();
    while let Some(first) = left.pop_first() {
        let mut trap = Trap { min: first.1.clone(), max: first.1.clone(), cells: 0 };
        let mut open = vec![first];
        while let Some((cell, position)) = open.pop() {
            trap.add(position);
            open.extend(around(cell).filter_map(|next| left.remove_entry(&next)));
        }
        traps.push(trap);
    }
    traps.sort_by_key(|trap| std::cmp::Reverse(trap.cells));
    traps
}

fn around([x, y, z]: Cell) -> impl Iterator<Item = Cell> {
    (0..27).map(move |n| [x + n % 3 - 1, y + n / 3 % 3 - 1, z + n / 9 - 1])
}

impl Trap {
    fn add(&mut self, position: &[f64]) {
        self.cells += 1;
        for (axis, part) in position.iter().enumerate() {
            self.min[axis] = self.min[axis].min(*part);
            self.max[axis] = self.max[axis].max(*part);
        }
    }
}

impl Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells = count(self.cells, "cell", "cells");
        match self.cells {
            1 => write!(f, "{cells} at {}", place(&self.min)),
            _ => write!(f, "{cells} from {} to {}", place(&self.min), place(&self.max)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_that_touch_are_one_trap_and_the_largest_comes_first() {
        let positions = [[-9.0, 0.0], [-0.5, 5.0], [1.0, 3.0], [3.5, 3.0]].map(Vec::from);
        let traps = Vec::from_iter(gather(&positions, 2.0).iter().map(Trap::to_string));
        assert_eq!(traps, ["3 cells from (-0.50, 3.00) to (3.50, 5.00)", "1 cell at (-9.00, 0.00)"]);
    }
}
