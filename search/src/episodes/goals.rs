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

    /// In a straight line. With no goal it is 0.
    #[inline]
    pub(super) fn distance(&self, point: Point) -> f64 {
        let squared = |[min, max]: &Corners| {
            let [x, y, z] = [0, 1, 2].map(|axis| point[axis] - math::clamp(point[axis], min[axis], max[axis]));
            x * x + y * y + z * z
        };
        let nearest = match self {
            Self::Few(boxes) => boxes.iter().map(squared).reduce(math::min),
            Self::Many(tree) => tree.nearest_neighbor(point).map(|goal| squared(&[goal.lower(), goal.upper()])),
        };
        nearest.map_or(0.0, f64::sqrt)
    }
}
