//! The types that a GGRS session is generic over.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::net::SocketAddr;

use lockstride_engine::Snapshot;

use crate::membership::Membership;
use crate::wire::TickInput;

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

/// What a session keeps of one frame.
#[derive(Clone, Debug, Default)]
pub struct State {
    pub(crate) snapshot: Snapshot,
    pub(crate) membership: Membership,
}
