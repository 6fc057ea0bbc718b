//! The platformer kit, through the public API.

mod bots;
mod determinism;
mod invariants;
mod loading;
mod movers;
mod support;
mod tiles;
mod traces;
