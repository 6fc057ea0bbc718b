//! This step's movers, and a hashed grid that finds those near a body.

use fearless_simd::{Simd, f32x4, prelude::*};
use lockstride_engine::{Entity, math};
use smallvec::SmallVec;

use super::{ONE_WAY, PUSHES};
use crate::rect::{Bounds, Rect, X, Y};
use crate::tiles::cell;

/// The side of a cell, in tiles.
const CELL: f64 = 2.0;
/// A region of at most this size needs a look in just one cell: that of its top-left corner. In tiles.
const REACH: [f64; 2] = [1.25, 1.5];
/// A mover or a region over more cells than this is not worth the grid.
const MAX_CELLS: i64 = 64;

/// The members that a look takes in whatever the size of the bucket, so that it seldom has to branch on that.
const GLANCE: usize = 3;

/// A mover during one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub(crate) entity: Entity,
    pub(crate) sort: u8,
    pub(crate) now: Rect,
    /// During the step before.
    pub(crate) before: Rect,
}

impl Mover {
    #[inline]
    pub(crate) fn delta(&self) -> [f64; 2] {
        [X, Y].map(|axis| self.now.min[axis] - self.before.min[axis])
    }

    #[inline]
    pub(crate) fn pushes(&self) -> bool {
        self.sort == PUSHES
    }

    #[inline]
    pub(crate) fn is_one_way(&self) -> bool {
        self.sort == ONE_WAY
    }
}

/// Rows of the table, in order.
pub(crate) type Near = SmallVec<[u32; 12]>;

/// The movers in row order. It is made anew in every step, so it is no state.
#[derive(Default)]
pub(crate) struct Traffic {
    movers: Vec<Mover>,
    /// What each passed through.
    all: Vec<Member>,
    large: Vec<Member>,
    /// Where each bucket starts in `members`, and where the last ends.
    starts: Vec<u32>,
    members: Vec<Member>,
    /// Each bucket and row, before they are sorted into `members`.
    placed: Vec<[u32; 2]>,
}

#[derive(Clone, Copy)]
struct Member {
    /// The least corner, and the greatest negated, so that one comparison tests all four sides.
    sides: [f32; 4],
    row: u32,
}

impl Traffic {
    pub(super) fn replace(&mut self, movers: impl Iterator<Item = Mover>) {
        self.movers.clear();
        self.movers.extend(movers);
        let count = self.movers.len();
        for list in [&mut self.all, &mut self.large, &mut self.members] {
            list.clear();
        }
        self.placed.clear();
        self.starts.clear();
        if count == 0 {
            return;
        }
        // Room for the worst, so that no later step allocates. Most of it is never touched.
        let most = (count * MAX_CELLS as usize).min(count * 8 + (1 << 16));
        self.members.reserve(most + GLANCE);
        self.placed.reserve(most);
        self.large.reserve(count);
        self.starts.resize((4 * count).next_power_of_two() + 1, 0);

        for (row, mover) in (0..).zip(&self.movers) {
            let Bounds { min, max } = Bounds::of(mover.before).including(mover.now).grown(1e-6);
            let member = Member { sides: [min[X], min[Y], -max[X], -max[Y]].map(|side| side as f32), row };
            self.all.push(member);
            let Some([[left, top], [right, bottom]]) = cells([min[X] - REACH[X], min[Y] - REACH[Y]], max) else {
                self.large.push(member);
                continue;
            };
            for y in top..bottom + 1 {
                for x in left..right + 1 {
                    let bucket = bucket([x, y], self.starts.len());
                    self.starts[bucket] += 1;
                    self.placed.push([bucket as u32, row]);
                }
            }
        }
        let mut sum = 0;
        for end in &mut self.starts {
            sum += *end;
            *end = sum;
        }
        self.members.resize(self.placed.len() + GLANCE, Member { sides: [f32::INFINITY; 4], row: 0 });
        for &[bucket, row] in self.placed.iter().rev() {
            self.starts[bucket as usize] -= 1;
            self.members[self.starts[bucket as usize] as usize] = self.all[row as usize];
        }
    }

    #[inline]
    pub(crate) fn all(&self) -> &[Mover] {
        &self.movers
    }

    /// Whether any mover passed through a region in this step, or close by it.
    #[inline(always)]
    pub(crate) fn touches<S: Simd>(&self, simd: S, region @ Bounds { min, max }: Bounds) -> bool {
        let bucket = bucket([cell(min[X] / CELL), cell(min[Y] / CELL)], self.starts.len());
        let [start, end] = [self.starts[bucket], self.starts[bucket + 1]].map(|place| place as usize);
        let is_small = (max[X] - REACH[X] <= min[X]) & (max[Y] - REACH[Y] <= min[Y]);
        if !is_small | (end - start > GLANCE) | !self.large.is_empty() {
            let mut touches = false;
            self.visit(region, |_, is_touching| touches |= is_touching);
            return touches;
        }
        // Those past the bucket's end are other movers, which the same test rules out.
        let limits = f32x4::simd_from(simd, [max[X] as f32, max[Y] as f32, -min[X] as f32, -min[Y] as f32]);
        let mut touches = false;
        for member in &self.members[start..start + GLANCE] {
            touches |= f32x4::simd_from(simd, member.sides).simd_le(limits).all_true();
        }
        touches
    }

    /// Those movers.
    #[inline]
    pub(crate) fn near(&self, region: Bounds, near: &mut Near) {
        near.clear();
        if !self.movers.is_empty() {
            self.visit(region, |row, is_touching| {
                near.push(row);
                near.truncate(near.len() - usize::from(!is_touching));
            });
        }
        if near.len() > 1 {
            near.sort_unstable();
            near.dedup();
        }
    }

    #[inline(always)]
    fn visit(&self, Bounds { min, max }: Bounds, mut visit: impl FnMut(u32, bool)) {
        let limits = [max[X], max[Y], -min[X], -min[Y]].map(|limit| limit as f32);
        let mut look = |members: &[Member]| {
            for Member { sides, row } in members {
                visit(*row, (0..4).fold(true, |all, side| all & (sides[side] <= limits[side])));
            }
        };
        let in_cell = |cell| {
            let bucket = bucket(cell, self.starts.len());
            &self.members[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
        };
        let last = [X, Y].map(|axis| max[axis] - REACH[axis]);
        if (last[X] <= min[X]) & (last[Y] <= min[Y]) {
            look(in_cell(min.map(|place| cell(place / CELL))));
        } else if let Some([[left, top], [right, bottom]]) =
            cells(min, [X, Y].map(|axis| math::max(last[axis], min[axis])))
        {
            (top..bottom + 1).for_each(|y| (left..right + 1).for_each(|x| look(in_cell([x, y]))));
        } else {
            return look(&self.all);
        }
        look(&self.large);
    }
}

/// The first and last cells of a region, unless there are too many.
#[inline(always)]
fn cells(min: [f64; 2], max: [f64; 2]) -> Option<[[i64; 2]; 2]> {
    let [first, last] = [min, max].map(|corner| [cell(corner[X] / CELL), cell(corner[Y] / CELL)]);
    ((last[X] - first[X] + 1).saturating_mul(last[Y] - first[Y] + 1) <= MAX_CELLS).then_some([first, last])
}

/// `starts` is one more than a power of two.
#[inline(always)]
fn bucket([x, y]: [i64; 2], starts: usize) -> usize {
    (x.wrapping_add(y.wrapping_mul(0x9e3_779b)) as u64 & (starts as u64 - 2)) as usize
}
