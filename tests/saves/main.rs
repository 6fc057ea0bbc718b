//! Saves, replays and restores, with the standard kits.

mod changes;
mod damage;
mod fixtures;
mod floats;
mod futures;
mod gained_entities;
mod identity;
mod losses;
mod patched_levels;
mod patched_replays;
mod replays;
mod support;
