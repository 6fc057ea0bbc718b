//! The gap to the nearest goal, for every episode in every step.

use lockstride_engine::math;
use rstar::RTree;
use rstar::primitives::Rectangle;

use crate::course::{Course, Point};
use crate::kinds::Corners;

/// Up to so many goals, a look at each costs less than a tree.
const FEW: usize = 32;

/// The positions at which the player touches each goal.
pub(super) enum Goals {
    Few(Vec<Corners>),
    Many(RTree<Rectangle<Point>>),
}

impl Goals {
    pub(super) fn of(course: &Course) -> Self {
        let mut boxes = Vec::from_iter(course.goals());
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

    /// Appends the gap of each point times a scale. That is along a straight line, and 0 if there is no goal.
    pub(super) fn gaps(&self, points: impl Iterator<Item = Point>, scale: f64, gaps: &mut Vec<f64>) {
        let first = gaps.len();
        match self {
            Self::Few(boxes) => {
                match boxes[..] {
                    [only] => gaps.extend(points.map(|point| squared_gap(point, &only))),
                    _ => gaps.extend(points.map(|point| {
                        boxes.iter().map(|goal| squared_gap(point, goal)).reduce(math::min).unwrap_or(0.0)
                    })),
                }
            }
            Self::Many(tree) => gaps.extend(points.map(|point| {
                tree.nearest_neighbor(point).map_or(0.0, |goal| squared_gap(point, &[goal.lower(), goal.upper()]))
            })),
        }
        // In a pass of their own, the roots are taken in vectors.
        gaps[first..].iter_mut().for_each(|gap| *gap = gap.sqrt() * scale);
    }
}

#[inline(always)]
fn squared_gap(point: Point, [min, max]: &Corners) -> f64 {
    let along = |axis: usize| point[axis] - math::clamp(point[axis], min[axis], max[axis]);
    along(0) * along(0) + along(1) * along(1) + along(2) * along(2)
}
