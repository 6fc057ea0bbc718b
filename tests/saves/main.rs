//! Saves, replays and restores, with the standard kits.

mod changes;
mod damage;
mod fixtures;
mod floats;
mod futures;
mod replays;
mod support;
