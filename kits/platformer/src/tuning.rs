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
    max_slope: f64,
    /// The highest joint between shapes that a walker steps up or down, in tiles. Too little snags on shapes that were
    /// drawn freehand. From 1 on, whole tiles are steps too, and the body leaves the vector path.
    #[serde(deserialize_with = "check::within::<0, 64, _, _>")]
    step_height: f64,
}

impl Tuning {
    pub(crate) fn solver_settings(&self) -> Settings {
        let mut settings = Settings::new(self.size, self.max_slope);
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
            jump_cut_speed: 5.0,
            coyote: 0.09,
            jump_buffer: 0.11,
            climb_speed: 5.0,
            max_slope: 50.0,
            step_height: 0.25,
        }
    }
}

fn amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    check::within::<0, MAX_SPEED, _, _>(deserializer)
}
