//! Where a new body goes.

use glam::{DVec3, Vec3};
use lockstride_engine::StandardFloats;

use super::solver::Solver;
use super::{Body, Mover, Scratch};
use crate::Geometry;
use crate::geometry::Filter;

impl Mover {
    /// Tries one random place on the level's floors, and returns the feet if the capsule can stand there. Floors are
    /// the triangles that face up, and places inside closed solids do not count. `dice` are from 0 up to 1.
    pub fn try_scatter(&self, geometry: &Geometry, dice: [f64; 3]) -> Option<[f64; 3]> {
        let _floats = StandardFloats::enter();
        let mut body = Body::new(geometry.floor_point(dice)?.into());
        let is_free = Scratch::with(|scratch| {
            let mut solver = Solver::new(self, geometry, scratch, &mut body, Filter::ALL);
            let radius = self.hull.radius;
            solver.gather(0.0, 0.0, 0.0);
            let Scratch { nearby, landings, .. } = solver.scratch;
            let top = landings.find(nearby, Vec3::ZERO, radius, radius)?;
            (top.is_face && top.surface.y >= self.cos_max_slope && top.point.y <= radius * self.tan_max_slope + 1e-3)
                .then_some(())?;
            solver.advance(DVec3::Y * f64::from(top.rest));
            solver.is_free().then_some(())
        });
        let middle = DVec3::from(body.position) + DVec3::Y * f64::from(self.hull.height() / 2.0);
        is_free.filter(|()| !geometry.encloses(middle, Filter::ALL)).map(|()| body.position)
    }
}
