//! For each cell, the first surface at or below it in its column. It is what the [heightfield step](super::heightfield)
//! reads in place of the shapes.

use lockstride_engine::math::min;
use lockstride_levels::{Tile, Trapezoid};

use super::{ShapeId, may_stop};
use crate::rect::{X, Y};
use crate::tiles::Windows;

/// The first thing under a cell's top that can stop a body, in tiles from that cell's top left corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface<L> {
    /// Its y at the left of the column.
    pub(crate) top: L,
    pub(crate) slope: L,
    /// How far down it is sure to be a wall.
    pub(crate) bottom: L,
}

/// The rows that a cell looks down. The largest body of the vector path falls no further in a step.
const SIGHT: u32 = 7;

const NOTHING: Surface<f64> = Surface { top: (SIGHT + 1) as f64, slope: 0.0, bottom: NO_WALL };
const WHOLE: Surface<f64> = Surface { top: 0.0, slope: 0.0, bottom: 1.0 };
const LEDGE: Surface<f64> = Surface { bottom: NO_WALL, ..WHOLE };
/// Not one straight top across the column. It is too steep for any body, which sends it to the full solver.
const ROUGH: Surface<f64> = Surface { slope: 1e30, ..LEDGE };
const NO_WALL: f64 = -1e30;

/// These come first in the palette, and then one for each shape.
const PLAIN: [Surface<f64>; 4] = [NOTHING, WHOLE, LEDGE, ROUGH];

/// What one cell has for a body to meet.
#[derive(Clone, Copy)]
pub(crate) enum Content {
    Nothing,
    Solid,
    Ledge,
    LedgeAndShape,
    Shape(ShapeId),
}

#[derive(Debug)]
pub(crate) struct Surfaces {
    palette: Vec<Surface<f64>>,
    /// Laid out as the windows are, so that one location serves for both. Each is an index into the palette, then three
    /// bits for the rows down to it, and then one that is set under a roof.
    entries: Vec<u32>,
}

impl Surfaces {
    /// How many rows above a cell it shows in.
    pub(crate) const SIGHT: i64 = SIGHT as i64;

    pub(super) fn new(layout: &Windows) -> Self {
        Self { palette: PLAIN.into(), entries: vec![0; layout.len()] }
    }

    /// Takes note of the next shape.
    pub(super) fn add(&mut self, shape: &[Trapezoid]) {
        let mut obstacles = shape.iter().filter(|trapezoid| may_stop(trapezoid));
        self.palette.push(match (obstacles.next(), obstacles.next()) {
            (Some(only), None) if only.left == 0.0 && only.right == 1.0 && only.tile != Tile::Ladder => {
                let [.., right, left] = only.corners();
                let bottom = if only.tile == Tile::Solid { min(left[Y], right[Y]) } else { NO_WALL };
                Surface { top: only.top.y, slope: only.top.slope, bottom }
            }
            _ => ROUGH,
        });
    }

    /// Works a cell's entry out again, from what it and the cell above hold, and from the entry below.
    pub(crate) fn update(&mut self, layout: &Windows, cell: [i64; 2], [above, own]: [Content; 2]) {
        let below = self.entries[layout.location([cell[X], cell[Y] + 1])] >> 1;
        let first = match own {
            Content::Nothing if below == 0 || below & SIGHT == SIGHT => 0,
            Content::Nothing => below + 1,
            Content::Solid => 1 << 3,
            Content::Ledge => 2 << 3,
            Content::LedgeAndShape => 3 << 3,
            Content::Shape(id) => (PLAIN.len() as u32 + id) << 3,
        };
        let entry = first << 1 | u32::from(!matches!(above, Content::Nothing | Content::Ledge));
        // Most of a large level is air, whose pages are then never touched.
        if self.entries[layout.location(cell)] != entry {
            self.entries[layout.location(cell)] = entry;
        }
    }

    /// The surface under the cell at a location, and whether the cell above may stop a head.
    #[inline(always)]
    pub(crate) fn get(&self, location: usize) -> (Surface<f64>, bool) {
        let entry = self.entries[location];
        let Surface { top, slope, bottom } = self.palette[(entry >> 4) as usize];
        let depth = f64::from(entry >> 1 & SIGHT);
        (Surface { top: depth + top, slope, bottom: depth + bottom }, entry & 1 == 1)
    }
}
