//! The `position` of a 3D entity.

use lockstride_engine::{Error, Faults, Setup, Value, World};
use lockstride_schema::unknown;
use serde::Deserialize;

use super::solids::metres;
use lockstride_spatial::markers::{self, Markers};

/// Where the entities of one spawn go, for any kind of a game with the kit `physics.world`.
///
/// A position is `[x, y, z]`, `"spawn"`, `{"spawn": NAME}` or `{"each": NAME}`.
#[derive(Clone, Debug)]
pub struct Positions(Vec<[f64; 3]>);

#[derive(Deserialize)]
#[serde(transparent)]
struct Point(#[serde(deserialize_with = "metres")] [f64; 3]);

impl Positions {
    /// Makes a description of this kind whose `position` is `{"each": NAME}` stand for one entity at each such marker.
    pub fn setup(setup: &mut Setup, kind: &str) {
        setup.spawn_count(kind, markers::spawn_count::<3>);
    }

    /// Reads the `position` among a spawn's keys. With none, it is the origin.
    ///
    /// # Errors
    /// If it has another form, is too far out, or names no marker.
    pub fn read(world: &World, keys: &Value) -> Result<Self, Faults> {
        let Some(position) = keys.get("position").filter(|position| !position.is_null()) else {
            return Ok(Self(vec![[0.0; 3]]));
        };
        match world.resource::<Markers<3>>().named_by(position)? {
            Some(markers) => Ok(Self(markers.iter().map(|marker| marker.position).collect())),
            None => Ok(Self(vec![point(position)?])),
        }
    }

    /// Reads the argument of a service that puts one entity somewhere.
    ///
    /// # Errors
    /// [`Error::Invalid`] for the faults of [`read`](Self::read), and for `each`.
    pub fn read_argument(world: &World, position: &Value) -> Result<[f64; 3], Error> {
        let marker = world.resource::<Markers<3>>().one_named_by(position);
        let read = marker.and_then(|marker| marker.map_or_else(|| point(position), |marker| Ok(marker.position)));
        read.map_err(|faults| Error::Invalid(format!("argument 1, the position: {faults}")))
    }

    /// Writes the position of each new row.
    pub fn fill(&self, rows: &mut [[f64; 3]]) {
        rows.iter_mut().zip(self.0.iter().cycle()).for_each(|(row, position)| *row = *position);
    }
}

fn point(position: &Value) -> Result<[f64; 3], Faults> {
    match position.as_str() {
        Some(other) => Err(position.fault(unknown("position", other, ["spawn"])).into()),
        None => position.read().map(|Point(point)| point),
    }
}
