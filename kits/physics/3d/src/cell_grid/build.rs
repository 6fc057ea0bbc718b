//! Building a [`CellGrid`]: each triangle is rasterised into the cells that it comes near.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3, Vec3Swizzles};
use lockstride_engine::math;

use super::block::{Block, Scale};
use super::layout::MARGIN;
use super::{CellGrid, LoneTriangle};
use crate::bvh::{Aabb, busy_region};
use crate::shape::Shape;
use crate::wide::lanes;

/// A larger level has no grid, which takes about 145 bytes for a triangle, and more for long ones.
const MAX_TRIANGLES: usize = 1 << 21;
/// Where most of the triangles are. With fewer the grid outgrows the CPU's cache, and is no faster.
const TRIANGLES_PER_CELL: f32 = 6.0;
/// Finer cells would list mostly their margins. In metres.
const MIN_SIDE: f32 = 0.75;
/// Past this a cell is left to the BVH, which sorts by height too.
const MAX_IN_CELL: usize = 512;
/// The cells are made coarser until the triangles' boxes cover no more than so many for each, on average.
const MAX_COVER: usize = 32;

/// A triangle, as the grid sees it.
struct Outline {
    corners: [Vec3; 3],
    /// A bound on the rounding of its own numbers, and of those of a query near it.
    slack: f32,
}

impl CellGrid {
    pub(crate) fn new(level: &Shape) -> Self {
        let count = level.leaves.iter().map(|leaf| leaf.used.count_ones() as usize).sum();
        if !(1..=MAX_TRIANGLES).contains(&count) {
            return Self::default();
        }
        let mut grid = Self::default();
        grid.layout.origin = level.center;
        grid.triangles.reserve_exact(count);
        for (index, leaf) in level.leaves.iter().enumerate() {
            grid.triangles.extend(lanes(leaf.used).map(|lane| LoneTriangle::new(leaf, index, lane)));
        }
        grid.lay_out();
        grid.fill();
        grid
    }

    /// Covers where most of the triangles are.
    fn lay_out(&mut self) {
        let count = self.triangles.len();
        let mut centers: Vec<_> = self.outlines().map(|it| it.corners[0].xz()).collect();
        let [corner, size] = busy_region(&mut centers);
        let wanted = math::max(count as f32 / TRIANGLES_PER_CELL, 1.0);
        let mut side =
            Vec3::new((size.x * size.y / wanted).sqrt(), size.max_element() / wanted, MIN_SIDE).max_element();
        self.layout.origin += corner.extend(0.0).xzy().as_dvec3();
        loop {
            self.layout.cells_per_metre = 1.0 / side;
            self.layout.last = (size / side).floor();
            self.layout.columns = self.layout.last.x as u32 + 1;
            let cover = self
                .outlines()
                .map(|it| self.cells_near(&it))
                .map(|[[left, near], [right, far]]| u64::from(right - left + 1) * u64::from(far - near + 1));
            if cover.sum::<u64>() <= (MAX_COVER * count) as u64 {
                return;
            }
            side *= 1.5;
        }
    }

    fn fill(&mut self) {
        let cells = self.layout.columns as usize * (self.layout.last.y as usize + 1);
        let mut counts = vec![0; cells];
        let mut heights = vec![Vec2::new(f32::INFINITY, f32::NEG_INFINITY); cells];
        self.rasterise(&mut |cell, _, bounds| {
            counts[cell] += 1;
            heights[cell] =
                Vec2::new(math::min(heights[cell].x, bounds.min.y), math::max(heights[cell].y, bounds.max.y));
        });

        let blocks_for = |count: usize| if count > MAX_IN_CELL { 0 } else { count.div_ceil(Block::LANES).max(1) };
        let mut blocks = Vec::with_capacity(counts.iter().copied().map(blocks_for).sum());
        self.starts.reserve_exact(cells + 1);
        for ((heights, count), cell) in heights.iter().zip(&mut counts).zip(0..) {
            let middle = self.layout.middle([cell % self.layout.columns, cell / self.layout.columns]);
            let heights = if *count == 0 { Vec2::ZERO } else { *heights };
            let min = (middle - self.layout.half_side()).extend(heights.x).xzy();
            let max = (middle + self.layout.half_side()).extend(heights.y).xzy();
            self.starts.push(blocks.len() as u32);
            blocks
                .resize(blocks.len() + blocks_for(std::mem::take(count)), Block::empty(Scale::new(Aabb { min, max })));
        }
        self.starts.push(blocks.len() as u32);

        self.rasterise(&mut |cell, triangle, bounds| {
            let own = &mut blocks[self.starts[cell] as usize..self.starts[cell + 1] as usize];
            if let Some(block) = own.get_mut(counts[cell] / Block::LANES) {
                block.set(counts[cell] % Block::LANES, triangle, bounds);
                counts[cell] += 1;
            }
        });
        self.blocks = blocks;
    }

    /// Shows `visit` each cell with the index and the box of each triangle that comes near it.
    fn rasterise(&self, visit: &mut dyn FnMut(usize, u32, Aabb)) {
        for (outline, index) in self.outlines().zip(0..) {
            let bounds = outline.bounds();
            let [[left, near], [right, far]] = self.cells_near(&outline);
            let axes = outline.axes(self.layout.half_side());
            for z in near..=far {
                for x in left..=right {
                    let middle = self.layout.middle([x, z]);
                    let is_on_rim =
                        (x == 0) | (z == 0) | (x == self.layout.last.x as u32) | (z == self.layout.last.y as u32);
                    if is_on_rim || axes.iter().all(|(axis, span)| span.contains(&axis.dot(middle))) {
                        visit(self.layout.index([x, z]) as usize, index, bounds);
                    }
                }
            }
        }
    }

    fn outlines(&self) -> impl Iterator<Item = Outline> {
        self.triangles.iter().map(|triangle| {
            let anchor = Vec3::from(triangle.anchor).as_dvec3() - self.layout.origin;
            let corners = triangle.corners().map(|corner| (anchor + corner.as_dvec3()).as_vec3());
            let [a, b, c] = corners.map(Vec3::abs);
            Outline { corners, slack: 2e-6 * (a.max(b).max(c).max_element() + anchor.abs().max_element() as f32 + 1.0) }
        })
    }

    /// The first and the last that a triangle's box comes near.
    fn cells_near(&self, outline: &Outline) -> [[u32; 2]; 2] {
        let Aabb { min, max } = outline.bounds();
        [self.layout.cell(min.xz() - MARGIN), self.layout.cell(max.xz() + MARGIN)]
    }
}

impl Outline {
    fn bounds(&self) -> Aabb {
        let [a, b, c] = self.corners;
        Aabb { min: a.min(b).min(c) - self.slack, max: a.max(b).max(c) + self.slack }
    }

    /// The separating axes across its edges. Each comes with the span in which the middle of a square must be, to touch it.
    fn axes(&self, half_side: f32) -> [(Vec2, RangeInclusive<f32>); 3] {
        let [a, b, c] = self.corners.map(Vec3::xz);
        [b - a, c - b, a - c].map(|edge| {
            let axis = edge.perp();
            let along = Vec3::new(axis.dot(a), axis.dot(b), axis.dot(c));
            let reach = axis.abs().element_sum() * (half_side + 2.0 * self.slack + 1e-5 * half_side);
            (axis, along.min_element() - reach..=along.max_element() + reach)
        })
    }
}
