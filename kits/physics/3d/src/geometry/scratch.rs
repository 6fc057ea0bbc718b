use std::cell::RefCell;

use super::{ContactPoint, Nearby};
use crate::bvh::Search;

/// The memory that a query works in. Each thread keeps one, so that only its first query allocates.
pub(super) struct Scratch {
    pub(super) nearby: Nearby,
    pub(super) contacts: Vec<ContactPoint>,
    pub(super) search: Search,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::new(Scratch {
        nearby: Nearby::default(),
        contacts: Vec::with_capacity(1024),
        search: Search::with_room(4096),
    });
}

/// Allocates this thread's memory for queries now, and not at its first query.
pub(crate) fn reserve_scratch() {
    SCRATCH.with(|_| ());
}

impl Scratch {
    #[inline]
    pub(super) fn with<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        SCRATCH.with_borrow_mut(work)
    }
}
