//! Rollback netcode for a Lockstride game, on [GGRS](ggrs).
//!
//! A [`Rollback`] owns the game, and carries out what a GGRS session of [`Config`] asks for. Every other change to the
//! game is [sent](Rollback::send), and travels with the input. What the host has to show comes as [`Notice`]s.

mod budget;
mod guard;
mod notice;
mod parcel;
mod rollback;
mod roster;
mod sender;
mod wire;

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::net::SocketAddr;

pub use ggrs;
pub use notice::Notice;
pub use rollback::{Rollback, State};
pub use wire::TickInput;

/// The types of a session, such as `SessionBuilder::<Config>::new()`.
#[derive(Debug)]
pub struct Config<A = SocketAddr>(PhantomData<fn() -> A>);

/// What a session tells its peers apart by.
pub trait Address: Clone + Eq + Hash + Debug + Send + Sync + 'static {}

impl<T: Clone + Eq + Hash + Debug + Send + Sync + 'static> Address for T {}

impl<A: Address> ggrs::Config for Config<A> {
    type Input = TickInput;
    type InputPredictor = TickInput;
    type State = State;
    type Address = A;
}

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The session refused.
    #[error(transparent)]
    Session(#[from] ggrs::GgrsError),
    /// The game refused.
    #[error(transparent)]
    Game(#[from] lockstride_engine::Error),
    /// An argument will not do.
    #[error("{0}")]
    Invalid(String),
    /// The session cannot go on in agreement. The game is whole: start a new session from one peer's save.
    #[error("the session cannot go on, as {0}; start a new one from one peer's save")]
    Broken(String),
}

/// The examples of the guide, as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rollback.md")]
struct Guide;
