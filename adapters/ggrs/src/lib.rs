//! Rollback netcode for a Lockstride game, on [GGRS](ggrs).
//!
//! A [`Rollback`] owns the game, and carries out what a GGRS session of [`Config`] asks for. Every other change to the
//! game is [sent](Rollback::send), and travels with the input. What the host has to show comes as [`Notice`]s.

mod budget;
mod command_stream;
mod config;
mod error;
mod guard;
mod membership;
mod notice;
mod rollback;
mod sender;
mod wire;

pub use config::{Address, Config, State};
pub use error::Error;
pub use ggrs;
pub use notice::Notice;
pub use rollback::Rollback;
pub use wire::TickInput;

/// The examples of the guide, as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rollback.md")]
struct Guide;
