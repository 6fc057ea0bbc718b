//! Mesh files, read from memory.
#![cfg(feature = "meshes")]

mod conventions;
mod damage;
mod draco;
mod gltf_bad_input;
mod gltf_data;
mod gltf_scenes;
mod markers;
mod meshopt;
mod obj;
mod options;
mod public_meshes;
mod support;
