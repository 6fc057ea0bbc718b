//! Commands on the wire. GGRS sends inputs of one size, so commands travel as a stream, a segment with each input.
//!
//! A lowered input delay drops segments. Every peer gets the same inputs, the sender too, so the sender sees a gap in
//! its own inbox and sends again from there (go-back-N). The last segment is held until there is another, so it always
//! arrives.

use std::collections::VecDeque;

use lockstride_engine::Command;

use crate::Error;
use crate::budget::TokenBucket;
use crate::wire::{SEGMENT_BYTES, Segment};

/// The most that one player can have waiting.
const MAX_BYTES: usize = 1 << 16;

/// The commands of a local player that have yet to arrive.
#[derive(Default)]
pub(crate) struct Outbox {
    /// The commands of the next batch, which are applied together.
    waiting: Vec<u8>,
    /// Batches, each after its length, from the first byte that has not arrived.
    stream: VecDeque<u8>,
    /// How many bytes have arrived.
    arrived: u64,
    /// How many of `stream` are on their way.
    sent: usize,
    attempt: u8,
}

impl Outbox {
    pub(crate) fn push(&mut self, command: &Command) -> Result<(), Error> {
        let bytes = postcard::to_allocvec(command).expect("it is plain data");
        let queued = self.waiting.len() + self.stream.len() - self.sent;
        if queued + bytes.len() > MAX_BYTES {
            let size = bytes.len();
            return Err(Error::Invalid(format!(
                "a command of {size} bytes after {queued} is past the {MAX_BYTES} that can wait"
            )));
        }
        self.waiting.extend(bytes);
        Ok(())
    }

    /// Replaces the last segment with the next, if there is one and it can be paid for.
    pub(crate) fn fill(&mut self, segment: &mut Segment, bucket: &mut TokenBucket) {
        if self.sent == self.stream.len() && !self.waiting.is_empty() {
            self.stream.extend(postcard::to_allocvec(&self.waiting).expect("it is plain data"));
            self.waiting.clear();
        }
        let longest = SEGMENT_BYTES.min(self.stream.len() - self.sent);
        // Short segments waste bytes on their headers, so one is cut only if waiting would not help.
        let shortest = if bucket.is_full() { 1 } else { longest.max(1) };
        for len in (shortest..=longest).rev() {
            let offset = (self.arrived + self.sent as u64) as u16;
            let mut next = Segment { attempt: self.attempt, len: len as u8, offset, ..*segment };
            let bytes = self.stream.range(self.sent..self.sent + len);
            next.bytes.as_flattened_mut().iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = *byte);
            if bucket.change(segment, next) {
                self.sent += len;
                return;
            }
        }
    }

    /// Learns from the player's own inbox, which has just been offered `segment`.
    pub(crate) fn acknowledge(&mut self, inbox: &Inbox, segment: &Segment) {
        // A rollback takes the inbox back, but what has arrived once will again.
        let count = inbox.received.saturating_sub(self.arrived).min(self.sent as u64);
        self.stream.drain(..count as usize);
        self.arrived += count;
        self.sent -= count as usize;
        if segment.attempt == self.attempt && inbox.gap_before(segment) > 0 {
            self.attempt = self.attempt.wrapping_add(1);
            self.sent = 0;
        }
    }
}

/// What has come of a player's next commands. It is rolled back with the game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inbox {
    /// How many bytes of the stream it has taken.
    received: u64,
    /// Those of a batch that is not yet whole.
    bytes: Vec<u8>,
}

impl Inbox {
    /// The commands that a segment completes. Every peer makes the same of whatever bytes it has.
    pub(crate) fn take(&mut self, segment: &Segment) -> Vec<Command> {
        let mut commands = Vec::new();
        if self.gap_before(segment) != 0 {
            return commands;
        }
        self.received += u64::from(segment.len);
        self.bytes.extend(segment.bytes.as_flattened().iter().take(segment.len.into()));
        while let Ok((mut batch, rest)) = postcard::take_from_bytes::<&[u8]>(&self.bytes) {
            while let Ok((command, others)) = postcard::take_from_bytes(batch) {
                commands.push(command);
                batch = others;
            }
            self.bytes = rest.to_vec();
        }
        if self.bytes.len() > MAX_BYTES + SEGMENT_BYTES {
            // No outbox makes such a batch.
            self.bytes.clear();
        }
        commands.retain(can_be_rolled_back);
        commands
    }

    /// The bytes that are missing before a segment. It is negative for one that has been taken.
    fn gap_before(&self, segment: &Segment) -> i16 {
        segment.offset.wrapping_sub(self.received as u16).cast_signed()
    }
}

/// A restore does not give room back, so a spawn could fail on one peer and not on another.
pub(crate) fn can_be_rolled_back(command: &Command) -> bool {
    !matches!(command, Command::Reserve { .. })
}
