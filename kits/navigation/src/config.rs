use lockstride_schema::check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Lengths are in metres, or in 2D in tiles.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Config {
    /// Whether walkers steer round other bodies.
    pub(crate) avoidance: bool,
    /// Whether paths may take jumps, drops and ladders.
    pub(crate) links: bool,
    /// The deepest drop that a path takes.
    #[serde(deserialize_with = "check::within::<0, 10_000, _, _>")]
    pub(crate) max_drop: f64,
    /// The seconds without progress after which an order ends as unreachable. Behind other walkers they run eight times as slowly.
    #[serde(deserialize_with = "check::within::<2, 10_000, _, _>")]
    pub(crate) patience: f64,
    /// The steps of search in a tick, after which no new search starts. Too few leave a crowd waiting for its paths, and too
    /// many make the tick of a mass order long.
    #[serde(deserialize_with = "check::within::<1, 1_000_000_000, _, _>")]
    pub(crate) search_budget: f64,
    /// Two opposite corners of the part of the level to map, as positions. The default is all of it.
    pub(crate) bounds: Option<[Vec<f64>; 2]>,
}

impl Default for Config {
    fn default() -> Self {
        Self { avoidance: true, links: true, max_drop: 12.0, patience: 10.0, search_budget: 4096.0, bounds: None }
    }
}
