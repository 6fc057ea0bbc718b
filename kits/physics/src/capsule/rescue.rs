//! Depenetration at any depth, for a body around which the level has changed. A move looks only as far as the body is tall.

use glam::{DVec3, Vec3};

use super::recover::WAYS_OUT;
use super::trip::Trip;
use super::{Body, Mover, Scratch};
use crate::Geometry;

/// Each try is this much further than the last, from one radius.
const GROWTH: f64 = 1.25;
/// How far a body is taken at most, in metres.
const REACH: f64 = 10_000.0;
/// The same for one that stands free within a closed surface, which may be a room that is wound the wrong way.
const ENCLOSED_REACH: f64 = 32.0;

impl Mover {
    /// Where to put the feet of a body that is in something, within a closed surface, or under the ground with nothing
    /// to land on. It is the nearest free place above or to a side, with ground below it if there is such a place. `None` if
    /// the body is well where it is, or there is no room.
    pub fn rescue(&self, geometry: &Geometry, body: &Body) -> Option<[f64; 3]> {
        let start = DVec3::from(body.position);
        let mut moved = Body { is_displaced: true, ..*body };
        Scratch::with(|scratch| {
            let mut trip = Trip::new(self, geometry, scratch, &mut moved, body.filter());
            let middle = trip.middle();
            let has_floor = trip.has_floor(middle);
            let is_stuck = trip.is_penetrating();
            let is_sunk = !has_floor
                && (geometry.leaves(middle, DVec3::Y, trip.filter)
                    || body.ground.is_some() && geometry.meets(middle, DVec3::Y, trip.filter));
            if is_stuck && !is_sunk && !geometry.encloses(middle, trip.filter) && trip.separate() {
                Some(trip.body.position.into())
            } else if is_stuck || is_sunk {
                let grounded = trip.way_out(start, &WAYS_OUT, REACH, true);
                grounded.or_else(|| is_stuck.then(|| trip.way_out(start, &WAYS_OUT, REACH, false))?)
            } else if geometry.encloses(middle, trip.filter) {
                trip.way_out(start, &WAYS_OUT[1..], ENCLOSED_REACH, true)
            } else {
                None
            }
        })
        .map(DVec3::into)
    }
}

impl Trip<'_> {
    fn has_floor(&self, point: DVec3) -> bool {
        self.geometry.meets(point, DVec3::NEG_Y, self.filter)
    }

    fn way_out(&mut self, start: DVec3, ways: &[Vec3], reach: f64, needs_floor: bool) -> Option<DVec3> {
        let radius = f64::from(self.mover.hull.radius);
        let distances = std::iter::successors(Some(radius), |distance| Some(distance * GROWTH));
        distances.take_while(|distance| *distance <= reach).find_map(|distance| {
            let shifts = ways.iter().filter_map(|way| {
                let shift = self.exit(start, way.as_dvec3(), distance)?;
                (!needs_floor || self.has_floor(start + shift + DVec3::Y * radius)).then_some(shift)
            });
            Some(start + shifts.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?)
        })
    }
}
