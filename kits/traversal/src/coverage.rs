//! Where on the map there may be a rail. Nearly everyone in the air is far from all, and this tells so from one bit.

use glam::DVec3;

/// The side of a cell, in metres.
const CELL: f64 = 2.0;
/// The cells along each side. The map repeats after so many.
const SIDE: usize = 256;

#[derive(Default)]
pub(crate) struct Coverage(Vec<[u64; SIDE / 64]>);

impl Coverage {
    /// Takes in whatever is within `reach` of the bounds of a line, seen from above.
    pub(crate) fn add(&mut self, [a, b]: [DVec3; 2], reach: f64) {
        self.0.resize(SIDE, [0; SIDE / 64]);
        let [xs, zs] = [0, 2].map(|axis| {
            let ends = [a[axis], b[axis]];
            let [first, last] = if ends[0] < ends[1] { ends } else { [ends[1], ends[0]] };
            (cell(first - reach)..=cell(last + reach)).take(SIDE).map(wrapped)
        });
        let mut bits = [0; SIDE / 64];
        xs.for_each(|x| bits[x / 64] |= 1 << (x % 64));
        zs.for_each(|z| self.0[z].iter_mut().zip(bits).for_each(|(word, bits)| *word |= bits));
    }

    #[inline]
    pub(crate) fn has(&self, [x, _, z]: [f64; 3]) -> bool {
        let [x, z] = [x, z].map(|place| wrapped(cell(place)));
        self.0.get(z).is_some_and(|row| row[x / 64] >> (x % 64) & 1 != 0)
    }
}

/// It rounds toward zero, which only makes the middle cell wider.
#[inline]
fn cell(place: f64) -> i64 {
    (place / CELL) as i64
}

#[inline]
fn wrapped(cell: i64) -> usize {
    cell as usize % SIDE
}
