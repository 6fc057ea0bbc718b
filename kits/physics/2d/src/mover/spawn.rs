use std::ops::Range;

use lockstride_engine::{Context, Entity, Error, Faults, Value, World};
use lockstride_schema::check;
use schemars::JsonSchema;
use serde::Deserialize;

use super::advance::{ROUTES, rewind};
use super::columns::{
    GHOST, IS_TAKE, KIND, LAYER, MATERIAL, MAX_SIZE, ONE_WAY, PATH, POSITION, PUSHES, Paths, SIZE, SORT,
};
use crate::rect::{FAR, Rect};
use crate::tiles::corner_on;
use lockstride_spatial::layers::LayerKey;
use lockstride_spatial::markers::{Markers, PositionSchema};
use lockstride_spatial::materials::MaterialId;
use lockstride_spatial::routes::{LineSchema, Loop, Route, WaitSchema};

const DEFAULT_SIZE: [f64; 2] = [1.0; 2];
/// The least that the column of sizes takes. A thinner marker counts as a line.
const LEAST_SIDE: f64 = 0.001;

/// A solid box that bodies stand on and ride. It has `waypoints`, a `path` or a `position`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Keys {
    /// The width and height, in tiles. The default is that of its marker, or else one tile.
    #[serde(default, deserialize_with = "check::length::<MAX_SIZE, _, _>")]
    size: Option<[f64; 2]>,
    /// Its top-left corner in each tick. Past the end it stays where it is.
    #[serde(default, deserialize_with = "check::within::<{ -FAR }, FAR, _, _>")]
    path: Option<Vec<[f64; 2]>>,
    /// The top-left corner of one that stands still until the host moves it, or a marker to stand on.
    #[serde(default)]
    #[schemars(with = "Option<PositionSchema<[f64; 2]>>")]
    position: Value,
    /// The top-left corners that it runs through by itself, or markers or a line of the level for its centre.
    #[serde(default, rename = "waypoints")]
    #[schemars(with = "Option<LineSchema<[f64; 2]>>")]
    _waypoints: Value,
    /// Along the `waypoints`, in tiles a second. The default is 1. Corners that it passes within a tick are cut.
    #[serde(default, rename = "speed")]
    #[schemars(with = "Option<f64>")]
    _speed: Value,
    /// The seconds that it rests at each of the `waypoints`. With none, a body has no time to board.
    #[serde(default, rename = "wait")]
    #[schemars(with = "Option<WaitSchema>")]
    _wait: Value,
    /// What follows the last of the `waypoints`. With none, it stays there.
    #[serde(default, rename = "loop")]
    #[schemars(with = "Option<Loop>")]
    _loop: Value,
    /// Whether it pushes bodies out of its way, and crushes those that cannot go.
    #[serde(default)]
    pushes: bool,
    /// Whether it holds only feet that were above it.
    #[serde(default)]
    one_way: bool,
    #[serde(default)]
    material: MaterialId,
    #[serde(default)]
    layer: LayerKey,
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Corner(#[serde(deserialize_with = "check::within::<{ -FAR }, FAR, _, _>")] [f64; 2]);

pub(super) fn read(world: &World, keys: &Value) -> Result<impl FnOnce(&mut World, Range<usize>) + use<>, Faults> {
    let Keys { size, path, position, pushes, one_way, material, layer, .. } = keys.read()?;
    let material = material.index(world.resource())?;
    let layer = layer.name()?.map(str::to_owned);
    let routes = Route::read(world, keys, FAR as f64, size)?;
    let sort = match (pushes, one_way) {
        (true, true) => return Err(keys.at("oneWay").fault("a one-way mover has no sides to push with").into()),
        (true, false) => PUSHES,
        (false, true) => ONE_WAY,
        (false, false) => GHOST,
    };
    let starts = match (path.as_deref(), position.is_null()) {
        (None, _) if !routes.is_empty() => boxes_on(&routes, keys.at("waypoints"))?,
        (Some(_), _) if !routes.is_empty() => {
            return Err(keys.at("path").fault("a mover has either `waypoints` or a `path`, and not both").into());
        }
        (Some(&[min, ..]), true) => vec![Rect { min, size: size.unwrap_or(DEFAULT_SIZE) }],
        (None, false) => read_position(world, keys.at("position"), size)?,
        (Some([]), true) => return Err(keys.at("path").fault("a path needs at least one position").into()),
        _ => return Err(keys.fault("a mover needs either `waypoints`, a `path` or a `position`, and only one").into()),
    };
    Ok(move |world: &mut World, rows: Range<usize>| {
        let path = path.filter(|_| !rows.is_empty());
        let number = path.map_or(0, |points| world.state_mut::<Paths>().add(points.into(), rows.len() as u32));
        let layer = layer.map(|name| world.intern(&name).to_bits());
        let table = &mut world[KIND];
        for (row, start) in rows.clone().zip(starts.iter().cycle()) {
            table[POSITION][row] = start.min;
            table[SIZE][row] = start.size;
        }
        if let Some(material) = material {
            table[MATERIAL][rows.clone()].fill(material);
        }
        if let Some(layer) = layer {
            table[LAYER][rows.clone()].fill(layer);
        }
        table[SORT][rows.clone()].fill(sort);
        table[PATH][rows.clone()].fill(number);
        ROUTES.start(world, &routes, rows);
    })
}

/// One box for all the movers of a spawn, or one for each.
fn read_position(world: &World, position: &Value, size: Option<[f64; 2]>) -> Result<Vec<Rect>, Faults> {
    let Some(markers) = world.resource::<Markers<2>>().named_by(position)? else {
        return Ok(vec![Rect { min: position.read::<Corner>()?.0, size: size.unwrap_or(DEFAULT_SIZE) }]);
    };
    let boxes = markers.into_iter().map(|marker| {
        let has_area = marker.size.iter().all(|side| *side >= LEAST_SIDE);
        let size = size.unwrap_or(if has_area { marker.size } else { DEFAULT_SIZE });
        check_size(size, position)?;
        Ok(Rect { min: corner_on(marker, size, position)?, size })
    });
    boxes.collect()
}

/// The same for routes, which will give the corners.
fn boxes_on(routes: &[Route<2>], waypoints: &Value) -> Result<Vec<Rect>, Faults> {
    let boxes = routes.iter().map(|route| Rect { min: [0.0; 2], size: route.size });
    boxes.map(|rect| check_size(rect.size, waypoints).map(|()| rect)).collect()
}

/// For a size that may be that of the marker which `place` names.
fn check_size(size: [f64; 2], place: &Value) -> Result<(), Faults> {
    if size.iter().any(|side| *side > MAX_SIZE as f64) {
        return Err(place.fault(format!("a marker is more than {MAX_SIZE} tiles long; give a `size`")).into());
    }
    Ok(())
}

/// The corner that the argument of a teleport stands for.
pub(super) fn read_target(world: &World, mover: Entity, position: &Value) -> Result<[f64; 2], Error> {
    let size = world.get(mover, SIZE)?;
    let read = || match world.resource::<Markers<2>>().one_named_by(position)? {
        Some(marker) => Ok(corner_on(marker, size, position)?),
        None => position.read().map(|Corner(corner)| corner),
    };
    read().map_err(|faults: Faults| Error::Invalid(format!("argument 1, the position: {faults}")))
}

/// Spawns the ghost of a take, whose path is not empty.
pub(crate) fn spawn_take(cx: &mut Context, name: Value, size: [f64; 2], path: Vec<[f64; 2]>) -> Result<Entity, Error> {
    let keys = [("kind", KIND.into()), ("name", name), ("size", Value::of(&size)), ("position", Value::of(&[0; 2]))];
    let ghost = cx.spawn(&Value::object(keys))?[0];
    *cx.get_mut(ghost, PATH)? = cx.state_mut::<Paths>().add(path.into(), 1);
    *cx.get_mut(ghost, IS_TAKE)? = 1;
    rewind(cx, ghost).map(|()| ghost)
}
