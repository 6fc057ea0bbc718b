//! Where a new body goes.

use glam::{DVec3, Vec3};
use lockstride_engine::StandardFloats;

use super::solver::Solver;
use super::{Body, Mover, Scratch};
use crate::{Frame, Geometry};

impl Mover {
    /// Tries one random place on the level's floors, and returns the feet if the capsule can stand there. Floors are
    /// the triangles that face up, and places inside closed solids do not count. `dice` are from 0 up to 1.
    pub fn try_scatter(&self, geometry: &Geometry, dice: [f64; 3]) -> Option<[f64; 3]> {
        let _floats = StandardFloats::enter();
        self.stand_at(geometry, geometry.floor_point(dice)?)
    }

    /// The same in a level whose up differs from place to place. `frame_at` takes a point of the world, and the feet are in
    /// the world too.
    pub fn try_scatter_in_frames(
        &self,
        geometry: &Geometry,
        dice: [f64; 3],
        frame_at: &dyn Fn([f64; 3]) -> Frame,
    ) -> Option<[f64; 3]> {
        let _floats = StandardFloats::enter();
        let spot = geometry.surface_point(dice)?;
        let frame = frame_at(spot.point.into());
        (frame.local(spot.front).y >= 0.0).then_some(())?;
        self.in_frame(frame).stand_at(geometry, frame.local(spot.point)).map(|feet| frame.to_world(feet))
    }

    fn stand_at(&self, geometry: &Geometry, point: DVec3) -> Option<[f64; 3]> {
        let view = self.view(geometry);
        let mut body = Body::new(point.into());
        let is_free = Scratch::with(|scratch| {
            let mut solver = Solver::new(self, view, scratch, &mut body);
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
        is_free.filter(|()| !view.encloses(middle)).map(|()| body.position)
    }
}
