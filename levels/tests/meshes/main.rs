//! Mesh files, read from memory.
#![cfg(feature = "meshes")]

mod public_meshes;
