//! Collide and slide: the parts of a substep that follow whatever they meet. They are a rise, a fall, or a free move.
//!
//! The capsule is tested at its target. Each contact adds a plane, the target is projected in front of all the planes,
//! and the test is repeated there. It is always the first target that is projected, so earlier pushes do not add up to
//! drift.

use glam::Vec3;
use lockstride_engine::math;

use super::solver::{Solver, Stuck};
use super::tolerances::{LEVEL, MAX_ITERATIONS, ROUNDING, TOLERANCE};
use super::{Ground, Scratch};
use crate::geometry::ContactPoint;

impl Solver<'_> {
    /// The place nearest to `from + shift` that is free.
    pub(super) fn slide(&mut self, from: Vec3, shift: Vec3) -> Result<Vec3, Stuck> {
        self.scratch.planes.clear();
        let mut moved = shift;
        for iteration in 0..MAX_ITERATIONS {
            let at = from + moved;
            if !self.push_out(at, tolerance(iteration, moved)) {
                self.scratch.planes.keep_touching(at);
                return Ok(at);
            }
            let Some(free) = self.scratch.planes.nearest(from + shift) else { break };
            moved = settled(free - from, shift);
        }
        self.is_clear(from, 4.0 * TOLERANCE).then_some(from).ok_or(Stuck)
    }

    /// Whether nothing that was gathered reaches further than `tolerance` into the capsule.
    pub(super) fn is_clear(&mut self, at: Vec3, tolerance: f32) -> bool {
        let Scratch { nearby, contacts, .. } = self.scratch;
        nearby.contacts(self.mover.hull, at, tolerance, None, None, contacts);
        contacts.is_empty()
    }

    /// Adds the planes of what reaches into the capsule, and says whether anything does.
    pub(super) fn push_out(&mut self, at: Vec3, tolerance: f32) -> bool {
        let Scratch { nearby, contacts, planes, .. } = self.scratch;
        nearby.contacts(self.mover.hull, at, tolerance, None, planes.last_normal(), contacts);
        ContactPoint::keep_distinct(contacts, 3);
        contacts.iter().for_each(|contact| _ = self.scratch.planes.add(contact, at, contact.normal));
        !contacts.is_empty()
    }

    /// Lands straight down on what is walkable, and slides off the rest.
    pub(super) fn fall(&mut self, from: Vec3, depth: f32) -> Result<Vec3, Stuck> {
        let Scratch { nearby, landings, .. } = &mut *self.scratch;
        let hull = self.mover.hull;
        let target = from + Vec3::Y * depth;
        let highest = landings.find(nearby, from, hull.radius, from.y + hull.height());
        let Some(landing) = highest.filter(|landing| landing.rest >= target.y - ROUNDING) else { return Ok(target) };
        if landing.rest <= from.y + LEVEL && landing.normal(hull.radius).y >= self.mover.cos_max_slope {
            self.body.ground = Some(self.ground_on(&landing, &landing));
            return Ok(from.with_y(landing.rest));
        }
        let at = self.slide(from, Vec3::Y * depth)?;
        self.body.ground = self.ground_in_planes(at).or_else(|| self.ground_in_wedge(at, target));
        Ok(at)
    }

    /// The flattest walkable surface that the last slide rests against.
    pub(super) fn ground_in_planes(&self, at: Vec3) -> Option<Ground> {
        let walkable = self.scratch.planes.iter().filter(|plane| plane.normal.y >= self.mover.cos_max_slope);
        let ContactPoint { point, normal, surface, entity, tag, .. } =
            walkable.max_by(|a, b| a.normal.y.total_cmp(&b.normal.y))?.contact;
        let normal = if surface.y >= self.mover.cos_max_slope { surface } else { normal };
        Some(Ground { normal: normal.into(), foothold: point.y - at.y, entity, material: tag.material })
    }

    /// Steep sides bear a body between them if together they push it up as a walkable slope would.
    pub(super) fn ground_in_wedge(&self, at: Vec3, target: Vec3) -> Option<Ground> {
        // The way that the body was pushed also leans by how far it was from the crease, so the planes are asked first.
        let is_walkable = |normal: &Vec3| at.y - target.y > ROUNDING && normal.y >= self.mover.cos_max_slope;
        let pushes = [self.scratch.planes.clip(Vec3::NEG_Y) + Vec3::Y, at - target];
        let normal = pushes.into_iter().filter_map(Vec3::try_normalize).find(is_walkable)?;
        let contact =
            self.scratch.planes.iter().map(|plane| plane.contact).max_by(|a, b| a.normal.y.total_cmp(&b.normal.y))?;
        let foothold = math::min(contact.point.y - at.y, self.mover.hull.radius);
        Some(Ground { normal: normal.into(), foothold, entity: contact.entity, material: contact.tag.material })
    }
}

/// The overlap that is let pass after so many iterations, at a place that is `moved` from the start.
///
/// A slow slide along one wall must notice the next at once. If it crept into the skin, it would be thrown back, and
/// shake.
#[inline(always)]
pub(super) fn tolerance(iteration: usize, moved: Vec3) -> f32 {
    match iteration {
        _ if moved == Vec3::ZERO => TOLERANCE,
        0 => ROUNDING,
        1 => math::clamp(0.02 * moved.abs().max_element(), ROUNDING, TOLERANCE),
        _ => TOLERANCE,
    }
}

/// What is made of a shift that something has turned aside. It never grows, and the last trace of it is dropped, so
/// that a body pressed into a corner is quite still.
#[inline]
pub(super) fn settled(turned: Vec3, wanted: Vec3) -> Vec3 {
    let length = turned.length();
    let most = wanted.length();
    if length < 0.004 * most + 2.0 * ROUNDING {
        Vec3::ZERO
    } else if length > most {
        turned * (most / length)
    } else {
        turned
    }
}
