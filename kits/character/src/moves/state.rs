//! The state of the move that a character is in. It is in one at most, so all moves share these columns, and each gives
//! them its own meaning. They are zero between moves.

use lockstride_engine::{Entity, columns};

/// In [`STAGE`]: the usual stage of every move.
pub const STEADY: u8 = 0;
/// In [`STAGE`]: the move is over, and its mode ends at the start of the next step.
pub const DONE: u8 = 255;

columns! {
    pub(super) fn columns();

    /// The time until it can take hold again, after letting go of a wall, a ledge or a rail.
    pub(crate) const REGRAB: f64 = "movement.regrab@1", unit = "s", read_only = true;
    /// A bit for each move that was refused or taken away, until its cue has ceased.
    pub(crate) const BARRED: u16 = "movement.barred@1", read_only = true;
    /// The same for the moves past the 15th.
    pub(crate) const BARRED_MORE: [u16; 3] = "movement.barred_more@1", read_only = true;
    /// Where a move left its feet, or else where they began the last step.
    pub(crate) const LAST: [f64; 3] = "movement.last@1", unit = "m", read_only = true;
    /// Which of the game's moves the other columns belong to, or 0.
    pub(crate) const SLOT: u8 = "movement.move@1", read_only = true;
    /// How far its move has come.
    pub const STAGE: u8 = "movement.stage@1", read_only = true;
    /// The time since its move began, or since the move last set this to 0.
    pub const TIME: f64 = "movement.time@1", unit = "s", read_only = true;
    /// The piece or platform that it holds or hangs from, or 0.
    pub const SURFACE: Entity = "movement.surface@1", read_only = true;
    /// The normal of the wall or slope that it is on, or the way of its dash or rail.
    pub const DIRECTION: [f64; 3] = "movement.direction@1", read_only = true;
    /// Where its rope ends, where its hands are on a ledge, or the point of its rail.
    pub const ANCHOR: [f64; 3] = "movement.anchor@1", unit = "m", read_only = true;
    /// The length of its rope, its place along a rail, or what is left of a dash or a climb jump.
    pub const LENGTH: f64 = "movement.length@1", unit = "m", read_only = true;
    /// Its speed along a rail, which is negative toward the first point, or the speed of its mantle.
    pub const SPEED: f64 = "movement.speed@1", unit = "m/s", read_only = true;
    /// The bits of the name of its rail.
    pub const RAIL: u64 = "movement.rail@1", read_only = true;
    /// The way that it goes on a wall: up, and to its right.
    pub const INTENT: [f32; 2] = "movement.intent@1", read_only = true;
    /// The x and z of the move input that the intent was read from.
    pub const HEADING: [f32; 2] = "movement.heading@1", read_only = true;
    /// A hash of the velocity that its move left it with, or 0 before the first step.
    pub(crate) const VELOCITY_HASH: u32 = "movement.velocity_hash@1", read_only = true;
}

/// It is never 0, and is the same for a velocity that a host has read and written back as `f32`s.
pub(super) fn velocity_hash(velocity: [f64; 3]) -> u32 {
    let parts = velocity.map(|part| (part as f32 + 0.0).to_bits());
    parts.into_iter().fold(0, |hash: u32, bits| (hash ^ bits).wrapping_mul(0x9e37_79b9).rotate_left(15)) | 1
}
