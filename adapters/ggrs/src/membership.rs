//! Who still plays, and how the peers agree on that.
//!
//! Each session ends a lost player's inputs at the last that it happened to receive, and GGRS does not make those ends
//! meet. So the end itself changes nothing: the player's last input holds, as in a prediction. Each remaining player
//! reports the ends that it sees in its own input. The player leaves on the frame where all those reports are equal,
//! which depends on inputs alone, and so is the same for every peer and spectator.

use ggrs::{Frame, InputStatus};

use crate::command_stream::Inbox;
use crate::wire::{DisconnectReport, TickInput};

/// Sets of players are the bits of a `u64`.
pub(crate) const MAX_PLAYERS: usize = 64;

/// What is known of one player.
#[derive(Clone, Debug, Default)]
pub(crate) struct Member {
    /// The last that it sent.
    pub(crate) input: TickInput,
    pub(crate) inbox: Inbox,
    /// The first frame for which this session has no input of it.
    lost_at: Option<Frame>,
    /// The frame on which the others agreed that it has gone.
    pub(crate) left_at: Option<Frame>,
}

/// Every player, whether or not it still plays. It is rolled back with the game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Membership {
    pub(crate) members: Vec<Member>,
}

impl Membership {
    /// Takes in a frame's inputs.
    pub(crate) fn update(&mut self, frame: Frame, inputs: &[(TickInput, InputStatus)]) {
        for (member, (input, status)) in self.members.iter_mut().zip(inputs) {
            match status {
                InputStatus::Disconnected => _ = member.lost_at.get_or_insert(frame),
                InputStatus::Confirmed | InputStatus::Predicted => member.input = *input,
            }
        }
        // Every player is either named in the report, or makes it too.
        let is_agreed = |report: &DisconnectReport| {
            report.players | self.players(|member| member.input.disconnects == *report) == self.players(|_| true)
        };
        let agreed = self.open_reports().filter(is_agreed).fold(0, |players, report| players | report.players);
        for (_, member) in self.members.iter_mut().enumerate().filter(|(player, _)| agreed >> player & 1 == 1) {
            member.left_at.get_or_insert(frame);
        }
    }

    /// What this session's players have to report.
    pub(crate) fn disconnects(&self) -> DisconnectReport {
        let ends = self.members.iter().filter_map(|member| member.lost_at);
        let frames = ends.fold(0_u32, |hash, frame| hash.wrapping_mul(0x9e37_79b1).wrapping_add_signed(frame));
        DisconnectReport { players: self.players(|member| member.lost_at.is_some()), frames }
    }

    /// The first frame that lacks a player whose leaving is not yet agreed. Other peers may have played it otherwise.
    pub(crate) fn first_unagreed_frame(&self) -> Option<Frame> {
        self.members.iter().filter(|member| member.left_at.is_none()).filter_map(|member| member.lost_at).min()
    }

    /// Why there can be no agreement, if that is so. `reported` are the players that this session has said are lost.
    pub(crate) fn conflict(&self, reported: u64) -> Option<&'static str> {
        let differ = |a: DisconnectReport, b: DisconnectReport| a.players == b.players && a.frames != b.frames;
        if self.open_reports().any(|a| self.open_reports().any(|b| differ(a, b))) {
            Some("the peers did not all get the last inputs of a player that has gone")
        } else if reported & !self.left() != 0 && self.disconnects().players & !reported != 0 {
            // That is how a peer looks whose own session broke on hearing the report.
            Some("a second peer was lost before the leaving of the first was agreed")
        } else {
            None
        }
    }

    /// Whether no spectator needs the inputs, as far as all who still play have said.
    pub(crate) fn has_no_spectator(&self) -> bool {
        self.members.iter().all(|member| member.input.has_no_spectator || member.left_at.is_some())
    }

    /// The reports that name a player that has not yet left.
    fn open_reports(&self) -> impl Iterator<Item = DisconnectReport> {
        let left = self.left();
        self.members.iter().map(|member| member.input.disconnects).filter(move |report| report.players & !left != 0)
    }

    fn left(&self) -> u64 {
        self.players(|member| member.left_at.is_some())
    }

    fn players(&self, is_in: impl Fn(&Member) -> bool) -> u64 {
        self.members.iter().rev().fold(0, |players, member| players << 1 | u64::from(is_in(member)))
    }
}
