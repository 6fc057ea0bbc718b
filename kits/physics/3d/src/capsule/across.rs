//! The horizontal part of a walker's substep.
//!
//! 1. The foot is lowered at the target, and the highest landing that it may take gives the height.
//! 2. Whatever reaches into the capsule there adds a plane, and the target is projected in front of all the planes.
//! 3. That is repeated until a place is free. Failing that, steps count as walls, and then the body stays put.
//!
//! Only the ground gives height and walls push only sideways, so no wall can lift a body. On open ground the highest
//! landing is a plain slope, and the first stage is all that runs.

use glam::Vec3;
use lockstride_engine::math;

use super::footing::{StepLimits, flag};
use super::slide::{settled, tolerance};
use super::solver::{Solver, Stuck};
use super::substep::without_noise;
use super::tolerances::{LEVEL, MAX_ITERATIONS, ROUNDING, TOLERANCE};
use super::{Ground, Scratch};
use crate::geometry::{ContactPoint, Highest};

/// What was found at one place that a substep tried.
enum Probe {
    Free(Vec3, Option<Ground>),
    /// Planes were added.
    Pushed,
    /// Something is in the way that no move across gets out of.
    Blocked,
}

impl Solver<'_> {
    #[inline]
    pub(super) fn across(&mut self, from: Vec3, shift: Vec3) -> Result<Vec3, Stuck> {
        let limits = StepLimits::new(self.mover, self.body.ground, from.y, shift.length());
        self.scratch.planes.clear();
        let (at, ground) = match self.find_place(from, shift, &limits) {
            Some(found) => found,
            None => self.retry_without_steps(from, shift, &limits)?,
        };
        // Planes only estimate a curved or stepped limit. If they throw a body back, it would come again, and shake.
        let is_thrown_back = (at - from).dot(shift) < 0.0 && ground.is_some() == self.body.ground.is_some();
        if is_thrown_back && self.is_clear(from, limits.brush_depth() + TOLERANCE) {
            return Ok(from);
        }
        let was_grounded = std::mem::replace(&mut self.body.ground, ground).is_some();
        let at = if was_grounded && ground.is_none() { self.settle_in_wedge(at, &limits) } else { at };
        Ok(without_noise(from, at))
    }

    #[inline(always)]
    fn find_place(&mut self, from: Vec3, shift: Vec3, limits: &StepLimits) -> Option<(Vec3, Option<Ground>)> {
        let mut moved = shift;
        for iteration in 0..MAX_ITERATIONS {
            let at = from + moved;
            match self.probe(at, limits, tolerance(iteration, moved)) {
                Probe::Free(place, ground) => {
                    self.scratch.planes.keep_touching(at);
                    return Some((place, ground));
                }
                Probe::Pushed => moved = settled(self.scratch.planes.nearest(from + shift)? - from, shift),
                Probe::Blocked => return None,
            }
        }
        None
    }

    /// Tries again with every step as a wall, and failing that stays put.
    #[cold]
    fn retry_without_steps(
        &mut self,
        from: Vec3,
        shift: Vec3,
        limits: &StepLimits,
    ) -> Result<(Vec3, Option<Ground>), Stuck> {
        self.scratch.planes.clear();
        if let Some(found) = self.find_place(from, shift, &limits.without_steps()) {
            return Ok(found);
        }
        match self.probe(from, limits, 4.0 * TOLERANCE) {
            Probe::Free(place, ground) => Ok((place, ground)),
            // Between steep sides, a free place need not be one that a foot can be lowered to.
            _ => self
                .is_clear(from, limits.brush_depth() + 3.0 * TOLERANCE)
                .then_some((from, self.body.ground))
                .ok_or(Stuck),
        }
    }

    #[inline(always)]
    fn probe(&mut self, at: Vec3, limits: &StepLimits, tolerance: f32) -> Probe {
        let Scratch { nearby, landings, .. } = &mut *self.scratch;
        let hull = self.mover.hull;
        let is_grounded = self.body.ground.is_some();
        match landings.find(nearby, at, hull.radius, limits.head(hull)) {
            None => Probe::Free(at, None),
            Some(top) if !is_grounded && top.rest < at.y => Probe::Free(at, None),
            Some(top) if limits.is_plainly_slope(&top) => {
                Probe::Free(at.with_y(top.rest), Some(self.ground_on(&top, &top)))
            }
            Some(_) => self.probe_steps_and_walls(at, limits, tolerance),
        }
    }

    #[inline(never)]
    fn probe_steps_and_walls(&mut self, at: Vec3, limits: &StepLimits, tolerance: f32) -> Probe {
        let limits = &self.measured_from_the_riser(at, limits);
        let Scratch { nearby, landings, .. } = &mut *self.scratch;
        let footing = limits.classify(landings, nearby);
        let is_grounded = self.body.ground.is_some();

        // What looks like a step may be a seam or an edge inside a wall, so walls are met at the height the foot comes
        // from.
        if is_grounded && footing.top != footing.slope {
            let rest = |highest: Highest| highest.get(landings, nearby).map_or(f32::NEG_INFINITY, |it| it.rest);
            let level = math::max(rest(footing.slope), limits.feet);
            if rest(footing.top) > level + LEVEL
                && matches!(self.push_aside(at, level, None, tolerance, flag::HIGH), Some(Probe::Pushed))
            {
                return Probe::Pushed;
            }
        }

        let stance = self.stance(&footing, limits, at).filter(|(landing, _)| is_grounded || landing.rest >= at.y);
        let height = stance.map_or(at.y, |(landing, _)| landing.rest);
        let under = stance.map(|(landing, _)| landing.normal(self.mover.hull.radius));
        self.push_aside(at, height, under, tolerance, flag::FIRM)
            .or_else(|| {
                footing.is_brushing.then(|| self.push_aside(at, height, under, limits.brush_depth(), flag::BRUSHED))?
            })
            .unwrap_or(Probe::Free(at.with_y(height), stance.map(|(_, ground)| ground)))
    }

    /// Adds the planes of what has a landing with a `flag` and is in the way of feet at a height, if anything is. `under` is
    /// the normal that they rest on.
    fn push_aside(&mut self, at: Vec3, height: f32, under: Option<Vec3>, tolerance: f32, flag: u32) -> Option<Probe> {
        let Scratch { nearby, landings, marks, contacts, planes, .. } = self.scratch;
        landings.mark(nearby, marks, height + ROUNDING, flag).then_some(())?;
        nearby.contacts(self.mover.hull, at.with_y(height), tolerance, Some(marks), planes.last_normal(), contacts);
        ContactPoint::keep_distinct(contacts, 3);
        let mut probe = None;
        for contact in contacts.iter() {
            let relief = match under {
                // Moving across changes the height too, which is what gets a head out from under a flat ceiling.
                Some(under) => (contact.normal - under * (contact.normal.y / math::max(under.y, 0.2))).with_y(0.0),
                None if contact.normal.y < 0.0 && self.body.ground.is_none() => contact.normal,
                None => contact.normal.with_y(0.0),
            };
            if self.scratch.planes.add(contact, at, relief) {
                probe = Some(Probe::Pushed);
            } else if contact.depth > math::max(tolerance, TOLERANCE) {
                probe.get_or_insert(Probe::Blocked);
            }
        }
        probe
    }

    /// A body that has found nothing to stand on may still be held between steep sides.
    #[cold]
    fn settle_in_wedge(&mut self, at: Vec3, limits: &StepLimits) -> Vec3 {
        let Scratch { nearby, landings, .. } = &*self.scratch;
        let mut rest = f32::NEG_INFINITY;
        landings.each(nearby, |landing| {
            if landing.rest <= at.y + LEVEL {
                rest = math::max(rest, landing.rest);
            }
        });
        if rest < at.y - limits.rise {
            return at;
        }
        let probe = Vec3::Y * (rest - at.y - 0.01);
        std::mem::swap(&mut self.scratch.planes, &mut self.scratch.planes_set_aside);
        let slid = self.slide(at, probe).ok();
        self.body.ground =
            slid.and_then(|end| self.ground_in_planes(end).or_else(|| self.ground_in_wedge(end, at + probe)));
        std::mem::swap(&mut self.scratch.planes, &mut self.scratch.planes_set_aside);
        if self.body.ground.is_some() && rest < at.y - LEVEL { at.with_y(rest) } else { at }
    }
}
