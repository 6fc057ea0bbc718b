//! The broad phase of a crowd: a grid over the level as seen from above, whose cells list single triangles.
//!
//! A query of the BVH reads some twenty cache lines, each of which it must wait for before it knows the next. Here a body's
//! position is the address of its cell, and each triangle that it meets is one more line.

mod block;
mod build;
mod layout;
mod triangle;

use fearless_simd::Simd;
use prefetch_index::prefetch_index;

use block::Block;
pub(crate) use layout::{CellQuery, Layout};
pub(crate) use triangle::LoneTriangle;

/// The most cells that a wide query reads.
const MAX_CELLS: usize = 9;

#[derive(Debug, Default)]
pub(crate) struct CellGrid {
    pub(crate) layout: Layout,
    /// The first block of each cell, and then the end of the last. A cell that is too crowded to list has no block. It is
    /// empty if the level has no grid.
    starts: Vec<u32>,
    blocks: Vec<Block>,
    triangles: Vec<LoneTriangle>,
}

impl CellGrid {
    /// Asks for a cell's memory, and does not wait for it.
    #[inline(always)]
    pub(crate) fn prefetch_cell(&self, cell: u32) {
        let blocks = self.blocks_of(cell);
        if let Some((first, last)) = blocks.first().zip(blocks.last()) {
            first.prefetch();
            last.prefetch();
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch_triangle(&self, index: u32) {
        prefetch_index(&self.triangles, index as usize);
    }

    #[inline(always)]
    pub(crate) fn triangle(&self, index: u32) -> &LoneTriangle {
        &self.triangles[index as usize]
    }

    /// Shows `visit` the indexes of a block's triangles at a time, with a bit for each that may touch the box. One may come
    /// twice. It says whether that was all of them, which it is not if `visit` or the grid gives up.
    #[inline(always)]
    pub(crate) fn search<S: Simd>(
        &self,
        simd: S,
        query: &CellQuery,
        mut visit: impl FnMut(&[u32; Block::LANES], u16) -> bool,
    ) -> bool {
        let mut cell = query.first();
        let mut read = 0;
        loop {
            let blocks = self.blocks_of(cell);
            let Some(first) = blocks.first() else { return false };
            let corners = first.scale.corners(simd, query);
            for block in blocks {
                if !visit(&block.triangles, block.touching(simd, &corners)) {
                    return false;
                }
            }
            if cell == query.last() {
                return true;
            }
            read += 1;
            cell = self.layout.after(cell, query);
            if read == MAX_CELLS {
                return false;
            }
        }
    }

    #[inline(always)]
    fn blocks_of(&self, cell: u32) -> &[Block] {
        let Some([start, end, ..]) = self.starts.get(cell as usize..) else { return &[] };
        &self.blocks[*start as usize..*end as usize]
    }
}
