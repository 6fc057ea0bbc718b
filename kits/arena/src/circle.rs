//! Moving circles, and the vector maths that the shapes share.

pub(crate) type Point = [f64; 2];

/// A circle that moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Circle {
    /// Its centre.
    pub position: [f64; 2],
    /// In units a second.
    pub velocity: [f64; 2],
    /// Zero makes it a point.
    pub radius: f64,
    /// Its depth plane. Circles on different planes never meet.
    pub plane: u32,
}

impl Circle {
    /// A circle on plane 0.
    pub fn new(position: [f64; 2], velocity: [f64; 2], radius: f64) -> Self {
        Self { position, velocity, radius, plane: 0 }
    }
}

#[inline]
pub(crate) fn between(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

#[inline]
pub(crate) fn along(from: Point, way: Point, times: f64) -> Point {
    [from[0] + way[0] * times, from[1] + way[1] * times]
}

#[inline]
pub(crate) fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline]
pub(crate) fn length(way: Point) -> f64 {
    dot(way, way).sqrt()
}

/// The fraction of `motion` after which a point is first within `reach` of a target that lies at `offset` from it.
pub(crate) fn first_touch(offset: Point, motion: Point, reach: f64) -> Option<f64> {
    if dot(offset, offset) <= reach * reach {
        return Some(0.0);
    }
    // From the nearest approach: the usual discriminant loses a small target at the end of a long move.
    let squared = dot(motion, motion);
    let nearest = dot(offset, motion) / squared;
    let miss = along(offset, motion, -nearest);
    let time = nearest - ((reach * reach - dot(miss, miss)) / squared).sqrt();
    (nearest > 0.0 && time <= 1.0).then_some(lockstride_engine::math::max(time, 0.0))
}
