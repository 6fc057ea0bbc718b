//! The columns that modes add to a kind. They have the same names for every kind of body.

use lockstride_engine::columns;

// The bits of `SENSES`.
pub(crate) const PLACED: u8 = 1;
pub(crate) const STOOD: u8 = 2;
pub(crate) const AT_RIM: u8 = 4;
pub(crate) const HOPPING: u8 = 8;

// The bits of `FIRED`.
pub(crate) const LANDED: u8 = 1;
pub(crate) const LEFT_VOLUME: u8 = 2;

columns! {
    pub(crate) fn declare();

    /// The index of its mode among the game's [`Modes`](crate::Modes).
    pub const MODE: u32 = "character.mode@1", read_only = true, indexes = "movementModes";
    /// How often its mode has changed.
    pub const MODE_SEQ: u32 = "character.mode_seq@1", read_only = true;
    /// The `gravity` of its mode.
    pub const GRAVITY: f64 = "character.gravity@1", unit = "g", read_only = true;
    /// The speed that full input asks for now.
    pub const SPEED_CAP: f64 = "character.speed_cap@1", unit = "m/s", read_only = true;
    /// The bits of the name of whoever entered its mode for a kit, or 0.
    pub const OWNER: u64 = "character.owner@1", read_only = true;
    /// The bits of the name of whoever has claimed its body, or 0.
    pub const CLAIMANT: u64 = "character.claimant@1", read_only = true;
    /// Where its feet were when its zones were last found.
    pub const SENSED_AT: [f64; 3] = "character.sensed_at@1", unit = "m", read_only = true;
    /// 1 if they ever were, 2 if it was on the ground then, 4 while it swims against a rim that it could hop on to, and
    /// 8 while it rises in a hop.
    pub(crate) const SENSES: u8 = "character.senses@1", read_only = true;
    /// The triggers that are yet to be decided on: 1 a landing, and 2 leaving its mode's volume.
    pub(crate) const FIRED: u8 = "character.fired@1", read_only = true;
    /// One more than the index of the mode whose volume it has entered, or 0.
    pub(crate) const WANTED: u32 = "character.wanted@1", read_only = true;
}
