use std::ops::Range;

use lockstride_engine::{Entity, Fault, Faults, Name, Random, Value, World};
use lockstride_levels::MAX_METRES;
use lockstride_physics::capsule::Mover;
use lockstride_schema::{check, unknown};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::character::{BOT, GRAVITY, KIND, MAX_SPEED, MODE, POSITION, SPEED_CAP, VELOCITY, YAW};
use crate::mode::{Mode, Modes, WALK};

/// The places tried for each scattered character, and for the spare that one takes if it finds none.
const TRIES: u64 = 256;
const TRIES_FOR_SPARE: u64 = 16_384;

/// A capsule that walks.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Keys {
    /// Its feet as `[x, y, z]`, or `"scatter"` for a free place on a walkable floor. The default is the origin.
    position: Value,
    /// In metres a second.
    #[serde(deserialize_with = "check::within::<{ -MAX_SPEED }, MAX_SPEED, _, _>")]
    velocity: [f64; 3],
    /// The way it faces, in radians.
    yaw: f32,
    /// The id of the mode that it starts in, with no hook and no event. The default is `walk`.
    mode: Option<String>,
    /// What makes its input, in place of the host.
    bot: Option<Bot>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Bot {
    /// Picks a direction about once a second, and jumps about every two.
    Wander,
}

#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct Point(
    #[serde(deserialize_with = "check::within::<{ -MAX_METRES }, MAX_METRES, _, _>")] pub(crate) [f64; 3],
);

pub(crate) fn read(world: &World, keys: &Value) -> Result<impl FnOnce(&mut World, Range<usize>) + use<>, Faults> {
    let (mut faults, random) = (Faults::default(), world.random(Name::new("character.scatter")));
    let Keys { position, velocity, yaw, mode, bot } = keys.read_on(&mut faults).unwrap_or_default();
    let (place, is_scattered) = (keys.at("position"), position.as_str().is_some());
    let start = faults.keep(match position.as_str() {
        Some("scatter") => scatter(world, random, Entity::NONE, TRIES_FOR_SPARE)
            .ok_or_else(|| place.fault("the level has no walkable floor with room for a character").into()),
        Some(other) => Err(place.fault(unknown("position", other, ["scatter"])).into()),
        None if position.is_null() => Ok([0.0; 3]),
        None => place.read().map(|Point(point)| point),
    });
    let mode = faults.keep(first_mode(world, mode.as_deref(), keys.at("mode"))).unwrap_or(WALK);
    let start = faults.or(start.unwrap_or_default())?;
    Ok(move |world: &mut World, rows: Range<usize>| {
        let pick = |entity: &Entity| scatter(world, random, *entity, if is_scattered { TRIES } else { 0 });
        let positions: Vec<_> =
            world[KIND].entities()[rows.clone()].iter().map(|it| pick(it).unwrap_or(start)).collect();
        let Mode { gravity, speed, .. } = world.resource::<Modes>().entry(mode).mode;
        let table = &mut world[KIND];
        table[MODE][rows.clone()].fill(mode);
        table[GRAVITY][rows.clone()].fill(gravity);
        table[SPEED_CAP][rows.clone()].fill(speed);
        table[POSITION][rows.clone()].copy_from_slice(&positions);
        table[VELOCITY][rows.clone()].fill(velocity);
        table[YAW][rows.clone()].fill(yaw);
        table[BOT][rows].fill(bot.is_some().into());
    })
}

fn first_mode(world: &World, id: Option<&str>, place: &Value) -> Result<u32, Fault> {
    let (modes, id) = (world.resource::<Modes>(), id.unwrap_or("walk"));
    match modes.index_of(Name::new(id)).map(|index| (index, modes.entry(index))) {
        Some((_, entry)) if !entry.mode.enabled => Err(place.fault(format!("the mode `{id}` is not enabled"))),
        Some((_, entry)) if entry.is_driven_by_kit() => Err(place.fault(format!("only a kit can enter `{id}`"))),
        Some((index, _)) => Ok(index),
        None => Err(place.fault(unknown("mode", id, modes.iter().map(|mode| &mode.id)))),
    }
}

fn scatter(world: &World, random: Random, entity: Entity, tries: u64) -> Option<[f64; 3]> {
    let dice = |attempt: u64| [0, 1, 2].map(|die| random.fork(3 * attempt + die).unit(entity));
    (0..tries).find_map(|attempt| world.resource::<Mover>().try_scatter(world.resource(), dice(attempt)))
}
