//! Room for a capsule that grows or turns.
//!
//! It widens and turns by steps that are small beside the radius, and is pushed out after each. So no surface gets past its
//! axis, from where it would push the wrong way. It gets taller in one, since a ceiling that is in the way then cuts the axis.

use glam::DVec3;
use lockstride_engine::{StandardFloats, math};

use super::solver::Solver;
use super::{Body, Mover, Scratch};
use crate::Geometry;
use crate::geometry::Hull;

/// How much wider a capsule gets in one step.
const WIDENING: f32 = 1.3;
/// How far growing may push it, in its new radii. That clears a corner, but does not squeeze it out from under a slanted roof.
const MAX_PUSH: f32 = 1.5;
/// How far its head swings in one step, in radii.
const MAX_SWING: f32 = 0.65;

impl Mover {
    /// Pushes a body out of what reaches a little way into it, and says whether it is free. If not, it has not moved. It
    /// passes through nothing.
    pub fn make_room(&self, geometry: &Geometry, body: &mut Body) -> bool {
        let _floats = StandardFloats::enter();
        let view = self.view_for(geometry, body);
        Scratch::with(|scratch| Solver::new(self, view, scratch, body).make_room())
    }

    /// The most radians that a capsule may turn about its foot before it [makes room](Self::make_room).
    #[inline]
    pub fn max_turn(&self) -> f64 {
        (MAX_SWING * self.hull.radius / self.hull.height()).into()
    }

    /// [Makes room](Self::make_room) for a body that has had the size of another mover until now.
    pub fn make_room_from(&self, former: &Self, geometry: &Geometry, body: &mut Body) -> bool {
        let _floats = StandardFloats::enter();
        let Hull { radius, .. } = self.hull;
        if radius <= former.hull.radius && self.hull.height() <= former.hull.height() {
            return true;
        }
        let height = math::min(former.hull.height(), self.hull.height());
        let radii = std::iter::successors(Some(former.hull.radius * WIDENING), |radius| Some(radius * WIDENING));
        let hulls = radii.take_while(|wider| *wider < radius).chain([radius]).map(|radius| Hull::new(radius, height));
        let mut grown = *body;
        let has_room = hulls.chain([self.hull]).all(|hull| {
            Self { hull, ..*self }.make_room(geometry, &mut grown)
                && DVec3::from(grown.position).distance(body.position.into()) <= f64::from(MAX_PUSH * radius)
        });
        if has_room {
            *body = grown;
        }
        has_room
    }
}

impl Solver<'_> {
    pub(super) fn make_room(&mut self) -> bool {
        self.is_free() || self.separate()
    }
}
