//! Navigation for Lockstride: bodies that find their way to a goal, and get there by input alone.
//!
//! A tick of the [`NavigationKit`] goes through these stages, in [`Phase::Input`](lockstride_engine::Phase::Input):
//!
//! | Stage | What it does |
//! |---|---|
//! | `orders` | What has been written to [`GOAL`] becomes orders. |
//! | `atlas` | Each class of body gets its `graph`, with its `links`. Where the level has changed, that is mended. |
//! | `plan` | Those that wait for a route get one, as far as the budget goes. |
//! | `walk` | Each follows its route, avoids the others, and writes its `input`. |
//!
//! Orders and routes are columns. The graphs are caches of the level, and so are in no snapshot.

#![cfg_attr(not(all(feature = "character", feature = "platformer")), allow(dead_code, unused_imports))]

mod area;
mod atlas;
mod body;
mod chart;
mod columns;
mod config;
mod events;
mod graph;
mod input;
mod kinds;
mod kit;
mod links;
mod map;
mod navigator;
mod orders;
mod plan;
mod services;
mod spawn;
mod walk;
mod walker;

pub use columns::{ARRIVED, GOAL, GOAL_2D, IDLE, LEADER, NO_GOAL, SPEED, STATUS, UNREACHABLE, WALKING};
pub use events::{Arrived, Unreachable};
pub use kit::NavigationKit;
pub use navigator::graph_bytes;
