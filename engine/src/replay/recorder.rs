//! The writer of a replay. The engine makes the bytes, and the host decides where they go.

use std::sync::Arc;

use super::entry::Entry;
use crate::save::blocks::{REPLAY, Writer};

/// A block is closed once it has so many bytes, even if no hash is due.
const BLOCK_BYTES: usize = 1 << 20;

/// How often a recording takes stock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recording {
    /// The ticks between hashes, 60 by default. A divergence is placed no closer than this, and a crash loses no more.
    pub hash_every: u32,
    /// The ticks between keyframes, 1,800 by default. Each is as large as a save, and a seek steps from the one before.
    pub keyframe_every: u32,
}

impl Default for Recording {
    fn default() -> Self {
        Self { hash_every: 60, keyframe_every: 1800 }
    }
}

pub(crate) struct Recorder {
    pub(super) settings: Recording,
    pub(super) writer: Writer,
    /// The entries of the open block.
    block: Vec<u8>,
    pub(super) mark: Mark,
    /// Those of the tables at the start. A restore takes no room back, so what they have gained is noted again after each.
    pub(super) capacities: Vec<usize>,
}

/// A place in a recording. A snapshot keeps one, so that restoring it costs a few bytes and not a keyframe.
#[derive(Clone, Default)]
pub(crate) struct Mark {
    /// Tells one recording from another.
    pub(super) recording: Arc<()>,
    pub(super) entries: u64,
    pub(super) event_hash: u64,
}

impl Recorder {
    pub(super) fn new(settings: Recording, capacities: Vec<usize>) -> Self {
        Self { settings, writer: Writer::new(REPLAY), block: Vec::new(), mark: Mark::default(), capacities }
    }

    pub(crate) fn mark(&self) -> Mark {
        self.mark.clone()
    }

    pub(super) fn push(&mut self, entry: &Entry) {
        self.block = postcard::to_extend(entry, std::mem::take(&mut self.block)).expect("it is plain data");
        self.mark.entries += 1;
        if matches!(entry, Entry::Start(_) | Entry::Keyframe(_)) {
            self.mark.event_hash = 0;
        }
        if self.block.len() >= BLOCK_BYTES || !matches!(entry, Entry::Step(_) | Entry::Command(_) | Entry::Rewind(_)) {
            self.writer.push(&self.block);
            self.block.clear();
        }
    }
}
