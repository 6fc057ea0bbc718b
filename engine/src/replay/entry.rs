//! What a replay holds. These types are the file format: a change to one needs a new version, and a migration.

use serde::{Deserialize, Serialize};

use crate::Command;
use crate::bus::Answer;
use crate::save::Contents;

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Entry {
    /// The game starts from this state, or was put into it.
    Start(Box<Contents>),
    /// The game had come to this state.
    Keyframe(Box<Contents>),
    /// With what the host's taps answered.
    Step(Vec<Answer>),
    Command(Box<(Command, Vec<Answer>)>),
    /// The hash of the state, and that of the events since the last keyframe or start.
    Check {
        state: u64,
        events: u64,
    },
    /// The game was restored to how it was after so many of the file's entries.
    Rewind(u64),
    /// The recording was stopped, and not cut off.
    End,
}
