//! Copying many short lists of numbers.
//!
//! A short loop of unknown length spends most of its time on getting started. So a cell is copied in runs of a fixed
//! length, which are a few vector instructions each, and its last run overlaps the one before.

use std::ops::Range;

/// Writes each of some cells to a place in its row of `out`, which has rows of a width.
#[inline(always)]
pub(super) fn spread<T: Copy + Into<f32>>(cells: &[T], out: &mut [f32], width: usize, place: Range<usize>) {
    let start = place.start;
    // Where the length is a constant, the compiler drops the loop over runs.
    match place.len() {
        1 => in_runs::<1, T>(cells, out, width, start, 1),
        2 => in_runs::<2, T>(cells, out, width, start, 2),
        3 => in_runs::<3, T>(cells, out, width, start, 3),
        len @ 4..16 => in_runs::<4, T>(cells, out, width, start, len),
        len @ 16..=32 => in_runs::<16, T>(cells, out, width, start, len),
        len => in_runs::<32, T>(cells, out, width, start, len),
    }
}

/// `len` is at least `N`.
#[inline(always)]
fn in_runs<const N: usize, T: Copy + Into<f32>>(cells: &[T], out: &mut [f32], width: usize, start: usize, len: usize) {
    for (cell, row) in cells.chunks_exact(len).zip(out.chunks_exact_mut(width)) {
        let out = &mut row[start..][..len];
        convert::<N, T>(cell, out);
        let mut done = N;
        while done + N < len {
            convert::<N, T>(&cell[done..], &mut out[done..]);
            done += N;
        }
        if len > N {
            convert::<N, T>(&cell[len - N..], &mut out[len - N..]);
        }
    }
}

#[inline(always)]
fn convert<const N: usize, T: Copy + Into<f32>>(cell: &[T], out: &mut [f32]) {
    let mut run = [0.0; N];
    for (number, old) in run.iter_mut().zip(&cell[..N]) {
        *number = (*old).into();
    }
    out[..N].copy_from_slice(&run);
}
