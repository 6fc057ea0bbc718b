//! How far a place is from the nearest goal.

use lockstride_engine::{World, math};
use lockstride_levels::Tile;
use lockstride_modes::Zones;
use lockstride_physics_2d::TileGrid;
use lockstride_platformer as platformer;
use rstar::RTree;
use rstar::primitives::Rectangle;

use crate::referee::GOAL;

/// Up to so many goals, a look at each costs less than a tree.
const FEW: usize = 32;

/// The least and the greatest corner.
type Bounds = [[f64; 3]; 2];

/// The boxes round the goal tiles and zones, on the axes of the player's position.
pub(super) enum Goals {
    Few(Vec<Bounds>),
    Many(RTree<Rectangle<[f64; 3]>>),
}

impl Goals {
    pub(super) fn of(world: &World, kind: &str) -> Self {
        let zones = world.try_resource::<Zones>().into_iter().flat_map(|zones| zones.called(GOAL));
        let mut boxes: Vec<Bounds> = zones.map(|(_, bounds)| bounds).collect();
        if kind == platformer::KIND {
            // Zones have y up.
            boxes.iter_mut().for_each(|it| *it = [[it[0][0], -it[1][1], 0.0], [it[1][0], -it[0][1], 0.0]]);
            boxes.extend(goal_tiles(world.resource()));
        }
        if boxes.len() <= FEW {
            return Self::Few(boxes);
        }
        Self::Many(RTree::bulk_load(boxes.into_iter().map(|[min, max]| Rectangle::from_corners(min, max)).collect()))
    }

    /// In a straight line. With no goal it is 0.
    #[inline]
    pub(super) fn distance(&self, point: [f64; 3]) -> f64 {
        let squared = |[min, max]: &Bounds| {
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

/// One box for each run of them down a column, as a finish line is.
fn goal_tiles(grid: &TileGrid) -> Vec<Bounds> {
    let [left, top] = grid.origin();
    let [width, height] = grid.size();
    let mut boxes: Vec<Bounds> = Vec::new();
    for (x, y) in (left..left + width as i32).flat_map(|x| (top..top + height as i32).map(move |y| (x, y))) {
        let (whole, shapes) = grid.parts(x, y);
        if whole == Tile::Goal || shapes.iter().any(|shape| shape.tile == Tile::Goal) {
            let [x, y] = [x, y].map(f64::from);
            match boxes.last_mut().filter(|[_, max]| *max == [x + 1.0, y, 0.0]) {
                Some([_, max]) => max[1] += 1.0,
                None => boxes.push([[x, y, 0.0], [x + 1.0, y + 1.0, 0.0]]),
            }
        }
    }
    boxes
}
