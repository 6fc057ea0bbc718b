//! The columns and events of the kind `character`.
//!
//! Its axes are `move_x`, `move_y`, `look_yaw` and `look_pitch`, and its buttons `jump`, `sprint`, `crouch`, and any that
//! its modes bring.

pub use lockstride_modes::columns::{AIR_JUMPS, CLAIMANT, LAYERED, MATERIAL, MODE, MODE_SEQ, OWNER};
pub use lockstride_modes::events::{ModeChange, ModeChanged, ZoneCrossed};

pub use crate::capsules::{CapsuleRow, Capsules};
pub(crate) use crate::columns::{
    BOOM_SLACK, DISPLACED, EYE_LAG, FALLEN, GOAL_FRAME, HAS_HEADROOM, HEADING, HEADING_YAW, JUMP_BUFFER, JUMP_RISE,
    OWN_UP, STAIR_SPEED,
};
pub use crate::columns::{
    BOT, CAMERA, CARRIER, CONTACT_ENTITY, CONTACT_NORMAL, CONTACT_OFFSET, CONTACT_SPEED, COYOTE, CROUCH, CRUSHED_BY,
    EMBEDDED, EYE, FOOTHOLD, FRAME, GRAVITY, GROUND_NORMAL, GROUNDED, HEIGHT, HELD, IGNORES, JUMP, KIND, LOOK_PITCH,
    LOOK_YAW, MOVE_X, MOVE_Y, POSITION, ROOT_MOTION, SIZE, SPEED_CAP, SPRINT, UP, VELOCITY, WANTED_SIZE, YAW,
};
pub use crate::events::{Crushed, Embedded, Fell, Jumped, Landed};
