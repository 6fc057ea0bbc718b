//! The heights of triangles as seen from above, in bounded time and memory.

use lockstride::levels::Triangle;

use super::area::{Area, Point};

/// The most cells that all the triangles together may paint. Past it, the cells are made larger.
const MAX_PAINT: f64 = 3e8;

/// A corner as `[column, height, row]`.
type Corner = [f64; 3];

/// The highest surface in each cell of a grid.
pub(super) struct Relief {
    /// Surfaces that face up or sideways.
    pub(super) floors: Heights,
    /// Surfaces that face down. They are kept apart so that the rooms under them can be shown.
    pub(super) ceilings: Heights,
    area: Area,
    /// The side of a cell.
    pub(super) cell: f64,
}

impl Relief {
    /// Cells are as small as `pixel` unless that would take too long. Heights are stored from the first one in view.
    pub(super) fn new<I: Iterator<Item = Triangle>>(triangles: impl Fn() -> I, area: Area, pixel: f64) -> Self {
        let in_view = || triangles().filter(|triangle| shadow(triangle).within(area).size() != [0.0; 2]);
        let cell = cell_side(in_view(), area, pixel);
        let blank = || Heights::new(area.size().map(|side| (side / cell).ceil() as usize));
        let mut relief = Self { floors: blank(), ceilings: blank(), area, cell };
        let mut datum = None;
        for triangle in in_view() {
            let datum = *datum.get_or_insert(triangle[0][1]);
            relief.add(triangle.map(|[x, y, z]| [(x - area.min[0]) / cell, y - datum, (z - area.min[1]) / cell]));
        }
        relief
    }

    /// The column and row of a point.
    pub(super) fn cell_at(&self, point: Point) -> [usize; 2] {
        [0, 1].map(|axis| ((point[axis] - self.area.min[axis]) / self.cell) as usize)
    }

    fn add(&mut self, corners: [Corner; 3]) {
        let upward = upward_area(&corners);
        let width = shadow(&corners).longest_side();
        // A wall has no area from above, and would slip between the centres of the cells.
        let is_thin = 2.0 * upward.abs() < width || width < 1.0;
        let is_upright = 2.0 * upward.abs() < 1e-3 * width;
        let heights = if upward > 0.0 || is_upright { &mut self.floors } else { &mut self.ceilings };
        if is_thin {
            edges(corners).for_each(|edge| heights.line(edge));
        } else {
            heights.fill(corners);
        }
    }
}

fn cell_side(triangles: impl Iterator<Item = Triangle>, area: Area, pixel: f64) -> f64 {
    let (faces, outlines) = triangles.fold((0.0, 0.0), |(faces, outlines), triangle| {
        let [width, depth] = shadow(&triangle).within(area).size();
        (faces + upward_area(&triangle).abs().min(width * depth), outlines + 3.0 * (width + depth))
    });
    let mut cell = pixel;
    while faces / (cell * cell) + outlines / cell > MAX_PAINT {
        cell *= 2.0;
    }
    cell
}

fn shadow(triangle: &Triangle) -> Area {
    let [a, b, c] = triangle.map(|[x, _, z]| Area { min: [x, z], max: [x, z] });
    a.union(b).union(c)
}

/// Negative for a triangle that faces down.
fn upward_area([a, b, c]: &Triangle) -> f64 {
    ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2.0
}

fn edges([a, b, c]: [Corner; 3]) -> impl Iterator<Item = [Corner; 2]> + Clone {
    [[a, b], [b, c], [c, a]].into_iter()
}

/// Where an edge has a value on one axis, or its nearer end.
fn crossing([from, to]: [Corner; 2], axis: usize, value: f64) -> Corner {
    let run = to[axis] - from[axis];
    let part = if run == 0.0 { 0.0 } else { ((value - from[axis]) / run).clamp(0.0, 1.0) };
    [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * part)
}

pub(super) struct Heights {
    size: [usize; 2],
    cells: Vec<f32>,
}

impl Heights {
    fn new(size: [usize; 2]) -> Self {
        Self { size, cells: vec![f32::NEG_INFINITY; size[0] * size[1]] }
    }

    pub(super) fn get(&self, [column, row]: [usize; 2]) -> Option<f32> {
        let is_inside = column < self.size[0] && row < self.size[1];
        is_inside.then(|| self.cells[row * self.size[0] + column]).filter(|height| height.is_finite())
    }

    /// The lowest and the highest, if any cell has a surface.
    pub(super) fn range(&self) -> Option<[f32; 2]> {
        self.iter().map(|height| [height; 2]).reduce(|[low, high], [height, _]| [low.min(height), high.max(height)])
    }

    fn iter(&self) -> impl Iterator<Item = f32> {
        self.cells.iter().copied().filter(|height| height.is_finite())
    }

    fn raise(&mut self, [column, height, row]: Corner) {
        if (0.0..self.size[0] as f64).contains(&column) && (0.0..self.size[1] as f64).contains(&row) {
            let cell = &mut self.cells[row as usize * self.size[0] + column as usize];
            *cell = cell.max(height as f32);
        }
    }

    /// The centres of the columns (axis 0) or rows (axis 2) of the grid that lie between two values.
    fn centres(&self, axis: usize, low: f64, high: f64) -> impl Iterator<Item = f64> + use<> {
        let end = ((high + 0.5).floor() as usize).min(self.size[axis / 2]);
        ((low - 0.5).ceil() as usize..end).map(|index| index as f64 + 0.5)
    }

    fn line(&mut self, [from, to]: [Corner; 2]) {
        self.raise(from);
        let axis = if (to[0] - from[0]).abs() > (to[2] - from[2]).abs() { 0 } else { 2 };
        for centre in self.centres(axis, from[axis].min(to[axis]), from[axis].max(to[axis])) {
            self.raise(crossing([from, to], axis, centre));
        }
    }

    fn fill(&mut self, mut corners: [Corner; 3]) {
        corners.sort_by(|a, b| a[2].total_cmp(&b[2]));
        let [first, middle, last] = corners;
        for row in self.centres(2, first[2], last[2]) {
            let short = if row < middle[2] || middle[2] == last[2] { [first, middle] } else { [middle, last] };
            let [a, b] = [short, [first, last]].map(|edge| crossing(edge, 2, row));
            for column in self.centres(0, a[0].min(b[0]), a[0].max(b[0])) {
                self.raise([column, crossing([a, b], 0, column)[1], row]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VIEW: Area = Area { min: [0.0; 2], max: [8.0; 2] };

    fn relief(triangles: &[Triangle]) -> Relief {
        Relief::new(|| triangles.iter().copied(), VIEW, 1.0)
    }

    #[test]
    fn the_highest_floor_wins_and_a_ceiling_is_kept_apart() {
        let flat = |y| [[-1e6, y, -1e6], [0.0, y, 1e6], [1e6, y, -1e6]];
        let ramp = [[0.0, -4.0, 0.0], [0.0, -4.0, 16.0], [16.0, 12.0, 0.0]];
        let [a, b, c] = flat(9.0);
        let relief = relief(&[flat(0.0), ramp, [a, c, b]]);
        assert_eq!([1, 6, 8].map(|column| relief.floors.get([column, 2])), [Some(0.0), Some(2.5), None]);
        assert_eq!(relief.ceilings.iter().collect::<Vec<_>>(), [9.0; 64]);
    }

    #[test]
    fn a_wall_with_no_thickness_is_a_line() {
        let relief = relief(&[[[3.2, 0.0, -50.0], [3.2, 5.0, -50.0], [3.2, 5.0, 50.0]]]);
        assert_eq!((relief.floors.get([3, 4]), relief.floors.iter().count()), (Some(5.0), 8));
    }

    #[test]
    fn cells_grow_only_when_many_triangles_cover_the_view() {
        let cover = [[-20.0, 0.0, -20.0], [0.0, 0.0, 40.0], [40.0, 0.0, -20.0]];
        let side = |layers| cell_side(std::iter::repeat_n(cover, layers), VIEW, 8.0 / 2048.0) * 2048.0 / 8.0;
        assert_eq!([side(50), side(50_000)], [1.0, 32.0]);
    }
}
