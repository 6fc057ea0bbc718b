//! Which profile each body of a run has.

use std::ops::Range;

use fearless_simd::Simd;
use lockstride_physics_2d::box_solver::{STRIP, Settings};
use lockstride_spatial::lanes::Wide;

use crate::profile::{Profile, Profiles};

/// The profiles of a run of bodies. Sharing one is a little faster than any mix.
#[derive(Clone, Copy)]
pub(crate) struct Cast<'a> {
    profiles: &'a Profiles,
    /// That of every body, unless it is mixed.
    pub(crate) shared: &'a Profile,
    /// Each body's.
    pub(crate) indexes: &'a [u8],
    is_mixed: bool,
}

impl<'a> Cast<'a> {
    /// Cuts some rows of the column of profiles into runs of whole strips: those that share a profile, and those that do not.
    pub(crate) fn runs(profiles: &'a Profiles, column: &'a [u8]) -> impl Iterator<Item = (Self, Range<usize>)> {
        let mut strips = column.chunks(STRIP).map(sole_index).peekable();
        let mut end = 0;
        std::iter::from_fn(move || {
            let index = strips.next()?;
            let start = end;
            end += STRIP;
            while strips.next_if_eq(&index).is_some() {
                end += STRIP;
            }
            let rows = start..end.min(column.len());
            let shared = profiles.get(index.unwrap_or(0));
            Some((Self { profiles, shared, indexes: &column[rows.clone()], is_mixed: index.is_none() }, rows))
        })
    }

    #[inline(always)]
    pub(crate) fn is_mixed(&self) -> bool {
        self.is_mixed
    }

    #[inline(always)]
    pub(crate) fn profile(&self, row: usize) -> &'a Profile {
        if self.is_mixed { self.by_index(self.indexes[row]) } else { self.shared }
    }

    #[inline(always)]
    pub(crate) fn by_index(&self, index: u8) -> &'a Profile {
        self.profiles.get(index)
    }

    /// Two numbers of the profile of each of a vector of rows.
    #[inline(always)]
    pub(crate) fn gather<S: Simd>(
        &self,
        simd: S,
        first_row: usize,
        get: impl Fn(&Profile) -> [f64; 2],
    ) -> [Wide<S>; 2] {
        if self.is_mixed() {
            Wide::gather_pairs(simd, |lane| get(self.profile(first_row + lane)))
        } else {
            Wide::splat_pair(simd, get(self.shared))
        }
    }

    pub(crate) fn is_plain(&self) -> bool {
        if self.is_mixed() {
            self.profiles.are_plain || self.indexes.iter().all(|index| self.profiles.get(*index).is_plain)
        } else {
            self.shared.is_plain
        }
    }

    /// What the vector solver needs to know of upright bodies, in the order of `indexes`.
    pub(crate) fn sorts(&self) -> &'a [Settings] {
        if self.is_mixed() { &self.profiles.upright_solvers } else { &self.shared.solvers[..1] }
    }
}

/// The one that all of a strip have, if they do.
fn sole_index(strip: &[u8]) -> Option<u8> {
    let first = strip[0];
    let (words, rest) = strip.as_chunks();
    let differences =
        words.iter().fold(0, |any, word| any | u64::from_ne_bytes(*word) ^ u64::from_ne_bytes([first; 8]));
    (differences == 0 && rest.iter().all(|index| *index == first)).then_some(first)
}
