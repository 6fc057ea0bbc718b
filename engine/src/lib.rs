//! The engine of Lockstride: a world of typed columns, a schedule of systems, an event bus with hooks, snapshots, saves
//! and replays.
//!
//! It knows no kit. A [`Loader`] turns a game file and some [`Kit`]s into a [`Game`], which a host steps and reads.
//! Kits describe themselves to a [`Setup`], and their systems get a [`Context`]. Both a game and a context dereference
//! to the [`World`], which holds all state.

mod apply;
mod bus;
mod census;
mod command;
mod diff;
mod driver;
mod entity_map;
mod error;
mod game;
mod indexes;
mod input;
mod load;
pub mod math;
mod name;
mod random;
mod registry;
mod replay;
mod rows;
mod run;
mod save;
mod snapshot;
mod store;
mod world;

pub use bus::{Event, EventKey, Fate, Field, HookFault, Ledger, Question, Record, Refusal, Verdict};
pub use census::{Census, Presence};
pub use command::Command;
pub use diff::Difference;
pub use driver::FrameDriver;
pub use entity_map::EntityMap;
pub use error::Error;
pub use game::Game;
pub use input::{Action, BUTTONS, Input};
pub use load::{Coupling, FileSystem, Kit, Loader, Setup};
pub use lockstride_floats::StandardFloats;
pub use lockstride_schema::{ColumnDecl, Fault, Faults, KitSchema, Layout, Scalar, Source, Value};
pub use name::Name;
pub use random::Random;
pub use replay::{Divergence, Playback, Recording, Replay};
pub use rows::Rows;
pub use run::{Args, Chunk, Context, Order, Phase, Rehearsal, Simd};
pub use save::{Renumbering, Save};
pub use snapshot::Snapshot;
pub use store::{Cell, Column, Entity, HANDLE, Query, Repeated, Table};
pub use world::World;
// For the hosts' support crate alone.
#[doc(hidden)]
pub use load::folded;
// For the macros alone.
#[doc(hidden)]
pub use {bus::FieldType, store::ColumnKey};

/// Rises whenever a release changes what the same game and inputs lead to. It is part of [`Game::fingerprint`].
pub const SIMULATION_VERSION: u32 = 2;
