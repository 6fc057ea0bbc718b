//! The platformer kit, through the public API.

mod bots;
mod box_solver;
mod determinism;
mod heaps;
mod invariants;
mod ladders;
mod launches;
mod loading;
mod movers;
mod profiles;
mod pushers;
mod special_tiles;
mod support;
mod sweep;
mod takes;
mod tiles;
mod touches;
mod traces;
