//! Which cells a box is listed in, and which a query reads.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

/// How far past its sides a cell lists triangles. A query that is at most twice as wide reads one cell, and that of the default
/// capsule is. In metres.
pub(super) const MARGIN: f32 = 0.37;

/// An index with this bit is an ordinary number, which no CPU is slow to compute with.
const AS_FLOAT: u32 = 1 << 30;

/// The cells on its rim have no outer sides, so it has one for every place.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    /// The middle of the first cell. All that is `f32` is relative to it.
    pub(super) origin: DVec3,
    pub(super) cells_per_metre: f32,
    /// The greatest column and row.
    pub(super) last: Vec2,
    pub(super) columns: u32,
}

/// The least and the greatest corner of a box. After each come the bits of an index: of its first cell, and of its last.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(crate) struct CellQuery(pub(crate) [[f32; 4]; 2]);

impl Layout {
    /// That of a box which is relative to a point.
    #[inline(always)]
    pub(crate) fn query(&self, at: DVec3, [low, high]: [Vec3; 2]) -> CellQuery {
        let at = at - self.origin;
        let low = (at + low.as_dvec3()).as_vec3();
        let high = (at + high.as_dvec3()).as_vec3();
        // A narrow box is within the margin of the first cell, and a wide one needs all up to the last.
        let inner = low.xz() + MARGIN;
        let first = self.index(self.cell(inner));
        let last = self.index(self.cell(inner.max(high.xz() - MARGIN)));
        CellQuery([
            [low.x, low.y, low.z, f32::from_bits(first | AS_FLOAT)],
            [high.x, high.y, high.z, f32::from_bits(last | AS_FLOAT)],
        ])
    }

    /// The cell that a point of the world is in.
    #[inline(always)]
    pub(crate) fn cell_at(&self, point: DVec3) -> u32 {
        self.index(self.cell((point - self.origin).xz().as_vec2()))
    }

    /// The column and the row of a point.
    #[inline(always)]
    pub(super) fn cell(&self, point: Vec2) -> [u32; 2] {
        /// Adding this leaves the nearest whole number in the low bits, where a cast would check the range again.
        const TO_BITS: f32 = (1 << 23) as f32;
        let cell = (point * self.cells_per_metre).max(Vec2::ZERO).min(self.last) + TO_BITS;
        [cell.x.to_bits().wrapping_sub(TO_BITS.to_bits()), cell.y.to_bits().wrapping_sub(TO_BITS.to_bits())]
    }

    #[inline(always)]
    pub(super) fn index(&self, [column, row]: [u32; 2]) -> u32 {
        row.wrapping_mul(self.columns).wrapping_add(column)
    }

    /// The next cell of a wide query.
    #[inline(never)]
    pub(super) fn after(&self, cell: u32, query: &CellQuery) -> u32 {
        let [column, first, last] = [cell, query.first(), query.last()].map(|cell| cell % self.columns);
        if column < last { cell + 1 } else { cell - column + first + self.columns }
    }

    pub(super) fn middle(&self, [column, row]: [u32; 2]) -> Vec2 {
        Vec2::new(column as f32, row as f32) / self.cells_per_metre
    }

    /// Of a cell with its margin.
    pub(super) fn half_side(&self) -> f32 {
        0.5 / self.cells_per_metre + MARGIN
    }
}

impl CellQuery {
    #[inline(always)]
    pub(crate) fn first(&self) -> u32 {
        self.0[0][3].to_bits() ^ AS_FLOAT
    }

    #[inline(always)]
    pub(super) fn last(&self) -> u32 {
        self.0[1][3].to_bits() ^ AS_FLOAT
    }
}
