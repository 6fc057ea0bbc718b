//! The gap to the nearest goal, for every episode in every step.

use std::ops::Range;

use lockstride_character::character;
use lockstride_engine::{Table, math};
use lockstride_platformer as platformer;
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

/// Those of a table's bodies.
pub(super) enum Positions<'a> {
    Flat(&'a [[f64; 2]]),
    Deep(&'a [Point]),
}

impl<'a> Positions<'a> {
    pub(super) fn of(table: &'a Table) -> Self {
        match table.kind() {
            platformer::KIND => Self::Flat(&table[platformer::POSITION]),
            _ => Self::Deep(&table[character::POSITION]),
        }
    }

    /// A 2D one has a z of 0.
    pub(super) fn get(&self, row: usize) -> Point {
        match self {
            Self::Flat(all) => [all[row][0], all[row][1], 0.0],
            Self::Deep(all) => all[row],
        }
    }

    /// As [`Goals::gaps`], for some rows.
    pub(super) fn gaps(&self, rows: Range<usize>, goals: &Goals, scale: f64, gaps: &mut Vec<f64>) {
        match self {
            Self::Flat(all) => goals.gaps(all[rows].iter().map(|[x, y]| [*x, *y, 0.0]), scale, gaps),
            Self::Deep(all) => goals.gaps(all[rows].iter().copied(), scale, gaps),
        }
    }
}

#[inline(always)]
fn squared_gap(point: Point, [min, max]: &Corners) -> f64 {
    let along = |axis: usize| point[axis] - math::clamp(point[axis], min[axis], max[axis]);
    along(0) * along(0) + along(1) * along(1) + along(2) * along(2)
}
