use ggrs::Frame;
use lockstride_engine::Input;

use crate::budget::{Backlog, Budget};
use crate::command_stream::Outbox;
use crate::wire::{DisconnectReport, TickInput};

/// Makes a local player's input for each frame, out of the last and what the budget lets it change.
#[derive(Default)]
pub(crate) struct Sender {
    pub(crate) outbox: Outbox,
    budget: Budget,
    last: TickInput,
    /// The frame that `last` is for.
    frame: Option<Frame>,
}

/// What a session's local players go by, and tell the others.
pub(crate) struct Conditions {
    pub(crate) backlog: Backlog,
    pub(crate) disconnects: DisconnectReport,
    pub(crate) has_no_spectator: bool,
}

impl Sender {
    /// A session that waits asks again for the same frame. It has kept the first answer, so it gets that.
    pub(crate) fn input(&mut self, frame: Frame, input: Input, conditions: &Conditions) -> TickInput {
        if self.frame.replace(frame) == Some(frame) {
            return self.last;
        }
        self.budget.refill(conditions.backlog);
        self.budget.buttons.change(&mut self.last.buttons, input.buttons);
        // Exact axes cost more, so they are sent only when there are bytes to spare.
        let axes = self.last.axes.with(input.axes, self.budget.axes.is_full());
        self.budget.axes.change(&mut self.last.axes, axes);
        self.outbox.fill(&mut self.last.segment, &mut self.budget.commands);
        self.last.disconnects = conditions.disconnects;
        self.last.has_no_spectator = conditions.has_no_spectator;
        self.last
    }

    /// Whether the player has given input here.
    pub(crate) fn is_local(&self) -> bool {
        self.frame.is_some()
    }

    /// The players that it has told the others are lost.
    pub(crate) fn reported(&self) -> u64 {
        self.last.disconnects.players
    }
}
