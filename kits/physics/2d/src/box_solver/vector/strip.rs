//! A strip of bodies between the passes.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_spatial::lanes::Wide;

use crate::tiles::{Heightfield, Line};

/// The most bodies that go through all the passes of a step together. So many stay in the first-level cache.
pub const STRIP: usize = 128;

// A body's flags.
pub(super) const WAS_GROUNDED: u32 = 1;
/// The scalar step has to take it.
pub(super) const SKIPPED: u32 = 2;
pub(super) const IN_TILE: u32 = 4;
pub(super) const WALL: u32 = 8;
pub(super) const STOPPED_IN_Y: u32 = 16;
pub(super) const WAS_AT_WALL: u32 = 32;

/// What one pass hands to the next.
#[repr(C, align(64))]
pub(super) struct Strip {
    pub(super) position: [[f64; STRIP]; 2],
    pub(super) velocity: [[f64; STRIP]; 2],
    pub(super) flags: [u64; STRIP],
    /// The cells around the body that it may yet run into.
    pub(super) ahead: [u64; STRIP],
    /// The cell that its corner started in, which places its windows.
    pub(super) cells: [[f64; STRIP]; 2],
    pub(super) solids: [u64; STRIP],
    // Where the level has none, these stay empty.
    pub(super) one_ways: [u64; STRIP],
    pub(super) triggers: [u64; STRIP],
}

impl Strip {
    pub(super) const EMPTY: Self = Self {
        position: [[0.0; _]; _],
        velocity: [[0.0; _]; _],
        flags: [0; _],
        ahead: [0; _],
        cells: [[0.0; _]; _],
        solids: [0; _],
        one_ways: [0; _],
        triggers: [0; _],
    };
}

/// The bodies of a strip that have shapes near, side by side.
#[repr(C, align(64))]
pub(super) struct Batch {
    pub(super) position: [[f64; 2]; STRIP],
    pub(super) velocity: [[f64; STRIP]; 2],
    pub(super) flags: [u64; STRIP],
    /// The surfaces in each column of their strides.
    pub(super) entries: [[u64; STRIP]; Heightfield::MAX_COLUMNS],
    pub(super) lines: [[Line; STRIP]; Heightfield::MAX_COLUMNS],
    pub(super) rows: [u8; STRIP],
    /// For each row of the strip: the window of shapes that can stop it, and the location of its first surface.
    pub(super) windows: [u64; STRIP],
    pub(super) locations: [u64; STRIP],
}

thread_local! {
    /// It is too large to clear for each run of bodies. What is left in it only fills lanes whose results are dropped.
    static BATCH: RefCell<Box<Batch>> = RefCell::new(Box::new(Batch {
        position: [[0.0; 2]; _],
        velocity: [[0.0; _]; _],
        flags: [0; _],
        entries: [[0; _]; _],
        lines: [[[0.0; 2]; _]; _],
        rows: [0; _],
        windows: [0; _],
        locations: [0; _],
    }));
}

impl Batch {
    /// Lends this thread's.
    pub(super) fn lend(work: &mut dyn FnMut(&mut Self)) {
        BATCH.with_borrow_mut(|batch| work(batch));
    }
}

/// The rows of each whole vector in a strip of `len` bodies.
#[inline(always)]
pub fn vectors<S: Simd>(len: usize) -> impl Iterator<Item = Range<usize>> {
    let lanes = Wide::<S>::LEN;
    (0..len.min(STRIP) / lanes).map(move |vector| vector * lanes..(vector + 1) * lanes)
}

#[inline(always)]
pub(super) fn pair<S: Simd>(simd: S, [x, y]: &[[f64; STRIP]; 2], rows: &Range<usize>) -> [Wide<S>; 2] {
    [Wide::load(simd, &x[rows.clone()]), Wide::load(simd, &y[rows.clone()])]
}

#[inline(always)]
pub(super) fn add_flags<S: Simd>(simd: S, cells: &mut [u64], flags: S::u64s) {
    (S::u64s::from_slice(simd, cells) | flags).store_slice(cells);
}
