//! Lockstride's C interface. `include/lockstride.h` is generated from it, and starts with the rules for every call.
//!
//! Most functions are safe Rust: their pointers arrive as `Option<&mut T>`, or as a [`LockstrideText`], which only a
//! foreign caller can make.
#![allow(unsafe_code)]
#![expect(clippy::missing_safety_doc, reason = "the one contract is at the top of the header")]

// The header follows this order.
mod status;

mod arguments;

mod game;

mod load;

mod entities;

mod columns;

mod services;

mod taps;

mod state;

mod level;

mod search;

mod handles;
mod results;
mod text;

pub use arguments::*;
pub use columns::*;
pub use entities::*;
pub use game::*;
pub use level::*;
pub use load::*;
pub use search::*;
pub use services::*;
pub use state::*;
pub use status::*;
pub use taps::*;
pub use text::*;
