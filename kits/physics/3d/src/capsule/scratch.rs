use std::cell::RefCell;

use super::planes::Planes;
use crate::bvh::Search;
use crate::geometry::{self, ContactPoint, Landings, Nearby, Pairs};

/// The memory that a move works in. Each thread keeps one, so that no move allocates, and nothing in it outlives a
/// move.
pub(super) struct Scratch {
    pub(super) nearby: Nearby,
    pub(super) contacts: Vec<ContactPoint>,
    pub(super) landings: Landings,
    pub(super) marks: Vec<u8>,
    /// What the latest part of a substep rests against.
    pub(super) planes: Planes,
    pub(super) planes_set_aside: Planes,
    pub(super) planes_in_the_air: Planes,
    /// For a look at the top of a step.
    pub(super) ahead: (Nearby, Landings),
    pub(super) search: Search,
    pub(super) pairs: Box<Pairs>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::new(Scratch::new());
}

impl Scratch {
    fn new() -> Self {
        // A thread that moves bodies may make its first query in any later tick, which must not allocate.
        geometry::reserve_scratch();
        Self {
            nearby: Nearby::default(),
            contacts: Vec::with_capacity(1024),
            landings: Landings::default(),
            marks: Vec::with_capacity(1024),
            planes: Planes::default(),
            planes_set_aside: Planes::default(),
            planes_in_the_air: Planes::default(),
            ahead: Default::default(),
            search: Search::with_room(4096),
            pairs: Pairs::new(),
        }
    }

    #[inline]
    pub(super) fn with<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        SCRATCH.with_borrow_mut(work)
    }
}
