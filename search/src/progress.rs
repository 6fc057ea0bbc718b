//! What a host gives a search, and what it hears of it.

/// The limits of a search. It has no clock: the host stops it when time is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The most bytes for its states, beside what the game takes. The default is 1 GiB.
    pub memory: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { memory: 1 << 30 }
    }
}

/// How far a search has come.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The number of its pass, from 1.
    pub pass: usize,
    /// How many of its passes ran out of states.
    pub exhausted_passes: usize,
    /// How near two positions may be merged in this pass, in tiles or metres.
    pub grain: f64,
    /// The states that it has expanded, in all passes.
    pub expanded: u64,
    /// The successors that it has played for those.
    pub played: u64,
    /// The states of this pass that wait to be expanded.
    pub open: usize,
    /// The bytes that this pass holds.
    pub memory: usize,
    /// The least gap between the player and a goal so far, and its position then. `None` in a level with no goal.
    pub nearest: Option<(f64, Vec<f64>)>,
}

/// Why a search ended. Only the first is a proof, since nearby states are merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It has found a route.
    Solved,
    /// It ran out of states.
    Exhausted,
    /// The host stopped it.
    Stopped,
    /// It came to the limit of its [memory](Settings::memory).
    OutOfMemory,
}

impl Outcome {
    /// As the hosts give it: `solved`, `exhausted`, `timeout` or `memory`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Exhausted => "exhausted",
            Self::Stopped => "timeout",
            Self::OutOfMemory => "memory",
        }
    }
}
