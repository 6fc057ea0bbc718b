//! A body's rays, in 2D and in 3D.

use std::f64::consts::FRAC_PI_2;

use lockstride_engine::Name;
use lockstride_modes::Zones;

use crate::code::{Code, Codes};
use crate::config::Rays;

/// The ids and tags of the zones that rays meet.
const ZONES: [(Name, Code); 2] = [(Zones::HAZARD, Code::Hazard), (Zones::GOAL, Code::Goal)];

/// The rays that every body casts.
pub(crate) struct Fan {
    /// Of length 1: along the first ray of a level ring, along the one a quarter turn on, and up.
    pub(crate) directions: Vec<[f64; 3]>,
    pub(crate) range: f64,
    pub(crate) follows_facing: bool,
    pub(crate) tells_hits: bool,
    pub(crate) meets_bodies: bool,
    /// What they pass through, empty space included.
    pub(crate) passes: Codes,
    /// Those of [`ZONES`] that they do not pass through.
    zone_names: Vec<Name>,
    zone_codes: Vec<u8>,
}

/// The nearest thing that a ray has met so far.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) distance: f64,
    pub(crate) code: u8,
}

/// Some rows of the columns of rays.
pub(crate) struct Readings<'a> {
    pub(crate) distances: &'a mut [f32],
    /// It is empty if the game has no such column.
    pub(crate) codes: &'a mut [u8],
}

impl Fan {
    /// With a ring for each tilt, in degrees.
    pub(crate) fn new(rays: &Rays, tilts: &[f64]) -> Self {
        let mut fan = Self {
            directions: Vec::new(),
            range: rays.range,
            follows_facing: rays.follow_facing,
            tells_hits: rays.hits,
            meets_bodies: rays.bodies,
            passes: rays.through.iter().fold(Codes::default().with(Code::Empty as u8), |all, it| all.with(*it as u8)),
            zone_names: Vec::new(),
            zone_codes: Vec::new(),
        };
        for tilt in tilts {
            let (up, level) = libm::sincos(tilt.to_radians());
            for index in 0..rays.count {
                let [along, across] = on_circle(index, rays.count);
                fan.directions.push([along * level, across * level, up]);
            }
        }
        for (name, code) in ZONES {
            if !fan.passes.has(code as u8) {
                fan.zone_names.push(name);
                fan.zone_codes.push(code as u8);
            }
        }
        fan
    }

    /// That of a ray that meets nothing.
    #[inline(always)]
    pub(crate) fn miss(&self) -> Reading {
        Reading { distance: self.range, code: Code::Empty as u8 }
    }

    /// Shortens a ray to the first zone on it that is a hazard or a goal.
    #[inline]
    pub(crate) fn meet_zones(&self, zones: &Zones, origin: [f64; 3], direction: [f64; 3], reading: &mut Reading) {
        let end = [0, 1, 2].map(|axis| origin[axis] + direction[axis] * reading.distance);
        if let Some((part, name)) = zones.raycast(origin, end, &self.zone_names) {
            reading.offer(part * reading.distance, self.zone_codes[name]);
        }
    }
}

impl Reading {
    /// Takes a hit if that is nearer.
    #[inline(always)]
    pub(crate) fn offer(&mut self, distance: f64, code: u8) {
        if distance < self.distance {
            *self = Self { distance, code };
        }
    }
}

impl Readings<'_> {
    /// Rays are numbered through all the rows.
    #[inline(always)]
    pub(crate) fn set(&mut self, ray: usize, reading: Reading) {
        // Adding zero turns -0.0 into 0.0.
        self.distances[ray] = reading.distance as f32 + 0.0;
        if let Some(code) = self.codes.get_mut(ray) {
            *code = reading.code;
        }
    }
}

/// The cosine and the sine of `index / count` of a turn. Quarter turns are exact, so a ray can stay in one row.
fn on_circle(index: u32, count: u32) -> [f64; 2] {
    let (sin, cos) = libm::sincos(f64::from(4 * index % count) / f64::from(count) * FRAC_PI_2);
    match 4 * index / count {
        0 => [cos, sin],
        1 => [-sin, cos],
        2 => [-cos, -sin],
        _ => [sin, -cos],
    }
}
