//! Places that are known to be free, for scattered bodies that find none by chance.

use std::sync::PoisonError;

use lockstride_levels::Tile;

use super::grid::{FreePlaces, TileGrid};
use crate::rect::{Rect, SKIN, X, Y};

const MOST: usize = 1024;

impl TileGrid {
    /// The first free places for a size of body. They are found once, because that can take a pass over the whole level,
    /// and a game may scatter thousands of entities one by one.
    pub(super) fn free_places(&self, size: [f64; 2]) -> FreePlaces {
        let mut found = self.free_places.lock().unwrap_or_else(PoisonError::into_inner);
        found.entry(size.map(f64::to_bits)).or_insert_with(|| free_corners(self, size).take(MOST).collect()).clone()
    }
}

/// The cells on whose corner a box is free, row by row. It reads each cell once, whatever the size of the box.
fn free_corners(grid: &TileGrid, size: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
    let [width, height] = size.map(|side| (side - SKIN).floor() as i64 + 1);
    let left = grid.extent(X).start;
    let mut headroom = vec![0; grid.size()[X] as usize];
    let mut run = 0;
    let cells = grid.extent(Y).flat_map(|y| grid.extent(X).map(move |x| [x, y]));
    let corners = cells.filter_map(move |[x, y]| {
        let above = &mut headroom[(x - left) as usize];
        *above = if grid.at([x, y]) == Tile::Solid { 0 } else { *above + 1 };
        let run_before = if x == left { 0 } else { run };
        run = if *above < height { 0 } else { run_before + 1 };
        (run >= width).then(|| [(x + 1 - width) as f64, (y + 1 - height) as f64])
    });
    // Far from the origin, rounding can make a box cover one cell more.
    corners.filter(move |&min| !grid.blocks(Rect { min, size }))
}
