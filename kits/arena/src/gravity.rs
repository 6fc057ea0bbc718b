//! Wells as a stepped circle feels them.
//!
//! One kick in each tick cannot follow the inverse square near its centre, and would fling a circle out. So the pull is
//! softened within a core that the tick can resolve, and near it the circle's energy is put right after each tick.

use lockstride_engine::math::{max, min};

use crate::circle::{Point, along, between, dot};
use crate::{Well, Wrap};

/// The radians that an orbit at the rim of the core turns in a tick. More would make the core's swing unstable.
const CORE_TURN: f64 = 0.5;
/// Past so many cores, the error of a plain step is about a thousandth of the potential.
const NEAR_CORES: f64 = 4.0;

/// The radius within which a step of `dt` seconds cannot follow a well's pull.
pub(crate) fn core(well: &Well, dt: f64) -> f64 {
    libm::cbrt(well.mass.abs() * dt * dt / (CORE_TURN * CORE_TURN))
}

/// The coordinate of a well's nearest copy on one axis.
#[derive(Clone, Copy)]
pub(crate) struct Images {
    /// Half a lap from the well.
    pub(crate) divide: f64,
    pub(crate) below: f64,
    pub(crate) above: f64,
}

/// A well in an arena.
#[derive(Clone, Copy)]
pub(crate) struct Attractor<'a> {
    pub(crate) well: &'a Well,
    pub(crate) images: [Images; 2],
    /// Its radius, or its core if that is larger.
    soft: f64,
    /// Past this distance nothing is softened, put right or swallowed.
    pub(crate) near: f64,
}

impl Images {
    /// A well outside the arena, such as a far one that stands for plain gravity, has no copies on that axis.
    fn new(at: f64, origin: f64, lap: f64) -> Self {
        if !lap.is_finite() || !(origin..=origin + lap).contains(&at) {
            Self { divide: f64::INFINITY, below: at, above: at }
        } else if at <= origin + lap / 2.0 {
            Self { divide: at + lap / 2.0, below: at, above: at + lap }
        } else {
            Self { divide: (at - lap / 2.0).next_down(), below: at - lap, above: at }
        }
    }

    #[inline]
    fn nearest(&self, to: f64) -> f64 {
        if to > self.divide { self.above } else { self.below }
    }
}

impl<'a> Attractor<'a> {
    pub(crate) fn new(well: &'a Well, core: f64, seams: &Wrap) -> Self {
        let images = |axis: usize| Images::new(well.position[axis], seams.origin[axis], seams.size[axis]);
        let soft = max(well.radius, core);
        let near = max(soft, min(NEAR_CORES * core, well.range));
        Self { well, images: [images(0), images(1)], soft, near }
    }

    /// The way from a point to the nearest copy.
    #[inline]
    fn way(&self, point: Point) -> Point {
        between(point, [self.images[0].nearest(point[0]), self.images[1].nearest(point[1])])
    }

    #[inline]
    pub(crate) fn pull(&self, point: Point) -> Point {
        self.well.softened_pull(self.way(point), self.soft)
    }

    /// Whether a point could come [`near`](Self::near) by going so far.
    #[inline]
    pub(crate) fn is_near(&self, point: Point, reach: f64) -> bool {
        let way = self.way(point);
        let limit = self.near + reach;
        dot(way, way) <= limit * limit
    }

    pub(crate) fn holds(&self, point: Point) -> bool {
        let way = self.way(point);
        self.well.radius > 0.0 && dot(way, way) <= self.well.radius * self.well.radius
    }

    /// The fraction at which a straight move within the arena enters the radius of any copy from outside.
    pub(crate) fn entry(&self, from: Point, to: Point) -> Option<f64> {
        let [xs, ys] = [0, 1].map(|axis| [from, to].map(|point| self.images[axis].nearest(point[axis])));
        let copies = xs.into_iter().flat_map(|x| ys.map(|y| Well { position: [x, y], ..*self.well }));
        let entries = copies.filter(|copy| copy.swallows(from, to)).map(|copy| copy.entry(from, to));
        entries.min_by(f64::total_cmp).filter(|_| !self.holds(from))
    }

    /// The potential energy of [`pull`](Self::pull), for a mass of 1.
    fn potential(&self, point: Point) -> f64 {
        let way = self.way(point);
        let distance = min(dot(way, way).sqrt(), self.well.range);
        if self.well.mass == 0.0 {
            0.0
        } else if distance < self.soft {
            let share = distance / self.soft;
            -self.well.mass / self.soft * (1.5 - 0.5 * share * share)
        } else {
            -self.well.mass / distance
        }
    }
}

/// A position, and the velocity before that tick's pull.
#[derive(Clone, Copy)]
pub(crate) struct Flight {
    pub(crate) position: Point,
    pub(crate) velocity: Point,
}

/// Some wells, and the length of a step among them.
pub(crate) struct Field<'a> {
    pub(crate) wells: &'a [Attractor<'a>],
    pub(crate) dt: f64,
}

impl Field<'_> {
    /// Adds the pulls to an acceleration, in the order of the wells.
    #[inline]
    pub(crate) fn pull(&self, point: Point, acceleration: Point) -> Point {
        self.wells.iter().fold(acceleration, |sum, well| along(sum, well.pull(point), 1.0))
    }

    #[inline]
    pub(crate) fn is_near(&self, point: Point, reach: f64) -> bool {
        self.wells.iter().any(|well| well.is_near(point, reach))
    }

    /// The velocity with which a step ends on the energy that it began with.
    pub(crate) fn conserve(&self, before: Flight, after: Flight) -> Point {
        // The stored velocity is half a kick behind the position.
        let half_kick = self.pull(after.position, [0.0; 2]).map(|part| part * self.dt / 2.0);
        let true_velocity = along(after.velocity, half_kick, 1.0);
        let excess = self.excess(before, after);
        if excess == 0.0 { after.velocity } else { between(half_kick, without_energy(true_velocity, excess)) }
    }

    /// The same for a step in which a wall took speed: it may lose energy, and gains none.
    pub(crate) fn limit(&self, before: Flight, after: Flight) -> Point {
        without_energy(after.velocity, max(self.excess(before, after), 0.0))
    }

    /// The velocity of a caller's own circle after this step's pull. It is taken to have flown straight to where it is.
    pub(crate) fn kick(&self, now: Flight) -> Point {
        let position = along(now.position, now.velocity, -self.dt);
        let mut velocity = now.velocity;
        if velocity != [0.0; 2] && (self.is_near(position, 0.0) || self.is_near(now.position, 0.0)) {
            let before = Flight { position, velocity: along(velocity, self.pull(position, [0.0; 2]), -self.dt) };
            velocity = self.conserve(before, now);
        }
        along(velocity, self.pull(now.position, [0.0; 2]), self.dt)
    }

    fn excess(&self, before: Flight, after: Flight) -> f64 {
        self.energy(after) - self.energy(before)
    }

    /// In the form that semi-implicit Euler keeps exactly in a uniform field and within a core.
    fn energy(&self, Flight { position, velocity }: Flight) -> f64 {
        let kicked = along(velocity, self.pull(position, [0.0; 2]), self.dt);
        self.wells.iter().fold(dot(velocity, kicked) / 2.0, |sum, well| sum + well.potential(position))
    }
}

/// Scales a velocity so that its kinetic energy falls by so much, as far as it can.
fn without_energy(velocity: Point, energy: f64) -> Point {
    let squared = dot(velocity, velocity);
    let scale = (max(squared - 2.0 * energy, 0.0) / squared).sqrt();
    if scale.is_finite() { velocity.map(|part| part * scale + 0.0) } else { velocity }
}
