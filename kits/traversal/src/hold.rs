//! The state of the move that a character is in. A character is in one move at most, so all moves share these columns.
//! They are zero between moves.

use lockstride_engine::{Entity, columns, query};

/// In [`STAGE`]: the usual stage of every move.
pub const STEADY: u8 = 0;
/// In [`STAGE`]: a climb jump.
pub const LEAPING: u8 = 1;
/// In [`STAGE`]: going up over a ledge.
pub const MANTLING: u8 = 2;
/// In [`STAGE`]: swimming with no stamina left.
pub const DROWNING: u8 = 3;
/// In [`STAGE`]: on a rope that a tap has left attached.
pub const LATCHED: u8 = 4;
/// In [`STAGE`]: the first moments of a flight.
pub const TAKING_OFF: u8 = 5;
/// In [`STAGE`]: the move is over, and its mode ends at the start of the next step.
pub const DONE: u8 = 255;

columns! {
    pub(crate) fn columns();

    /// Which move the other columns belong to, or 0.
    pub(crate) const MOVE: u8 = "movement.move@1", read_only = true;
    /// How far its move has come.
    pub const STAGE: u8 = "movement.stage@1", read_only = true;
    /// The time since its move began, or since it began to mantle or to stall on a rail.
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
    pub(crate) const HEADING: [f32; 2] = "movement.heading@1", read_only = true;
    /// The [`hash`] of the velocity that its move left it with, or 0 before the first step.
    const VELOCITY_HASH: u32 = "movement.velocity_hash@1", read_only = true;
}

query! {
    pub(crate) struct Hold in Holds {
        id: u8 = MOVE,
        stage: u8 = STAGE,
        time: f64 = TIME,
        surface: Entity = SURFACE,
        direction: [f64; 3] = DIRECTION,
        anchor: [f64; 3] = ANCHOR,
        length: f64 = LENGTH,
        speed: f64 = SPEED,
        rail: u64 = RAIL,
        intent: [f32; 2] = INTENT,
        heading: [f32; 2] = HEADING,
        velocity_hash: u32 = VELOCITY_HASH,
    }
}

impl Hold {
    /// Whether the game has written another velocity than the move's.
    pub(crate) fn is_knocked(&self, velocity: [f64; 3]) -> bool {
        self.velocity_hash != 0 && self.velocity_hash != hash(velocity)
    }
}

/// It is never 0, and is the same for a velocity that a host has read and written back as `f32`s.
pub(crate) fn hash(velocity: [f64; 3]) -> u32 {
    let parts = velocity.map(|part| (part as f32 + 0.0).to_bits());
    parts.into_iter().fold(0, |hash: u32, bits| (hash ^ bits).wrapping_mul(0x9e37_79b9).rotate_left(15)) | 1
}
