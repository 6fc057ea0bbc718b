use std::ops::Range;

use lockstride_engine::{Entity, Faults, Name, Random, Value, World};
use lockstride_modes::{MAX_SPEED, WALK, control};
use lockstride_physics_3d::Positions;
use lockstride_physics_3d::capsule::Mover;
use lockstride_schema::{check, unknown};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::character::{BOT, KIND, POSITION, VELOCITY, YAW};

/// The places tried for each scattered character, and for the spare that one takes if it finds none.
const TRIES: u64 = 256;
const TRIES_FOR_SPARE: u64 = 16_384;

/// A capsule that walks.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Keys {
    /// Its feet as `[x, y, z]`, `"scatter"` for a free place on a walkable floor, `"spawn"` for the level's spawn point,
    /// `{"spawn": NAME}` for another marker, or `{"each": NAME}` for one at each such marker. The default is the origin.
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

/// Where the characters of one spawn start.
enum Start {
    At(Positions),
    /// One that finds no place by chance takes the spare.
    Scattered {
        spare: [f64; 3],
    },
}

pub(crate) fn read(world: &World, keys: &Value) -> Result<impl FnOnce(&mut World, Range<usize>) + use<>, Faults> {
    let mut faults = Faults::default();
    let random = world.random(Name::new("character.scatter"));
    let Keys { position, velocity, yaw, mode, bot } = keys.read_on(&mut faults).unwrap_or_default();
    let place = keys.at("position");
    let start = match position.as_str() {
        Some("scatter") => scatter(world, random, Entity::NONE, TRIES_FOR_SPARE)
            .map(|spare| Start::Scattered { spare })
            .ok_or_else(|| place.fault("the level has no walkable floor with room for a character").into()),
        Some("spawn") | None => Positions::read(world, keys).map(Start::At),
        Some(other) => Err(place.fault(unknown("position", other, ["scatter", "spawn"])).into()),
    };
    let start = faults.keep(start).unwrap_or(Start::Scattered { spare: [0.0; 3] });
    let mode = faults.keep(control::read_first_mode(world, mode.as_deref(), keys.at("mode"))).unwrap_or(WALK);
    let start = faults.or(start)?;
    Ok(move |world: &mut World, rows: Range<usize>| {
        match start {
            Start::At(positions) => positions.fill(&mut world[KIND][POSITION][rows.clone()]),
            Start::Scattered { spare } => {
                for row in rows.clone() {
                    let entity = world[KIND].entities()[row];
                    world[KIND][POSITION][row] = scatter(world, random, entity, TRIES).unwrap_or(spare);
                }
            }
        }
        control::fill_first_mode(world, rows.clone(), mode);
        let table = &mut world[KIND];
        table[VELOCITY][rows.clone()].fill(velocity);
        table[YAW][rows.clone()].fill(yaw);
        table[BOT][rows].fill(bot.is_some().into());
    })
}

fn scatter(world: &World, random: Random, entity: Entity, tries: u64) -> Option<[f64; 3]> {
    let dice = |attempt: u64| [0, 1, 2].map(|die| random.fork(3 * attempt + die).unit(entity));
    (0..tries).find_map(|attempt| world.resource::<Mover>().try_scatter(world.resource(), dice(attempt)))
}
