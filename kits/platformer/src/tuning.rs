use std::collections::BTreeMap;

use lockstride_engine::Value;
use lockstride_engine::math::min;
use lockstride_modes::Mode;
use lockstride_physics_2d::box_solver::Settings;
use lockstride_schema::check;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::columns::MAX_SPEED;

/// How bodies move. With the defaults, a full jump clears 2 tiles and never 3.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Tuning {
    /// How a move meets tiles.
    solver: Solver,
    /// A body's width and height, in tiles. Past 5 on either side, it leaves the vector path.
    #[serde(deserialize_with = "check::length::<64, _, _>")]
    pub(crate) size: [f64; 2],
    /// Downward acceleration, in tiles/s². A jump rises about jumpSpeed² / (2 gravity).
    #[serde(deserialize_with = "amount")]
    pub(crate) gravity: f64,
    /// The fastest fall, in tiles/s. Past a tile a tick, a falling body leaves the vector path.
    #[serde(deserialize_with = "amount")]
    pub(crate) max_fall: f64,
    /// The speed past which steering adds nothing, in tiles/s.
    #[serde(deserialize_with = "amount")]
    pub(crate) run_speed: f64,
    /// Steering on the ground, in tiles/s². Too little feels like ice.
    #[serde(deserialize_with = "amount")]
    pub(crate) run_accel: f64,
    /// Steering in the air, in tiles/s². At 0, a jump cannot be corrected.
    #[serde(deserialize_with = "amount")]
    pub(crate) air_accel: f64,
    /// Braking on the ground with no input, in tiles/s². Too little slides a body off ledges.
    #[serde(deserialize_with = "amount")]
    pub(crate) run_friction: f64,
    /// Braking in the air with no input, in tiles/s². Too much drops a body straight down when the stick is let go.
    #[serde(deserialize_with = "amount")]
    pub(crate) air_friction: f64,
    /// Braking of speed past `runSpeed` while the body steers that way, in tiles/s². It is never more than the braking
    /// with no input. At 0, a knock lasts for as long as the stick is held.
    #[serde(deserialize_with = "amount")]
    pub(crate) overspeed_friction: f64,
    /// The upward speed at the start of a jump, in tiles/s.
    #[serde(deserialize_with = "amount")]
    pub(crate) jump_speed: f64,
    /// How high a full jump goes, in tiles and at any tick rate. It takes the place of `jumpSpeed`.
    #[serde(deserialize_with = "amount")]
    pub(crate) jump_height: Option<f64>,
    /// How often a body can jump again in the air. They come back on the ground, a ladder or a ledge.
    pub(crate) air_jumps: u8,
    /// A factor on `gravity` while a body falls. About 1.5 makes a jump feel less floaty.
    #[serde(deserialize_with = "factor")]
    pub(crate) fall_gravity: f64,
    /// A factor on `gravity` around the top of a jump, while `jump` is held. About 0.5 gives time to aim the landing.
    #[serde(deserialize_with = "factor")]
    pub(crate) apex_gravity: f64,
    /// The speed up or down below which `apexGravity` holds, in tiles/s.
    #[serde(deserialize_with = "amount")]
    pub(crate) apex_speed: f64,
    /// The fastest rise of a jump once `jump` is let go, in tiles/s. At `jumpSpeed` or more, every jump is a full one.
    #[serde(deserialize_with = "amount")]
    pub(crate) jump_cut_speed: f64,
    /// Seconds after leaving a ledge in which a jump still fires. Much below 0.05, late presses feel dropped.
    #[serde(deserialize_with = "amount")]
    pub(crate) coyote: f64,
    /// Seconds before landing in which a press still counts. A press always counts in its own tick.
    #[serde(deserialize_with = "amount")]
    pub(crate) jump_buffer: f64,
    /// The speed on a ladder, in tiles/s.
    #[serde(deserialize_with = "amount")]
    pub(crate) climb_speed: f64,
    /// The steepest slope that is ground, in degrees. A steeper one is a wall to slide down, so below 45 no `/` is climbed.
    #[serde(deserialize_with = "check::within::<0, 90, _, _>")]
    pub(crate) max_slope: f64,
    /// The highest joint between shapes that a walker steps up or down, in tiles. Too little snags on shapes that were
    /// drawn freehand. From 1 on, whole tiles are steps too, and the body leaves the vector path.
    #[serde(deserialize_with = "check::within::<0, 64, _, _>")]
    pub(crate) step_height: f64,
    /// The fastest fall of a body that steers into a wall, in tiles/s. 0 is no limit.
    #[serde(deserialize_with = "amount")]
    pub(crate) wall_slide_speed: f64,
    /// The speeds of a jump off a wall, as `[out, up]` in tiles/s.
    #[serde(deserialize_with = "amount")]
    pub(crate) wall_jump: Option<[f64; 2]>,
    /// Seconds after that in which steering does nothing. With too few, a body climbs a single wall.
    #[serde(deserialize_with = "amount")]
    pub(crate) wall_jump_lock: f64,
    /// How far a body is moved aside to get past a corner or into an opening, in tiles. Much over 0.5 is seen as a jerk.
    #[serde(deserialize_with = "check::within::<0, 4, _, _>")]
    pub(crate) corner_correction: f64,
    /// The fraction of its mover's or conveyor's velocity that a jump takes along, but never downward.
    #[serde(deserialize_with = "factor")]
    pub(crate) lift_momentum: f64,
    /// Whether a falling body that steers into a wall hangs from its top.
    pub(crate) ledge_grab: bool,
    /// A body's height while `move_down` is held on the ground, in tiles. With none, it cannot crouch.
    #[serde(deserialize_with = "check::length::<64, _, _>")]
    pub(crate) crouch_height: Option<f64>,
    /// The part of its speed that is left while it crouches.
    #[serde(deserialize_with = "factor")]
    pub(crate) crouch_speed: f64,
    /// Whether `move_x` asks for its share of the speed. Otherwise only its sign counts.
    pub(crate) analog_speed: bool,
    /// Whether `move_down` drops a body through one-way tiles and movers.
    pub(crate) drop_through: bool,
    /// Whether a body is solid to the others that have this too.
    pub(crate) crowd: bool,
    /// The share of another's stride by which a body of the crowd gives way to it. At 0 a guard blocks a door, and at 1 a
    /// crate is pushed at full speed.
    #[serde(deserialize_with = "check::within::<0, 1, _, _>")]
    pub(crate) crowd_push: f64,
    /// Settings for each mode, by id. They go over those of a preset, or make a new mode. A profile has none.
    #[schemars(with = "BTreeMap<String, Mode>")]
    #[serde(skip_serializing)]
    pub(crate) modes: Value,
}

impl Tuning {
    /// The same values, as the mode `walk`.
    pub(crate) fn to_mode(&self) -> Mode {
        let mut walk = Mode::default();
        walk.speed = self.run_speed;
        walk.run_speed = self.run_speed;
        walk.accel = self.run_accel;
        walk.air_accel = self.air_accel;
        walk.max_fall = self.max_fall;
        walk.jump_speed = self.jump_speed;
        walk.jump_height = self.jump_height;
        walk.air_jumps = self.air_jumps;
        walk.jump_cut_speed = Some(self.jump_cut_speed);
        walk.fall_gravity = self.fall_gravity;
        walk
    }

    /// Whether a body may jump off a wall, slide down it, hang from it or take a lift's momentum.
    pub(crate) fn has_wall_or_lift_moves(&self) -> bool {
        self.wall_slide_speed > 0.0 || self.wall_jump.is_some() || self.lift_momentum > 0.0 || self.ledge_grab
    }

    /// For a body that stands upright, and for one that crouches.
    pub(crate) fn solver_settings(&self) -> [Settings; 2] {
        let [width, height] = self.size;
        [height, self.crouch_height.map_or(height, |low| min(low, height))].map(|it| self.settings_for([width, it]))
    }

    fn settings_for(&self, size: [f64; 2]) -> Settings {
        let mut settings = Settings::new(size, self.max_slope);
        settings.is_swept = self.solver == Solver::Swept;
        settings.step_height = self.step_height;
        settings.run_speed = self.run_speed;
        settings
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Solver {
    /// Moves in x and then in y.
    Axis,
    /// Moves along the straight line, and slides along what it hits.
    Swept,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            solver: Solver::Axis,
            size: [0.7, 0.9],
            gravity: 46.0,
            max_fall: 28.0,
            run_speed: 8.5,
            run_accel: 85.0,
            air_accel: 55.0,
            run_friction: 75.0,
            air_friction: 12.0,
            overspeed_friction: 40.0,
            jump_speed: 15.5,
            jump_height: None,
            air_jumps: 0,
            fall_gravity: 1.0,
            apex_gravity: 1.0,
            apex_speed: 5.0,
            jump_cut_speed: 5.0,
            coyote: 0.09,
            jump_buffer: 0.11,
            climb_speed: 5.0,
            max_slope: 50.0,
            step_height: 0.25,
            wall_slide_speed: 0.0,
            wall_jump: None,
            wall_jump_lock: 0.16,
            corner_correction: 0.0,
            lift_momentum: 0.0,
            ledge_grab: false,
            crouch_height: None,
            crouch_speed: 1.0,
            analog_speed: false,
            drop_through: true,
            crowd: false,
            crowd_push: 0.0,
            modes: Value::default(),
        }
    }
}

fn factor<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    check::within::<0, 1000, _, _>(deserializer)
}

fn amount<'de, D: Deserializer<'de>, T: check::Numbers + Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    check::within::<0, MAX_SPEED, _, _>(deserializer)
}
