//! The wrap arena.

use lockstride_engine::StandardFloats;
use lockstride_engine::math::{clamp, max};

use crate::circle::{Point, along, dot, first_touch, length};
use crate::{Circle, OptionError, options};

/// A sweep is followed for so many half laps, which bounds its time.
const MAX_PIECES: f64 = 4096.0;
const CLEAR_TRIES: u64 = 1024;

/// A rectangle whose opposite edges are joined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wrap {
    pub(crate) origin: Point,
    /// Within the crate, infinite on an axis that does not wrap.
    pub(crate) size: Point,
}

impl Wrap {
    pub(crate) const NOWHERE: Self = Self { origin: [0.0; 2], size: [f64::INFINITY; 2] };

    /// The arena with this top-left corner and size.
    ///
    /// # Errors
    /// If a side is under 0.001, or a number is beyond 1e9.
    pub fn new(origin: [f64; 2], size: [f64; 2]) -> Result<Self, OptionError> {
        options::rectangle(origin, size).map(|()| Self { origin, size })
    }

    /// Its top-left corner.
    pub fn origin(&self) -> [f64; 2] {
        self.origin
    }

    /// Its width and height.
    pub fn size(&self) -> [f64; 2] {
        self.size
    }

    /// The same place inside the arena, which includes its top and left edges and not the other two.
    #[inline]
    pub fn wrap(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            let origin = self.origin[axis];
            let size = self.size[axis];
            if (origin..origin + size).contains(&point[axis]) || size.is_infinite() {
                return point[axis];
            }
            // Reduced apart, since a far point would swallow the origin.
            let rest = libm::fmod(libm::fmod(point[axis], size) - libm::fmod(origin, size), size);
            let wrapped = origin + if rest < 0.0 { rest + size } else { rest + 0.0 };
            if wrapped < origin + size { wrapped } else { origin }
        })
    }

    /// The shortest way from one point to another. At exactly half the size it is the way that crosses no seam, so
    /// swapping the points always negates it.
    #[inline]
    pub fn delta(&self, from: [f64; 2], to: [f64; 2]) -> [f64; 2] {
        let from = self.wrap(from);
        let to = self.wrap(to);
        [0, 1].map(|axis| {
            let direct = to[axis] - from[axis];
            let size = self.size[axis];
            if direct.abs() > size / 2.0 { direct - size.copysign(direct) } else { direct }
        })
    }

    /// The length of the [`delta`](Self::delta).
    pub fn distance(&self, from: [f64; 2], to: [f64; 2]) -> f64 {
        length(self.delta(from, to))
    }

    /// The point at a fraction of the short way, for drawing between two ticks.
    pub fn lerp(&self, from: [f64; 2], to: [f64; 2], fraction: f64) -> [f64; 2] {
        self.wrap(along(self.wrap(from), self.delta(from, to), fraction))
    }

    /// Whether two circles of one plane overlap or touch.
    #[inline]
    pub fn overlaps(&self, a: &Circle, b: &Circle) -> bool {
        let delta = self.delta(a.position, b.position);
        let reach = a.radius + b.radius;
        a.plane == b.plane && dot(delta, delta) <= reach * reach
    }

    /// The fraction of `dt` seconds after which two circles of one plane first touch: 0 if they do already. It follows
    /// them for at most 2,048 laps.
    pub fn sweep(&self, a: &Circle, b: &Circle, dt: f64) -> Option<f64> {
        let _floats = StandardFloats::enter();
        if a.plane != b.plane {
            return None;
        }
        let motion = [0, 1].map(|axis| (a.velocity[axis] - b.velocity[axis]) * dt);
        // Within half a lap, only the nearest copy of `b` and the next one ahead on each axis can be met first.
        let pieces = max((2.0 * max(motion[0].abs() / self.size[0], motion[1].abs() / self.size[1])).ceil(), 1.0);
        let start = self.wrap(a.position);
        let step = motion.map(|part| part / pieces);
        (0..clamp(pieces, 1.0, MAX_PIECES) as u32).map(f64::from).find_map(|piece| {
            let near = self.delta(along(start, step, piece), b.position);
            let [xs, ys] = [0, 1].map(|axis| [near[axis], near[axis] + self.size[axis].copysign(step[axis])]);
            let copies = xs.into_iter().flat_map(|x| ys.map(|y| [x, y]));
            let times = copies.filter_map(|offset| first_touch(offset, step, a.radius + b.radius));
            times.min_by(f64::total_cmp).map(|time| (piece + time) / pieces)
        })
    }

    /// Every place at which to draw a circle, its own first: two across an edge, and four across a corner.
    pub fn ghosts(&self, point: [f64; 2], radius: f64) -> impl Iterator<Item = [f64; 2]> + use<> {
        let point = self.wrap(point);
        let [xs, ys] = [0, 1].map(|axis| {
            let at = point[axis];
            let origin = self.origin[axis];
            let size = self.size[axis];
            [Some(at), (at - radius < origin).then_some(at + size), (at + radius > origin + size).then_some(at - size)]
        });
        ys.into_iter().flatten().flat_map(move |y| xs.into_iter().flatten().map(move |x| [x, y]))
    }

    /// A place where a circle of `radius` touches none of `others`, on any plane. It tries 1,024 evenly spread places,
    /// which `seed` shifts, and so can miss a very small clearing.
    pub fn clear_point(&self, radius: f64, others: &[Circle], seed: u64) -> Option<[f64; 2]> {
        let _floats = StandardFloats::enter();
        // The inverse powers of the plastic number, as fractions of 2^64.
        const STRIDES: [u64; 2] = [0xc13f_a9a9_02a6_328f, 0x91e1_0da5_c79e_7b1c];
        let places = (1..=CLEAR_TRIES).map(|attempt| {
            let unit =
                STRIDES.map(|it| (seed.wrapping_add(attempt).wrapping_mul(it) >> 11) as f64 / (1u64 << 53) as f64);
            self.wrap([0, 1].map(|axis| self.origin[axis] + unit[axis] * self.size[axis]))
        });
        places.into_iter().find(|place| others.iter().all(|it| self.distance(*place, it.position) > radius + it.radius))
    }
}
