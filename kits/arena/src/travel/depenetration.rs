//! Depenetration: bringing a circle into its arena, and out of the boxes that it overlaps.
//!
//! A ray is cast along each axis to the first free place. The best one wins, and none may leave the arena.

use lockstride_engine::math::max;

use super::course::Course;
use super::motion::Body;
use super::wall::{Placed, Wall};
use crate::circle::{Point, along, between, length};
use crate::{Circle, Edge, Rule, Wrap};

const DIRECTIONS: [Point; 4] = [[0.0, -1.0], [0.0, 1.0], [-1.0, 0.0], [1.0, 0.0]];
/// More than a ray can cross of a craft's boxes and their copies.
const MAX_CROSSINGS: usize = 256;

/// A free place at the end of a ray.
struct Exit {
    place: Point,
    distance: f64,
    /// The ray passes through the face of another box.
    tunnels: bool,
}

pub(super) fn bring_in(arena: Body, seams: &Wrap, circle: &mut Circle) {
    circle.position = seams.wrap(circle.position);
    let walls = Edge::ALL.map(|edge| Placed::arena(arena, circle.radius).wall(edge));
    for wall in &walls {
        if wall.rule().stops() && wall.depth(circle.position, 0.0) > 0.0 {
            circle.position[wall.axis] = wall.end;
        } else if wall.rule() == Rule::Wrap && wall.depth(circle.position, 0.0) > 0.0 {
            circle.position[wall.axis] = wall.entry();
        }
    }
    for axis in 0..2 {
        let [near, far] = [&walls[2 * axis], &walls[2 * axis + 1]];
        if near.end >= far.end && near.rule().stops() && far.rule().stops() {
            circle.velocity[axis] = 0.0;
        }
    }
}

impl<'a, Boxes: Iterator<Item = Body<'a>> + Clone> Course<'a, Boxes> {
    /// Whether a circle overlaps a box that has any effect on it.
    pub(crate) fn is_in_a_box(&self, centre: Point, radius: f64) -> bool {
        let acts = |rule: &Rule| rule.stops() || *rule == Rule::Kill;
        self.placed_boxes(radius).any(|it| it.body.bounds.rules.iter().any(acts) && holds(it, centre, 0.0))
    }

    /// Where a circle that overlaps a closed box goes. With its centre inside, it leaves the way it is `heading`, so
    /// that a shot from a box keeps its line. One that `is_crushed` on an axis slips out along the other.
    pub(super) fn way_out(&self, circle: &Circle, heading: Point, is_crushed: [bool; 2], left: f64) -> Option<Point> {
        let holder = self.holder(circle.position, circle.radius, left)?;
        let speed = length(heading);
        if speed > 0.0 && holds(Placed { radius: 0.0, ..holder }, circle.position, left) {
            let ahead = self.exit(circle, heading.map(|part| part / speed), left);
            if let Some(exit) = ahead.filter(|exit| !exit.tunnels) {
                return Some(exit.place);
            }
        }
        let exits = DIRECTIONS.into_iter().filter_map(|direction| {
            let exit = self.exit(circle, direction, left)?;
            Some(((exit.tunnels, is_crushed[usize::from(direction[0] == 0.0)]), exit))
        });
        let best = exits.min_by(|a, b| a.0.cmp(&b.0).then(a.1.distance.total_cmp(&b.1.distance)));
        best.map(|(_, exit)| exit.place)
    }

    /// Takes back the rounding that leaves a carried circle a hair inside, since the box may stand still next tick.
    pub(super) fn settle(&self, circle: &mut Circle, is_crushed: [bool; 2]) {
        for wall in self.walls(circle.radius).filter(|wall| wall.is_moving() && wall.rule().stops()) {
            let point = circle.position;
            let depth = wall.depth(point, 0.0);
            if depth > 0.0 && depth <= wall.slack(point) && wall.spans(point, 0.0) && !is_crushed[wall.axis] {
                circle.position[wall.axis] = wall.end;
            }
        }
    }

    /// A box with an edge that lets circles in, such as a one-way platform, may hold them.
    fn holder(&self, point: Point, radius: f64, left: f64) -> Option<Placed<'a>> {
        self.placed_boxes(radius).find(|it| holds(*it, point, left) && it.body.bounds.rules.iter().all(|it| it.stops()))
    }

    #[cold]
    fn exit(&self, circle: &Circle, direction: Point, left: f64) -> Option<Exit> {
        let seams = self.seams;
        let mut exit = Exit { place: circle.position, distance: 0.0, tunnels: false };
        for _ in 0..MAX_CROSSINGS {
            let from = exit.place;
            let Some(holder) = self.holder(from, circle.radius, left) else { return Some(exit) };
            let faces = Edge::ALL.map(|edge| holder.wall(edge));
            let ahead = faces.iter().filter(|face| direction[face.axis] * face.sign < 0.0);
            let distances = ahead.map(|face| (face.depth(from, left) / direction[face.axis].abs(), face));
            let (distance, face) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
            let mut to = along(from, direction, distance);
            to[face.axis] = face.at(left);
            for wall in self.walls(circle.radius).filter(|wall| is_crossed(wall, from, to, left)) {
                if wall.of.is_outer && seams.size[wall.axis].is_infinite() {
                    return None;
                }
                exit.tunnels |= !wall.of.is_outer && wall.rule() != Rule::Wrap;
            }
            exit.place = seams.wrap(to);
            exit.distance += distance;
            if (0..2).any(|axis| exit.distance * direction[axis].abs() >= seams.size[axis]) {
                return None;
            }
        }
        None
    }
}

/// Whether a point is deeper in a box than any of its walls would hold it.
#[inline]
fn holds(placed: Placed, point: Point, left: f64) -> bool {
    Edge::ALL.into_iter().all(|edge| {
        let wall = placed.wall(edge);
        wall.depth(point, left) > wall.slack(point)
    })
}

fn is_crossed(wall: &Wall, from: Point, to: Point, left: f64) -> bool {
    let before = wall.depth(from, left);
    let after = wall.depth(to, left);
    let slack = wall.slack(from);
    wall.rule() != Rule::Ignore
        && before <= slack
        && after > slack
        && wall.spans(along(from, between(from, to), max(before / (before - after), 0.0)), left)
}
