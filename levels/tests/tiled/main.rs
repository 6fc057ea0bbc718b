//! Tiled maps, read from memory.
#![cfg(feature = "tiled")]

mod bad_input;
mod collision;
mod markings;
mod object_shapes;
mod objects;
mod properties;
mod public_games;
mod public_maps;
mod round_trip;
mod saved_files;
mod selectors;
mod support;
mod tile_shapes;
mod warnings;
