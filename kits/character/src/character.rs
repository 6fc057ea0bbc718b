//! The columns and events of the kind `character`.
//!
//! Its axes are `move_x`, `move_y`, `look_yaw` and `look_pitch`, and its buttons `jump`, `sprint`, `crouch`, and any that
//! its modes bring.

pub use lockstride_modes::columns::{CLAIMANT, GRAVITY, MODE, MODE_SEQ, OWNER, SPEED_CAP};
pub use lockstride_modes::events::{ModeChange, ModeChanged, ZoneCrossed};

pub use crate::capsules::{CapsuleRow, Capsules};
pub use crate::columns::*;
pub use crate::events::*;
