//! The trapezoids of a map.

use super::{Effort, Trapezoid};
use crate::Tile;

/// The kinds that can share a cell. The earlier is the cell's tile: whole tiles are faster to stand on and to climb.
pub(super) const SHARING: [Tile; 4] = [Tile::OneWay, Tile::Ladder, Tile::Hazard, Tile::Goal];

#[derive(Clone, Debug)]
pub(crate) struct Store {
    /// Each is kept once, however many cells it is stamped on. The first are whole cells of the [`SHARING`] kinds.
    pub(super) trapezoids: Vec<Trapezoid>,
    /// The index of a cell, and that of a trapezoid in it.
    pub(super) placed: Vec<[u32; 2]>,
    /// How many each cell has. It is empty until there is one.
    pub(super) counts: Vec<u16>,
    /// For each cell, a bit for each of the [`SHARING`] trapezoids in it. It is empty until there is one.
    pub(super) shared: Vec<u8>,
    pub(super) effort: Effort,
}

impl Default for Store {
    fn default() -> Store {
        Store {
            trapezoids: SHARING.map(Trapezoid::whole).into(),
            placed: Vec::new(),
            counts: Vec::new(),
            shared: Vec::new(),
            effort: Effort(Effort::MOST),
        }
    }
}

impl Store {
    /// Takes back all but the first `kept` that were placed.
    pub(super) fn unplace(&mut self, kept: usize) {
        for [cell, trapezoid] in self.placed.drain(kept..) {
            self.counts[cell as usize] -= 1;
            if (trapezoid as usize) < SHARING.len() {
                self.shared[cell as usize] &= !(1 << trapezoid);
            }
        }
    }
}
