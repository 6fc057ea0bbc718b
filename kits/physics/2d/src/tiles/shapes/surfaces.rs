//! For each cell, the first surface at or below it in its column. It is what the [heightfield step](super::heightfield)
//! reads in place of the shapes.

use fearless_simd::{Simd, prelude::*};
use lockstride_levels::{Tile, Trapezoid};

use super::{ShapeId, may_stop};
use crate::rect::{X, Y};
use crate::tiles::Windows;
use lockstride_spatial::lanes::{Lanes, TO_BITS, Wide, has};

/// The first thing under a cell's top that can stop a body.
pub(crate) struct Surface<L: Lanes> {
    /// How many rows down its own cell is.
    pub(crate) depth: L,
    /// Its y in that cell, at the left.
    pub(crate) top: L,
    pub(crate) slope: L,
    /// It is solid from there to the bottom of that cell.
    pub(crate) is_wall: L::Mask,
    /// The cell above the one that looks may stop a head.
    pub(crate) has_roof: L::Mask,
    /// It surely does, being a whole solid tile.
    pub(crate) has_lid: L::Mask,
}

/// A surface's `top` and `slope`.
pub(crate) type Line = [f64; 2];

// An entry of a cell is these bits, and above them the index of a line.
const DEPTH: u32 = 0b111;
const WALL: u32 = 1 << 3;
const ROOF: u32 = 1 << 4;
const LID: u32 = 1 << 5;
const LINE: u32 = 6;

/// The first lines. Nothing is a floor out of reach. What is not one straight top across the column is too steep for
/// any body, which sends that to the full solver.
const LINES: [Line; 3] = [[(Surfaces::SIGHT + 1) as f64, 0.0], [0.0, 0.0], [0.0, 1e30]];
const NOTHING: u32 = 0;
const FLAT: u32 = 1 << LINE;
const ROUGH: u32 = 2 << LINE;

/// What one cell has for a body to meet.
#[derive(Clone, Copy)]
pub(crate) enum Content {
    Nothing,
    Solid,
    OneWay,
    OneWayAndShape,
    Shape(ShapeId),
}

#[derive(Debug)]
pub(crate) struct Surfaces {
    lines: Vec<Line>,
    /// The entry that each shape gives its own cell.
    of_shapes: Vec<u32>,
    /// Laid out as the windows are, so that one location serves for both.
    entries: Vec<u32>,
}

impl Surfaces {
    /// The rows that a cell looks down. The largest body of the vector path gets no further in a step.
    pub(crate) const SIGHT: i64 = DEPTH as i64;

    pub(super) fn new(layout: &Windows) -> Self {
        Self { lines: LINES.into(), of_shapes: Vec::new(), entries: vec![NOTHING; layout.len()] }
    }

    /// Takes note of the next shape.
    pub(super) fn add(&mut self, shape: &[Trapezoid]) {
        let mut obstacles = shape.iter().filter(|trapezoid| may_stop(trapezoid));
        self.of_shapes.push(match (obstacles.next(), obstacles.next()) {
            (Some(only), None) if only.left == 0.0 && only.right == 1.0 && only.tile != Tile::Ladder => {
                let is_wall = only.tile == Tile::Solid && only.bottom == Trapezoid::whole(Tile::Solid).bottom;
                self.lines.push([only.top.y, only.top.slope]);
                (self.lines.len() as u32 - 1) << LINE | if is_wall { WALL } else { 0 }
            }
            _ => ROUGH,
        });
    }

    /// Works a cell's entry out again, from what it and the cell above hold, and from the entry below.
    pub(crate) fn update(&mut self, layout: &Windows, cell: [i64; 2], [above, own]: [Content; 2]) {
        let below = self.entries[layout.location([cell[X], cell[Y] + 1])] & !(ROOF | LID);
        let first = match own {
            Content::Nothing if below == NOTHING || below & DEPTH == DEPTH => NOTHING,
            Content::Nothing => below + 1,
            Content::Solid => FLAT | WALL,
            Content::OneWay => FLAT,
            Content::OneWayAndShape => ROUGH,
            Content::Shape(id) => self.of_shapes[id as usize],
        };
        let entry = match above {
            Content::Nothing | Content::OneWay => first,
            Content::Solid => first | ROOF | LID,
            Content::OneWayAndShape | Content::Shape(_) => first | ROOF,
        };
        // Most of a large level is air, whose pages are then never touched.
        if self.entries[layout.location(cell)] != entry {
            self.entries[layout.location(cell)] = entry;
        }
    }

    /// The entries of so many cells from a location on, each with its line.
    #[inline(always)]
    pub(crate) fn row(&self, location: usize, cells: usize) -> impl Iterator<Item = (u64, &Line)> {
        self.entries[location..][..cells].iter().map(|entry| ((*entry).into(), &self.lines[(entry >> LINE) as usize]))
    }

    #[inline(always)]
    pub(crate) fn get(&self, location: usize) -> Surface<f64> {
        let entry = self.entries[location];
        let [top, slope] = self.lines[(entry >> LINE) as usize];
        let [is_wall, has_roof, has_lid] = [WALL, ROOF, LID].map(|bit| entry & bit != 0);
        Surface { depth: (entry & DEPTH).into(), top, slope, is_wall, has_roof, has_lid }
    }
}

impl<S: Simd> Surface<Wide<S>> {
    /// A vector of what [`Surfaces::row`] gave.
    #[inline(always)]
    pub(crate) fn load(simd: S, entries: &[u64], lines: &[Line]) -> Self {
        let entries = S::u64s::from_slice(simd, entries);
        let [top, slope] = Wide::load_pairs(simd, lines);
        let depth = Wide(S::f64s::from_bits(entries & u64::from(DEPTH) | TO_BITS.to_bits())) - top.all(TO_BITS);
        Self {
            depth,
            top,
            slope,
            is_wall: has::<S>(entries, WALL),
            has_roof: has::<S>(entries, ROOF),
            has_lid: has::<S>(entries, LID),
        }
    }
}
