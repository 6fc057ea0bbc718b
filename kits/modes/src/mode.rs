//! A movement mode: the values that the one controller runs on.

use lockstride_schema::check;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::character::MAX_SPEED;

/// How a character moves.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Mode {
    /// The asked speed at full input, in m/s.
    #[serde(deserialize_with = "amount")]
    pub(crate) speed: f64,
    /// The same while `sprint` is held.
    #[serde(deserialize_with = "amount")]
    pub(crate) run_speed: f64,
    /// In multiples of 9.81 m/s².
    #[serde(deserialize_with = "amount")]
    pub(crate) gravity: f64,
    /// Toward the asked velocity, in m/s². Too little feels like ice.
    #[serde(deserialize_with = "amount")]
    pub(crate) accel: f64,
    /// How fast speed dies away with no input, in 1/s. At 0 it never does.
    #[serde(deserialize_with = "amount")]
    pub(crate) drag: f64,
    /// `accel` off the ground. At 0, a jump cannot be corrected.
    #[serde(deserialize_with = "amount")]
    pub(crate) air_accel: f64,
    /// `drag` off the ground. Much above 0, a launch dies in the air.
    #[serde(deserialize_with = "amount")]
    pub(crate) air_drag: f64,
}

impl Default for Mode {
    fn default() -> Self {
        Self { speed: 4.0, run_speed: 7.0, gravity: 1.0, accel: 40.0, drag: 12.0, air_accel: 10.0, air_drag: 0.0 }
    }
}

pub(crate) fn amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    check::within::<0, { 1000 * MAX_SPEED }, _, _>(deserializer)
}
