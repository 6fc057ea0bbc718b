use lockstride_engine::{Value, math};
use lockstride_schema::check;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Cost, Trigger};

/// The greatest of a mode's numbers, and of each part of a velocity.
pub const MAX_SPEED: i64 = 1_000_000;
pub(crate) const MAX_MODES: usize = 4096;

/// What a `gravity` of 1 stands for in 3D, in m/s².
pub const STANDARD_GRAVITY: f64 = 9.81;

/// How a body moves, and when it starts and stops moving so. What a new mode leaves out, it has from `walk`.
///
/// Lengths are in metres, or in 2D in tiles.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Mode {
    /// What files, hooks and events call it.
    pub id: String,
    /// Whether it can be entered.
    pub enabled: bool,
    /// A name to show to players. The default is the id.
    pub label: String,
    /// The asked speed at full input, in m/s.
    #[serde(deserialize_with = "amount")]
    pub speed: f64,
    /// The same while `sprint` is held.
    #[serde(deserialize_with = "amount")]
    pub run_speed: f64,
    /// In multiples of 9.81 m/s², or in 2D of the kit's `gravity`. 0 is weightless, and below that a body falls upward.
    #[serde(deserialize_with = "signed")]
    pub gravity: f64,
    /// Toward the asked velocity, in m/s². Too little feels like ice.
    #[serde(deserialize_with = "amount")]
    pub accel: f64,
    /// How fast speed dies away with no input, in 1/s. At 0 it never does.
    #[serde(deserialize_with = "amount")]
    pub drag: f64,
    /// `accel` off the ground. In every mode but `walk` the default is its own `accel`.
    #[serde(deserialize_with = "amount")]
    pub air_accel: f64,
    /// `drag` off the ground. In every mode but `walk` the default is its own `drag`.
    #[serde(deserialize_with = "amount")]
    pub air_drag: f64,
    /// Whether holding `jump` climbs and holding `move_down` descends. Drag then slows a rise and a fall too.
    pub vertical: bool,
    /// The asked speed up and down, in m/s.
    #[serde(deserialize_with = "amount")]
    pub vertical_speed: f64,
    /// An upward acceleration, in m/s².
    #[serde(deserialize_with = "signed")]
    pub buoyancy: f64,
    /// The fastest fall, in m/s. 0 is no limit.
    #[serde(deserialize_with = "amount")]
    pub max_fall: f64,
    /// How hard a fall faster than `verticalSpeed` is braked, in 1/m: by this times the square of the excess. Too little
    /// lets a diver hit the bottom.
    #[serde(deserialize_with = "amount")]
    pub fall_drag: f64,
    /// Whether a press of `jump` on the ground jumps.
    pub jump: bool,
    /// The upward speed at the start of a jump, in m/s. The default is the kit's.
    #[serde(deserialize_with = "amount")]
    pub jump_speed: f64,
    /// How high a full jump goes, at any tick rate. It takes the place of `jumpSpeed`, unless the mode has no weight.
    #[serde(deserialize_with = "amount")]
    pub jump_height: Option<f64>,
    /// How often a body can jump again in the air. They come back on the ground.
    pub air_jumps: u8,
    /// The fastest rise of a jump once `jump` is let go, in m/s. With none, a tap jumps as high as a hold.
    #[serde(deserialize_with = "amount")]
    pub jump_cut_speed: Option<f64>,
    /// A factor on its weight while it falls. About 1.5 makes a jump feel less floaty.
    #[serde(deserialize_with = "check::within::<0, 1000, _, _>")]
    pub fall_gravity: f64,
    /// The seconds after which it ends, to the nearest tick. 0 is no limit.
    #[serde(deserialize_with = "amount")]
    pub duration: f64,
    /// The seconds from its end until the same body can enter it again.
    #[serde(deserialize_with = "amount")]
    pub cooldown: f64,
    /// The speeds that it starts with, as `[forward, up]` in m/s. A null keeps that part of the velocity.
    #[serde(deserialize_with = "signed")]
    pub entry_speed: [Option<f64>; 2],
    /// The greatest speed that it ends with, in m/s. With none, a dash coasts on.
    #[serde(deserialize_with = "amount")]
    pub exit_speed: Option<f64>,
    /// What it drains.
    pub cost: Option<Cost>,
    /// How far under the top of its volume the feet must be for it to start, and where they then float. In metres, and
    /// 0 for no surface.
    #[serde(deserialize_with = "amount")]
    pub surface: f64,
    /// A lesser depth than `surface` at which it starts, and in which a body that stands is still in it. In metres.
    #[serde(deserialize_with = "amount")]
    pub start_depth: Option<f64>,
    /// The clip for a host to play at rest.
    pub anim: Option<String>,
    /// The clip for a host to play on the move.
    pub anim_move: Option<String>,
    /// The ids of the modes that it may be entered from. With none, that is any.
    pub from: Vec<String>,
    /// The ids of the modes that it may not be entered from. It counts only while `from` is empty.
    pub not_from: Vec<String>,
    /// What starts it.
    pub enter: Vec<Trigger>,
    /// What ends it, in favour of the mode of the volume around the body, or else of `walk`.
    pub exit: Vec<Trigger>,
    /// Who moves the body.
    pub driver: Driver,
    /// Its entry in the registry.
    #[serde(skip)]
    pub(crate) written: Value,
}

/// Who moves the body in a mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Driver {
    /// The controller, by the mode's values.
    #[default]
    Controller,
    /// The kit that entered the mode.
    Kit,
}

impl Mode {
    /// Whether its entry has a key, such as `airAccel`, and does not leave that to `walk` or to a default.
    pub fn sets(&self, key: &str) -> bool {
        self.written.get(key).is_some()
    }

    /// Its buoyancy less its weight: the upward acceleration, in m/s².
    pub fn lift(&self) -> f64 {
        self.buoyancy - STANDARD_GRAVITY * self.gravity
    }

    /// How deep the feet must be in its volume for it to start.
    pub(crate) fn least_depth(&self) -> f64 {
        self.start_depth.map_or(self.surface, |depth| math::min(depth, self.surface))
    }
}

/// The preset `walk`.
impl Default for Mode {
    fn default() -> Self {
        Self {
            id: "walk".into(),
            enabled: true,
            label: "walk".into(),
            speed: 4.0,
            run_speed: 7.0,
            gravity: 1.0,
            accel: 40.0,
            drag: 12.0,
            air_accel: 10.0,
            air_drag: 0.0,
            vertical: false,
            vertical_speed: 3.0,
            buoyancy: 0.0,
            max_fall: 0.0,
            fall_drag: 0.0,
            jump: true,
            jump_speed: 5.0,
            jump_height: None,
            air_jumps: 0,
            jump_cut_speed: None,
            fall_gravity: 1.0,
            duration: 0.0,
            cooldown: 0.0,
            entry_speed: [None; 2],
            exit_speed: None,
            cost: None,
            surface: 0.0,
            start_depth: None,
            anim: None,
            anim_move: None,
            from: Vec::new(),
            not_from: Vec::new(),
            enter: Vec::new(),
            exit: Vec::new(),
            driver: Driver::Controller,
            written: Value::default(),
        }
    }
}

fn amount<'de, D: Deserializer<'de>, T: check::Numbers + Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    check::within::<0, MAX_SPEED, _, _>(deserializer)
}

fn signed<'de, D: Deserializer<'de>, T: check::Numbers + Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    check::within::<{ -MAX_SPEED }, MAX_SPEED, _, _>(deserializer)
}
