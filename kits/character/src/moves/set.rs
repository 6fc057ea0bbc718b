//! A game's moves.

use std::sync::Arc;

use lockstride_engine::Name;
use lockstride_modes::Modes;

use super::{Move, MoveSpec};

/// Each has a bit of [`BARRED`](super::state::BARRED).
pub(super) const MAX_MOVES: usize = 64;

/// The moves by priority, as a resource. A move's slot is its place here, counted from 1.
#[derive(Default)]
pub(crate) struct Moves(pub(super) Vec<Arc<Entry>>);

pub(crate) struct Entry {
    /// The id of its mode.
    pub(super) mode: Name,
    pub(crate) kit: Name,
    pub(super) spec: MoveSpec,
    pub(super) rules: Box<dyn Move>,
}

impl Moves {
    /// Nothing for 0.
    #[inline]
    pub(crate) fn get(&self, slot: u8) -> Option<&Arc<Entry>> {
        self.0.get(usize::from(slot).wrapping_sub(1))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (u8, &Entry)> {
        (1..).zip(self.0.iter().map(Arc::as_ref))
    }

    /// The move of the mode with an index, and its slot.
    pub(crate) fn of_mode(&self, modes: &Modes, index: u32) -> Option<(u8, &Entry)> {
        self.iter().find(|(_, entry)| entry.belongs_to(modes, index))
    }
}

impl Entry {
    /// A mod may have given its mode another driver, and then the move is left out.
    #[inline]
    pub(super) fn belongs_to(&self, modes: &Modes, index: u32) -> bool {
        modes.name(index) == self.mode && modes.rates(index).is_driven_by_kit == self.spec.drives
    }

    /// Whether it moves a character that has a mode and a claimant.
    #[inline]
    pub(super) fn is_running(&self, modes: &Modes, index: u32, claimant: u64) -> bool {
        self.belongs_to(modes, index) && claimant == if self.spec.drives { self.kit.to_bits() } else { 0 }
    }
}

pub(super) fn bit(slot: u8) -> u64 {
    1 << (slot - 1)
}
