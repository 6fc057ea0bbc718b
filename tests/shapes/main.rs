//! Slopes and shapes in 2D, through the public API.

mod edits;
mod games;
mod invariants;
mod movers;
mod queries;
mod random_play;
mod slopes;
mod special;
mod steps;
mod support;
