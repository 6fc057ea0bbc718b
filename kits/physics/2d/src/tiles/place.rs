//! Where a new body goes.

use lockstride_engine::{Entity, Fault, Faults, Random, Value, World};
use lockstride_schema::{check, unknown};
use lockstride_spatial::markers::{Marker, Markers};
use serde::Deserialize;

use super::grid::{FreePlaces, TileGrid};
use crate::rect::{FAR, Rect, X, Y};

/// The random places tried for a scattered body. In a level that is 90% rock, one body in 850 finds none.
const TRIES: u64 = 64;

/// The `position` of a 2D body in a game file or a service: a point, a marker, or `"scatter"`.
#[derive(Debug)]
pub struct Place(Form);

#[derive(Debug)]
enum Form {
    At([f64; 2]),
    /// A free place for each body. One that finds none by chance takes one of these.
    Scattered(FreePlaces),
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Point(#[serde(deserialize_with = "check::within::<{ -FAR }, FAR, _, _>")] [f64; 2]);

impl Place {
    /// With this top-left corner.
    pub fn at(corner: [f64; 2]) -> Self {
        Self(Form::At(corner))
    }

    /// One place for all the bodies of a spawn, or one for each. `grid` is the level [as they meet it](TileGrid::ignoring).
    ///
    /// # Errors
    /// If it has another form, is too far out, names no marker, or scatters where there is no room.
    pub fn read_all(value: &Value, world: &World, grid: &TileGrid, size: [f64; 2]) -> Result<Vec<Self>, Faults> {
        match world.resource::<Markers<2>>().named_by(value)? {
            Some(markers) => markers.into_iter().map(|marker| Ok(Self::at(corner_on(marker, size, value)?))).collect(),
            None => Ok(vec![Self::read(value, world, grid, size)?]),
        }
    }

    /// The place of one body.
    ///
    /// # Errors
    /// As [`read_all`](Self::read_all), and for `each`.
    pub fn read(value: &Value, world: &World, grid: &TileGrid, size: [f64; 2]) -> Result<Self, Faults> {
        match (world.resource::<Markers<2>>().one_named_by(value)?, value.as_str()) {
            (Some(marker), _) => Ok(Self::at(corner_on(marker, size, value)?)),
            (None, Some("scatter")) => Ok(Self::scattered(value, grid, size)?),
            (None, Some(other)) => Err(value.fault(unknown("position", other, ["scatter", "spawn"])).into()),
            (None, None) => Ok(Self::at(value.read::<Point>()?.0)),
        }
    }

    /// The top-left corner of one body, in the grid and of the size that it was read for.
    pub fn pick(&self, grid: &TileGrid, size: [f64; 2], random: Random, entity: Entity) -> [f64; 2] {
        let free = match &self.0 {
            Form::At(position) => return *position,
            Form::Scattered(free) => free,
        };
        let draw = |index: u64| random.fork(index).unit(entity);
        let along = |axis: usize, fraction: f64| {
            f64::from(grid.origin()[axis]) + fraction * (f64::from(grid.size()[axis]) - size[axis])
        };
        (0..TRIES)
            .map(|attempt| [along(X, draw(2 * attempt)), along(Y, draw(2 * attempt + 1))])
            .find(|&min| !grid.blocks(Rect { min, size }))
            .unwrap_or_else(|| free[(draw(2 * TRIES) * free.len() as f64) as usize])
    }

    fn scattered(value: &Value, grid: &TileGrid, size: [f64; 2]) -> Result<Self, Fault> {
        if grid.is_open() {
            return Err(value.fault("`scatter` picks places in the level, and this game has no `level`"));
        }
        let free = grid.free_places(size);
        if free.is_empty() {
            return Err(value.fault(format!("the level has no free place for a body of {} x {}", size[X], size[Y])));
        }
        Ok(Self(Form::Scattered(free)))
    }
}

/// The corner of a box whose feet are at the middle of a marker's bottom edge. `value` is the position that names it.
pub(crate) fn corner_on(marker: &Marker<2>, size: [f64; 2], value: &Value) -> Result<[f64; 2], Fault> {
    if !marker.position.iter().chain(&marker.size).all(|number| number.abs() <= FAR as f64) {
        return Err(value.fault(format!("the spawn point is more than {FAR} tiles out")));
    }
    Ok([marker.position[X] + (marker.size[X] - size[X]) / 2.0, marker.position[Y] + marker.size[Y] - size[Y]])
}
