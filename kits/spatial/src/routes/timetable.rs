//! Where a route is at each time.

use lockstride_engine::math;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What follows the last waypoint. With none, the route ends there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Loop {
    /// Straight on to the first.
    Cycle,
    /// Back the way it came.
    PingPong,
}

/// In 2D its z is 0.
pub(super) type Point = [f64; 3];

/// One lap. Times are in ticks, since a clock that counts those adds up exactly.
#[derive(Serialize, Deserialize)]
pub(super) struct Timetable {
    /// For each visit of a waypoint: its x, y and z, and the times of arrival and departure.
    stops: Vec<[f64; 5]>,
    repeats: bool,
    /// Of the game that made it. A save may be opened at another.
    tick_rate: f64,
}

/// In seconds.
pub(super) enum Waits {
    Everywhere(f64),
    ByWaypoint(Vec<f64>),
}

/// The legs of a lap, which has one stop more. There is at least one point.
pub(super) fn legs(points: &[Point], looping: Option<Loop>) -> usize {
    let last = points.len() - 1;
    match looping {
        None => last,
        Some(Loop::Cycle) => last + 1,
        Some(Loop::PingPong) => 2 * last,
    }
}

impl Timetable {
    /// There is at least one point, and the speed is positive.
    pub(super) fn new(points: &[Point], speed: f64, waits: &Waits, looping: Option<Loop>, tick_rate: f64) -> Self {
        let last = points.len() - 1;
        let legs = legs(points, looping);
        let waypoint = |stop: usize| if stop <= last { stop } else { legs - stop };

        let mut stops = Vec::with_capacity(legs + 1);
        let mut arrival = 0.0;
        for leg in 0..legs {
            let from @ [x, y, z] = points[waypoint(leg)];
            let to = points[waypoint(leg + 1)];
            let wait = match waits {
                // A point that is there twice, as in a ring that was closed by hand, is still one stop.
                Waits::Everywhere(_) if from == to => 0.0,
                Waits::Everywhere(wait) => *wait,
                Waits::ByWaypoint(waits) => waits[waypoint(leg)],
            };
            let departure = arrival + wait * tick_rate;
            stops.push([x, y, z, arrival, departure]);
            let [dx, dy, dz] = [0, 1, 2].map(|axis| to[axis] - from[axis]);
            arrival = departure + (dx * dx + dy * dy + dz * dz).sqrt() * tick_rate / speed;
        }
        let [x, y, z] = points[waypoint(legs)];
        stops.push([x, y, z, arrival, arrival]);
        Self { stops, repeats: looping.is_some(), tick_rate }
    }

    pub(super) fn stop_count(&self) -> usize {
        self.stops.len()
    }

    fn duration(&self) -> f64 {
        self.stops.last().map_or(0.0, |&[.., departure]| departure)
    }

    /// A clock, so many steps later. It stops at the ends of a route that has any, so that it can turn back at once.
    pub(super) fn later(&self, tick: f64, steps: f64, tick_rate: f64) -> f64 {
        let tick = tick + steps * (self.tick_rate / tick_rate);
        if self.repeats { tick } else { math::clamp(tick, 0.0, self.duration()) }
    }

    pub(super) fn place<const N: usize>(&self, tick: f64) -> [f64; N] {
        let point = self.point(tick);
        std::array::from_fn(|axis| point[axis])
    }

    /// A clock without its whole laps.
    pub(super) fn in_lap(&self, tick: f64) -> f64 {
        let duration = self.duration();
        // The remainder of a division is exact, on every platform.
        if self.repeats && duration > 0.0 { tick.rem_euclid(duration) } else { tick }
    }

    fn point(&self, tick: f64) -> Point {
        let tick = self.in_lap(tick);
        let reached = self.stops.partition_point(|&[.., arrival, _]| arrival <= tick);
        match self.stops[reached.saturating_sub(1)..] {
            [from @ [.., departure], to @ [.., arrival, _], ..] if departure < tick => {
                let part = (tick - departure) / (arrival - departure);
                [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * part)
            }
            [[x, y, z, ..], ..] => [x, y, z],
            // Only an edited save has no stops.
            [] => [0.0; 3],
        }
    }
}
