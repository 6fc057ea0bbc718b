//! Where a new body goes.

use std::sync::Arc;

use lockstride_engine::{Entity, Fault, Faults, Random, Value, math};
use lockstride_levels::Marker;
use lockstride_schema::{check, unknown};
use serde::Deserialize;

use super::TileGrid;
use crate::rect::{FAR, Rect, X, Y};

/// The random places tried for a scattered body. In a level that is 90% rock, one body in 850 finds none.
const TRIES: u64 = 64;

/// An entity's `position`.
pub(crate) enum Place {
    At([f64; 2]),
    /// A free place for each body. One that finds none by chance takes one of these.
    Scattered(Arc<[[f64; 2]]>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    spawn: String,
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Point(#[serde(deserialize_with = "check::within::<{ -FAR }, FAR, _, _>")] [f64; 2]);

impl Place {
    pub(crate) fn read(value: &Value, grid: &TileGrid, size: [f64; 2]) -> Result<Self, Faults> {
        match value.as_str() {
            Some("scatter") => Ok(Self::scattered(value, grid, size)?),
            Some("spawn") => Ok(Self::on(marker(value, grid, "spawn", str::eq_ignore_ascii_case)?, size)),
            Some(other) => Err(value.fault(unknown("position", other, ["scatter", "spawn"])).into()),
            None if value.as_object().is_some() => {
                let Named { spawn } = value.read()?;
                Ok(Self::on(marker(value.at("spawn"), grid, &spawn, str::eq)?, size))
            }
            None => Ok(Self::At(value.read::<Point>()?.0)),
        }
    }

    /// The corner of one body.
    pub(crate) fn pick(&self, grid: &TileGrid, size: [f64; 2], random: Random, entity: Entity) -> [f64; 2] {
        let spares = match self {
            Self::At(position) => return *position,
            Self::Scattered(spares) => spares,
        };
        let draw = |index: u64| random.fork(index).unit(entity);
        let along = |axis: usize, fraction: f64| {
            f64::from(grid.origin()[axis]) + fraction * (f64::from(grid.size()[axis]) - size[axis])
        };
        (0..TRIES)
            .map(|attempt| [along(X, draw(2 * attempt)), along(Y, draw(2 * attempt + 1))])
            .find(|&min| !grid.blocks(Rect { min, size }))
            .unwrap_or_else(|| spares[(draw(2 * TRIES) * spares.len() as f64) as usize])
    }

    /// With the feet at the middle of the marker's bottom edge.
    fn on(marker: &Marker, size: [f64; 2]) -> Self {
        Self::At([marker.min[X] + (marker.size[X] - size[X]) / 2.0, marker.min[Y] + marker.size[Y] - size[Y]])
    }

    fn scattered(value: &Value, grid: &TileGrid, size: [f64; 2]) -> Result<Self, Fault> {
        if grid.is_open() {
            return Err(value.fault("`scatter` picks places in the level, and this game has no `level`"));
        }
        let spares = grid.spare_places(size);
        if spares.is_empty() {
            return Err(value.fault(format!("the level has no free place for a body of {} x {}", size[X], size[Y])));
        }
        Ok(Self::Scattered(spares))
    }
}

fn marker<'a>(
    value: &Value,
    grid: &'a TileGrid,
    name: &str,
    is_same: impl Fn(&str, &str) -> bool,
) -> Result<&'a Marker, Fault> {
    let labels = |marker: &'a Marker| [&marker.name, &marker.class].into_iter().filter(|label| !label.is_empty());
    let found = grid.markers().iter().find(|marker| labels(marker).any(|label| is_same(label, name)));
    let Some(marker) = found else {
        let mut known: Vec<_> = grid.markers().iter().flat_map(labels).collect();
        if known.is_empty() {
            return Err(value.fault(format!("the level has no spawn point; add an `@`, or an object named `{name}`")));
        }
        math::sort_by(&mut known, Ord::cmp);
        known.dedup();
        return Err(value.fault(unknown("spawn point", name, known)));
    };
    let is_near = marker.min.iter().chain(&marker.size).all(|number| number.abs() <= FAR as f64);
    is_near
        .then_some(marker)
        .ok_or_else(|| value.fault(format!("the spawn point `{name}` is more than {FAR} tiles out")))
}
