//! The triangle world and the capsule mover, beyond the scenes of `tests/character`.

mod crowd;
mod loading;
mod mover;
mod pieces;
mod queries;
mod rubble;
mod support;
mod view;
