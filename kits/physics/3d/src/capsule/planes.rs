//! The plane solver: the nearest place that is in front of all the planes that a substep has run into.
//!
//! Planes are taken in turn, as in Seidel's incremental method. If one cuts off the best point so far, the new best
//! lies on it: on the plane, on its crease with an earlier one, or in the corner of three. That takes no iteration, so
//! a body that is pressed into a corner does not jitter.

use glam::Vec3;

use super::tolerances::TOLERANCE;
use crate::geometry::ContactPoint;

const MAX_PLANES: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Plane {
    /// Of length 1, toward the free side.
    pub(super) normal: Vec3,
    offset: f32,
    pub(super) contact: ContactPoint,
}

impl Plane {
    /// How far a point is behind it.
    #[inline]
    fn depth(&self, point: Vec3) -> f32 {
        self.offset - self.normal.dot(point)
    }
}

pub(super) struct Planes(Vec<Plane>);

impl Default for Planes {
    fn default() -> Self {
        Self(Vec::with_capacity(MAX_PLANES))
    }
}

impl Planes {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = &Plane> {
        self.0.iter()
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// That of the last contact.
    #[inline]
    pub(super) fn last_normal(&self) -> Option<Vec3> {
        self.0.last().map(|plane| plane.contact.normal)
    }

    /// Adds the plane of a contact at `at`. `relief` is how much of its depth a metre along each axis takes away.
    ///
    /// It returns false if the body has no way to move out of it.
    #[inline]
    pub(super) fn add(&mut self, contact: &ContactPoint, at: Vec3, relief: Vec3) -> bool {
        let length = relief.length();
        let is_added = length > 1e-3 && self.0.len() < MAX_PLANES;
        if is_added {
            let normal = relief / length;
            self.0.push(Plane { normal, offset: normal.dot(at) + contact.depth / length, contact: *contact });
        }
        is_added
    }

    /// The nearest place to `target` that is in front of all the planes. In a gap that is too tight, it uses the skin.
    #[inline]
    pub(super) fn nearest(&self, target: Vec3) -> Option<Vec3> {
        let within = |slack: f32| project(&self.0, target, |plane, point| plane.depth(point) - slack);
        within(0.0).or_else(|| within(0.8 * TOLERANCE))
    }

    /// Forgets the planes that a place does not rest against.
    #[inline]
    pub(super) fn keep_touching(&mut self, at: Vec3) {
        self.0.retain(|plane| plane.depth(at) > -TOLERANCE);
    }

    /// What is left of a velocity or a shift once it goes into none of the planes.
    #[inline]
    pub(super) fn clip(&self, motion: Vec3) -> Vec3 {
        let scale = motion.abs().max_element() + 1e-9;
        project(&self.0, motion / scale, |plane, way| -plane.normal.dot(way)).unwrap_or(Vec3::ZERO) * scale
    }
}

/// Each inner loop is the same problem with one dimension less. `None` if the planes leave no room.
#[inline]
fn project(planes: &[Plane], target: Vec3, depth: impl Fn(&Plane, Vec3) -> f32) -> Option<Vec3> {
    let is_behind = |plane: &Plane, point: Vec3| depth(plane, point) > 1e-6;
    let mut best = target;
    for (i, first) in planes.iter().enumerate() {
        if !is_behind(first, best) {
            continue;
        }
        let on_plane = target + first.normal * depth(first, target);
        best = on_plane;
        for (j, second) in planes[..i].iter().enumerate() {
            if !is_behind(second, best) {
                continue;
            }
            let crease = first.normal.cross(second.normal);
            if crease.length_squared() < 1e-7 {
                (first.normal.dot(second.normal) > 0.0).then(|| best += second.normal * depth(second, best))?;
                continue;
            }
            best = on_plane + crease.cross(first.normal) * (depth(second, on_plane) / crease.length_squared());
            let mut sense = 0.0;
            for third in &planes[..j] {
                if is_behind(third, best) {
                    let rate =
                        Some(third.normal.dot(crease)).filter(|rate| rate.abs() > 1e-6 && rate * sense >= 0.0)?;
                    best += crease * (depth(third, best) / rate);
                    sense = rate;
                }
            }
        }
    }
    Some(best)
}
