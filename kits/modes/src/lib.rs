//! The 3D character controller of Lockstride: [`character`]s that walk through the triangle world of the physics kit.

pub mod character;
mod config;
mod crowd;
mod kit;
mod mode;
mod spawn;
mod steer;
mod step;
mod view;
mod wander;

pub use kit::CharacterKit;
