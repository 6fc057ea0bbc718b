//! Sensors for Lockstride: what each body perceives, as columns that the [`SensorsKit`] fills at the end of every tick.
//!
//! | Column | A row holds | For |
//! |---|---|---|
//! | [`RAYS`] | An `f32` for each ray: how far it went | 2D and 3D |
//! | [`HITS`] | A [`Code`] for each ray: what it met | 2D and 3D |
//! | [`WINDOW`] | A [`Code`] for each cell round the body, row by row | 2D |
//!
//! Their widths follow from the kit's `config`, so an accessor names its own: `Column::<[f32; 8]>::new(RAYS)`.

#![cfg_attr(not(all(feature = "character", feature = "platformer")), allow(dead_code, unused_imports))]

#[cfg(feature = "platformer")]
mod boxes;
#[cfg(feature = "character")]
mod capsules;
mod code;
mod columns;
mod config;
mod fan;
mod kit;
mod system;

#[cfg(feature = "platformer")]
pub use boxes::windows;
pub use code::Code;
pub use columns::{HITS, RAYS, WINDOW};
pub use kit::SensorsKit;
pub use system::refresh;
