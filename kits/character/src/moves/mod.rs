//! Moves: code for a mode, for what its values cannot say.
//!
//! A [`Move`] belongs to one mode. In a mode that a kit drives it moves the capsule itself, as a climb does. In one that
//! the controller drives it is a part: it adds to what the controller does, as breath does to `swim`. A kit gives its
//! moves to [`add`], and the controller starts, steps and ends them.

mod actor;
mod candidates;
pub(crate) mod decide;
mod facing;
mod move_state;
mod patch;
mod proposal;
pub(crate) mod rows;
mod rules;
pub(crate) mod set;
mod setup;
mod spec;
pub mod state;
pub(crate) mod step;

pub use actor::Actor;
pub use candidates::Candidates;
pub use move_state::MoveState;
pub use rules::Move;
pub use setup::{add, setup};
pub use spec::MoveSpec;

pub use crate::wish::Wish;
