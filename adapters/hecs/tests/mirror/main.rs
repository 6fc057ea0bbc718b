//! A mirror between a game of drifting motes and a hecs world.

mod properties;
mod pull;
mod push;
mod spawn;
mod support;
