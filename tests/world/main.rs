//! The triangle world and the capsule mover, beyond the scenes of `tests/character`, and the markers of levels.

mod crowd;
mod loading;
mod markers;
mod mesh_files;
mod mover;
mod pieces;
mod queries;
mod routes;
mod rubble;
mod support;
mod view;
mod walkers;
