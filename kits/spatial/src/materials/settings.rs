use lockstride_schema::check;
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// How a surface changes the way that a body's mode acts on it.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Material {
    /// What levels, queries and hosts call it.
    pub id: String,
    /// A factor on a mode's grip: its acceleration and its braking. Ice has about 0.1, and at 0 nobody can set out.
    #[serde(deserialize_with = "check::within::<0, 1000, _, _>")]
    pub friction: f64,
    /// A factor on the speed that input asks for. Mud has about 0.5.
    #[serde(deserialize_with = "check::within::<0, 1000, _, _>")]
    pub speed: f64,
    /// The velocity at which it carries a body, in the axes of the game. With two numbers, the third is 0.
    #[serde(deserialize_with = "velocity")]
    #[schemars(with = "Vec<f64>", length(min = 2, max = 3))]
    pub conveyor: [f64; 3],
    /// The upward speed at which it throws a body that is on it, or 0.
    #[serde(deserialize_with = "check::within::<0, 10_000, _, _>")]
    pub launch: f64,
    /// The part of the speed of a landing that it gives back, from 0 to 1.
    #[serde(deserialize_with = "check::within::<0, 1, _, _>")]
    pub bounce: f64,
    /// For navigation: how many metres of plain ground a metre of it counts as, from 0.01 to 1000. Walkers go round mud of
    /// 3, and out of their way for a road of 0.5. Any below 1 makes every search longer.
    #[serde(deserialize_with = "cost")]
    pub cost: f64,
}

impl Material {
    /// One with no id that changes nothing.
    pub const PLAIN: Self =
        Self { id: String::new(), friction: 1.0, speed: 1.0, conveyor: [0.0; 3], launch: 0.0, bounce: 0.0, cost: 1.0 };

    /// Whether it changes nothing, as one that is only there for footsteps.
    pub(crate) fn is_plain(&self) -> bool {
        [self.friction, self.speed] == [1.0; 2] && self.conveyor == [0.0; 3] && [self.launch, self.bounce] == [0.0; 2]
    }

    /// The upward speed at which it throws a body that comes down at a speed, or 0. A bounce below `least` has died away.
    #[inline]
    pub fn rebound(&self, fall: f64, least: f64) -> f64 {
        let bounce = self.bounce * fall;
        if bounce > self.launch && bounce > least { bounce } else { self.launch }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self { id: "default".into(), ..Self::PLAIN }
    }
}

fn velocity<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[f64; 3], D::Error> {
    match check::within::<{ -10_000 }, 10_000, _, Vec<f64>>(deserializer)?[..] {
        [x, y] => Ok([x, y, 0.0]),
        [x, y, z] => Ok([x, y, z]),
        ref other => Err(D::Error::custom(format!("expected 2 or 3 numbers, found {}", other.len()))),
    }
}

fn cost<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    match f64::deserialize(deserializer)? {
        cost @ 0.01..=1000.0 => Ok(cost),
        other => Err(D::Error::custom(format!("expected a number from 0.01 to 1000, found {other}"))),
    }
}
