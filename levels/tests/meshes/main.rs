//! Mesh files, read from memory.
#![cfg(feature = "meshes")]

mod damage;
mod gltf_bad_input;
mod gltf_data;
mod gltf_scenes;
mod obj;
mod public_meshes;
mod support;
