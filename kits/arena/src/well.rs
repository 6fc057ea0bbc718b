//! Gravity wells.

use lockstride_engine::StandardFloats;
use lockstride_engine::math::max;

use crate::OptionError;
use crate::circle::{Point, along, between, dot, first_touch};
use crate::options::{MAX, MIN_LENGTH, within};

/// Nearer than the root of this is the centre, where the pull has no direction and would overflow.
const CENTRE_SQUARED: f64 = 1e-18;

/// A point that pulls, or pushes, by the inverse square of the distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Well {
    pub(crate) position: Point,
    /// The pull at a distance of 1.
    pub(crate) mass: f64,
    pub(crate) range: f64,
    pub(crate) radius: f64,
}

impl Well {
    /// A well whose pull is `strength` units a second squared at the distance `at`. A negative one repels. It reaches
    /// everywhere and swallows nothing.
    ///
    /// # Errors
    /// If `at` is under 0.001, or a number is beyond 1e9.
    pub fn new(position: [f64; 2], strength: f64, at: f64) -> Result<Self, OptionError> {
        within("position", &position, -MAX, MAX)?;
        within("strength", &[strength], -MAX, MAX)?;
        within("at", &[at], MIN_LENGTH, MAX)?;
        Ok(Self { position, mass: strength * at * at, range: f64::INFINITY, radius: 0.0 })
    }

    /// With no pull past this distance.
    ///
    /// # Errors
    /// If it is not from 0.001 to 1e9.
    pub fn with_range(self, range: f64) -> Result<Self, OptionError> {
        within("range", &[range], MIN_LENGTH, MAX).map(|()| Self { range, ..self })
    }

    /// Swallowing what comes within this distance, where the pull falls evenly to none at the centre. Zero swallows
    /// nothing.
    ///
    /// # Errors
    /// If it is not from 0 to 1e9.
    pub fn with_radius(self, radius: f64) -> Result<Self, OptionError> {
        within("radius", &[radius], 0.0, MAX).map(|()| Self { radius, ..self })
    }

    /// Its centre.
    pub fn position(&self) -> [f64; 2] {
        self.position
    }

    /// How far it reaches, which may be infinite.
    pub fn range(&self) -> f64 {
        self.range
    }

    /// The distance within which it swallows.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The acceleration at a point. It is greatest at the radius, and zero at the centre and past the range.
    #[inline]
    pub fn pull(&self, point: [f64; 2]) -> [f64; 2] {
        self.softened_pull(between(point, self.position), self.radius)
    }

    /// The pull along the way to the centre. Within `soft` it is that of a ball of even density.
    #[inline]
    pub(crate) fn softened_pull(&self, way: Point, soft: f64) -> Point {
        let squared = dot(way, way);
        if squared < CENTRE_SQUARED || squared > self.range * self.range {
            return [0.0; 2];
        }
        let squared = max(squared, soft * soft);
        along([0.0; 2], way, self.mass / (squared * squared.sqrt()))
    }

    /// The sum of the [pulls](Self::pull) of several wells, in their order.
    pub fn pull_of<'a>(wells: impl IntoIterator<Item = &'a Self>, point: [f64; 2]) -> [f64; 2] {
        wells.into_iter().fold([0.0; 2], |sum, well| along(sum, well.pull(point), 1.0))
    }

    /// Whether a point is within the radius.
    pub fn holds(&self, point: [f64; 2]) -> bool {
        let way = between(point, self.position);
        self.radius > 0.0 && dot(way, way) <= self.radius * self.radius
    }

    /// Whether a straight move enters the radius from outside, even if it leaves again.
    #[inline]
    pub fn swallows(&self, from: [f64; 2], to: [f64; 2]) -> bool {
        let way = between(from, self.position);
        let motion = between(from, to);
        // Most moves are nowhere near, and need no division.
        if dot(way, way) > 4.0 * (self.radius * self.radius + dot(motion, motion)) {
            return false;
        }
        let _floats = StandardFloats::enter();
        let nearest = dot(way, motion) / dot(motion, motion);
        let passes = nearest > 0.0 && nearest < 1.0 && self.holds(along(from, motion, nearest));
        !self.holds(from) && (passes || self.holds(to))
    }

    /// The fraction at which a move that it swallows enters. Rounding can leave a graze none, which counts as last.
    pub(crate) fn entry(&self, from: Point, to: Point) -> f64 {
        first_touch(between(from, self.position), between(from, to), self.radius).unwrap_or(1.0)
    }
}
