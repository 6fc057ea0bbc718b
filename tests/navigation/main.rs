//! The kit `navigation`, through the public API.

mod crowds;
mod determinism;
mod edits;
mod ground;
mod links;
mod orders;
mod paths;
mod support;
mod tiles;
