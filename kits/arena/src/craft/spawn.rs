use std::ops::Range;

use lockstride_engine::{Context, Entity, Error, Faults, Name, Random, Value, World};
use lockstride_schema::{check, unknown};
use schemars::JsonSchema;
use serde::Deserialize;

use super::columns::{DEFAULT_THRUST, KIND, LIMIT, LIST, PLANE, POSITION, RADIUS, THRUST, VELOCITY};
use super::scene::{Lists, MAX_LISTED, Scene, Stage};
use crate::Playfield;
use crate::circle::{Point, along};
use crate::kit::entry::REGISTRY;
use crate::kit::playfields::Playfields;
use crate::options::MAX;

/// If all fail, the first step pushes the craft out of its box.
const SCATTER_TRIES: u64 = 256;

/// A circle that wells pull and edges turn.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Keys {
    /// Its centre as `[x, y]`, or `"scatter"` for a free place in its arena. The default is `[0, 0]`.
    position: Value,
    /// In units a second.
    #[serde(deserialize_with = "check::within::<{ -LIMIT }, LIMIT, _, _>")]
    velocity: [f64; 2],
    /// A speed that is added to the velocity, in a random direction for each craft.
    #[serde(deserialize_with = "check::within::<0, LIMIT, _, _>")]
    drift: f64,
    /// The default, 0, makes it a point.
    #[serde(deserialize_with = "check::within::<0, LIMIT, _, _>")]
    radius: f64,
    /// Its depth plane.
    plane: u32,
    /// Its acceleration while `move_x` or `move_y` is 1. The default is 200.
    #[serde(deserialize_with = "check::within::<0, LIMIT, _, _>")]
    thrust: Option<f64>,
    /// The ids of the playfields that it is in.
    playfields: Vec<String>,
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Place(#[serde(deserialize_with = "check::within::<{ -LIMIT }, LIMIT, _, _>")] Point);

pub(super) fn read(world: &World, keys: &Value) -> Result<impl FnOnce(&mut World, Range<usize>) + use<>, Faults> {
    let mut faults = Faults::default();
    let Keys { position, velocity, drift, radius, plane, thrust, playfields } =
        keys.read_on(&mut faults).unwrap_or_default();
    // A load goes on after it has refused the playfields, and each craft would echo that.
    let are_refused = world.resource::<Playfields>().list.len() != world.entries(REGISTRY).map_or(0, <[_]>::len);
    let fields = (!are_refused).then(|| faults.keep(read_list(world, &playfields, keys.at("playfields")))).flatten();
    let area = fields.as_ref().and_then(|fields| faults.keep(read_area(world, &position, fields, radius)));
    let fields = fields.unwrap_or_default();
    let [corner, size] = area.unwrap_or_default();
    for index in &fields {
        if let Playfield::Depth(depth) = world.resource::<Playfields>().list[*index as usize].1
            && plane >= depth.planes()
        {
            faults.push(keys.at("plane").fault(format!("its depth field has the planes 0 to {}", depth.planes() - 1)));
        }
    }
    faults.or(())?;
    Ok(move |world: &mut World, rows: Range<usize>| {
        let random = world.random(Name::new("arena.scatter"));
        let positions = scatter(world, &fields, [corner, size], radius, random, rows.clone());
        let list = Lists::intern(world, fields);
        let table = &mut world[KIND];
        table[POSITION][rows.clone()].copy_from_slice(&positions);
        for row in rows.clone() {
            let (sin, cos) = libm::sincos(random.fork(2).unit(table.entities()[row]) * std::f64::consts::TAU);
            table[VELOCITY][row] = along(velocity, [cos, sin], drift).map(|part| part.clamp(-MAX, MAX));
        }
        table[RADIUS][rows.clone()].fill(radius);
        table[PLANE][rows.clone()].fill(plane);
        table[THRUST][rows.clone()].fill(thrust.unwrap_or(DEFAULT_THRUST));
        table[LIST][rows].fill(list);
    })
}

/// For each row, a random place in the area that is clear of the inner boxes.
fn scatter(
    world: &World,
    fields: &[u32],
    [corner, size]: [Point; 2],
    radius: f64,
    random: Random,
    rows: Range<usize>,
) -> Vec<Point> {
    let mut scene = Scene::empty();
    scene.set(Stage::of(world), fields);
    let course = scene.course();
    let pick = |craft: &Entity| {
        // Every third die is left out, since the first of those gives the direction of the drift.
        let place = |attempt: u64| {
            [0, 1].map(|axis| corner[axis] + size[axis] * random.fork(3 * attempt + axis as u64).unit(*craft))
        };
        let is_free = |place: &Point| size == [0.0; 2] || !course.is_in_a_box(*place, radius);
        (0..SCATTER_TRIES).map(place).find(is_free).unwrap_or_else(|| place(0))
    };
    world[KIND].entities()[rows].iter().map(pick).collect()
}

pub(super) fn set_playfields(cx: &mut Context, craft: Entity, (ids,): (Value,)) -> Result<(), Error> {
    let fields = read_list(cx, &ids.read::<Vec<String>>()?, &ids)?;
    let list = Lists::intern(cx, fields);
    cx.get_mut(craft, LIST).map(|cell| *cell = list)
}

fn read_list(world: &World, ids: &[String], place: &Value) -> Result<Vec<u32>, Faults> {
    if ids.len() > MAX_LISTED {
        return Err(place.fault(format!("a craft is in at most {MAX_LISTED} playfields, not {}", ids.len())).into());
    }
    let all = world.resource::<Playfields>();
    let mut faults = Faults::default();
    let mut has_wrap = false;
    let fields = faults.keep_each(ids.iter().enumerate(), |(at, id)| {
        let place = place.as_list().and_then(|items| items.get(at)).unwrap_or(place);
        let index = all.find(id).map_err(|cause| place.fault(cause))?;
        match all.list[index as usize].1 {
            _ if ids[..at].contains(id) => Err(place.fault(format!("the playfield `{id}` is listed twice"))),
            Playfield::Wrap(_) if std::mem::replace(&mut has_wrap, true) => {
                Err(place.fault("a craft is in at most one wrap arena"))
            }
            _ => Ok(index),
        }
    });
    faults.or(fields)
}

/// The corner and the size of where the centre may start.
fn read_area(world: &World, position: &Value, fields: &[u32], radius: f64) -> Result<[Point; 2], Faults> {
    match position.as_str() {
        Some("scatter") => {
            let mut scene = Scene::empty();
            scene.set(Stage::of(world), fields);
            let lack = || position.fault("to scatter a craft, list a wrap or a bounded arena in its `playfields`");
            let arena = scene.arena.ok_or_else(lack)?;
            let arena = if scene.is_seamless { arena } else { arena.inset(radius).unwrap_or(arena) };
            Ok([arena.origin, arena.size])
        }
        Some(other) => Err(position.fault(unknown("position", other, ["scatter"])).into()),
        None if position.is_null() => Ok([[0.0; 2]; 2]),
        None => position.read().map(|Place(point)| [point, [0.0; 2]]),
    }
}
