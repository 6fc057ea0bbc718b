//! The trapezoids of a map.

use super::{Effort, Trapezoid};
use crate::limits::{MAX_CELL_TRAPEZOIDS, MAX_TRAPEZOIDS};
use crate::{Error, Tile};

/// The most different trapezoids of a map.
pub(super) const MAX_DISTINCT: usize = 1 << 22;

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
    /// Holds those of a map and of its collision layers to the limits of one.
    pub(crate) fn check_together(stores: &[&Store]) -> Result<(), Error> {
        let sum = |count: fn(&Store) -> usize| stores.iter().map(|store| count(store)).sum();
        check(sum(|store| store.placed.len()), MAX_TRAPEZOIDS, "trapezoids")?;
        check(sum(|store| store.trapezoids.len() - SHARING.len()), MAX_DISTINCT, "distinct trapezoids")
    }

    /// The same for each cell that the last of them has any in.
    pub(crate) fn check_cells(stores: &[&Store]) -> Result<(), Error> {
        let count = |cell: u32| {
            stores.iter().filter_map(|store| store.counts.get(cell as usize)).map(|count| usize::from(*count)).sum()
        };
        let most = stores.last().and_then(|last| last.placed.iter().map(|[cell, _]| count(*cell)).max());
        check(most.unwrap_or(0), MAX_CELL_TRAPEZOIDS, "trapezoids in one cell")
    }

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

fn check(count: usize, limit: usize, what: &str) -> Result<(), Error> {
    if count > limit {
        let cause = format!("the level and its collision layers together have more than the limit of {limit} {what}");
        return Err(Error::Rule { cause });
    }
    Ok(())
}
