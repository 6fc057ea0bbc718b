use std::cell::RefCell;

use super::planes::Planes;
use crate::geometry::{Landings, Nearby, Touch};
use crate::shape::Search;

/// The memory that a move works in. Each thread keeps one, so that no move allocates, and nothing in it outlives a move.
pub(crate) struct Scratch {
    pub(crate) nearby: Nearby,
    pub(crate) touches: Vec<Touch>,
    pub(super) landings: Landings,
    pub(super) marks: Vec<u8>,
    /// What the latest part of a stride rests against.
    pub(super) planes: Planes,
    pub(super) planes_set_aside: Planes,
    pub(super) planes_in_the_air: Planes,
    /// For a look at the top of a step.
    pub(super) ahead: (Nearby, Landings),
    pub(crate) search: Search,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::new(Scratch {
        nearby: Nearby::default(),
        touches: Vec::with_capacity(1024),
        landings: Landings::default(),
        marks: Vec::with_capacity(1024),
        planes: Planes::default(),
        planes_set_aside: Planes::default(),
        planes_in_the_air: Planes::default(),
        ahead: Default::default(),
        search: Search::with_room(4096),
    });
}

impl Scratch {
    #[inline]
    pub(crate) fn with<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        SCRATCH.with_borrow_mut(work)
    }
}
