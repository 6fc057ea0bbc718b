//! The pairs of a crowd that meet, found in linear time.
//!
//! The broad phase is a hierarchy of grids in one spatial hash. Each circle is filed in the one grid whose cells just
//! hold it, and looks in that grid and the coarser ones. So a few giants do not coarsen the cells of all the rest.

use lockstride_engine::StandardFloats;
use lockstride_engine::math::{clamp, max};
use lockstride_spatial::hash::{Key, SpatialHash};

use crate::circle::{Point, along, length};
use crate::{Circle, Wrap};

/// Grid `level` has cells of at least `FINEST * 4^level`. The last holds a circle of any size.
const LEVELS: usize = 32;
const FINEST: f64 = 1.0 / 1024.0;
/// A crowd on one spot has pairs by the square of its size, which would fill any memory.
const MAX_PAIRS: usize = 1_000_000;

/// A crowd is too dense for its pairs to be listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("more than {MAX_PAIRS} pairs meet, which is too many to list; is the crowd on one spot?")]
#[non_exhaustive]
pub struct TooManyPairs;

/// Finds the circles that meet. It keeps its buffers, and so allocates only when a crowd or its pairs outgrow them.
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    proxies: Vec<Proxy>,
    hash: SpatialHash<Proxy>,
    overlaps: Vec<[usize; 2]>,
    hits: Vec<([usize; 2], f64)>,
}

/// What stands for a circle in the broad phase: a circle round the whole of its move.
#[derive(Clone, Copy, Debug, Default)]
struct Proxy {
    centre: Point,
    reach: f64,
    key: Key,
    index: u32,
    plane: u32,
    level: u32,
}

#[derive(Clone, Copy)]
struct Grid {
    origin: Point,
    per_unit: Point,
    /// The cells round each axis, or 0 if it does not wrap.
    counts: [i64; 2],
}

impl Pairs {
    /// The indexes of the circles of one plane that overlap or touch: each pair once, the lower first, in order.
    ///
    /// # Errors
    /// If there are more than 1,000,000 pairs.
    pub fn overlaps(&mut self, circles: &[Circle], wrap: Option<&Wrap>) -> Result<&[[usize; 2]], TooManyPairs> {
        let _floats = StandardFloats::enter();
        let wrap = wrap.unwrap_or(&Wrap::NOWHERE);
        let mut found = std::mem::take(&mut self.overlaps);
        found.clear();
        self.broad_phase(circles, wrap, 0.0, |[a, b]| {
            found.extend(wrap.overlaps(&circles[a], &circles[b]).then_some([a, b]));
            found.len()
        })?;
        found.sort_unstable();
        self.overlaps = found;
        Ok(&self.overlaps)
    }

    /// The pairs that touch within `dt` seconds if all keep their velocities, each with the fraction of `dt` at which
    /// they first do. The earliest come first.
    ///
    /// # Errors
    /// If there are more than 1,000,000 pairs.
    pub fn hits(
        &mut self,
        circles: &[Circle],
        wrap: Option<&Wrap>,
        dt: f64,
    ) -> Result<&[([usize; 2], f64)], TooManyPairs> {
        let _floats = StandardFloats::enter();
        let wrap = wrap.unwrap_or(&Wrap::NOWHERE);
        let mut found = std::mem::take(&mut self.hits);
        found.clear();
        self.broad_phase(circles, wrap, dt, |[a, b]| {
            found.extend(wrap.sweep(&circles[a], &circles[b], dt).map(|t| ([a, b], t)));
            found.len()
        })?;
        found.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
        self.hits = found;
        Ok(&self.hits)
    }

    /// Shows each pair whose proxies overlap. `visit` answers how many pairs it has kept so far.
    fn broad_phase(
        &mut self,
        circles: &[Circle],
        wrap: &Wrap,
        dt: f64,
        mut visit: impl FnMut([usize; 2]) -> usize,
    ) -> Result<(), TooManyPairs> {
        let mut kept = 0;
        let grids: [Grid; LEVELS] = std::array::from_fn(|level| Grid::new(wrap, level));
        let used = self.file(circles, wrap, dt, &grids);
        // Bucket by bucket, so that one circle looks where the last has.
        for one in self.hash.iter() {
            let mut levels = used >> one.level << one.level;
            while levels != 0 {
                let level = levels.trailing_zeros();
                levels &= levels - 1;
                grids[level as usize].around(one.centre, |cell| {
                    let key = key(cell, level, one.plane);
                    for other in self.hash.members(self.hash.bucket(key)) {
                        let is_new =
                            other.key == key && other.level == level && (level > one.level || other.index > one.index);
                        if is_new && wrap.distance(one.centre, other.centre) <= one.reach + other.reach {
                            kept = visit([one.index.min(other.index) as usize, one.index.max(other.index) as usize]);
                        }
                    }
                });
            }
            if kept > MAX_PAIRS {
                return Err(TooManyPairs);
            }
        }
        Ok(())
    }

    /// Files a proxy for each circle, and answers a bit for each level that has any.
    fn file(&mut self, circles: &[Circle], wrap: &Wrap, dt: f64, grids: &[Grid; LEVELS]) -> u32 {
        self.proxies.clear();
        self.proxies.extend(circles.iter().zip(0..=u32::MAX).map(|(circle, index)| {
            let centre = wrap.wrap(along(circle.position, circle.velocity, dt / 2.0));
            // A little wide, so that rounding loses no pair that the exact test would take.
            let reach = (circle.radius + length(circle.velocity) * dt.abs() / 2.0) * 1.001 + 1e-5;
            let level = (0..LEVELS - 1).find(|level| 2.0 * reach <= side(*level)).unwrap_or(LEVELS - 1);
            let key = key(grids[level].cell(centre), level as u32, circle.plane);
            Proxy { centre, reach, key, index, plane: circle.plane, level: level as u32 }
        }));
        self.hash.rebuild(2 * circles.len(), self.proxies.iter().map(|proxy| (proxy.key, *proxy)));
        self.proxies.iter().fold(0, |used, proxy| used | 1 << proxy.level)
    }
}

fn side(level: usize) -> f64 {
    if level == LEVELS - 1 { f64::MAX } else { FINEST * (1u64 << (2 * level)) as f64 }
}

/// Each plane, each level and each run of 256 cells is hashed as rows of its own. Were a run the whole row, a line of
/// points at round distances would share a few buckets.
fn key([x, y]: [i64; 2], level: u32, plane: u32) -> Key {
    const ODD: i64 = 0x56e8_feb8_6659_fd93;
    let layer = i64::from(plane) * LEVELS as i64 + i64::from(level);
    Key::of([x, y.wrapping_add((x >> 8).wrapping_add(layer << 20).wrapping_mul(ODD))])
}

impl Grid {
    fn new(wrap: &Wrap, level: usize) -> Self {
        let counts = wrap.size.map(|size| if size.is_finite() { max((size / side(level)).floor(), 1.0) } else { 0.0 });
        let per_unit =
            [0, 1].map(|axis| if counts[axis] > 0.0 { counts[axis] / wrap.size[axis] } else { 1.0 / side(level) });
        Self { origin: wrap.origin, per_unit, counts: counts.map(|count| count as i64) }
    }

    fn cell(&self, point: Point) -> [i64; 2] {
        [0, 1].map(|axis| {
            let cell = clamp(((point[axis] - self.origin[axis]) * self.per_unit[axis]).floor(), -1e18, 1e18) as i64;
            if self.counts[axis] > 0 { cell.clamp(0, self.counts[axis] - 1) } else { cell }
        })
    }

    /// The point's cell and those next to it, each once however few there are round the arena.
    fn around(&self, point: Point, mut visit: impl FnMut([i64; 2])) {
        let cell = self.cell(point);
        let [(xs, columns), (ys, rows)] = [0, 1].map(|axis| match (cell[axis], self.counts[axis]) {
            (at, 0) => ([at, at + 1, at - 1], 3),
            (at, count) => (
                [at, if at + 1 == count { 0 } else { at + 1 }, if at == 0 { count - 1 } else { at - 1 }],
                count.min(3) as usize,
            ),
        });
        ys[..rows].iter().for_each(|y| xs[..columns].iter().for_each(|x| visit([*x, *y])));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_of_points_at_round_distances_spreads_over_the_buckets() {
        let line: Vec<_> = (0..4096).map(|at| Circle::new([f64::from(at) * 16.0, 0.0], [0.0; 2], 0.0)).collect();
        let mut pairs = Pairs::default();
        assert_eq!(pairs.overlaps(&line, None).map(<[_]>::len), Ok(0));
        assert!((0..pairs.hash.buckets()).all(|bucket| pairs.hash.members(bucket).len() < 16));
    }
}
