//! Jumps, drops and ladders: where one might lead, how a body takes it, and the proof that it gets there.
//!
//! The search for them is generous, and no formula decides. A stand-in tries each on the game's real controller, steered by the
//! same pilot that will steer the walkers.

mod climbs;
mod finder;
mod jumps;
mod pilot;
mod proof;
mod rims;

pub(crate) use finder::{Finder, radius};
pub(crate) use pilot::{Flight, Outcome, Tick};
pub(crate) use proof::{Prover, bounds};

/// The edges that may lead one way, in the order in which to try them.
pub(crate) fn candidates(finder: &mut Finder, slot: u32) -> Vec<Vec<crate::graph::Edge>> {
    let mut candidates = Vec::new();
    if finder.can_link() {
        jumps::find(finder, slot, &mut candidates);
        climbs::find(finder, slot, &mut candidates);
    }
    candidates
}
