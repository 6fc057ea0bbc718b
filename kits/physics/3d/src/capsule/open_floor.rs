//! A quick test for a place where there is nothing for the solver to do.

use fearless_simd::dispatch;
use glam::{DVec3, Vec3, Vec3Swizzles};
use lockstride_engine::StandardFloats;
use lockstride_spatial::marks::ones;

use super::Mover;
use super::tolerances::SKIN;
use crate::Geometry;

/// A corner that is no further than this from the height of the feet is level with them, in metres.
const FLUSH: f32 = 1e-4;

impl Mover {
    /// True only if feet at a place are on a level floor, with nothing else near the capsule. It takes a fraction of
    /// the time of a move. A mover that has another up or ignores a layer never says so.
    pub fn is_on_open_floor(&self, geometry: &Geometry, feet: [f64; 3]) -> bool {
        let _floats = StandardFloats::enter();
        let feet = DVec3::from(feet);
        let reach = self.hull.radius + SKIN;
        let low = Vec3::new(-reach, -FLUSH, -reach);
        let high = Vec3::new(reach, self.hull.height() + SKIN, reach);
        let cells = &geometry.cells;
        let query = cells.layout.query(feet, [low - SKIN, high + SKIN]);
        let mut is_supported = false;
        let mut is_harmless = |index: u32| {
            let triangle = cells.triangle(index);
            let anchor = (Vec3::from(triangle.anchor).as_dvec3() - feet).as_vec3();
            let [a, b, c] = triangle.corners().map(|corner| corner + anchor);
            let [min, max] = [a.min(b).min(c), a.max(b).max(c)];
            if max.y > FLUSH {
                return min.cmpgt(high).any() || max.cmplt(low).any();
            }
            let sides = Vec3::new(a.xz().perp_dot(b.xz()), b.xz().perp_dot(c.xz()), c.xz().perp_dot(a.xz()));
            is_supported |= (min.y >= -FLUSH) & (sides.cmpgt(Vec3::ZERO).all() | sides.cmplt(Vec3::ZERO).all());
            true
        };
        let is_clear = dispatch!(geometry.simd, simd => cells.search(simd, &query, |triangles, wanted| {
            ones(wanted.into()).all(|lane| is_harmless(triangles[lane]))
        }));
        let corners = self.region(feet, 0.0, 0.0, 0.0).corners(feet);
        is_clear
            && is_supported
            && self.frame.is_upright()
            && self.ignores.is_empty()
            && !geometry.pieces.touch(geometry.simd, corners)
            && !geometry.platforms.touch(geometry.simd, corners)
    }
}
