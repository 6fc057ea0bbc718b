//! What GGRS carries for each player and tick.
//!
//! GGRS drops inputs when the delay is lowered, and repeats one when it is raised. So every part is a state that holds
//! until it changes, and none is an event. What has not changed also costs next to nothing in a datagram.

use bytemuck::{Pod, Zeroable};
use ggrs::InputPredictor;
use lockstride_engine::Input;
use serde::{Deserialize, Serialize};

pub(crate) const SEGMENT_BYTES: usize = 64;
/// The steps in 1 of a rounded axis.
const STEPS: f32 = 127.0;

/// What one player sends for one tick: its body's input, a segment of its commands, and who it has seen go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TickInput {
    pub(crate) buttons: u64,
    pub(crate) axes: Axes,
    pub(crate) segment: Segment,
    pub(crate) disconnects: DisconnectReport,
    /// Whether the player's session is known to have no spectator.
    pub(crate) has_no_spectator: bool,
}

/// A player is expected to change nothing.
impl InputPredictor<Self> for TickInput {
    fn predict(previous: Self) -> Self {
        previous
    }
}

impl TickInput {
    pub(crate) fn input(&self) -> Input {
        Input { buttons: self.buttons, axes: std::array::from_fn(|axis| self.axes.get(axis)) }
    }
}

/// Each axis is a base and a number of steps. While a rounded axis moves, only its one byte of steps changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Axes {
    /// The bits of floats, so that a wrong guess is seen even between 0 and -0.
    bases: [u32; Input::MAX_AXES],
    steps: [i8; Input::MAX_AXES],
}

impl Axes {
    fn get(&self, axis: usize) -> f32 {
        let base = f32::from_bits(self.bases[axis]);
        if self.steps[axis] == 0 { base } else { base + f32::from(self.steps[axis]) / STEPS }
    }

    /// With other values, which are finite. Those that have changed are rounded to a step, unless `is_exact`.
    pub(crate) fn with(mut self, values: [f32; Input::MAX_AXES], is_exact: bool) -> Self {
        for (axis, value) in values.into_iter().enumerate() {
            if self.get(axis).to_bits() == value.to_bits() {
                continue;
            }
            let base = if value.abs() <= 1.0 { 0.0 } else { value.trunc() };
            self.bases[axis] = base.to_bits();
            self.steps[axis] = ((value - base) * STEPS).round() as i8;
            if is_exact && self.get(axis).to_bits() != value.to_bits() {
                self.bases[axis] = value.to_bits();
                self.steps[axis] = 0;
            }
        }
        self
    }
}

/// Some bytes of the stream of a player's commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Segment {
    /// How often the sender has gone back for a lost segment. It wraps.
    pub(crate) attempt: u8,
    pub(crate) len: u8,
    /// Where in the stream it starts. It wraps.
    pub(crate) offset: u16,
    /// In halves, as serde takes no longer array.
    pub(crate) bytes: [[u8; SEGMENT_BYTES / 2]; 2],
}

/// The players that a session has lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DisconnectReport {
    /// A bit for each.
    pub(crate) players: u64,
    /// A hash of the frames at which their inputs end.
    pub(crate) frames: u32,
}
