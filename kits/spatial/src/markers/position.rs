//! A `position` that names markers: `"spawn"`, `{"spawn": NAME}` or `{"each": NAME}`.

use lockstride_engine::{Fault, Faults, Value, World};
use lockstride_schema::unknown;
use schemars::JsonSchema;
use serde::Deserialize;

use super::list::{Marker, Markers, SPAWN};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    spawn: Option<String>,
    each: Option<String>,
}

impl<const N: usize> Markers<N> {
    /// The markers that a position names, of which there is at least one. `None` for any other form of position.
    ///
    /// # Errors
    /// If it is an object with other keys, or the level has no such marker.
    pub fn named_by(&self, position: &Value) -> Result<Option<Vec<&Marker<N>>>, Faults> {
        if position.as_str() == Some(SPAWN) {
            let first = self.spawn_point.ok_or_else(|| self.missing(position, "spawn point", SPAWN))?;
            return Ok(Some(vec![&self.list[first]]));
        }
        if position.as_object().is_none() {
            return Ok(None);
        }
        match position.read()? {
            Keys { spawn: Some(label), each: None } => {
                let first =
                    self.first(&label).ok_or_else(|| self.missing(position.at(SPAWN), "spawn point", &label))?;
                Ok(Some(vec![first]))
            }
            Keys { spawn: None, each: Some(label) } => match self.labelled(&label) {
                markers if markers.len() == 0 => Err(self.missing(position.at("each"), "marker", &label).into()),
                markers => Ok(Some(markers.collect())),
            },
            _ => Err(position.fault("it needs either `spawn` or `each`, and not both").into()),
        }
    }

    /// The same, for the position of an entity that exists already.
    ///
    /// # Errors
    /// As [`named_by`](Self::named_by), and for `each`.
    pub fn one_named_by(&self, position: &Value) -> Result<Option<&Marker<N>>, Faults> {
        if let Some(each) = position.get("each") {
            return Err(each.fault("`each` is for a spawn; one entity goes to one marker, with `spawn`").into());
        }
        Ok(self.named_by(position)?.map(|markers| markers[0]))
    }

    pub(crate) fn first(&self, label: &str) -> Option<&Marker<N>> {
        // In 3D a class is made from a name, and `Door.001` must not come before `Door` itself.
        let namesake = self.by_name.get(label).filter(|_| N == 3).map(|index| &self.list[*index]);
        namesake.or_else(|| self.labelled(label).next())
    }

    pub(crate) fn missing(&self, place: &Value, what: &str, label: &str) -> Fault {
        if !self.by_label.is_empty() {
            return place.fault(unknown(what, label, self.by_label.keys()));
        }
        let marker = if N == 2 { "an `@`, or an object" } else { "to its glTF `file` an empty node" };
        place.fault(format!("the level has no {what}; add {marker} named `{label}`"))
    }
}

/// For [`Setup::spawn_count`](lockstride_engine::Setup::spawn_count). What is wrong with the position itself is left for
/// the spawner to report.
///
/// # Errors
/// If a description with `each` has a `count` or a `name`.
pub fn spawn_count<const N: usize>(world: &World, description: &Value) -> Result<Option<usize>, Fault> {
    count_each::<N>(world, description, "position")
}

/// The same for any key that may be `{"each": NAME}`.
pub(crate) fn count_each<const N: usize>(
    world: &World,
    description: &Value,
    key: &str,
) -> Result<Option<usize>, Fault> {
    let Some(label) = description.get(key).and_then(|place| place.get("each")?.as_str()) else {
        return Ok(None);
    };
    for key in ["count", "name"] {
        if let Some(value) = description.get(key).filter(|value| !value.is_null()) {
            return Err(value.fault(format!("`each` spawns one entity at each marker, so there can be no `{key}`")));
        }
    }
    Ok(Some(world.resource::<Markers<N>>().labelled(label).len()))
}

/// A point, or markers of the level.
#[derive(JsonSchema)]
#[schemars(untagged, inline, deny_unknown_fields)]
pub enum PositionSchema<Point> {
    /// Coordinates.
    At(Point),
    /// The level's spawn point.
    SpawnPoint(#[schemars(extend("const" = "spawn"))] String),
    /// One marker of the level.
    First {
        /// The first marker with this name or class.
        spawn: String,
    },
    /// Several markers of the level.
    Each {
        /// One entity at each marker with this name or class.
        each: String,
    },
}
