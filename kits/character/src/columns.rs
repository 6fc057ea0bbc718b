//! The kind `character`: its name, its input and its columns.

use lockstride_engine::{Column, Entity, columns};
use lockstride_levels::MAX_METRES;
use lockstride_modes::MAX_SPEED;
use lockstride_spatial::layers::Ignores;

/// The kind's name.
pub const KIND: &str = "character";

/// The axis `move_x`.
pub const MOVE_X: Column<f32> = Column::new("input.move_x@1");
/// The axis `move_y`.
pub const MOVE_Y: Column<f32> = Column::new("input.move_y@1");
/// The axis `look_yaw`.
pub const LOOK_YAW: Column<f32> = Column::new("input.look_yaw@1");
/// The axis `look_pitch`.
pub const LOOK_PITCH: Column<f32> = Column::new("input.look_pitch@1");
/// The bit of the button `jump`.
pub const JUMP: u64 = 1;
/// The bit of the button `sprint`.
pub const SPRINT: u64 = 2;
/// The bit of the button `crouch`.
pub const CROUCH: u64 = 4;

columns! {
    pub(crate) fn columns();

    /// The feet.
    pub const POSITION: [f64; 3] = "character.position@1", unit = "m", range = [-MAX_METRES as f64, MAX_METRES as f64];
    /// Its own velocity, without that of a platform it rides. On the ground it is level, unless it is being thrown.
    pub const VELOCITY: [f64; 3] = "character.velocity@1", unit = "m/s", range = [-MAX_SPEED as f64, MAX_SPEED as f64];
    /// 1 if it stands on something.
    pub const GROUNDED: u8 = "character.grounded@1", read_only = true;
    /// The way it faces in its frame: 0 is -z, and positive turns to the left.
    pub const YAW: f32 = "character.yaw@1", unit = "rad";
    /// The height of its capsule, which is less while it crouches.
    pub const HEIGHT: f32 = "character.height@1", unit = "m", read_only = true;
    /// The normal of what it stands on, or zero.
    pub const GROUND_NORMAL: [f32; 3] = "character.ground_normal@1", read_only = true;
    /// The piece or platform that it stands on, or 0.
    pub const CARRIER: Entity = "character.carrier@1", read_only = true;
    /// The normal of the wall or ceiling that it hit hardest in the last step, or zero.
    pub const CONTACT_NORMAL: [f32; 3] = "character.contact_normal@1", read_only = true;
    /// Where it hit that, relative to its feet.
    pub const CONTACT_OFFSET: [f32; 3] = "character.contact_offset@1", unit = "m", read_only = true;
    /// How fast it was going into that.
    pub const CONTACT_SPEED: f32 = "character.contact_speed@1", unit = "m/s", read_only = true;
    /// The piece or platform that it hit, or 0.
    pub const CONTACT_ENTITY: Entity = "character.contact_entity@1", read_only = true;
    /// The platform that has crushed it and still overlaps it, or 0.
    pub const CRUSHED_BY: Entity = "character.crushed_by@1", read_only = true;
    /// 1 while it is too deep in something to be moved out.
    pub const EMBEDDED: u8 = "character.embedded@1", read_only = true;
    /// Not 0 until it is known to be outside every solid: 1 from when it is put somewhere, and 2 from when it heeds other layers.
    pub(crate) const DISPLACED: u8 = "character.displaced@1", default = 1.0, read_only = true;
    /// 1 if the wander bot makes its input, and 0 if the host does.
    pub const BOT: u8 = "character.bot@1", range = [0.0, 1.0];
}

columns! {
    pub(crate) fn controller_columns();

    /// The `gravity` of its mode.
    pub const GRAVITY: f64 = "character.gravity@1", unit = "g", read_only = true;
    /// The speed that full input asks for now.
    pub const SPEED_CAP: f64 = "character.speed_cap@1", unit = "m/s", read_only = true;
    /// The height above its feet from which it measures steps.
    pub const FOOTHOLD: f32 = "character.foothold@1", unit = "m", read_only = true;
    /// The time left in which it can jump without ground.
    pub const COYOTE: f32 = "character.coyote@1", unit = "s", read_only = true;
    /// The time left in which its last press of `jump` still counts.
    pub(crate) const JUMP_BUFFER: f32 = "character.jump_buffer@1", unit = "s", read_only = true;
    /// The buttons held during the last step, as bits. Until `Phase::Move`, any other in `BUTTONS` is a press.
    pub const HELD: u64 = "character.held@1", read_only = true;
    /// The way from its feet to its head. One that a host writes is its own from then on, wherever no zone has gravity.
    pub const UP: [f32; 3] = "character.up@1", defaults = [0.0, 1.0, 0.0];
}

columns! {
    pub(crate) fn lazy_columns();

    /// A velocity that is added to its own, as a layered move is, until it is written again. It is in the world's axes.
    pub const ROOT_MOTION: [f64; 3] = "character.root_motion@1", unit = "m/s",
        range = [-MAX_SPEED as f64, MAX_SPEED as f64], lazy = true;
    /// While its jump can be cut: the upward speed that the last step left, and how much of that is not the jump's.
    pub(crate) const JUMP_RISE: [f32; 2] = "character.jump_rise@1", unit = "m/s", read_only = true, lazy = true;
    /// 1 from when it has fallen out of the level until it is back.
    pub(crate) const FALLEN: u8 = "character.fallen@1", read_only = true, lazy = true;
    /// Its radius and its standing height. A 0 stands for the kit's.
    pub const SIZE: [f64; 2] = "character.size@1", unit = "m", read_only = true, lazy = true;
    /// The size that it takes as soon as there is room.
    pub const WANTED_SIZE: [f64; 2] = "character.wanted_size@1", unit = "m", range = [0.0, 1000.0], lazy = true;
    /// The bits of the names of the layers that it passes through, and then zeros.
    pub const IGNORES: [u64; Ignores::MAX] = "character.ignores@1", read_only = true, lazy = true;
    /// The x, y, z and w of the quaternion from its frame, in which y is up, to the world. All zeros are no turn.
    pub const FRAME: [f64; 4] = "character.frame@1", read_only = true, lazy = true;
    /// While that is still turning: the frame that it turns to, in which it falls and steers already. Else all zeros.
    pub(crate) const GOAL_FRAME: [f64; 4] = "character.goal_frame@1", read_only = true, lazy = true;
    /// Its up wherever no zone has gravity. All zeros are y.
    pub(crate) const OWN_UP: [f32; 3] = "character.own_up@1", read_only = true, lazy = true;
    /// 1 if its last step showed that it has room to turn a little.
    pub(crate) const HAS_HEADROOM: u8 = "character.has_headroom@1", read_only = true, lazy = true;
    /// How far its eyes are above their place while they are eased, and a jolt that is yet to be eased.
    pub(crate) const EYE_LAG: [f32; 2] = "character.eye_lag@1", unit = "m", read_only = true, lazy = true;
    /// How much nearer than its `cameraDistance` the camera is.
    pub(crate) const BOOM_SLACK: f32 = "character.boom_slack@1", unit = "m", read_only = true, lazy = true;
    /// With `slopeMomentum`: how fast it climbs stairs, smoothed once and twice.
    pub(crate) const STAIR_SPEED: [f32; 2] = "character.stair_speed@1", unit = "m/s", read_only = true, lazy = true;
}

columns! {
    pub(crate) fn crowd_columns();

    /// The shift by which its last step was to take it out of others that it overlapped.
    pub(crate) const CROWD_PUSH: [f32; 3] = "character.crowd_push@1", unit = "m", read_only = true, lazy = true;
}

columns! {
    pub(crate) fn first_person_columns();

    /// Where its eyes are. Only first-person games have it.
    pub const EYE: [f64; 3] = "character.eye@1", unit = "m", read_only = true;
}

columns! {
    pub(crate) fn third_person_columns();

    /// Where a camera behind it goes, looking along its look. Only third-person games have it.
    pub const CAMERA: [f64; 3] = "character.camera@1", unit = "m", read_only = true;
    /// The x and z of the way it last steered.
    pub(crate) const HEADING: [f32; 2] = "character.heading@1", read_only = true;
    /// The yaw of that way.
    pub(crate) const HEADING_YAW: f32 = "character.heading_yaw@1", unit = "rad", read_only = true;
}
