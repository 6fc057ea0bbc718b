//! Bodies that ignore collision layers. Each lane reads its windows and surfaces from its own view of the level, so any mix
//! of them shares a vector.

use std::ptr;

use lockstride_spatial::layers::Ignores;

use super::strip::{Batch, STRIP, Strip};
use crate::tiles::{TileGrid, Windows, cell};

/// The level as the body in each row of a strip meets it.
#[inline(never)]
pub(super) fn views<'a>(level: &'a TileGrid, ignores: &[[u64; Ignores::MAX]]) -> [&'a TileGrid; STRIP] {
    let mut views = [level; STRIP];
    let mut last = (&[0; Ignores::MAX], level);
    for (view, ignores) in views.iter_mut().zip(ignores).filter(|(_, ignores)| ignores[0] != 0) {
        // Most have the same list as the one before.
        if ignores != last.0 {
            last = (ignores, level.ignoring_bits(ignores));
        }
        *view = last.1;
    }
    views
}

/// Replaces the windows of the level by those of each body's view.
#[inline(never)]
pub(super) fn fetch_windows(
    level: &TileGrid,
    views: &[&TileGrid],
    positions: &[[f64; 2]],
    strip: &mut Strip,
    mut batch: Option<&mut Batch>,
) {
    for (row, (view, position)) in views.iter().zip(positions).enumerate().filter(|(_, it)| !ptr::eq(*it.0, level)) {
        let location = level.solids.location(position.map(cell));
        let window = |windows: Option<&Windows>| windows.map_or(0, |windows| windows.at(location));
        strip.solids[row] = view.solids.at(location);
        strip.one_ways[row] = window(view.one_ways.as_ref());
        strip.triggers[row] = window(view.triggers.as_ref());
        if let Some(batch) = &mut batch {
            batch.windows[row] = window(view.shapes.as_ref().map(|shapes| &shapes.obstacles));
        }
    }
}
