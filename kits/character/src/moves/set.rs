//! A game's moves.

use std::sync::Arc;

use lockstride_engine::Name;
use lockstride_modes::Modes;

use super::{Actor, Move, MoveSpec, MoveState};

/// Each has a bit among a character's bars.
pub(super) const MAX_MOVES: usize = 63;

/// The moves, as a resource. They have the slots from 1 on, in the order of their adding.
#[derive(Default)]
pub(crate) struct Moves {
    by_slot: Vec<Arc<Entry>>,
    by_priority: Vec<Arc<Entry>>,
}

pub(crate) struct Entry {
    pub(super) slot: u8,
    /// The id of its mode.
    pub(super) mode: Name,
    pub(crate) kit: Name,
    pub(crate) spec: MoveSpec,
    pub(super) rules: Box<dyn Move>,
}

impl Moves {
    /// Nothing for 0.
    #[inline]
    pub(crate) fn get(&self, slot: u8) -> Option<&Arc<Entry>> {
        self.by_slot.get(usize::from(slot).wrapping_sub(1))
    }

    /// The highest priority first.
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &Entry> {
        self.by_priority.iter().map(Arc::as_ref)
    }

    /// The move of the mode with an index.
    pub(crate) fn of_mode(&self, modes: &Modes, index: u32) -> Option<&Entry> {
        self.iter().find(|entry| entry.belongs_to(modes, index))
    }

    pub(super) fn push(&mut self, kit: Name, spec: MoveSpec, rules: Box<dyn Move>) {
        let place = self.by_priority.partition_point(|other| other.spec.priority >= spec.priority);
        let slot = self.by_slot.len() as u8 + 1;
        let entry = Arc::new(Entry { slot, mode: Name::new(&spec.id), kit, spec, rules });
        self.by_priority.insert(place, entry.clone());
        self.by_slot.push(entry);
    }
}

impl Entry {
    pub(super) fn bit(&self) -> u64 {
        1 << self.slot
    }

    /// Its first state on the world's axes, if it can start.
    pub(super) fn start(&self, actor: &Actor) -> Option<MoveState> {
        let mut state = MoveState::default();
        self.rules.start(actor, &mut state).then(|| state.to_world(actor.frame()))
    }

    #[inline]
    pub(super) fn is_cued(&self, actor: &Actor) -> bool {
        self.spec.cue.is_some() && self.rules.is_cued(actor)
    }

    /// A mod may have given its mode another driver, and then the move is left out.
    #[inline]
    pub(super) fn belongs_to(&self, modes: &Modes, index: u32) -> bool {
        modes.name(index) == self.mode && modes.rates(index).is_driven_by_kit == self.spec.drives
    }

    /// Whether it moves a character that has a mode and a claimant.
    #[inline]
    pub(crate) fn is_running(&self, modes: &Modes, index: u32, claimant: u64) -> bool {
        self.belongs_to(modes, index) && claimant == if self.spec.drives { self.kit.to_bits() } else { 0 }
    }
}
