//! One straight move within a slab, and what the box can rest on.

use lockstride_engine::math::{max, min};
use lockstride_levels::Tile;

use super::{Blocker, ShapeSolver};
use crate::rect::{Rect, SKIN, X, Y};
use crate::tiles::cell;
use crate::tiles::shapes::{Face, Obstacle};

/// Two ends that are this near are joined.
const JOINT: f64 = 1e-6;

impl ShapeSolver<'_> {
    /// The next x at which a side of the box passes a side of an obstacle, or else `limit`.
    pub(super) fn slab_end(&self, limit: f64) -> f64 {
        let x = self.rect.min[X];
        let width = self.rect.size[X];
        let mut end = limit;
        for Obstacle { left, right, .. } in self.obstacles.iter() {
            for stop in [left - width, right - width, *left, *right] {
                if (x < stop && stop < end) | (end < stop && stop < x) {
                    end = stop;
                }
            }
        }
        end
    }

    /// The obstacles that share some x with the box all through the slab that ends at `end`.
    pub(super) fn in_slab(&self, end: f64) -> impl Iterator<Item = &Obstacle> {
        let x = self.rect.min[X];
        let width = self.rect.size[X];
        self.obstacles.iter().filter(move |it| it.left - width <= min(x, end) && it.right >= max(x, end))
    }

    /// Whether the box comes to an obstacle's side at the start of a slab.
    pub(super) fn enters(&self, obstacle: &Obstacle, end: f64) -> bool {
        // By its middle, since its side may be a skin's depth inside.
        let is_left_of_it = self.rect.min[X] + self.rect.size[X] / 2.0 < obstacle.right;
        !obstacle.spans(self.rect) && (end > self.rect.min[X]) == is_left_of_it
    }

    /// Whether a face is in the way of the box, were that to move toward it.
    #[inline]
    pub(super) fn is_before(&self, obstacle: &Obstacle, face: Face) -> bool {
        obstacle.faces(face, self.rect)
            && (obstacle.tile == Tile::Solid || face == Face::Top && !self.is_passing_through(obstacle))
    }

    /// Whether a one-way slope goes on past this piece's upper end, and the feet are under it there. That end is then
    /// only a cut, and must not hold them.
    pub(super) fn is_passing_through(&self, piece: &Obstacle) -> bool {
        let x = if piece.top.slope < 0.0 { piece.right } else { piece.left };
        let goes_on = |next: &Obstacle| {
            let start = if piece.top.slope < 0.0 { next.left } else { next.right };
            let is_joined =
                (start - x).abs() < JOINT && (next.y_at(Face::Top, x) - piece.y_at(Face::Top, x)).abs() < JOINT;
            is_joined
                && next.spans(self.rect)
                && next.contact(Face::Top, self.rect) < piece.contact(Face::Top, self.rect)
                && !next.faces(Face::Top, self.rect)
        };
        piece.top.slope != 0.0 && self.obstacles.iter().any(|next| next.tile != Tile::Solid && goes_on(next))
    }

    /// Goes straight toward a place in the slab, until it meets an obstacle that `counts`.
    pub(super) fn advance(&mut self, to: [f64; 2], counts: impl Fn(&Obstacle) -> bool) -> Blocker {
        let from = self.rect.min;
        let end = Rect { min: to, ..self.rect };
        let mut time_of_impact = 1.0;
        let mut blocker = None;
        let mut roof = f64::NEG_INFINITY;
        for obstacle in self.in_slab(to[X]) {
            let t = match [Face::Top, Face::Bottom].into_iter().find(|face| self.is_before(obstacle, *face)) {
                Some(face) => {
                    if face == Face::Bottom && obstacle.bottom.slope == 0.0 {
                        roof = max(roof, obstacle.bottom.y);
                    }
                    let first = obstacle.gap(face, self.rect);
                    let last = obstacle.gap(face, end);
                    if last >= min(first, -obstacle.skin(face)) || !counts(obstacle) {
                        continue;
                    }
                    max(first, 0.0) / (max(first, 0.0) - last)
                }
                None if obstacle.tile == Tile::Solid && self.enters(obstacle, to[X]) => 0.0,
                None => continue,
            };
            if t < time_of_impact {
                time_of_impact = t;
                blocker = Some(obstacle.mover);
            }
        }
        let way = [X, Y].map(|axis| (to[axis] - from[axis]) * time_of_impact);
        let [x, y] = match blocker {
            None => to,
            // A body that leans on something keeps its bits.
            Some(_) if way[X].abs() + way[Y].abs() < SKIN => return blocker,
            Some(_) => [X, Y].map(|axis| from[axis] + way[axis]),
        };
        // A whole tile has no skin underneath.
        self.put([x, max(y, roof)]);
        blocker
    }

    /// Whether a face is level enough to stop a move in y, and to turn one in x.
    pub(super) fn is_gentle(&self, obstacle: &Obstacle, face: Face) -> bool {
        obstacle.edge(face).slope.abs() <= self.limits.max_slope || face == Face::Top && self.is_riser(obstacle)
    }

    /// Whether a steep top is no higher than a step, as the side of a joint that was drawn freehand is.
    fn is_riser(&self, steep: &Obstacle) -> bool {
        let mut ground = f64::INFINITY;
        for other in self.obstacles.iter().filter(|other| other.top.slope.abs() <= self.limits.max_slope) {
            if other.spans(self.rect) && other.faces(Face::Top, self.rect) {
                ground = min(ground, other.contact(Face::Top, self.rect) + self.rect.size[Y]);
            }
        }
        let uphill = -steep.top.slope.signum();
        min(ground, self.end_of_steep(steep, -uphill)) - self.end_of_steep(steep, uphill)
            <= self.limits.step_height + JOINT
    }

    /// The y at which a steep top ends, to the right for a `way` of 1. It looks no further than a step's height.
    fn end_of_steep(&self, steep: &Obstacle, way: f64) -> f64 {
        let ends = |piece: &Obstacle| {
            let sides = if way > 0.0 { [piece.left, piece.right] } else { [piece.right, piece.left] };
            sides.map(|x| [x, piece.y_at(Face::Top, x)])
        };
        let [[_, start], mut end] = ends(steep);
        while (end[Y] - start).abs() <= self.limits.step_height + JOINT {
            let goes_on = |next: &Obstacle| {
                let [near, far] = ends(next);
                let is_steep = next.top.slope * steep.top.slope.signum() > self.limits.max_slope;
                is_steep
                    && [X, Y].into_iter().all(|axis| (near[axis] - end[axis]).abs() < JOINT)
                    && (far[X] - end[X]) * way > 0.0
            };
            let cells = end.map(|at| cell(at - JOINT)..cell(at + JOINT) + 1);
            let Some((_, next)) = self.grid.shapes_among(cells, &[steep.tile]).find(|(_, next)| goes_on(next)) else {
                break;
            };
            end = ends(&next)[1];
        }
        end[Y]
    }
}
