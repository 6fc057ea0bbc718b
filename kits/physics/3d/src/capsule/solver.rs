//! The capsule solver: one move of one body, substep by substep.
//!
//! 1. A long free stretch is crossed by a cast, to just before its time of impact.
//! 2. What is left is cut into equal substeps.
//! 3. Each runs the broad phase once, for all the triangles that it could touch or stand on.
//! 4. A walker then goes up (`slide`), `across` and down (`fall`). Any other body only slides.
//! 5. The planes that stopped it clip its velocity.
//!
//! A substep that finds no free place must have begun inside something. It is tried again after `depenetration`.

use glam::{DVec3, Vec3};
use lockstride_engine::math;

use super::tolerances::{LEVEL, SKIN};
use super::{Body, Ground, Mover, Outcome, Scratch};
use crate::geometry::{Cast, Region};
use crate::{Contact, View};

/// The most substeps in a move. Free stretches are crossed by casts, so only one that scrapes along a great deal of
/// ground ends short.
const MAX_SUBSTEPS: usize = 512;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gait {
    Walk,
    Slide,
}

/// A substep found no free place, not even the one it began in.
pub(super) struct Stuck;

/// One move of one body. Within a substep, places are `f32` and relative to the body's position at the
/// substep's start, so that they are as exact far from the origin as near it.
pub(super) struct Solver<'a> {
    pub(super) mover: &'a Mover,
    pub(super) view: View<'a>,
    pub(super) scratch: &'a mut Scratch,
    pub(super) body: &'a mut Body,
    pub(super) outcome: Outcome,
    /// The shift that is left after this substep.
    remaining: DVec3,
}

impl<'a> Solver<'a> {
    #[inline]
    pub(super) fn new(mover: &'a Mover, view: View<'a>, scratch: &'a mut Scratch, body: &'a mut Body) -> Self {
        Self { mover, view, scratch, body, outcome: Outcome::default(), remaining: DVec3::ZERO }
    }

    #[inline]
    pub(super) fn run(&mut self, shift: DVec3, gait: Gait) -> Outcome {
        self.remaining = if shift.length_squared().is_finite() { shift } else { DVec3::ZERO };
        if gait == Gait::Slide || self.remaining.y > 0.0 {
            self.body.ground = None;
        }
        let mut has_depenetrated = false;
        for _ in 0..MAX_SUBSTEPS {
            if gait == Gait::Walk && self.body.ground.is_some() {
                self.remaining.y = 0.0;
            }
            let shift = self.next_substep();
            let solved = match gait {
                Gait::Walk => self.walk_substep(shift),
                Gait::Slide => self.slide_substep(shift),
            };
            match solved {
                Ok(moved) => {
                    self.advance(moved.as_dvec3());
                    // What stops one substep dead would stop the next too.
                    let is_blocked = shift != Vec3::ZERO && moved == Vec3::ZERO;
                    if self.remaining == DVec3::ZERO || is_blocked && !self.is_long() {
                        break;
                    }
                }
                // Only once in a move: a body that is stuck again has no room anywhere near.
                Err(Stuck) if !has_depenetrated && self.depenetrate() => {
                    self.remaining += shift.as_dvec3();
                    has_depenetrated = true;
                }
                Err(Stuck) => return self.give_up(),
            }
        }
        if gait == Gait::Walk && self.body.ground.is_some() {
            self.body.velocity[1] = 0.0;
        }
        if !self.mover.frame.is_upright() {
            // What the last substep did not gather is further off than that.
            self.outcome.has_headroom = self.scratch.nearby.are_floors_under(self.mover.hull.radius / 2.0);
        }
        self.outcome
    }

    /// Ends the move of a body that cannot be freed.
    #[cold]
    pub(super) fn give_up(&mut self) -> Outcome {
        self.body.velocity = [0.0; 3];
        self.body.is_displaced = true;
        Outcome { is_embedded: true, ..self.outcome }
    }

    /// Takes the next substep out of the rest of the move, after a cast across any long free stretch.
    #[inline]
    fn next_substep(&mut self) -> Vec3 {
        if self.mover.is_one_substep(self.remaining) {
            return std::mem::take(&mut self.remaining).as_vec3();
        }
        self.cut_substep()
    }

    #[inline(never)]
    fn cut_substep(&mut self) -> Vec3 {
        if self.is_long() {
            let length = self.remaining.length();
            let origin = self.body.position.into();
            let direction = self.remaining / length;
            let hull = Some(self.mover.hull);
            // Half a substep is left over, so that the move still ends by finding its ground.
            let cast = Cast { origin, direction, reach: length - f64::from(self.mover.max_substep) / 2.0, hull };
            let free = self.view.cast(&cast).map_or(cast.reach, |impact| impact.distance - f64::from(SKIN));
            let flown = direction * math::max(free, 0.0);
            self.advance(flown);
            self.remaining -= flown;
        }
        self.mover.take_even_substep(&mut self.remaining)
    }

    fn is_long(&self) -> bool {
        self.mover.is_long(self.remaining, self.body.ground.is_some())
    }

    /// Up, then across, then down: the order in which a body clears the most.
    #[inline]
    fn walk_substep(&mut self, shift: Vec3) -> Result<Vec3, Stuck> {
        let length = shift.length();
        self.gather_in(&self.mover.walk_region(self.body.position.into(), self.body.ground, length));
        if self.scratch.nearby.is_empty() {
            self.body.ground = None;
            return Ok(Vec3::ZERO + shift);
        }
        let mut at = Vec3::ZERO;
        if shift.y > 0.0 {
            at = self.slide(at, Vec3::Y * shift.y)?;
            self.bump();
        }
        if self.body.ground.is_some() || shift.with_y(0.0) != Vec3::ZERO {
            let target = at + shift.with_y(0.0);
            let mut before = self.body.ground;
            at = self.across(at, shift.with_y(0.0))?;
            if !self.scratch.planes.is_empty()
                && before.is_none()
                && let Some((end, below)) = self.step_from_the_air(at, (target - at).with_y(0.0))
            {
                at = end;
                before = Some(below);
            }
            if !self.scratch.planes.is_empty() && self.has_gained_a_tread(before, at, length) {
                self.remaining += (shift - at).with_y(0.0).as_dvec3();
            } else {
                self.bump();
            }
        } else if shift.y == 0.0 {
            // At rest in the air it must still notice what it is in.
            return self.slide(at, Vec3::ZERO);
        }
        if shift.y > 0.0 {
            self.body.ground = None;
        } else if shift.y < 0.0 && self.body.ground.is_none() {
            at = self.fall(at, shift.y)?;
        }
        Ok(at)
    }

    /// Whether a substep gained a tread, and was stopped by what may be only a step from there. It then goes on.
    #[inline]
    fn has_gained_a_tread(&self, before: Option<Ground>, at: Vec3, length: f32) -> bool {
        let (Some(before), Some(now)) = (before, self.body.ground) else { return false };
        let [old, new] =
            [before.foothold, at.y + now.foothold].map(|foothold| foothold + self.mover.step_height + LEVEL);
        new - old > length + LEVEL && self.scratch.planes.iter().any(|plane| plane.contact.point.y <= new)
    }

    #[inline(never)]
    fn slide_substep(&mut self, shift: Vec3) -> Result<Vec3, Stuck> {
        let length = shift.length();
        self.gather(length, -length, length);
        let at = self.slide(Vec3::ZERO, shift)?;
        self.body.ground = self.ground_in_planes(at);
        self.bump();
        Ok(at)
    }

    /// Gathers all that the capsule can touch with its feet within `reach` of their axis, from `below` to `above`.
    #[inline]
    pub(super) fn gather(&mut self, reach: f32, below: f32, above: f32) {
        self.gather_in(&self.mover.region(self.body.position.into(), reach, below, above));
    }

    #[inline]
    fn gather_in(&mut self, region: &Region) {
        self.scratch.landings.forget();
        self.scratch.nearby.gather(&self.view, region);
    }

    #[inline]
    pub(super) fn advance(&mut self, shift: DVec3) {
        self.body.position = (DVec3::from(self.body.position) + shift).into();
    }

    /// Takes from the velocity what goes into the planes, and notes the hardest hit.
    #[inline(always)]
    fn bump(&mut self) {
        if !self.scratch.planes.is_empty() {
            self.bump_into_planes();
        }
    }

    #[inline(never)]
    fn bump_into_planes(&mut self) {
        let velocity = DVec3::from(self.body.velocity);
        for plane in self.scratch.planes.iter() {
            let speed = -velocity.dot(plane.normal.as_dvec3());
            if self.outcome.bump.is_none() || speed > self.outcome.bump_speed {
                self.outcome.bump =
                    Some(Contact { depth: 0.0, ..Contact::new(&plane.contact, self.body.position.into()) });
                self.outcome.bump_speed = math::max(speed, 0.0);
            }
        }
        self.body.velocity = self.clip(velocity).into();
        if self.is_long() {
            self.remaining = self.clip(self.remaining);
        }
    }

    /// A part that the planes leave alone keeps all its bits.
    fn clip(&self, motion: DVec3) -> DVec3 {
        let before = motion.as_vec3();
        let after = self.scratch.planes.clip(motion.as_vec3());
        let noise = Vec3::splat(1e-6 * before.abs().max_element());
        let clipped = DVec3::select(after.abs().cmple(noise), DVec3::ZERO, after.as_dvec3());
        DVec3::select((after - before).abs().cmple(noise), motion, clipped)
    }
}
