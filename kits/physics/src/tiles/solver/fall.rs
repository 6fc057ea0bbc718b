//! The move in y: on to floors, against ceilings, and along what is too steep to be either.

use lockstride_engine::Entity;
use lockstride_engine::math::{max, min};

use super::{Blocker, Solver};
use crate::rect::{SKIN, X, Y};
use crate::tiles::shapes::{Face, Obstacle};

impl Solver<'_> {
    /// Moves down for [`Face::Top`], and else up. A target that lies the other way moves nothing.
    pub(crate) fn fall(&mut self, face: Face, mut target: f64) -> Blocker {
        let way = face.way();
        while (target - self.rect.min[Y]) * way > 0.0 {
            let [x, _] = self.rect.min;
            let [_, leg] = self.leg([x, target]);
            self.cover(self.rect.with(Y, leg), 0.0);
            let Some(contact) = self.first_contact(face).filter(|contact| (leg - contact) * way >= 0.0) else {
                self.put([x, leg]);
                continue;
            };
            self.put([x, contact]);
            if let Some(holder) = self.holder(face) {
                return Some(holder);
            }
            match self.slide(face, (target - contact) * way) {
                Ok(left) => target = self.rect.min[Y] + left * way,
                Err(wedge) => return Some(wedge),
            }
        }
        None
    }

    /// Puts a walker on the ground, if there is any within a step.
    pub(super) fn snap_to_ground(&mut self) -> Blocker {
        let before = self.rect;
        self.cover(before, self.limits.step_height);
        let reach = before.min[Y] + self.limits.step_height + 4.0 * SKIN;
        self.rect.min[Y] = self.first_contact(Face::Top).filter(|contact| *contact <= reach)?;
        let holder = self.holder(Face::Top);
        if holder.is_none() {
            self.rect = before;
        }
        holder
    }

    /// What the box touches that stops a move in y. A mover comes before the level, so that it carries the body.
    pub(super) fn holder(&self, face: Face) -> Blocker {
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

    /// Slides along the steep face that it touches, for one slab, and returns what is left of `distance`.
    ///
    /// It fails if the box is wedged. That holds it as a floor does, or it would gather speed for ever.
    fn slide(&mut self, face: Face, distance: f64) -> Result<f64, Entity> {
        let steepness = |obstacle: &Obstacle| obstacle.edge(face).slope.abs();
        let gentlest = self.touching(face).min_by(|a, b| steepness(a).total_cmp(&steepness(b)));
        let Some(&steep) = gentlest else { return Ok(0.0) };
        // It goes no faster sideways than it would fall.
        let cost = max(steepness(&steep), 1.0);
        let before = self.rect;
        let wanted = before.min[X] + (steep.edge(face).slope * face.way()).signum() * distance / cost;
        let [leg, _] = self.leg([wanted, before.min[Y]]);
        self.cover(before.with(X, leg), min(distance, 1.0));
        let end = self.slab_end(leg);
        if end == before.min[X] {
            return Ok(0.0);
        }
        match self.advance([end, steep.contact(face, before.with(X, end))]) {
            Some(wedge) if self.rect == before => Err(wedge),
            None if end == wanted => Ok(0.0),
            _ => Ok(max(distance - (self.rect.min[X] - before.min[X]).abs() * cost, 0.0)),
        }
    }
}
