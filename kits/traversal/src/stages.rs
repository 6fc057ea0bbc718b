//! What the built-in moves put in [`STAGE`](lockstride_character::moves::state::STAGE).

/// A climb jump.
pub const LEAPING: u8 = 1;
/// Going up over a ledge.
pub const MANTLING: u8 = 2;
/// Swimming with no stamina left.
pub const DROWNING: u8 = 3;
/// On a rope that a tap has left attached.
pub const LATCHED: u8 = 4;
/// The first moments of a flight.
pub const TAKING_OFF: u8 = 5;
