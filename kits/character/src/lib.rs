//! The 3D character controller of Lockstride: [`character`]s that move through triangles, by the values of their modes.
//!
//! What those values cannot say, a kit says with a [`Move`](moves::Move). A host or a kit can also take the capsule
//! outright, through [`control`].

mod body_kind;
mod capsules;
pub mod character;
mod columns;
mod config;
pub mod control;
mod controller;
mod crowd;
mod events;
mod falls;
mod figures;
mod heading;
mod hop;
mod intent;
mod kit;
mod landing;
mod layer;
mod lazy;
mod memo;
pub mod moves;
mod patch;
mod queries;
mod scene;
mod services;
mod size;
mod spawn;
mod step;
mod surface;
mod undriven;
mod up;
mod view;
mod wander;
mod wish;

pub use kit::CharacterKit;
