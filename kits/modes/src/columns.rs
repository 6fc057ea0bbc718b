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
// These two are used up in the step that sets them.
pub(crate) const TIMED_OUT: u8 = 4;
pub(crate) const SPENT: u8 = 8;

/// The most cooldowns that run for one body.
pub(crate) const MAX_COOLDOWNS: usize = 8;

columns! {
    pub(crate) fn declare();

    /// The index of its mode in the registry `movementModes`.
    pub const MODE: u32 = "character.mode@1", read_only = true, indexes = "movementModes";
    /// How often its mode has changed.
    pub const MODE_SEQ: u32 = "character.mode_seq@1", read_only = true;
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

columns! {
    pub(crate) fn declare_lazy();

    /// The index among the game's materials of what it stands on, or 0.
    pub const MATERIAL: u8 = "character.material@1", read_only = true, indexes = "materials", lazy = true;
    /// The jumps that it has made in the air since it last had footing.
    pub const AIR_JUMPS: u8 = "character.air_jumps@1", lazy = true;
    /// The steps left of its mode's `duration`, or 0 if that has none.
    pub const MODE_LEFT: u32 = "character.mode_left@1", unit = "ticks", read_only = true, lazy = true;
    /// The indexes of the modes that it has left and that have a `cooldown`.
    pub(crate) const COOLING: [u16; MAX_COOLDOWNS] = "character.cooling@1", read_only = true, indexes = "movementModes",
        lazy = true;
    /// The steps until it may enter each of those again.
    pub const COOLDOWNS: [u32; MAX_COOLDOWNS] = "character.cooldowns@1", unit = "ticks", read_only = true, lazy = true;
    /// The velocity that its layered moves give it in this step, and then the share of the step that they override.
    pub const LAYERED: [f64; 4] = "character.layered@1", read_only = true, lazy = true;
}
