use std::collections::BTreeMap;

use lockstride_engine::Value;
use lockstride_modes::{MAX_SPEED, Mode};
use lockstride_physics_3d::capsule::Settings;
use lockstride_schema::check;
use lockstride_spatial::layers::IgnoresKey;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

/// The characters' usual size, and what is the same in every mode. Lengths are in metres.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Config {
    /// Of the capsule, from 0.01 to 100. A door must be 2 mm wider than twice this.
    pub(crate) radius: f64,
    /// From the feet to the top, at least twice the radius.
    pub(crate) height: f64,
    /// The height while crouching. It is kept between twice the radius and `height`.
    #[serde(deserialize_with = "amount")]
    pub(crate) crouch_height: f64,
    /// The part of its speed that is left while crouching.
    #[serde(deserialize_with = "amount")]
    pub(crate) crouch_speed: f64,
    /// The steepest walkable slope, inclusive: from 0 to 85 degrees.
    pub(crate) max_slope: f64,
    /// The highest step that it walks up. Too much walks on to tables.
    pub(crate) step_height: f64,
    /// The deepest step that it walks down without falling. Too little hops down stairs.
    pub(crate) snap: f64,
    /// The upward speed at the start of a jump, in m/s, unless a mode has its own.
    #[serde(deserialize_with = "amount")]
    pub(crate) jump_speed: f64,
    /// Seconds after leaving a ledge in which a jump still fires. Much below 0.05, late presses feel dropped.
    #[serde(deserialize_with = "amount")]
    pub(crate) coyote: f64,
    /// Seconds before landing in which a press still counts. A press always counts in its own tick.
    #[serde(deserialize_with = "amount")]
    pub(crate) jump_buffer: f64,
    /// The part of its upward speed on a slope or on stairs that a jump takes along, from 0 to 1. At 0, a fast jump up a steep
    /// slope hardly leaves it.
    #[serde(deserialize_with = "check::within::<0, 1, _, _>")]
    pub(crate) slope_momentum: f64,
    /// How fast its up turns to follow gravity, in degrees a second. Too little slides off a small planet.
    #[serde(deserialize_with = "amount")]
    pub(crate) up_speed: f64,
    /// Whether characters are solid to each other.
    pub(crate) crowd: bool,
    /// How fast two that were put in each other come apart, in 1/s. Too little leaves a heap for long.
    #[serde(deserialize_with = "amount")]
    pub(crate) crowd_stiffness: f64,
    /// How fast one that moves can shove one that stands, in m/s. At 0 a guard blocks a door.
    #[serde(deserialize_with = "check::within::<0, 100, _, _>")]
    pub(crate) crowd_shove: f64,
    /// How far the eyes are below the top of the capsule.
    #[serde(deserialize_with = "amount")]
    pub(crate) eye_depth: f64,
    /// The time constant by which the eyes follow a stair or a crouch, in seconds. A camera that something has
    /// pulled in goes back out four times as slowly. At 0 they jump, and much more floats.
    #[serde(deserialize_with = "amount")]
    pub(crate) eye_smoothing: f64,
    /// In third person, the layers that the camera passes through, beside those that its character does.
    #[serde(skip_serializing)]
    pub(crate) camera_ignores: IgnoresKey,
    /// In third person, how far the camera is behind the eyes if nothing is in the way.
    #[serde(deserialize_with = "amount")]
    pub(crate) camera_distance: f64,
    /// Settings for each mode, by id. They go over those of a preset, or make a new mode.
    #[schemars(with = "BTreeMap<String, Mode>")]
    #[serde(skip_serializing)]
    pub(crate) modes: Value,
}

impl Default for Config {
    fn default() -> Self {
        let Settings { radius, height, max_slope, step_height, snap, .. } = Settings::default();
        Self {
            radius,
            height,
            crouch_height: 1.0,
            crouch_speed: 1.0,
            max_slope,
            step_height,
            snap,
            jump_speed: 5.0,
            coyote: 0.1,
            jump_buffer: 0.1,
            slope_momentum: 0.0,
            up_speed: 360.0,
            crowd: false,
            crowd_stiffness: 30.0,
            crowd_shove: 0.0,
            eye_depth: 0.15,
            eye_smoothing: 0.07,
            camera_ignores: IgnoresKey::default(),
            camera_distance: 4.0,
            modes: Value::default(),
        }
    }
}

impl Config {
    pub(crate) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.radius = self.radius;
        settings.height = self.height;
        settings.max_slope = self.max_slope;
        settings.step_height = self.step_height;
        settings.snap = self.snap;
        settings
    }
}

fn amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    check::within::<0, MAX_SPEED, _, _>(deserializer)
}
