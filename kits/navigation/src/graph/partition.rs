//! Covers the floors of a tile with rectangles.

use lockstride_engine::math;

use super::lattice::{Lattice, SIDE};

const NONE: u32 = u32::MAX;
/// The least side of the rectangles of each pass. Large ones come first, or the ragged rim of the ground would cut all into strips.
const PASSES: [usize; 4] = [16, 6, 2, 1];

/// Some floors that lie side by side, have one cost, and all join their neighbours.
#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    /// Its least and its greatest point, which are part of it.
    pub(super) corners: [[usize; 2]; 2],
    /// At its corners, row by row.
    pub(super) heights: [f64; 4],
    /// One of its floors.
    pub(super) floor: usize,
}

pub(super) struct Partition {
    pub(super) rectangles: Vec<Rectangle>,
    /// The rectangle of each floor.
    pub(super) owners: Vec<u32>,
    /// For each floor, the one that it joins toward -x, +x, -z and +z.
    neighbours: Vec<[u32; 4]>,
    /// The floor at each point of the rectangle that is growing.
    patch: Vec<u32>,
}

impl Partition {
    /// A rectangle's ground is within `tolerance` of the patch between its corners.
    pub(super) fn new(lattice: &Lattice, stride_height: f64, tolerance: f64) -> Self {
        let mut partition = Self {
            rectangles: Vec::new(),
            owners: vec![NONE; lattice.floors.len()],
            neighbours: neighbours(lattice, stride_height),
            patch: vec![NONE; SIDE * SIDE],
        };
        for least in PASSES {
            let along = || (least / 2..SIDE).step_by(least);
            for seed in along().flat_map(|z| along().flat_map(move |x| lattice.at(z * SIDE + x))) {
                if partition.owners[seed] == NONE {
                    let corners @ [min, max] = partition.grow(lattice, seed);
                    if max[0] - min[0] + 1 >= least && max[1] - min[1] + 1 >= least {
                        partition.add(lattice, corners, tolerance);
                    }
                }
            }
        }
        partition
    }

    /// The floor that one joins on a side.
    #[inline]
    pub(super) fn neighbour(&self, floor: usize, side: usize) -> Option<usize> {
        Some(self.neighbours[floor][side]).filter(|other| *other != NONE).map(|other| other as usize)
    }

    fn grow(&mut self, lattice: &Lattice, seed: usize) -> [[usize; 2]; 2] {
        let point = usize::from(lattice.floors[seed].point);
        self.patch[point] = seed as u32;
        let mut corners = [[point % SIDE, point / SIDE]; 2];
        let mut is_open = [true; 4];
        while is_open.contains(&true) {
            for (side, is_open) in is_open.iter_mut().enumerate() {
                *is_open = *is_open && self.push_side(lattice, &mut corners, side, seed);
            }
        }
        corners
    }

    /// Moves a side out by a row of points, if they all fit.
    fn push_side(&mut self, lattice: &Lattice, corners: &mut [[usize; 2]; 2], side: usize, seed: usize) -> bool {
        let axis = side / 2;
        let across = 1 - axis;
        let line = corners[side % 2][axis];
        let sort = |floor: usize| (lattice.floors[floor].cost, lattice.floors[floor].is_one_way);
        let mut previous = None;
        for place in corners[0][across]..=corners[1][across] {
            let inner = self.patch[if axis == 0 { place * SIDE + line } else { line * SIDE + place }];
            let Some(outer) = self.neighbour(inner as usize, side) else { return false };
            let is_in_line = previous.is_none_or(|previous| self.neighbour(previous, 2 * across + 1) == Some(outer));
            if !is_in_line || self.owners[outer] != NONE || sort(outer) != sort(seed) {
                return false;
            }
            self.patch[usize::from(lattice.floors[outer].point)] = outer as u32;
            previous = Some(outer);
        }
        corners[side % 2][axis] = if side.is_multiple_of(2) { line - 1 } else { line + 1 };
        true
    }

    /// Halves it until its parts are flat enough.
    fn add(&mut self, lattice: &Lattice, corners @ [min, max]: [[usize; 2]; 2], tolerance: f64) {
        let floor_at = |[x, z]: [usize; 2]| self.patch[z * SIDE + x] as usize;
        let height_at = |point| lattice.floors[floor_at(point)].height;
        let heights = [min, [max[0], min[1]], [min[0], max[1]], max].map(height_at);
        let points = || (min[1]..=max[1]).flat_map(|z| (min[0]..=max[0]).map(move |x| [x, z]));
        let shares = [0, 1].map(|axis| 1.0 / math::max((max[axis] - min[axis]) as f64, 1.0));
        let error = |point: [usize; 2]| {
            bilinear(heights, [0, 1].map(|axis| (point[axis] - min[axis]) as f64 * shares[axis])) - height_at(point)
        };
        if points().all(|point| error(point).abs() <= tolerance) {
            let owner = self.rectangles.len() as u32;
            self.rectangles.push(Rectangle { corners, heights, floor: floor_at(min) });
            points().for_each(|[x, z]| self.owners[self.patch[z * SIDE + x] as usize] = owner);
            return;
        }
        let axis = usize::from(max[1] - min[1] > max[0] - min[0]);
        let mut halves = [corners; 2];
        halves[0][1][axis] = min[axis].midpoint(max[axis]);
        halves[1][0][axis] = halves[0][1][axis] + 1;
        halves.into_iter().for_each(|half| self.add(lattice, half, tolerance));
    }
}

#[inline]
pub(super) fn bilinear([a, b, c, d]: [f64; 4], [u, v]: [f64; 2]) -> f64 {
    let near = a + (b - a) * u;
    near + (c + (d - c) * u - near) * v
}

fn neighbours(lattice: &Lattice, stride_height: f64) -> Vec<[u32; 4]> {
    let mut neighbours = vec![[NONE; 4]; lattice.floors.len()];
    for (index, floor) in lattice.floors.iter().enumerate() {
        let point = usize::from(floor.point);
        for (axis, place, next) in [(0, point % SIDE, point + 1), (1, point / SIDE, point + SIDE)] {
            let is_free = |other: &usize| neighbours[*other][2 * axis] == NONE;
            let joins = |other: &usize| floor.joins(&lattice.floors[*other], stride_height);
            if let Some(other) = (place + 1 < SIDE).then(|| lattice.at(next).filter(is_free).find(joins)).flatten() {
                neighbours[index][2 * axis + 1] = other as u32;
                neighbours[other][2 * axis] = index as u32;
            }
        }
    }
    neighbours
}
