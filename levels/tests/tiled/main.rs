//! Tiled maps, read from memory.
#![cfg(feature = "tiled")]

mod bad_input;
mod collision;
mod objects;
mod public_maps;
mod round_trip;
mod saved_files;
mod support;
mod warnings;
