//! The platformer kit, through the public API.

mod bots;
mod box_solver;
mod determinism;
mod falls;
mod feel;
mod heaps;
mod invariants;
mod jumps;
mod ladders;
mod launches;
mod layers;
mod loading;
mod modes;
mod movers;
mod paths;
mod profiles;
mod pushers;
mod special_tiles;
mod support;
mod surfaces;
mod sweep;
mod takes;
mod tiles;
mod traces;
mod walls;
mod zones;
