//! One move of one body, stride by stride.

use glam::{DVec3, Vec3};
use lockstride_engine::math;

use super::footing::LEVEL;
use super::{Body, Ground, Mover, Outcome, SKIN, Scratch};
use crate::geometry::{Cast, Filter, Region};
use crate::{Contact, Geometry};

/// The most strides in a move. Free stretches are crossed by casts, so only one that scrapes along a great deal of
/// ground ends short.
const MAX_STRIDES: usize = 512;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gait {
    Walk,
    Slide,
}

/// A stride found no free place, not even the one it began in.
pub(super) struct Stuck;

/// Within a stride, places are `f32` and relative to the body's position at its start.
pub(super) struct Trip<'a> {
    pub(super) mover: &'a Mover,
    pub(super) geometry: &'a Geometry,
    pub(super) scratch: &'a mut Scratch,
    pub(super) body: &'a mut Body,
    pub(super) filter: Filter,
    pub(super) outcome: Outcome,
    /// The shift that is left after this stride.
    rest: DVec3,
}

impl<'a> Trip<'a> {
    #[inline]
    pub(super) fn new(
        mover: &'a Mover,
        geometry: &'a Geometry,
        scratch: &'a mut Scratch,
        body: &'a mut Body,
        filter: Filter,
    ) -> Self {
        Self { mover, geometry, scratch, body, filter, outcome: Outcome::default(), rest: DVec3::ZERO }
    }

    #[inline]
    pub(super) fn run(&mut self, shift: DVec3, gait: Gait) -> Outcome {
        self.rest = if shift.length_squared().is_finite() { shift } else { DVec3::ZERO };
        if gait == Gait::Slide || self.rest.y > 0.0 {
            self.body.ground = None;
        }
        let mut has_recovered = false;
        for _ in 0..MAX_STRIDES {
            if gait == Gait::Walk && self.body.ground.is_some() {
                self.rest.y = 0.0;
            }
            let shift = self.next_stride();
            match if gait == Gait::Walk { self.walk(shift) } else { self.glide(shift) } {
                Ok(moved) => {
                    self.advance(moved.as_dvec3());
                    if self.rest == DVec3::ZERO || shift != Vec3::ZERO && moved == Vec3::ZERO && !self.is_long() {
                        break;
                    }
                }
                Err(Stuck) if !has_recovered && self.recover() => {
                    self.rest += shift.as_dvec3();
                    has_recovered = true;
                }
                Err(Stuck) => return self.give_up(),
            }
        }
        if gait == Gait::Walk && self.body.ground.is_some() {
            self.body.velocity[1] = 0.0;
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

    /// Takes the next stride out of the rest of the move, after flying over any long free stretch.
    #[inline]
    fn next_stride(&mut self) -> Vec3 {
        let stride = f64::from(self.mover.stride);
        if self.rest.length_squared() <= stride * stride {
            return std::mem::take(&mut self.rest).as_vec3();
        }
        self.cut_stride(stride)
    }

    #[inline(never)]
    fn cut_stride(&mut self, stride: f64) -> Vec3 {
        if self.is_long() {
            let length = self.rest.length();
            let origin = self.body.position.into();
            let direction = self.rest / length;
            let hull = Some(self.mover.hull);
            let cast = Cast { origin, direction, reach: length - stride / 2.0, hull, filter: self.filter };
            let free = self.geometry.cast(&cast).map_or(cast.reach, |impact| impact.distance - f64::from(SKIN));
            let flown = direction * math::max(free, 0.0);
            self.advance(flown);
            self.rest -= flown;
        }
        let shift = self.rest / math::max((self.rest.length() / stride).ceil(), 1.0);
        self.rest -= shift;
        shift.as_vec3()
    }

    /// A walker flies only at absurd speeds, since it would cross holes that it should fall into.
    fn is_long(&self) -> bool {
        let strides = if self.body.ground.is_some() { 64.0 } else { 3.0 };
        self.rest.length() > strides * f64::from(self.mover.stride)
    }

    /// Up, then across, then down: the order in which a body clears the most.
    #[inline]
    fn walk(&mut self, shift: Vec3) -> Result<Vec3, Stuck> {
        let length = shift.length();
        self.gather_for_walk(length);
        if self.scratch.nearby.is_empty() {
            self.body.ground = None;
            return Ok(shift);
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
            if !self.scratch.planes.is_empty() && self.has_outrun_its_hold(before, at, length) {
                self.rest += (shift - at).with_y(0.0).as_dvec3();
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

    /// Gathers all that a walker's stride can touch or stand on.
    #[inline(always)]
    fn gather_for_walk(&mut self, length: f32) {
        let Mover { grade, step, snap, .. } = *self.mover;
        let rise = length * math::max(grade, 1.0);
        match self.body.ground {
            Some(ground @ Ground { foothold, .. }) => {
                let [below, above] = ground.riser_margins(self.mover);
                self.gather(
                    length,
                    math::min(foothold - snap - below, -rise),
                    math::max(foothold + step + above, rise),
                );
            }
            None => self.gather(length, -1.5 * length, 1.5 * rise),
        }
    }

    /// Whether a stride gained a tread, and was stopped by what may be only a step from there. It then goes on.
    #[inline]
    fn has_outrun_its_hold(&self, before: Option<Ground>, at: Vec3, length: f32) -> bool {
        let (Some(before), Some(now)) = (before, self.body.ground) else { return false };
        let [old, new] = [before.foothold, at.y + now.foothold].map(|hold| hold + self.mover.step + LEVEL);
        new - old > length + LEVEL && self.scratch.planes.iter().any(|plane| plane.touch.point.y <= new)
    }

    #[inline(never)]
    fn glide(&mut self, shift: Vec3) -> Result<Vec3, Stuck> {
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
        const MARGIN: f32 = 0.015;
        let origin = self.body.position.into();
        let hull = self.mover.hull;
        let radius = hull.radius + 1.5 * reach + MARGIN;
        let top = hull.height() + above + MARGIN;
        self.scratch.landings.forget();
        self.scratch.nearby.gather(self.geometry, &Region { origin, radius, bottom: below - MARGIN, top }, self.filter);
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
                    Some(Contact { depth: 0.0, ..Contact::new(&plane.touch, self.body.position.into()) });
                self.outcome.bump_speed = math::max(speed, 0.0);
            }
        }
        self.body.velocity = self.clip(velocity).into();
        if self.is_long() {
            self.rest = self.clip(self.rest);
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
