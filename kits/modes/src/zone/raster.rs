//! The first look at the moves of a 2D crowd: a dense grid that says where the edge of a zone may be.
//!
//! It errs only toward a second look. So a zone that changes is just painted again, and what it leaves behind is cleared
//! by the next rebuild.

use fearless_simd::{Simd, prelude::*};
use glam::{DVec2, DVec3};
use lockstride_spatial::lanes::{Lanes, TO_BITS, Wide};

use super::shape::ROUNDING;
use super::survey::{BATCH, Extent, Survey};

/// The side of the finest cells, in tiles. A move of at most this stays within two by two.
const FINEST: f64 = 0.5;

/// A cell has a bit for each way that a move can span from it: to no other cell, to that on its right, to that above, and
/// to all four. This one is for longer moves, and is always set.
const FAR: u8 = 4;
/// In place of the index of a zone: none has marked the cell, or several have. The zone 0 is the level's water,
/// and a game with that has no raster.
const NONE: u16 = 0;
const SEVERAL: u16 = u16::MAX;

#[derive(Debug)]
pub(crate) struct Raster {
    /// Row by row. Those on the rim reach out without end.
    cells: Vec<u8>,
    /// For each cell: the index of the zone that has marked it, if that is just one.
    sole_zones: Vec<u16>,
    columns: usize,
    origin: DVec2,
    last: DVec2,
    cells_per_tile: f64,
    /// The [`tag_bits`](super::tag_bits) of the zones in which depth counts.
    pub(super) depth_tags: u64,
    /// How many more cells may be painted before a rebuild is due.
    budget: usize,
}

impl Raster {
    /// With at most about so many cells.
    pub(super) fn new(zones: &[Extent], depth_tags: u64, most_cells: usize) -> Self {
        let all = zones.iter().filter_map(Extent::bounds);
        let [min, max] = all.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        let counts = |side: f64| ((max - min) / side + 5.0).floor();
        let mut side = FINEST;
        while counts(side).element_product() > most_cells as f64 {
            side *= 2.0;
        }
        let mut raster = Self {
            cells: vec![1 << FAR; counts(side).element_product() as usize],
            sole_zones: vec![NONE; counts(side).element_product() as usize],
            columns: counts(side).x as usize,
            // Edges tend to be at round numbers, where they would mark the cells on both sides.
            origin: min - 2.25 * side,
            last: counts(side) - 1.0,
            cells_per_tile: 1.0 / side,
            depth_tags,
            budget: counts(side).element_product() as usize + zones.len(),
        };
        zones.iter().enumerate().for_each(|(index, zone)| raster.paint(index, zone));
        raster
    }

    /// Paints a zone that has changed. It is false, and of no more use, if that would pass its budget.
    pub(super) fn repaint(&mut self, index: usize, zone: &Extent) -> bool {
        let [[left, bottom], [right, top]] = self.corners(zone).unwrap_or_default();
        let Some(budget) = self.budget.checked_sub((right - left + 1) * (top - bottom + 1)) else { return false };
        self.budget = budget;
        self.paint(index, zone);
        true
    }

    /// The first and the last cell of a zone.
    fn corners(&self, zone: &Extent) -> Option<[[usize; 2]; 2]> {
        zone.bounds().map(|[min, max]| [min - ROUNDING, max + ROUNDING].map(|corner| self.cell(corner)))
    }

    fn paint(&mut self, index: usize, zone: &Extent) {
        let Some([[left, bottom], [right, top]]) = self.corners(zone) else { return };
        for [column, row] in (bottom..=top).flat_map(|row| (left..=right).map(move |column| [column, row])) {
            let place = DVec2::new(column as f64, row as f64);
            let corner = |place: DVec2| (self.origin + place / self.cells_per_tile).extend(0.0);
            let margin = DVec3::new(ROUNDING, ROUNDING, 0.0);
            let survey = Survey::of(zone, corner(place) - margin, corner(place + 1.0) + margin);
            let is_on_rim = place.cmpeq(DVec2::ZERO).any() || place.cmpeq(self.last).any();
            if survey.may_cross || survey.tags & self.depth_tags != 0 || is_on_rim {
                self.mark(column, row, index.try_into().unwrap_or(SEVERAL));
            }
        }
    }

    /// Marks at least the moves that cross an edge, or are in a zone in which depth counts.
    #[inline(always)]
    pub(crate) fn find_suspects<S: Simd>(&self, simd: S, from: &[[f64; 3]], to: &[[f64; 3]; BATCH]) -> [bool; BATCH] {
        let lanes = Wide::<S>::LEN;
        let all = |value: f64| Wide::splat(simd, value);
        let mut addresses = [u64::from(FAR); BATCH];
        for ((from, to), address) in
            from.chunks_exact(lanes).zip(to.chunks_exact(lanes)).zip(addresses.chunks_exact_mut(lanes))
        {
            let from = Wide::gather_pairs(simd, |lane| [from[lane][0], from[lane][1]]);
            let to = Wide::gather_pairs(simd, |lane| [to[lane][0], to[lane][1]]);
            let [left, across] = self.span(from, to, 0);
            let [bottom, up] = self.span(from, to, 1);
            let way = Wide::select(across.at_least(up).above(all(1.0)), all(FAR.into()), across + up + up);
            (bottom * all(8.0 * self.columns as f64) + left * all(8.0) + way + all(TO_BITS))
                .0
                .to_bits()
                .store_slice(address);
        }
        // `array::map` would stay a call.
        let mut suspects = [false; BATCH];
        for (is_suspect, bit) in suspects.iter_mut().zip(&addresses) {
            *is_suspect = self.cells[*bit as u32 as usize / 8] >> (bit % 8) & 1 != 0;
        }
        suspects
    }

    /// The zone that has an edge near a point, or holds it and is one in which depth counts, if there is just one such.
    #[inline]
    pub(super) fn sole_zone(&self, point: DVec3) -> Option<u32> {
        let [column, row] = self.cell(point.truncate());
        let zone = self.sole_zones[row * self.columns + column];
        (zone != NONE && zone != SEVERAL).then_some(zone.into())
    }

    /// The same for all of a move.
    #[inline(always)]
    pub(super) fn sole_zone_of_move(&self, from: DVec3, to: DVec3) -> Option<u32> {
        // With room for rounding, a move that is shorter than a cell spans at most two.
        self.sole_zone(from.min(to)).filter(|_| (to - from).abs().max_element() * self.cells_per_tile < 0.999)
    }

    /// On one axis: the first cell of each move, and how many more it spans.
    #[inline(always)]
    fn span<L: Lanes>(&self, from: [L; 2], to: [L; 2], axis: usize) -> [L; 2] {
        let from = self.line(from[axis], axis);
        let to = self.line(to[axis], axis);
        [from.at_most(to), (from - to).abs()]
    }

    /// Every move that may pass through a cell is a suspect.
    fn mark(&mut self, column: usize, row: usize, zone: u16) {
        for (ways, left, down) in [(0b1111, 0, 0), (0b1010, 1, 0), (0b1100, 0, 1), (0b1000, 1, 1)] {
            if column >= left && row >= down {
                let cell = (row - down) * self.columns + column - left;
                self.cells[cell] |= ways;
                self.sole_zones[cell] = if [NONE, zone].contains(&self.sole_zones[cell]) { zone } else { SEVERAL };
            }
        }
    }

    #[inline(always)]
    fn cell(&self, point: DVec2) -> [usize; 2] {
        let index = |line: f64| (line + TO_BITS).to_bits() as u32 as usize;
        [index(self.line(point.x, 0)), index(self.line(point.y, 1))]
    }

    /// The column or the row of a coordinate.
    #[inline(always)]
    fn line<L: Lanes>(&self, place: L, axis: usize) -> L {
        let line = (place - place.all(self.origin[axis])) * place.all(self.cells_per_tile);
        line.at_least(place.all(0.0)).at_most(place.all(self.last[axis])).floor()
    }
}
