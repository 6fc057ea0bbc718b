//! The columns and actions of a body.

use lockstride_engine::{BUTTONS, Column, Entity, columns, query};
use lockstride_modes::columns::{AIR_JUMPS, MATERIAL};
use lockstride_physics_2d::rect::FAR;
use lockstride_spatial::layers::Ignores;

/// The kind's name.
pub const KIND: &str = "platformer";

/// In [`FLAGS`]: it stands on a tile, a mover or another of its crowd.
pub const GROUNDED: u32 = 1;
/// In [`FLAGS`]: it jumped in the last step.
pub const JUMPED: u32 = 2;
/// In [`FLAGS`]: it landed in the last step.
pub const LANDED: u32 = 4;
/// In [`FLAGS`]: it ran or was carried into a wall in the last step.
pub const HIT_WALL: u32 = 8;
/// In [`FLAGS`]: it is too deep in solid tiles to be moved out, and stays where it is.
pub const EMBEDDED: u32 = 16;
/// In [`FLAGS`]: it is on a ladder.
pub const CLIMBING: u32 = 32;
/// In [`FLAGS`]: it overlaps a hazard.
pub const IN_HAZARD: u32 = 64;
/// In [`FLAGS`]: it overlaps a goal.
pub const IN_GOAL: u32 = 128;
/// In [`FLAGS`]: it is flush with a wall on its left, whether or not it steers.
pub const WALL_LEFT: u32 = 256;
/// In [`FLAGS`]: the same on its right.
pub const WALL_RIGHT: u32 = 512;
/// In [`FLAGS`]: it was crushed, and is still inside a mover that pushes.
pub const CRUSHED: u32 = 1024;
/// In [`FLAGS`]: it has fallen out of the level.
pub const FELL: u32 = 2048;
/// In [`FLAGS`]: it has its `crouchHeight`.
pub const CROUCHED: u32 = 4096;
/// In [`FLAGS`]: it hangs from a ledge.
pub const HANGING: u32 = 8192;
pub(crate) const WALLS: u32 = WALL_LEFT | WALL_RIGHT;

/// The axis `move_x`.
pub(crate) const MOVE_X: Column<f32> = Column::new("input.move_x@1");
/// The axis `move_y`, of which up is positive.
pub(crate) const MOVE_Y: Column<f32> = Column::new("input.move_y@1");
// The bits of the buttons.
pub(crate) const JUMP: u64 = 1;
pub(crate) const MOVE_UP: u64 = 2;
pub(crate) const MOVE_DOWN: u64 = 4;
pub(crate) const MAX_SPEED: i64 = 1_000_000;
/// The registry that [`PROFILE`] indexes.
pub(crate) const PROFILES: &str = "platformerProfiles";

columns! {
    pub(crate) fn columns();

    /// The top-left corner.
    pub const POSITION: [f64; 2] = "platformer.position@1", unit = "tiles", range = [-FAR as f64, FAR as f64];
    /// Its own velocity, without that of a mover it rides.
    pub const VELOCITY: [f64; 2] = "platformer.velocity@1", unit = "tiles/s",
        range = [-MAX_SPEED as f64, MAX_SPEED as f64];
    /// 1 grounded, 2 jumped, 4 landed, 8 hit a wall, 16 embedded in tiles, 32 on a ladder, 64 in a hazard, 128 in a goal,
    /// 256 a wall on its left, 512 one on its right, 1024 crushed, 2048 fallen out, 4096 crouched, 8192 on a ledge.
    pub const FLAGS: u32 = "platformer.flags@1", read_only = true;
    /// The way it last steered: 1 for right and -1 for left.
    pub const FACING: i8 = "platformer.facing@1", default = 1.0, range = [-1.0, 1.0];
    /// The mover it stands on, or 0.
    pub const CARRIER: Entity = "platformer.carrier@1", read_only = true;
    /// 1 if the wander bot makes its input, and 0 if the host does.
    pub const BOT: u8 = "platformer.bot@1", range = [0.0, 1.0];
    /// The index of its profile among `platformerProfiles`. 0 is `default`.
    pub const PROFILE: u8 = "platformer.profile@1", indexes = PROFILES;
    /// The time left in which it can jump without ground. A jump ends that, and while it lifts the body this holds the y
    /// of the velocity instead, which is negative. A column for that alone slows the vector step by a tenth.
    pub(crate) const COYOTE: f64 = "platformer.coyote@1", unit = "s", read_only = true;
    /// The time left in which its last press of `jump` still counts.
    pub(crate) const JUMP_BUFFER: f64 = "platformer.jump_buffer@1", unit = "s", read_only = true;
    /// The buttons whose press is used up, as bits: `jump` after one step, and `move_down` once it has climbed.
    pub(crate) const USED_UP: u8 = "platformer.held@1", read_only = true;
}

columns! {
    pub(crate) fn lazy_columns();

    /// A velocity that is added to its own in every step, as by a layered move.
    pub const ROOT_MOTION: [f64; 2] = "platformer.root_motion@1", unit = "tiles/s",
        range = [-MAX_SPEED as f64, MAX_SPEED as f64], lazy = true;
    /// The bits of the names of the collision layers that it passes through, and then zeros.
    pub const IGNORES: [u64; Ignores::MAX] = "platformer.ignores@1", read_only = true, lazy = true;
    /// The steps left in which steering cannot undo its wall jump.
    pub(crate) const WALL_LOCK: u32 = "platformer.wall_lock@1", unit = "ticks", read_only = true, lazy = true;
    /// The buttons held during the last step, in a game with modes.
    pub(crate) const HELD: u64 = "character.held@1", read_only = true, lazy = true;
}

query! {
    /// What a step writes only in a game that is not [plain](crate::plain).
    pub(crate) struct Extra in Extras {
        air_jumps: u8 = AIR_JUMPS,
        material: u8 = MATERIAL,
        wall_lock: u32 = WALL_LOCK,
    }
}

query! {
    pub(crate) struct Body in Bodies {
        position: [f64; 2] = POSITION,
        velocity: [f64; 2] = VELOCITY,
        coyote: f64 = COYOTE,
        jump_buffer: f64 = JUMP_BUFFER,
        flags: u32 = FLAGS,
        carrier: Entity = CARRIER,
        facing: i8 = FACING,
        used_up: u8 = USED_UP,
        move_x: f32 = MOVE_X,
        buttons: u64 = BUTTONS,
    }
}
