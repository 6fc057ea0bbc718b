//! Commands on the wire. GGRS sends inputs of one size, so commands travel in pieces, one a tick.

use std::collections::VecDeque;

use ggrs::{Frame, InputPredictor};
use lockstride_engine::{Command, Input};
use serde::{Deserialize, Serialize};

use crate::Error;

/// GGRS sends all the inputs that a peer has yet to acknowledge in one datagram of at most 4,096 bytes.
const PIECE_BYTES: usize = 64;
/// The most that one player can have on the way. It takes 1,024 ticks to arrive.
const MAX_BYTES: usize = 1 << 16;

/// What one player sends for one tick: its body's input, and a piece of its commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TickInput {
    /// The bits of an [`Input`], so that a wrong guess is seen even between 0 and -0.
    input: [u64; size_of::<Input>() / 8],
    piece: Piece,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Piece {
    /// Counts the pieces. GGRS repeats or drops an input when the delay changes.
    serial: u8,
    /// 0 if there is no piece.
    len: u8,
    is_first: bool,
    is_last: bool,
    words: [u64; PIECE_BYTES / 8],
}

/// A player is expected to hold its input, and to send no command.
impl InputPredictor<Self> for TickInput {
    fn predict(previous: Self) -> Self {
        Self { piece: Piece::default(), ..previous }
    }
}

impl TickInput {
    pub(crate) fn input(&self) -> Input {
        bytemuck::cast(self.input)
    }
}

/// The commands that a local player has yet to send.
#[derive(Default)]
pub(crate) struct Outbox {
    commands: VecDeque<u8>,
    /// The bytes at the front that make up the parcel under way.
    parcel: usize,
    serial: u8,
    last: Option<(Frame, Piece)>,
}

impl Outbox {
    pub(crate) fn push(&mut self, command: &Command) -> Result<(), Error> {
        let bytes = postcard::to_allocvec(command).expect("it is plain data");
        if self.commands.len() + bytes.len() > MAX_BYTES {
            let (size, queued) = (bytes.len(), self.commands.len());
            return Err(Error::Invalid(format!(
                "a command of {size} bytes after {queued} is past the {MAX_BYTES} that can wait"
            )));
        }
        self.commands.extend(bytes);
        Ok(())
    }

    /// A session that waits asks again for the same frame, and gets the same piece.
    pub(crate) fn input(&mut self, frame: Frame, input: Input) -> TickInput {
        let piece = self.last.filter(|(last, _)| *last == frame).map_or_else(|| self.next_piece(), |(_, piece)| piece);
        self.last = Some((frame, piece));
        TickInput { input: bytemuck::cast(input), piece }
    }

    fn next_piece(&mut self) -> Piece {
        if self.commands.is_empty() {
            return Piece::default();
        }
        let is_first = self.parcel == 0;
        let left = if is_first { self.commands.len() } else { self.parcel };
        let (len, mut bytes) = (left.min(PIECE_BYTES), [0; PIECE_BYTES]);
        bytes.iter_mut().zip(self.commands.drain(..len)).for_each(|(slot, byte)| *slot = byte);
        (self.parcel, self.serial) = (left - len, self.serial.wrapping_add(1));
        Piece { serial: self.serial, len: len as u8, is_first, is_last: left == len, words: bytemuck::cast(bytes) }
    }
}

/// What has come of a player's next commands. It is rolled back with the game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inbox {
    serial: u8,
    /// `None` between parcels, and after a piece was lost.
    bytes: Option<Vec<u8>>,
}

impl Inbox {
    /// The commands that an input completes. Every peer makes the same of whatever bytes it has.
    pub(crate) fn take(&mut self, TickInput { piece, .. }: &TickInput) -> Vec<Command> {
        if piece.len == 0 || piece.serial == self.serial {
            return Vec::new();
        }
        let follows = std::mem::replace(&mut self.serial, piece.serial).wrapping_add(1) == piece.serial;
        let so_far = self.bytes.take().filter(|bytes| follows && bytes.len() < MAX_BYTES);
        let Some(mut bytes) = piece.is_first.then(Vec::new).or(so_far) else { return Vec::new() };
        bytes.extend(bytemuck::bytes_of(&piece.words).iter().take(piece.len.into()));
        if !piece.is_last {
            self.bytes = Some(bytes);
            return Vec::new();
        }
        let mut rest = &bytes[..];
        let commands = std::iter::from_fn(|| {
            let command;
            (command, rest) = postcard::take_from_bytes(rest).ok()?;
            Some(command)
        });
        commands.filter(can_be_rolled_back).collect()
    }
}

/// A restore does not give room back, so a spawn could fail on one peer and not on another.
pub(crate) fn can_be_rolled_back(command: &Command) -> bool {
    !matches!(command, Command::Reserve { .. })
}

#[cfg(test)]
mod tests {
    use lockstride_engine::Value;

    use super::*;

    #[test]
    fn a_repeated_piece_counts_once_and_a_lost_one_loses_only_its_own_parcel() {
        let (mut outbox, mut frame) = (Outbox::default(), 0);
        let command = Command::Spawn { description: Value::from("x".repeat(150)) };
        let mut parcel = || {
            outbox.push(&command).unwrap();
            [(); 3].map(|()| (frame += 1, outbox.input(frame, Input::default())).1)
        };
        let ([a, b, c], [d, _, f], whole) = (parcel(), parcel(), parcel());
        let mut inbox = Inbox::default();
        let counts: Vec<_> = [a, a, b, c, c, d, f].iter().chain(&whole).map(|it| inbox.take(it).len()).collect();
        assert_eq!(counts, [0, 0, 0, 1, 0, 0, 0, 0, 0, 1]);
    }
}
