//! Sizes, layers, queries, decks, gravity, the eyes and ladders.

mod decks;
mod eyes;
mod gravity;
mod ladders;
mod layers;
mod momentum;
mod queries;
mod rig;
mod sizes;
mod turned;
