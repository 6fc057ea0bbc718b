use std::ops::Range;

use lockstride_engine::{Faults, Value, World};
use lockstride_schema::check;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{KIND, MAX_SIZE, PATH, POSITION, Paths, SIZE};
use crate::rect::FAR;

/// A solid box that bodies stand on and ride. It has either a `path` or a `position`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Keys {
    /// The width and height, in tiles. The default is one tile.
    #[serde(default, deserialize_with = "check::length::<MAX_SIZE, _, _>")]
    size: Option<[f64; 2]>,
    /// Its top-left corner in each tick. Past the end it stays where it is.
    #[serde(default, deserialize_with = "check::within::<{ -FAR }, FAR, _, _>")]
    path: Option<Vec<[f64; 2]>>,
    /// The top-left corner of one that stands still until the host moves it.
    #[serde(default, deserialize_with = "check::within::<{ -FAR }, FAR, _, _>")]
    position: Option<[f64; 2]>,
}

pub(super) fn read(_: &World, keys: &Value) -> Result<impl FnOnce(&mut World, Range<usize>) + use<>, Faults> {
    let Keys { size, path, position } = keys.read()?;
    let start = match (path.as_deref(), position) {
        (Some(&[start, ..]), None) | (None, Some(start)) => start,
        (Some([]), None) => return Err(keys.at("path").fault("a path needs at least one position").into()),
        _ => return Err(keys.fault("a mover needs either a `path` or a `position`, and not both").into()),
    };
    Ok(move |world: &mut World, rows: Range<usize>| {
        let path = path.filter(|_| !rows.is_empty());
        let number = path.map_or(0, |points| world.state_mut::<Paths>().add(points.into(), rows.len() as u32));
        let table = &mut world[KIND];
        table[POSITION][rows.clone()].fill(start);
        table[SIZE][rows.clone()].fill(size.unwrap_or([1.0; 2]));
        table[PATH][rows].fill(number);
    })
}
