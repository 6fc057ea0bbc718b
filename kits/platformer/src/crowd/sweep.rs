//! The narrow phase: how far a member gets among the others, which all stand still meanwhile.

use lockstride_engine::math::{max, min};
use lockstride_physics_2d::rect::{X, Y};

use super::member::{Member, ROUNDING, SKIN};
use super::neighbours::Neighbours;
use crate::corners::{Corners, corners};

/// The substeps in one length of a body. On a slope a coarse one would lead over or under the next in line.
const SUBSTEPS_ON_GROUND: f64 = 8.0;
const SUBSTEPS_IN_AIR: f64 = 2.0;
/// A longer move has coarser steps.
const MAX_SUBSTEPS: f64 = 64.0;

/// What stopped a move on one axis.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub(super) other: usize,
    /// Where the body was then.
    pub(super) position: [f64; 2],
    /// The sign of the move.
    pub(super) way: f64,
}

pub(super) struct Slide {
    pub(super) position: [f64; 2],
    pub(super) hits: [Option<Hit>; 2],
}

impl Slide {
    pub(super) fn is_clear(&self) -> bool {
        self.hits.iter().all(Option::is_none)
    }
}

/// Moves in x and then in y. A long diagonal is a staircase of such moves, so it misses nobody on the straight line.
pub(super) fn sweep(neighbours: &Neighbours, index: usize, member: &Member, target: [f64; 2]) -> Slide {
    let size = member.size;
    let start = neighbours.boxes[index][0];
    let mut bend = target;
    if let Some(base) = member.base {
        // A rider falls last, or its stairs would lead down behind a base that has gone ahead.
        bend[Y] = min(target[Y], max(start[Y], neighbours.boxes[base as usize][0][Y] - size[Y]));
    }
    let [across, down] = [X, Y].map(|axis| (bend[axis] - start[axis]).abs() / size[axis]);
    let fineness = if member.has_floor() { SUBSTEPS_ON_GROUND } else { SUBSTEPS_IN_AIR };
    let substeps = min(fineness * min(across, down), MAX_SUBSTEPS) as u32 + 1;
    let mut slide = Slide { position: start, hits: [None; 2] };
    for left in (0..substeps).rev() {
        for axis in [X, Y] {
            let mut end = target[axis];
            if left > 0 {
                end = bend[axis] - (bend[axis] - start[axis]) * f64::from(left) / f64::from(substeps);
            }
            if slide.hits[axis].is_none() && end != slide.position[axis] {
                advance(neighbours, index, size, axis, end, &mut slide);
            }
        }
    }
    slide
}

#[inline(always)]
fn advance(neighbours: &Neighbours, index: usize, size: [f64; 2], axis: usize, end: f64, slide: &mut Slide) {
    let body = corners(slide.position, size);
    let stride = end - slide.position[axis];
    let way = stride.signum();
    let mut nearest = stride.abs() - ROUNDING;
    let mut first = None;
    for other in neighbours.of(index) {
        let gap = gap_ahead(body, neighbours.boxes[other], axis, way);
        if gap < nearest {
            nearest = gap;
            first = Some(other);
        }
    }
    slide.position[axis] = if first.is_some() { slide.position[axis] + way * max(nearest, 0.0) } else { end };
    slide.hits[axis] = first.map(|other| Hit { other, position: slide.position, way });
}

/// How far a box can go one way along an axis until it meets another. It is infinite if it never does.
#[inline(always)]
pub(super) fn gap_ahead(body: Corners, other: Corners, axis: usize, way: f64) -> f64 {
    let across = 1 - axis;
    let gap = if way > 0.0 { other[0][axis] - body[1][axis] } else { body[0][axis] - other[1][axis] };
    let is_in_line = max(other[0][across] - body[1][across], body[0][across] - other[1][across]) <= -SKIN;
    if is_in_line & (gap > -SKIN) { gap } else { f64::INFINITY }
}
