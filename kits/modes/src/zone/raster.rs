//! The first look at the moves of a 2D crowd: a dense grid that says where the edge of a zone may be.
//!
//! It errs only toward a second look. So a zone that changes is just painted again, and what it leaves behind is cleared
//! by the next rebuild.

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_spatial::lanes::TO_BITS;

use super::shape::ROUNDING;
use super::survey::{Extent, Survey};

/// The side of the finest cells, in tiles. A move of at most this stays within two by two.
const FINEST: f64 = 0.5;

/// An edge passes through the cell. The next three bits are for the cells to its right, above it, and both.
const EDGE: u8 = 1;
/// A zone in which depth counts holds the cell.
const DEEP: u8 = 16;
/// By the cells that a move goes right and up: the bits of those that it may pass through.
const PASSED: [u8; 4] = [0b0001, 0b0011, 0b0101, 0b1111];

#[derive(Debug)]
pub(crate) struct Raster {
    /// Row by row. Those on the rim reach out without end.
    cells: Vec<u8>,
    columns: usize,
    origin: DVec2,
    last: DVec2,
    cells_per_tile: f64,
    /// The [`tag_bits`](super::tag_bits) of the zones in which depth counts.
    pub(super) depth_tags: u64,
    /// How many more cells may be painted before a rebuild is due.
    pub(super) budget: usize,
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
            cells: vec![0; counts(side).element_product() as usize],
            columns: counts(side).x as usize,
            // Edges tend to be at round numbers, where they would mark the cells on both sides.
            origin: min - 2.25 * side,
            last: counts(side) - 1.0,
            cells_per_tile: 1.0 / side,
            depth_tags,
            budget: 0,
        };
        zones.iter().for_each(|zone| raster.paint(zone));
        raster.budget = raster.cells.len() + zones.len();
        raster
    }

    pub(super) fn paint(&mut self, zone: &Extent) {
        let Some([min, max]) = zone.bounds() else { return };
        let [[left, bottom], [right, top]] = [min - ROUNDING, max + ROUNDING].map(|corner| self.cell(corner));
        self.budget = self.budget.saturating_sub((right - left + 1) * (top - bottom + 1));
        for [column, row] in (bottom..=top).flat_map(|row| (left..=right).map(move |column| [column, row])) {
            let place = DVec2::new(column as f64, row as f64);
            let corner = |place: DVec2| (self.origin + place / self.cells_per_tile).extend(0.0);
            let margin = DVec3::new(ROUNDING, ROUNDING, 0.0);
            let mut survey = Survey::default();
            survey.add(zone, corner(place) - margin, corner(place + 1.0) + margin);
            if survey.may_cross || place.cmpeq(DVec2::ZERO).any() || place.cmpeq(self.last).any() {
                self.mark_edge(column, row);
            } else if survey.tags & self.depth_tags != 0 {
                self.cells[row * self.columns + column] |= DEEP;
            }
        }
    }

    /// False if a move surely crosses no edge, and is in no zone whose depth it `minds`.
    #[inline(always)]
    pub(crate) fn is_suspect(&self, from: [f64; 3], to: [f64; 3], minds_depth: bool) -> bool {
        let [from, to] = [from, to].map(|point| DVec3::from(point).xy());
        let [left, bottom] = self.cell(from.min(to));
        let [right, top] = self.cell(from.max(to));
        let [across, up] = [right - left, top - bottom];
        let bits = PASSED[(across + 2 * up) % 4] | (u8::from(minds_depth) * DEEP);
        (self.cells[bottom * self.columns + left] & bits != 0) | (across | up > 1)
    }

    fn mark_edge(&mut self, column: usize, row: usize) {
        for (bit, [left, down]) in [[0, 0], [1, 0], [0, 1], [1, 1]].into_iter().enumerate() {
            if column >= left && row >= down {
                self.cells[(row - down) * self.columns + column - left] |= EDGE << bit;
            }
        }
    }

    #[inline(always)]
    fn cell(&self, point: DVec2) -> [usize; 2] {
        // A cast takes several instructions. This rounds to the nearest, and so from half a cell lower.
        let place = ((point - self.origin) * self.cells_per_tile - 0.5).max(DVec2::ZERO).min(self.last);
        (place + TO_BITS).to_array().map(|number| number.to_bits() as u32 as usize)
    }
}
