//! The bits of the word in which each lane asks the [`VectorSolver`](super::VectorSolver) and is answered.
//!
//! A request hands back the [`CONTACTS`] of the last outcome. Any bits that are not named here are the controller's own.

/// [`Contacts::floor`](crate::box_solver::Contacts::floor). Leave it out of a request that must not snap to the ground.
pub const FLOOR: u32 = 1;
/// It ran or was carried into a wall.
pub const WALL: u32 = 1 << 3;
/// It ends in a hazard.
pub const IN_HAZARD: u32 = 1 << 6;
/// It ends in a goal.
pub const IN_GOAL: u32 = 1 << 7;
/// The first of [`Outcome::walls`](crate::box_solver::Outcome::walls).
pub const WALL_LEFT: u32 = 1 << 8;
/// The second.
pub const WALL_RIGHT: u32 = 1 << 9;
/// It is still inside a mover that crushed it.
pub const CRUSHED: u32 = 1 << 10;
/// All of those.
pub const CONTACTS: u32 = FLOOR | WALL | IN_HAZARD | IN_GOAL | WALL_LEFT | WALL_RIGHT | CRUSHED;

/// In an outcome: [`VectorSolver::entered`](super::VectorSolver::entered) has news.
pub const ENTERED: u32 = 1 << 4;

/// In a request: it has a carrier.
pub const RIDES: u32 = 1 << 15;
/// In a request: it drops through one-way tiles and movers.
pub const DROPS: u32 = 1 << 14;
/// In a request: leave it to the scalar step. Either of these two bits will do.
pub const SKIP: u32 = 0b11 << 12;

/// Between the passes, a request's bits lie so much higher, and the outcome grows under them.
pub(super) const ASKED: u32 = 16;
pub(super) const WAS_GROUNDED: u32 = FLOOR << ASKED;
pub(super) const WAS_AT_WALL: u32 = (WALL_LEFT | WALL_RIGHT) << ASKED;
pub(super) const WAS_CRUSHED: u32 = CRUSHED << ASKED;
pub(super) const DROPPING: u32 = DROPS << ASKED;
pub(super) const MAY_MEET_MOVER: u32 = RIDES << ASKED;
/// With either it is skipped, unless the pass for movers takes it.
pub(super) const MEETS_MOVER: u32 = MAY_MEET_MOVER | WAS_CRUSHED;
pub(super) const SKIPPED: u32 = SKIP << ASKED;
pub(super) const UNSOLVED: u32 = SKIPPED | MEETS_MOVER;

pub(super) const CEILING: u32 = 1 << 1;
/// Its own move hit a [`WALL`].
pub(super) const STOPPED_IN_X: u32 = 1 << 2;
pub(super) const IN_TILE: u32 = 1 << 5;
/// All that a move among whole tiles says of what it hit.
pub(super) const HITS: u32 = FLOOR | CEILING | WALL | STOPPED_IN_X;
