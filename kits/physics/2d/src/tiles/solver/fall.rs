//! The move in y: on to floors, against ceilings, and along what is too steep to be either.

use lockstride_engine::Entity;
use lockstride_engine::math::{max, min};

use super::{Blocker, ShapeSolver};
use crate::rect::{SKIN, X, Y};
use crate::tiles::shapes::{Face, Obstacle};

impl ShapeSolver<'_> {
    /// Moves down for [`Face::Top`], and else up. A target that lies the other way moves nothing.
    pub(super) fn fall(&mut self, face: Face, mut target: f64) -> Blocker {
        let way = face.way();
        // The sign of the last slide's move in x, until the box has fallen free of that face.
        let mut side = 0.0;
        while (target - self.rect.min[Y]) * way > 0.0 {
            let [x, y] = self.rect.min;
            let [_, leg] = self.leg([x, target]);
            self.cover(self.rect.with(Y, leg), 0.0);
            let contact = self.first_contact(face).filter(|contact| (leg - contact) * way >= 0.0);
            self.put([x, contact.unwrap_or(leg)]);
            if (self.rect.min[Y] - y) * way > 1e-6 {
                side = 0.0;
            }
            let Some(contact) = contact else { continue };
            if let Some(support) = self.support(face) {
                return Some(support);
            }
            let steep = self.gentlest(face)?;
            let downhill = (steep.edge(face).slope * way).signum();
            // A wedge holds as a floor does, or the body would gather speed for ever.
            if downhill == -side {
                return Some(steep.mover);
            }
            side = downhill;
            match self.slide(&steep, face, side, (target - contact) * way) {
                Ok(left) => target = self.rect.min[Y] + left * way,
                Err(wedge) if self.rect.min[X] == x => return Some(wedge),
                Err(_) => return self.support(face),
            }
        }
        None
    }

    /// Puts a walker on the ground, if there is any within a step.
    pub(super) fn snap_to_ground(&mut self) -> Blocker {
        let before = self.rect;
        self.cover(before, self.limits.step_height);
        let reach = before.min[Y] + self.limits.step_height + 4.0 * SKIN;
        let ground = self.first_contact(Face::Top).filter(|contact| *contact <= reach)?;
        // Rounding must not lift it into a whole tile, which has no skin underneath.
        self.rect.min[Y] = if ground < before.min[Y] {
            self.first_contact(Face::Bottom).map_or(ground, |roof| max(ground, roof))
        } else {
            ground
        };
        let support = self.support(Face::Top);
        if support.is_none() {
            self.rect = before;
        }
        support
    }

    /// What the box touches that stops a move in y. A mover comes before the level, so that it carries the body.
    pub(super) fn support(&self, face: Face) -> Blocker {
        let holds = |obstacle: &&Obstacle| self.is_on_the_tip(obstacle, face) || self.is_gentle(obstacle, face);
        self.touching(face).filter(holds).last().map(|obstacle| obstacle.mover)
    }

    /// The y at which the box would first touch such a face.
    fn first_contact(&self, face: Face) -> Option<f64> {
        let contacts = self.ahead(face).map(|obstacle| obstacle.contact(face, self.rect));
        contacts.reduce(if face == Face::Top { min } else { max })
    }

    fn ahead(&self, face: Face) -> impl Iterator<Item = &Obstacle> {
        self.obstacles.iter().filter(move |obstacle| obstacle.spans(self.rect) && self.is_before(obstacle, face))
    }

    fn touching(&self, face: Face) -> impl Iterator<Item = &Obstacle> {
        self.ahead(face).filter(move |obstacle| obstacle.gap(face, self.rect) <= obstacle.slop(face))
    }

    /// Whether it meets the end of a face with its own level side, and not the face with a corner.
    fn is_on_the_tip(&self, obstacle: &Obstacle, face: Face) -> bool {
        let is_tip_right = obstacle.edge(face).slope * face.way() < 0.0;
        (if is_tip_right { self.rect.max(X) - obstacle.right } else { obstacle.left - self.rect.min[X] }) > 4.0 * SKIN
    }

    fn gentlest(&self, face: Face) -> Option<Obstacle> {
        let steepness = |obstacle: &Obstacle| obstacle.edge(face).slope.abs();
        self.touching(face).min_by(|a, b| steepness(a).total_cmp(&steepness(b))).copied()
    }

    /// Slides along a steep face for one slab. It returns what is left of `distance`, or else what is in the way.
    fn slide(&mut self, steep: &Obstacle, face: Face, side: f64, distance: f64) -> Result<f64, Entity> {
        // It goes no faster sideways than it would fall.
        let cost = max(steep.edge(face).slope.abs(), 1.0);
        let before = self.rect;
        let wanted = before.min[X] + side * distance / cost;
        let [leg, _] = self.leg([wanted, before.min[Y]]);
        self.cover(before.with(X, leg), min(distance, 1.0));
        let end = self.slab_end(leg);
        if end == before.min[X] {
            return Ok(0.0);
        }
        match self.advance([end, steep.contact(face, before.with(X, end))], |_| true) {
            Some(blocker) => Err(blocker),
            None if end == wanted => Ok(0.0),
            None => Ok(max(distance - (end - before.min[X]).abs() * cost, 0.0)),
        }
    }
}
