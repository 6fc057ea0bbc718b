//! Depenetration: freeing a body that starts inside something.
//!
//! 1. A shallow overlap is solved with the contacts' planes, which gives the shortest way out.
//! 2. A deep one has no normals to trust. Places above and around the body are tried instead, nearest first, and a cast
//!    back from the first free one finds the least shift that leads there.
//!
//! The search goes no further than the body is tall, since any move may run it. `rescue` has no such limit.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

use glam::{DVec3, Vec3};
use lockstride_engine::Entity;
use smallvec::SmallVec;

use super::footing::brush_depth;
use super::solver::Solver;
use super::tolerances::{MAX_ITERATIONS, TOLERANCE};
use crate::geometry::Cast;

/// Where to look for room, most wanted first.
pub(super) const WAYS_OUT: [Vec3; 9] = [
    Vec3::Y,
    Vec3::X,
    Vec3::NEG_X,
    Vec3::Z,
    Vec3::NEG_Z,
    Vec3::new(DIAGONAL, 0.0, DIAGONAL),
    Vec3::new(-DIAGONAL, 0.0, -DIAGONAL),
    Vec3::new(DIAGONAL, 0.0, -DIAGONAL),
    Vec3::new(-DIAGONAL, 0.0, DIAGONAL),
];
/// The places tried along each, out to the capsule's height.
const TRIES: u8 = 12;

impl Solver<'_> {
    /// Moves the body to a free place nearby, and says whether there was one.
    #[cold]
    pub(super) fn depenetrate(&mut self) -> bool {
        self.separate() || self.search_for_room()
    }

    /// Gets a body out of a solid that it is wholly inside, and says whether it is outside all of them.
    #[inline(always)]
    pub(super) fn leave_solid(&mut self) -> bool {
        if !(self.body.is_displaced | self.view.geometry.has_arrivals) {
            return true;
        }
        let is_outside = !self.is_inside_solid() || self.search_for_room();
        // A second crusher takes the place of the first, which may by then be all around the body.
        self.body.is_displaced = !is_outside || self.body.crushed_by != Entity::NONE;
        is_outside
    }

    /// No move takes a body through a surface, so this looks only if it, or something else, has been put somewhere.
    #[cold]
    pub(super) fn is_inside_solid(&self) -> bool {
        let middle = self.middle();
        if self.body.is_displaced {
            self.view.is_in_solid(middle)
        } else {
            self.view.geometry.has_arrivals && self.view.is_in_instance(middle)
        }
    }

    pub(super) fn middle(&self) -> DVec3 {
        DVec3::from(self.body.position) + DVec3::Y * f64::from(self.mover.hull.height() / 2.0)
    }

    pub(super) fn is_penetrating(&mut self) -> bool {
        self.gather(0.0, 0.0, 0.0);
        !self.is_clear(Vec3::ZERO, brush_depth(self.mover.hull.radius) + 4.0 * TOLERANCE) || self.is_inside_solid()
    }

    pub(super) fn is_free(&mut self) -> bool {
        self.gather(0.0, 0.0, 0.0);
        self.is_clear(Vec3::ZERO, 2.0 * TOLERANCE)
    }

    /// Pushes the body out of shallow overlaps. It passes through nothing on the way, and fails if it would have to.
    pub(super) fn separate(&mut self) -> bool {
        let radius = self.mover.hull.radius;
        let mut at = Vec3::ZERO;
        self.gather(2.0 * radius, -2.0 * radius, 2.0 * radius);
        self.scratch.planes.clear();
        for _ in 0..2 * MAX_ITERATIONS {
            if !self.push_out(at, TOLERANCE / 2.0) {
                self.advance(at.as_dvec3());
                return true;
            }
            // A triangle that cuts the axis has no side that is plainly out.
            let is_cut = self.scratch.contacts.iter().any(|contact| contact.depth > 0.99 * radius);
            match self.scratch.planes.nearest(Vec3::ZERO).filter(|free| !is_cut && free.length() <= 2.0 * radius) {
                // In short hops, so that whatever lies on the way is met and not skipped.
                Some(free) => at += (free - at).clamp_length_max(radius / 2.0),
                None => break,
            }
        }
        false
    }

    /// A crushed body is never moved far, since it might come out on the other side of what crushed it.
    #[cold]
    fn search_for_room(&mut self) -> bool {
        if self.body.crushed_by != Entity::NONE {
            return false;
        }
        let start = DVec3::from(self.body.position);
        let height = self.mover.hull.height();
        // A way out may lead through what the body is in, and through nothing else.
        self.is_free();
        let mut touched: SmallVec<[Entity; 8]> = self.scratch.contacts.iter().map(|contact| contact.entity).collect();
        touched.sort_unstable();
        let view = self.view;
        let middle = self.middle();
        let is_open = |shift: &DVec3| !view.is_walled_off(middle, *shift, &touched);
        let found = (1..=TRIES).find_map(|tries| {
            let distance = f64::from(height * f32::from(tries) / f32::from(TRIES));
            let exits = WAYS_OUT.iter().filter_map(|way| self.exit(start, way.as_dvec3(), distance)).filter(is_open);
            exits.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
        });
        self.body.position = (start + found.unwrap_or_default()).into();
        self.body.ground = None;
        found.is_some()
    }

    /// If there is room at `distance` along a way, the least shift along it that leads there.
    pub(super) fn exit(&mut self, start: DVec3, way: DVec3, distance: f64) -> Option<DVec3> {
        let origin = start + way * distance;
        let hull = self.mover.hull;
        self.body.position = origin.into();
        if !self.is_free() || self.view.encloses(origin + DVec3::Y * f64::from(hull.radius)) {
            return None;
        }
        let back = Cast { origin, direction: -way, reach: distance, hull: Some(hull) };
        Some(way * (distance - self.view.cast(&back).map_or(0.0, |impact| impact.distance)))
    }
}
