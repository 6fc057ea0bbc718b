use super::Workers;
use crate::bus::{Log, Tape};
use crate::store::Lent;

/// Threads, and buffers that are kept only so that a tick need not allocate.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) workers: Workers,
    pub(super) outboxes: Vec<Outbox>,
    pub(super) deferred: Log,
    pub(super) lent_buffers: Vec<Lent>,
    pub(crate) tape: Tape,
    pub(crate) rows: Vec<usize>,
}

/// What one chunk of a parallel system has sent. Aligned, so that threads that fill neighbouring outboxes share no
/// cache line.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Outbox {
    pub(super) events: Log,
    pub(super) deferred: Log,
    /// Whether `deferred` has a write to a cell.
    pub(super) has_writes: bool,
}
