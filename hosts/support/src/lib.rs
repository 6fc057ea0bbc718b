//! What Lockstride's hosts share, so that a host itself only converts arguments and errors for its language.
//!
//! | A host wants to | It uses |
//! |---|---|
//! | Let its language's functions answer hooks | [`Taps`], and a [`Callback`] that calls one |
//! | Let those read the game that is asking | [`reentry`] |
//! | Show a column that is named by a text | [`ColumnView`] |
//! | Pass on events | [`matching_events`], or [`Subscriptions`] |
//! | Load from memory, or from one folder only | [`files`] |
//! | Load with another seed or other settings | [`Overrides`] |
//! | Copy the 2D level out, to draw it | `tiles`, with the feature of that name |
//! | Solve or map a level | `search`, with the feature of that name. `SearchJob` adds a start and a time limit. |
//! | Load a game again, without the disk | [`Sources`] |
//! | Save, record, check a replay and show hashes | [`state`] |
//! | Print names that came from files | [`terminal`] |
//!
//! It is released together with the hosts, and its API may change with them.

mod columns;
mod entities;
mod events;
pub mod files;
#[cfg(all(feature = "search", not(target_family = "wasm")))]
mod job;
mod overrides;
pub mod reentry;
#[cfg(feature = "search")]
pub mod search;
mod sources;
pub mod state;
mod taps;
pub mod terminal;
#[cfg(feature = "tiles")]
pub mod tiles;

pub use columns::{ColumnView, has_column, tables_with_column};
pub use entities::{optional_bits, optional_entity};
pub use events::{Subscriptions, matching_events};
#[cfg(all(feature = "search", not(target_family = "wasm")))]
pub use job::{Search, SearchJob};
pub use overrides::Overrides;
pub use sources::Sources;
pub use taps::{Callback, Tap, Taps, read_answer};
