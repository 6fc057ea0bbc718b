//! Crowds: bodies that are solid to each other.
//!
//! The usual step moves every body as if it were alone. This pass takes where that ended as what the body wants, and
//! has the bodies go there one at a time, each as far as the others let it. So no two ever overlap, and there are no
//! iterations to converge.
//!
//! 1. Each is admitted in the order of the entities, and linked to the [`neighbours`] near its way. One that starts
//!    inside another is left out, and [drifts](heap) to a free place.
//! 2. They take [`turns`]. Whoever is in a body's way or under its feet goes first, so a line moves as one.
//! 3. A body that is stopped short [retraces](level) its step with a shorter move, so the level has the last word.
//! 4. Those steps are [reported](report) in place of the first ones.

mod collision;
mod door;
mod grid;
mod heap;
mod level;
mod member;
mod neighbours;
mod report;
mod roster;
mod shove;
mod sweep;
mod system;
mod turns;

pub(crate) use system::{note_starts, resolve, setup};
