//! The motion of a rectangle during one tick.

use lockstride_engine::math::{max, min};

use crate::circle::Point;
use crate::{Bounds, Wrap};

/// Only a vanishing `dt` gives more, and sums of such speeds would overflow.
const MAX_EDGE_SPEED: f64 = 1e100;

/// Each edge goes at a steady speed from the rectangle's former place to its present one.
#[derive(Clone, Copy)]
pub(crate) struct Motion {
    /// Where it starts.
    pub(super) origin: Point,
    pub(super) size: Point,
    /// Of each edge along its axis, in the order of [`Edge`](crate::Edge).
    pub(super) velocity: [f64; 4],
    pub(super) dt: f64,
    /// More than rounding can shift an edge on the way.
    pub(super) slack: f64,
}

impl Motion {
    /// It takes the short way across `seams`. `None` if that is no way at all, or there is no time for it.
    pub(crate) fn new(mut origin: Point, size: Point, to: &Bounds, seams: Wrap, dt: f64) -> Option<Self> {
        let mut velocity = [0.0; 4];
        let mut scale = 0.0;
        for axis in 0..2 {
            let lap = seams.size[axis];
            let growth = to.size[axis] - size[axis];
            if lap.is_finite() {
                let laps = (to.origin[axis] - origin[axis] + growth / 2.0) / lap;
                origin[axis] += if laps.abs() > 0.5 { libm::round(laps) * lap } else { 0.0 };
                scale += lap;
            }
            let way = to.origin[axis] - origin[axis];
            velocity[2 * axis] = way / dt;
            velocity[2 * axis + 1] = (way + growth) / dt;
            scale += origin[axis].abs() + size[axis] + to.origin[axis].abs() + to.size[axis];
        }
        let is_moving = velocity != [0.0; 4] && velocity.iter().all(|speed| speed.abs() < MAX_EDGE_SPEED);
        is_moving.then_some(Self { origin, size, velocity, dt, slack: 1e-12 * scale })
    }
}

/// A rectangle at the place where it ends the tick, and how it gets there if it moves.
#[derive(Clone, Copy)]
pub(crate) struct Body<'a> {
    pub(crate) bounds: &'a Bounds,
    pub(crate) motion: Option<&'a Motion>,
}

impl<'a> Body<'a> {
    pub(crate) fn still(bounds: &'a Bounds) -> Self {
        Self { bounds, motion: None }
    }

    /// The least and the most that it covers on an axis during the tick.
    #[inline]
    pub(super) fn swept(&self, axis: usize) -> [f64; 2] {
        let near = self.bounds.origin[axis];
        let far = near + self.bounds.size[axis];
        match self.motion {
            None => [near, far],
            Some(Motion { origin, size, .. }) => [min(near, origin[axis]), max(far, origin[axis] + size[axis])],
        }
    }

    /// The offsets on an axis of the copies of it that a circle could touch across a seam.
    #[inline]
    pub(super) fn ghosts(&self, axis: usize, seams: &Wrap, radius: f64) -> [Option<f64>; 2] {
        let lap = seams.size[axis];
        let least = seams.origin[axis];
        let most = least + lap;
        let Bounds { origin, size, .. } = self.bounds;
        let repeats = lap.is_finite() && size[axis] < lap && origin[axis] + size[axis] > least && origin[axis] < most;
        if !repeats {
            return [None; 2];
        }
        let [near, far] = self.swept(axis);
        [(near - radius < least).then_some(lap), (far + radius > most).then_some(-lap)]
    }
}
