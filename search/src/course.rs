//! What a search knows of a level. Its points are values of the player's position, with a z of 0 in 2D.

use lockstride_engine::{Error, Game, World};
use lockstride_modes::Zones;
use rstar::primitives::Rectangle;
use rstar::{AABB, Envelope, PointDistance, RTree};

use crate::Player;
use crate::kinds::{self, Corners, Kind};
use crate::referee::GOAL;

pub(crate) type Point = [f64; 3];
pub(crate) type Aabb = AABB<Point>;

/// How far from the level a body is followed, in its cells. One that flies would never run out of sky.
const MARGIN: f64 = 24.0;

pub(crate) struct Course {
    pub(crate) kind: Box<dyn Kind>,
    pub(crate) start: Point,
    /// The side of one.
    pub(crate) cell: f64,
    /// The player's box about its position.
    body: Corners,
    /// The positions at which the player touches each goal.
    goals: RTree<Rectangle<Point>>,
    pub(crate) bounds: Aabb,
}

impl Course {
    pub(crate) fn new(game: &Game, player: &Player) -> Result<Self, Error> {
        let kind = kinds::of(game, player)?;
        let (table, row) = game.locate(player.entity)?;
        let mut poses = Vec::new();
        kind.poses(table, &mut poses);
        let start = poses[row].position;
        let body = kind.body();
        let mut goals = kind.goal_tiles(game);
        goals.extend(goal_zones(game).map(|corners| corners.map(|corner| kind.point_of_zone(corner))));
        let goals = Vec::from_iter(goals.into_iter().map(|goal| touching(body, goal, 0.0)));
        let mut level = Aabb::from_point(start);
        goals.iter().for_each(|goal| level.merge(goal));
        for [least, most] in kind.extent(game).into_iter().chain(kind.movers(game).1) {
            level.merge(&Aabb::from_corners(least, most));
        }
        let bounds = touching(body, [level.lower(), level.upper()], MARGIN * kind.cell());
        let goals = RTree::bulk_load(goals.into_iter().map(Rectangle::from_aabb).collect());
        Ok(Self { cell: kind.cell(), kind, start, body, goals, bounds })
    }

    pub(crate) fn has_goal(&self) -> bool {
        self.goals.size() > 0
    }

    /// For each goal, the positions at which the player touches it.
    pub(crate) fn goals(&self) -> impl Iterator<Item = Corners> {
        self.goals.iter().map(|goal| [goal.lower(), goal.upper()])
    }

    #[inline]
    pub(crate) fn cell_at(&self, position: Point) -> [i32; 3] {
        let scale = self.cell.recip();
        position.map(|part| floor(part * scale))
    }

    /// Between the player and the nearest goal.
    pub(crate) fn gap(&self, position: Point) -> Option<f64> {
        Some(self.goals.nearest_neighbor(position)?.distance_2(&position).sqrt())
    }

    /// The positions at which the player is within a gap of a box.
    pub(crate) fn touching(&self, corners: Corners, gap: f64) -> Aabb {
        touching(self.body, corners, gap)
    }

    /// The corners of all that the player covers at some positions, as the game writes them.
    pub(crate) fn swept(&self, positions: &Aabb) -> [Vec<f64>; 2] {
        let corners = [positions.lower(), positions.upper()];
        [0, 1].map(|side| self.written([0, 1, 2].map(|axis| corners[side][axis] + self.body[side][axis])))
    }

    /// With as many numbers as the game writes.
    pub(crate) fn written(&self, position: Point) -> Vec<f64> {
        position[..self.kind.axes()].to_vec()
    }
}

fn goal_zones(world: &World) -> impl Iterator<Item = Corners> {
    world.try_resource::<Zones>().into_iter().flat_map(|zones| zones.called(GOAL)).map(|(_, bounds)| bounds)
}

fn touching([low, high]: Corners, [a, b]: Corners, gap: f64) -> Aabb {
    let other = Aabb::from_corners(a, b);
    let least = [0, 1, 2].map(|axis| other.lower()[axis] - high[axis] - gap);
    let most = [0, 1, 2].map(|axis| other.upper()[axis] - low[axis] + gap);
    Aabb::from_corners(least, most)
}

/// With no call into the maths library.
#[inline(always)]
fn floor(number: f64) -> i32 {
    let whole = number as i32;
    whole.saturating_sub((f64::from(whole) > number).into())
}
