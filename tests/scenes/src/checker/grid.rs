//! Finds the triangles near a place, by columns of a square grid.

use lockstride::math::{max, min};

use super::distance::Corners;
use crate::vector::Vector;

/// The least and the greatest corner of a box.
type Bounds = [[f64; 3]; 2];

pub(super) struct Grid {
    triangles: Vec<(Corners, Bounds)>,
    origin: [f64; 3],
    cell: f64,
    side: usize,
    columns: Vec<Vec<usize>>,
}

impl Grid {
    pub(super) fn new(triangles: Vec<Corners>) -> Self {
        let [origin, end] = bounds(triangles.as_flattened(), 0.0);
        let side = (2 * triangles.len().isqrt()).clamp(1, 512);
        let cell = max(max(end[0] - origin[0], end[2] - origin[2]) / side as f64, 0.25);
        let triangles = triangles.into_iter().map(|corners| (corners, bounds(&corners, 0.0))).collect();
        let mut grid = Self { triangles, origin, cell, side, columns: vec![Vec::new(); side * side] };
        for index in 0..grid.triangles.len() {
            grid.places(grid.triangles[index].1).for_each(|[x, z]| grid.columns[z * side + x].push(index));
        }
        grid
    }

    /// Each triangle whose box comes within `margin` of the box around `points`, once.
    pub(super) fn near(&self, points: &[Vector], margin: f64) -> impl Iterator<Item = Corners> {
        let wanted @ [low, high] = bounds(points, margin);
        self.places(wanted).flat_map(move |place @ [x, z]| {
            self.columns[z * self.side + x].iter().filter_map(move |index| {
                let (corners, [least, most]) = &self.triangles[*index];
                let overlaps = (0..3).all(|axis| least[axis] <= high[axis] && low[axis] <= most[axis]);
                // Of all the columns that both boxes cover, only the first one counts.
                (overlaps && self.place([0, 1, 2].map(|axis| max(low[axis], least[axis]))) == place).then_some(*corners)
            })
        })
    }

    fn place(&self, point: [f64; 3]) -> [usize; 2] {
        [0, 2].map(|axis| (((point[axis] - self.origin[axis]) / self.cell) as usize).min(self.side - 1))
    }

    fn places(&self, bounds: Bounds) -> impl Iterator<Item = [usize; 2]> + use<> {
        let [first, last] = bounds.map(|corner| self.place(corner));
        (first[1]..=last[1]).flat_map(move |z| (first[0]..=last[0]).map(move |x| [x, z]))
    }
}

fn bounds(points: &[Vector], margin: f64) -> Bounds {
    let on = |axis: usize| points.iter().map(move |point| <[f64; 3]>::from(*point)[axis]);
    [
        [0, 1, 2].map(|axis| on(axis).fold(f64::INFINITY, min) - margin),
        [0, 1, 2].map(|axis| on(axis).fold(f64::NEG_INFINITY, max) + margin),
    ]
}
