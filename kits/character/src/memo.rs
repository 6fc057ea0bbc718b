//! What is remembered of each row, so that work on it can be skipped.
//!
//! A key is all that the work reads, and is kept once the work has been seen to change nothing. So nothing ever has to be
//! forgotten: a write, a restore or a row that has moved only makes another key.

use std::sync::{Mutex, MutexGuard, PoisonError};

use lockstride_engine::{Chunk, Table, World};
use lockstride_physics_3d::Geometry;

use crate::character::{IGNORES, KIND, SIZE};
use crate::figures::Figures;

/// For a parallel system with chunks of `ROWS`. Its memory is only touched up to the last row of each that has had a key.
#[derive(Default)]
pub(crate) struct Memo<const WORDS: usize, const ROWS: usize>(Vec<Mutex<Vec<[u64; WORDS]>>>);

/// The keys of one chunk.
pub(crate) struct Keys<'a, const WORDS: usize>(MutexGuard<'a, Vec<[u64; WORDS]>>);

impl<const WORDS: usize, const ROWS: usize> Memo<WORDS, ROWS> {
    /// Gives the world's resource of this type a place for each character.
    #[inline]
    pub(crate) fn fit(world: &mut World) {
        let capacity = world[KIND].layout().capacity;
        let memo = world.resource_mut::<Self>();
        if memo.0.len() * ROWS < capacity {
            memo.grow(capacity);
        }
    }

    #[cold]
    fn grow(&mut self, capacity: usize) {
        self.0.resize_with(capacity.div_ceil(ROWS), || Mutex::new(Vec::with_capacity(ROWS)));
    }

    #[inline]
    pub(crate) fn of(&self, chunk: &Chunk) -> Keys<'_, WORDS> {
        Keys(self.0[chunk.rows().start / ROWS].lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl<const WORDS: usize> Keys<'_, WORDS> {
    /// No key may be all zeros.
    #[inline(always)]
    pub(crate) fn has(&self, local: usize, key: &[u64; WORDS]) -> bool {
        self.0.get(local).is_some_and(|kept| kept.iter().zip(key).fold(0, |any, (kept, word)| any | kept ^ word) == 0)
    }

    pub(crate) fn keep(&mut self, local: usize, key: [u64; WORDS]) {
        if self.0.len() <= local {
            self.0.resize(local + 1, [0; WORDS]);
        }
        self.0[local] = key;
    }
}

/// Two numbers as a word of a key.
#[inline(always)]
pub(crate) fn pair(low: f32, high: f32) -> u64 {
    u64::from(low.to_bits()) | u64::from(high.to_bits()) << 32
}

/// What stands in a key for the pieces, and for a character's own size and layers.
#[derive(Clone, Copy)]
pub(crate) struct Revisions {
    usual: u64,
    own: u64,
}

impl Revisions {
    pub(crate) fn of(table: &Table, geometry: &Geometry) -> Self {
        // One is odd and the other even, so neither can be taken for the other.
        let usual = 2 * geometry.revision() + 1;
        Self { usual, own: usual + 1 + 2 * (table.revision(SIZE) + table.revision(IGNORES)) }
    }

    /// It is not 0. A character with no figure of its own does not mind a change to another's.
    #[inline(always)]
    pub(crate) fn word(self, figures: &Figures, row: usize) -> u64 {
        if figures.are_all_usual() || figures.is_usual(row) { self.usual } else { self.own }
    }
}
