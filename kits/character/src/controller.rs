//! What the controller keeps of a character, beside its capsule.

use lockstride_engine::query;

use crate::character::{COYOTE, GRAVITY, HEIGHT, HELD, JUMP_BUFFER, SPEED_CAP, YAW};

query! {
    pub(crate) struct Controller in Controllers {
        yaw: f32 = YAW,
        height: f32 = HEIGHT,
        coyote: f32 = COYOTE,
        jump_buffer: f32 = JUMP_BUFFER,
        held: u64 = HELD,
        gravity: f64 = GRAVITY,
        speed_cap: f64 = SPEED_CAP,
    }
}
