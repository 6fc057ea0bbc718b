//! The whole state of single bodies, through the public API.

mod copies;
mod coupling;
mod respawn;
mod support;
