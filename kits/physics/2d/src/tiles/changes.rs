//! Where the level has changed, for the caches that other kits keep of it.

use std::collections::BTreeMap;

/// The side of a block, in cells.
const BLOCK: i32 = 8;

#[derive(Debug, Default)]
pub(super) struct Changes {
    pub(super) revision: u64,
    /// The revision of the last change in each block that has had one.
    blocks: BTreeMap<[i32; 2], u64>,
}

impl Changes {
    pub(super) fn note(&mut self, cell: [i32; 2]) {
        self.revision += 1;
        self.blocks.insert(cell.map(|index| index.div_euclid(BLOCK)), self.revision);
    }

    pub(super) fn since(&self, revision: u64) -> impl Iterator<Item = [[f64; 2]; 2]> {
        let corners = |block: [i32; 2]| [0, 1].map(|far| block.map(|index| f64::from(index + far) * f64::from(BLOCK)));
        self.blocks.iter().filter(move |(_, last)| **last > revision).map(move |(block, _)| corners(*block))
    }
}
