//! What a search knows of a level. Its points are values of the player's position, with a z of 0 in 2D.

use lockstride_engine::{Error, Game, Value, math};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree};

use crate::Player;
use crate::goals::Goals;
use crate::kinds::{self, Corners, Kind, Point};

pub(crate) type Aabb = AABB<Point>;

/// How far from the level a body is followed, in its cells. One that flies would never run out of sky.
const MARGIN: f64 = 24.0;
/// How near the player must come to a marker, in cells. One on the floor or on a wall is at no gap at all.
const TOUCH: f64 = 0.125;

pub(crate) struct Course {
    pub(crate) kind: Box<dyn Kind>,
    pub(crate) start: Point,
    /// The side of one.
    pub(crate) cell: f64,
    /// The player's box about its position.
    body: Corners,
    pub(crate) goals: Goals,
    pub(crate) bounds: Aabb,
    /// As `level.markers` gives them, once they are [watched](Self::watching_markers).
    pub(crate) markers: Vec<Value>,
    /// The positions at which the player touches each of those.
    marker_tree: RTree<GeomWithData<Rectangle<Point>, usize>>,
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
        goals.extend(kind.goal_zones(game));
        let goals = Vec::from_iter(goals.into_iter().map(|goal| touching(body, goal, 0.0)));
        let mut level = Aabb::from_point(start);
        goals.iter().for_each(|goal| level.merge(goal));
        for [least, most] in kind.extent(game).into_iter().chain(kind.movers(game).1) {
            level.merge(&Aabb::from_corners(least, most));
        }
        let bounds = touching(body, [level.lower(), level.upper()], MARGIN * kind.cell());
        let goals = Goals::new(goals.iter().map(|goal| [goal.lower(), goal.upper()]).collect());
        Ok(Self { cell: kind.cell(), kind, start, body, goals, bounds, markers: Vec::new(), marker_tree: RTree::new() })
    }

    /// With the level's markers, which only a map has a use for.
    pub(crate) fn watching_markers(self, game: &Game) -> Self {
        let (boxes, markers): (Vec<_>, _) = self.kind.markers(game).into_iter().unzip();
        let near = boxes.into_iter().map(|corners| Rectangle::from_aabb(self.touching(corners, TOUCH * self.cell)));
        let marker_tree = RTree::bulk_load(near.zip(0..).map(|(near, index)| GeomWithData::new(near, index)).collect());
        Self { markers, marker_tree, ..self }
    }

    pub(crate) fn has_goal(&self) -> bool {
        !self.goals.is_empty()
    }

    #[inline]
    pub(crate) fn cell_at(&self, position: Point) -> [i32; 3] {
        let scale = self.cell.recip();
        position.map(|part| floor(part * scale))
    }

    /// The indexes of the markers that the player touches at any of some positions.
    pub(crate) fn markers_at(&self, positions: Aabb) -> impl Iterator<Item = usize> {
        self.marker_tree.locate_in_envelope_intersecting(positions).map(|marker| marker.data)
    }

    /// Two positions that are further apart can have a wall between them.
    pub(crate) fn body_width(&self) -> f64 {
        (0..self.kind.axes()).map(|axis| self.body[1][axis] - self.body[0][axis]).fold(f64::INFINITY, math::min)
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
