//! Keeps datagrams small enough to be read.
//!
//! GGRS puts all the frames that a receiver has yet to acknowledge in one datagram. Once that is too large, nothing is
//! acknowledged again. So each player gets an equal share of a datagram, and spends it through token buckets: over any
//! run of frames it sends no more than the buckets hold, and what they gain in that time.

use bytemuck::Pod;

/// What GGRS's UDP socket reads.
const DATAGRAM_BYTES: usize = 4096;
/// For GGRS's header, and for what is not rationed, such as the change of a lost player's input to blank.
const SPARE_BYTES: usize = 300;
/// Each frame's length, and the run of zeros after it.
const FRAME_BYTES: usize = 5;
/// GGRS gives up on a spectator that is further behind.
const SPECTATOR_FRAMES: usize = 128;
/// The sum of two peers' input delays that is allowed for.
const DELAY_FRAMES: usize = 16;
/// Buckets count in these parts of a byte.
const PARTS: usize = 64;

/// The most that may wait for one receiver.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Backlog {
    players: usize,
    frames: usize,
}

impl Backlog {
    /// A spectator gets every player's input, and nobody waits for it.
    pub(crate) fn of_spectator(players: usize) -> Self {
        Self { players, frames: SPECTATOR_FRAMES }
    }

    /// A peer goes a window past what it has heard, and its sender a window past that.
    pub(crate) fn of_peer(local_players: usize, window: usize) -> Self {
        Self { players: local_players, frames: (2 * window + DELAY_FRAMES).min(SPECTATOR_FRAMES) }
    }
}

/// A bucket for each part of a player's input, so that none starves another.
#[derive(Debug, Default)]
pub(crate) struct Budget {
    pub(crate) buttons: TokenBucket,
    pub(crate) axes: TokenBucket,
    pub(crate) commands: TokenBucket,
}

impl Budget {
    /// Adds one frame's bytes.
    pub(crate) fn refill(&mut self, Backlog { players, frames }: Backlog) {
        let share = (DATAGRAM_BYTES - SPARE_BYTES - frames * FRAME_BYTES) / players;
        // Each holds the dearest change of its part, except that a segment can be cut shorter.
        self.buttons.capacity = 16 * PARTS;
        self.axes.capacity = 64 * PARTS;
        self.commands.capacity = (share / 16).clamp(24, 112) * PARTS;
        let burst = self.buttons.capacity + self.axes.capacity + self.commands.capacity;
        // With too many players for the promise to hold, the game still has to be played.
        let mut left = ((share * PARTS).saturating_sub(burst) / frames).max(PARTS * 2 / 3);
        left -= self.buttons.refill(left / 2);
        left -= self.commands.refill(left / 2);
        for bucket in [&mut self.buttons, &mut self.axes, &mut self.commands] {
            left -= bucket.refill(left);
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct TokenBucket {
    capacity: usize,
    spent: usize,
}

impl TokenBucket {
    pub(crate) fn is_full(&self) -> bool {
        self.spent == 0
    }

    /// Changes a part of the input if that can be paid for, and says whether it could.
    pub(crate) fn change<T: Pod>(&mut self, part: &mut T, new: T) -> bool {
        let spent = self.spent + cost(*part, &new) * PARTS;
        if spent <= self.capacity {
            self.spent = spent;
            *part = new;
        }
        spent <= self.capacity
    }

    /// Gives how much of it there was room for.
    fn refill(&mut self, most: usize) -> usize {
        let taken = most.min(self.spent);
        self.spent -= taken;
        taken
    }
}

/// The bytes that a change adds to a datagram, where GGRS has the run-length code of each frame's XOR with the last.
fn cost<T: Pod>(mut old: T, new: &T) -> usize {
    let flips = bytemuck::bytes_of_mut(&mut old);
    flips.iter_mut().zip(bytemuck::bytes_of(new)).for_each(|(flip, new)| *flip ^= new);
    let Some(first) = flips.iter().position(|flip| *flip != 0) else { return 0 };
    let last = flips.iter().rposition(|flip| *flip != 0).unwrap_or(first);
    // It also cuts a run of zeros in two.
    bitfield_rle::encode_len(&flips[first..=last]) + 2
}
