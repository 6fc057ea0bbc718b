//! Who still plays, and how the peers agree on that.
//!
//! Each session ends a lost player's inputs at the last that it happened to receive, and GGRS does not make those ends
//! meet. So the end itself changes nothing: the player's last input holds, as in a prediction. Each remaining player
//! reports the ends that it sees in its own input. The player leaves on the frame where all those reports are equal,
//! which depends on inputs alone, and so is the same for every peer and spectator.

use ggrs::{Frame, InputStatus};

use crate::parcel::Inbox;
use crate::wire::{Absences, TickInput};

/// Sets of players are the bits of a `u64`.
pub(crate) const MAX_PLAYERS: usize = 64;

/// What is known of one player.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seat {
    /// The last that it sent.
    pub(crate) input: TickInput,
    pub(crate) inbox: Inbox,
    /// The first frame for which this session has no input of it.
    lost_at: Option<Frame>,
    /// The frame on which the others agreed that it has gone.
    pub(crate) left_at: Option<Frame>,
}

/// A seat for each player. It is rolled back with the game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    pub(crate) seats: Vec<Seat>,
}

impl Roster {
    /// Takes in a frame's inputs.
    pub(crate) fn update(&mut self, frame: Frame, inputs: &[(TickInput, InputStatus)]) {
        for (seat, (input, status)) in self.seats.iter_mut().zip(inputs) {
            match status {
                InputStatus::Disconnected => _ = seat.lost_at.get_or_insert(frame),
                InputStatus::Confirmed | InputStatus::Predicted => seat.input = *input,
            }
        }
        // Every player is either named in the report, or makes it too.
        let is_agreed = |report: &Absences| {
            report.players | self.players(|seat| seat.input.absences == *report) == self.players(|_| true)
        };
        let agreed = self.open_reports().filter(is_agreed).fold(0, |players, report| players | report.players);
        for (_, seat) in self.seats.iter_mut().enumerate().filter(|(player, _)| agreed >> player & 1 == 1) {
            seat.left_at.get_or_insert(frame);
        }
    }

    /// What this session's players have to report.
    pub(crate) fn absences(&self) -> Absences {
        let ends = self.seats.iter().filter_map(|seat| seat.lost_at);
        let frames = ends.fold(0_u32, |hash, frame| hash.wrapping_mul(0x9e37_79b1).wrapping_add_signed(frame));
        Absences { players: self.players(|seat| seat.lost_at.is_some()), frames }
    }

    /// The first frame that lacks a player whose leaving is not yet agreed. Other peers may have played it otherwise.
    pub(crate) fn first_in_doubt(&self) -> Option<Frame> {
        self.seats.iter().filter(|seat| seat.left_at.is_none()).filter_map(|seat| seat.lost_at).min()
    }

    /// Why there can be no agreement, if that is so. `reported` are the players that this session has said are lost.
    pub(crate) fn conflict(&self, reported: u64) -> Option<&'static str> {
        let differ = |a: Absences, b: Absences| a.players == b.players && a.frames != b.frames;
        if self.open_reports().any(|a| self.open_reports().any(|b| differ(a, b))) {
            Some("the peers did not all get the last inputs of a player that has gone")
        } else if reported & !self.left() != 0 && self.absences().players & !reported != 0 {
            // That is how a peer looks whose own session broke on hearing the report.
            Some("a second peer was lost before the leaving of the first was agreed")
        } else {
            None
        }
    }

    /// Whether no spectator needs the inputs, as far as all who still play have said.
    pub(crate) fn is_unwatched(&self) -> bool {
        self.seats.iter().all(|seat| seat.input.is_unwatched || seat.left_at.is_some())
    }

    /// The reports that name a player that has not yet left.
    fn open_reports(&self) -> impl Iterator<Item = Absences> {
        let left = self.left();
        self.seats.iter().map(|seat| seat.input.absences).filter(move |report| report.players & !left != 0)
    }

    fn left(&self) -> u64 {
        self.players(|seat| seat.left_at.is_some())
    }

    fn players(&self, is_in: impl Fn(&Seat) -> bool) -> u64 {
        self.seats.iter().rev().fold(0, |players, seat| players << 1 | u64::from(is_in(seat)))
    }
}
