use std::ops::Range;

use lockstride_engine::{Context, Entity, Error, Faults, Value, World};
use lockstride_schema::check;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{GHOST, IS_TAKE, KIND, MAX_SIZE, ONE_WAY, PATH, POSITION, PUSHES, Paths, SIZE, SORT};
use crate::rect::FAR;

/// A solid box that bodies stand on and ride. It has either a `path` or a `position`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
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
    /// Whether it pushes bodies out of its way, and crushes those that cannot go.
    #[serde(default)]
    pushes: bool,
    /// Whether it holds only feet that were above it.
    #[serde(default)]
    one_way: bool,
}

pub(super) fn read(_: &World, keys: &Value) -> Result<impl FnOnce(&mut World, Range<usize>) + use<>, Faults> {
    let Keys { size, path, position, pushes, one_way } = keys.read()?;
    let sort = match (pushes, one_way) {
        (true, true) => return Err(keys.at("oneWay").fault("a one-way mover has no sides to push with").into()),
        (true, false) => PUSHES,
        (false, true) => ONE_WAY,
        (false, false) => GHOST,
    };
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
        table[SORT][rows.clone()].fill(sort);
        table[PATH][rows].fill(number);
    })
}

/// Spawns the ghost of a take, whose path is not empty.
pub(crate) fn spawn_take(cx: &mut Context, name: Value, size: [f64; 2], path: Vec<[f64; 2]>) -> Result<Entity, Error> {
    let keys = [("kind", KIND.into()), ("name", name), ("size", Value::of(&size)), ("position", Value::of(&[0; 2]))];
    let ghost = cx.spawn(&Value::object(keys))?[0];
    *cx.get_mut(ghost, PATH)? = cx.state_mut::<Paths>().add(path.into(), 1);
    *cx.get_mut(ghost, IS_TAKE)? = 1;
    super::rewind(cx, ghost).map(|()| ghost)
}
