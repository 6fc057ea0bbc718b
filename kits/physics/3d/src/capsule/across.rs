//! The level part of a stride. The ground gives the height, and walls push only sideways, so none can lift a body.

use glam::Vec3;
use lockstride_engine::math;

use super::footing::{LEVEL, Reach};
use super::slide::{settled, tolerance};
use super::trip::{Stuck, Trip};
use super::{Ground, MAX_PUSHES, ROUNDING, Scratch, TOLERANCE};
use crate::geometry::{Landing, Touch};

/// What was found at one place.
enum Look {
    Free(Vec3, Option<Ground>),
    /// Planes were added.
    Pushed,
    /// Something is in the way that no move across gets out of.
    Shut,
}

impl Trip<'_> {
    #[inline]
    pub(super) fn across(&mut self, from: Vec3, shift: Vec3) -> Result<Vec3, Stuck> {
        let reach = Reach::new(self.mover, self.body.ground, from.y, shift.length());
        self.scratch.planes.clear();
        let (at, ground) = match self.find_place(from, shift, &reach) {
            Some(found) => found,
            None => self.make_do(from, shift, &reach)?,
        };
        // Planes only estimate a curved or stepped limit. If they throw a body back, it would come again, and shake.
        let is_thrown_back = (at - from).dot(shift) < 0.0 && ground.is_some() == self.body.ground.is_some();
        if is_thrown_back && self.is_clear(from, reach.brush_depth() + TOLERANCE) {
            return Ok(from);
        }
        let was_grounded = std::mem::replace(&mut self.body.ground, ground).is_some();
        let at = if was_grounded && ground.is_none() { self.settle_in_wedge(at, &reach) } else { at };
        // Standing still must not turn rounding into motion.
        let noise = if at.with_y(0.0) == from.with_y(0.0) { 10.0 * ROUNDING } else { 0.1 * ROUNDING };
        Ok(if (at.y - from.y).abs() < noise { at.with_y(from.y) } else { at })
    }

    #[inline(always)]
    fn find_place(&mut self, from: Vec3, shift: Vec3, reach: &Reach) -> Option<(Vec3, Option<Ground>)> {
        let mut moved = shift;
        for push in 0..MAX_PUSHES {
            let at = from + moved;
            match self.look(at, reach, tolerance(push, moved)) {
                Look::Free(place, ground) => {
                    self.scratch.planes.keep_touching(at);
                    return Some((place, ground));
                }
                Look::Pushed => moved = settled(self.scratch.planes.nearest(from + shift)? - from, shift),
                Look::Shut => return None,
            }
        }
        None
    }

    /// Tries again with every step as a wall, and failing that stays put.
    #[cold]
    fn make_do(&mut self, from: Vec3, shift: Vec3, reach: &Reach) -> Result<(Vec3, Option<Ground>), Stuck> {
        self.scratch.planes.clear();
        if let Some(found) = self.find_place(from, shift, &reach.without_steps()) {
            return Ok(found);
        }
        match self.look(from, reach, 4.0 * TOLERANCE) {
            Look::Free(place, ground) => Ok((place, ground)),
            // Between steep sides, a free place need not be one that a foot can be lowered to.
            _ => self
                .is_clear(from, reach.brush_depth() + 3.0 * TOLERANCE)
                .then_some((from, self.body.ground))
                .ok_or(Stuck),
        }
    }

    #[inline(always)]
    fn look(&mut self, at: Vec3, reach: &Reach, tolerance: f32) -> Look {
        let Scratch { nearby, landings, .. } = &mut *self.scratch;
        let hull = self.mover.hull;
        let is_grounded = self.body.ground.is_some();
        match landings.find(nearby, at, hull.radius, reach.feet + reach.rise + hull.height()) {
            None => Look::Free(at, None),
            Some(top) if !is_grounded && top.rest < at.y => Look::Free(at, None),
            Some(top) if reach.is_plainly_slope(&top) => {
                Look::Free(at.with_y(top.rest), Some(self.ground_on(&top, &top)))
            }
            Some(_) => self.look_closely(at, reach, tolerance),
        }
    }

    #[inline(never)]
    fn look_closely(&mut self, at: Vec3, reach: &Reach, tolerance: f32) -> Look {
        let reach = &self.measured_from_the_riser(at, reach);
        let Scratch { nearby, landings, .. } = &*self.scratch;
        let footing = reach.sort(landings, nearby);
        let is_grounded = self.body.ground.is_some();

        // What looks like a step may be a seam or an edge inside a wall, so walls are met at the height the foot comes from.
        let level = footing.slope.map_or(reach.feet, |slope| math::max(slope.rest, reach.feet));
        if is_grounded && footing.top.is_some_and(|top| top.rest > level + LEVEL) {
            let look = self.push_aside(at, level, None, tolerance, |landing| !reach.is_low(landing));
            if matches!(look, Some(Look::Pushed)) {
                return Look::Pushed;
            }
        }

        let stance = self.stance(&footing, reach, at).filter(|(landing, _)| is_grounded || landing.rest >= at.y);
        let height = stance.map_or(at.y, |(landing, _)| landing.rest);
        let under = stance.map(|(landing, _)| landing.normal(self.mover.hull.radius));
        self.push_aside(at, height, under, tolerance, |landing| !reach.is_brushed(landing))
            .or_else(|| {
                footing.is_brushing.then(|| {
                    self.push_aside(at, height, under, reach.brush_depth(), |landing| reach.is_brushed(landing))
                })?
            })
            .unwrap_or(Look::Free(at.with_y(height), stance.map(|(_, ground)| ground)))
    }

    /// Adds the planes of what is in the way of feet at a height, if anything is. `under` is the normal that they rest on.
    fn push_aside(
        &mut self,
        at: Vec3,
        height: f32,
        under: Option<Vec3>,
        tolerance: f32,
        counts: impl Fn(&Landing) -> bool,
    ) -> Option<Look> {
        let Scratch { nearby, landings, marks, touches, .. } = self.scratch;
        landings.mark(nearby, marks, height + ROUNDING, counts).then_some(())?;
        nearby.touches(self.mover.hull, at.with_y(height), tolerance, Some(marks), touches);
        Touch::keep_distinct(touches, 3);
        let mut look = None;
        for touch in touches.iter() {
            let relief = match under {
                // Moving across changes the height too, which is what gets a head out from under a flat ceiling.
                Some(under) => (touch.normal - under * (touch.normal.y / math::max(under.y, 0.2))).with_y(0.0),
                None if touch.normal.y < 0.0 && self.body.ground.is_none() => touch.normal,
                None => touch.normal.with_y(0.0),
            };
            if self.scratch.planes.add(touch, at, relief) {
                look = Some(Look::Pushed);
            } else if touch.depth > math::max(tolerance, TOLERANCE) {
                look.get_or_insert(Look::Shut);
            }
        }
        look
    }

    /// A body that has found nothing to stand on may still be held between steep sides.
    #[cold]
    fn settle_in_wedge(&mut self, at: Vec3, reach: &Reach) -> Vec3 {
        let Scratch { nearby, landings, .. } = &*self.scratch;
        let mut rest = f32::NEG_INFINITY;
        landings.each(nearby, |landing| {
            if landing.rest <= at.y + LEVEL {
                rest = math::max(rest, landing.rest);
            }
        });
        if rest < at.y - reach.rise {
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
