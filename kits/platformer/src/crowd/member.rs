//! One body of the crowd, during one step.

use lockstride_engine::Entity;

use crate::columns::GROUNDED;

/// Boxes that overlap by less are apart. In tiles.
pub(super) const SKIN: f64 = 1e-5;
/// Covers the rounding of a position, as far out as any may be. In tiles.
pub(super) const ROUNDING: f64 = 2.5e-7;

/// What the usual step overwrites.
#[derive(Clone, Copy, Default)]
pub(super) struct Start {
    pub(super) position: [f64; 2],
    pub(super) carrier: Entity,
    pub(super) flags: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    pub(super) start: Start,
    /// Where the usual step left it.
    pub(super) want: [f64; 2],
    /// How far others have moved it.
    pub(super) shoved: [f64; 2],
    pub(super) size: [f64; 2],
    pub(super) velocity: [f64; 2],
    /// Its speed in y before anything stopped it.
    pub(super) fall: f64,
    /// After the usual step.
    pub(super) flags: u32,
    pub(super) row: u32,
    /// The member that it stood on.
    pub(super) base: Option<u32>,
    /// The index of the outcome that takes the place of the usual step's.
    pub(super) revision: Option<u32>,
    pub(super) profile: u8,
    /// How often it has been shoved.
    pub(super) shoves: u8,
    /// Whether it has yet to be called for its turn.
    pub(super) is_waiting: bool,
    /// Whether it has come down on another.
    pub(super) stands: bool,
    /// Whether another has stopped it in x.
    pub(super) is_blocked: bool,
}

impl Member {
    /// Whether the usual step left it on a tile or a mover.
    pub(super) fn has_floor(&self) -> bool {
        self.flags & GROUNDED != 0
    }
}
