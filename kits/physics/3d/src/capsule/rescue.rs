//! Depenetration at any depth, for a body around which the level has changed.
//!
//! Rays tell whether the body is under the ground or sealed in. Places are then tried at growing distances, above and
//! to the sides. The nearest with a floor below it wins, unless one not much further is reached through fewer walls.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3};
use lockstride_engine::StandardFloats;

use super::depenetration::WAYS_OUT;
use super::solver::Solver;
use super::tolerances::SKIN;
use super::{Body, Mover, Scratch};
use crate::Geometry;

/// Each try is this much further than the last, from one radius.
const GROWTH: f64 = 1.25;
/// How far a body is taken at most, in metres.
const REACH: f64 = 10_000.0;
/// The same for one that stands free within a closed surface.
const SEALED_REACH: f64 = 32.0;
/// How many times further than the nearest place a body goes, rather than through a wall.
const DETOUR: f64 = 4.0;
/// The ways in which a body looks for a gap in what is around it.
const COMPASS_POINTS: u8 = 64;

impl Mover {
    /// Whether a capsule is out of bounds, as far as two rays can tell: over nothing, or behind a surface above it, as
    /// it is under terrain or within a closed mesh.
    pub fn is_astray(&self, geometry: &Geometry, feet: [f64; 3]) -> bool {
        let _floats = StandardFloats::enter();
        let middle = DVec3::from(feet) + DVec3::Y * f64::from(self.hull.height() / 2.0);
        let view = self.view(geometry);
        !view.meets(middle, DVec3::NEG_Y) || view.leaves(middle, DVec3::Y)
    }

    /// Where to put the feet of a body that is in something, sealed within a surface, or under the ground with nothing
    /// to land on. It is a free place nearby, above or to a side, with ground below it if there is such a place. `None`
    /// if the body is well where it is, or there is no room.
    pub fn rescue(&self, geometry: &Geometry, body: &Body) -> Option<[f64; 3]> {
        let _floats = StandardFloats::enter();
        let start = DVec3::from(body.position);
        let mut moved = Body { is_displaced: true, ..*body };
        let feet = Scratch::with(|scratch| {
            let view = self.view_for(geometry, body);
            let mut solver = Solver::new(self, view, scratch, &mut moved);
            let middle = solver.middle();
            let is_stuck = solver.is_penetrating();
            let meets = |way| view.meets(middle, way);
            let is_sunk = !meets(DVec3::NEG_Y) && meets(DVec3::Y);
            let is_sealed = view.leaves(middle, DVec3::Y) && solver.is_sealed(middle);
            if is_stuck && !is_sunk && !is_sealed && !solver.is_inside_solid() && solver.separate() {
                Some(solver.body.position.into())
            } else if is_stuck || is_sunk {
                let grounded = solver.way_to_ground(start, &WAYS_OUT, REACH);
                grounded.or_else(|| is_stuck.then(|| solver.way_out(start, &WAYS_OUT, REACH, &|_| true))?)
            } else {
                // Never upward, since it may be in a room that is wound outward and has nothing around it.
                is_sealed.then(|| solver.way_to_ground(start, &WAYS_OUT[1..], SEALED_REACH))?
            }
        });
        feet.map(DVec3::into)
    }
}

impl Solver<'_> {
    fn is_sealed(&self, point: DVec3) -> bool {
        (0..COMPASS_POINTS).all(|index| {
            // Askew, so that round numbers do not put a ray on a seam.
            let (sin, cos) = libm::sincos(TAU * (f64::from(index) + 0.37) / f64::from(COMPASS_POINTS));
            self.view.leaves(point, DVec3::new(cos, 0.0, sin))
        })
    }

    /// It prefers a way that crosses only the surface of what the body is in.
    fn way_to_ground(&mut self, start: DVec3, ways: &[Vec3], reach: f64) -> Option<DVec3> {
        let view = self.view;
        let middle = start + DVec3::Y * f64::from(self.mover.hull.height() / 2.0);
        let has_floor = |shift: DVec3| view.meets(middle + shift, DVec3::NEG_Y);
        let is_direct = |shift: DVec3| {
            let way = shift.normalize_or_zero();
            let first_hit = |from: f64| {
                let hit = view.raycast((middle + way * from).into(), way.into(), shift.length() - from);
                hit.map(|hit| from + hit.distance + f64::from(SKIN)).filter(|past| *past < shift.length())
            };
            first_hit(0.0).and_then(first_hit).is_none()
        };
        let nearest = self.way_out(start, ways, reach, &has_floor)?;
        if is_direct(nearest - start) {
            return Some(nearest);
        }
        let detour = DETOUR * nearest.distance(start);
        self.way_out(start, ways, detour, &|shift| has_floor(shift) && is_direct(shift)).or(Some(nearest))
    }

    /// The nearest free place whose shift from `start` will do.
    fn way_out(&mut self, start: DVec3, ways: &[Vec3], reach: f64, will_do: &dyn Fn(DVec3) -> bool) -> Option<DVec3> {
        let distances = std::iter::successors(Some(f64::from(self.mover.hull.radius)), |it| Some(it * GROWTH));
        distances.take_while(|distance| *distance <= reach).find_map(|distance| {
            let shifts = ways.iter().filter_map(|way| self.exit(start, way.as_dvec3(), distance));
            let shifts = shifts.filter(|shift| will_do(*shift));
            Some(start + shifts.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?)
        })
    }
}
