//! The 3D character controller of Lockstride: [`character`]s that move through triangles, by the values of their modes.
//!
//! Kits that move the capsule themselves take it through [`control`].

mod body_kind;
mod capsules;
pub mod character;
mod columns;
mod config;
pub mod control;
mod crowd;
mod events;
mod heading;
mod hop;
mod kit;
mod patch;
mod services;
mod spawn;
mod step;
mod undriven;
mod view;
mod wander;

pub use kit::CharacterKit;
