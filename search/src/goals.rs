//! The gap to the nearest goal.

use lockstride_engine::math;
use rstar::RTree;
use rstar::primitives::Rectangle;

use crate::kinds::{Corners, Point};

/// Up to so many goals, a look at each costs less than a tree.
const FEW: usize = 32;

/// The positions at which the player touches each goal.
pub(crate) enum Goals {
    Few(Vec<Corners>),
    Many(RTree<Rectangle<Point>>),
}

impl Goals {
    pub(crate) fn new(mut boxes: Vec<Corners>) -> Self {
        // The tiles of a finish line become one box.
        let footprint = |corners: &Corners| corners.map(|[x, _, z]| [x, z].map(f64::to_bits));
        boxes.sort_by(|a, b| footprint(a).cmp(&footprint(b)).then(a[0][1].total_cmp(&b[0][1])));
        boxes.dedup_by(|next, kept| {
            let is_joined = footprint(next) == footprint(kept) && next[0][1] <= kept[1][1];
            if is_joined {
                kept[1][1] = math::max(kept[1][1], next[1][1]);
            }
            is_joined
        });
        if boxes.len() <= FEW {
            return Self::Few(boxes);
        }
        Self::Many(RTree::bulk_load(boxes.into_iter().map(|[min, max]| Rectangle::from_corners(min, max)).collect()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::Few(boxes) if boxes.is_empty())
    }

    /// Along a straight line, if there is a goal.
    pub(crate) fn gap(&self, point: Point) -> Option<f64> {
        match self {
            Self::Few(boxes) => least_squared_gap(point, boxes),
            Self::Many(tree) => squared_gap_in(point, tree),
        }
        .map(f64::sqrt)
    }

    /// Appends the gap of each point times a scale. That is 0 if there is no goal.
    pub(crate) fn gaps(&self, points: impl Iterator<Item = Point>, scale: f64, gaps: &mut Vec<f64>) {
        let first = gaps.len();
        match self {
            Self::Few(boxes) => match boxes[..] {
                [only] => gaps.extend(points.map(|point| squared_gap(point, &only))),
                _ => gaps.extend(points.map(|point| least_squared_gap(point, boxes).unwrap_or(0.0))),
            },
            Self::Many(tree) => gaps.extend(points.map(|point| squared_gap_in(point, tree).unwrap_or(0.0))),
        }
        // In a pass of their own, the roots are taken in vectors.
        gaps[first..].iter_mut().for_each(|gap| *gap = gap.sqrt() * scale);
    }
}

#[inline(always)]
fn least_squared_gap(point: Point, boxes: &[Corners]) -> Option<f64> {
    boxes.iter().map(|goal| squared_gap(point, goal)).reduce(math::min)
}

fn squared_gap_in(point: Point, tree: &RTree<Rectangle<Point>>) -> Option<f64> {
    tree.nearest_neighbor(point).map(|goal| squared_gap(point, &[goal.lower(), goal.upper()]))
}

#[inline(always)]
fn squared_gap(point: Point, [min, max]: &Corners) -> f64 {
    let along = |axis: usize| point[axis] - math::clamp(point[axis], min[axis], max[axis]);
    along(0) * along(0) + along(1) * along(1) + along(2) * along(2)
}
