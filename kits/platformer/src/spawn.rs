use std::ops::Range;

use lockstride_engine::{Context, Entity, Error, Faults, Name, Value, World};
use lockstride_physics_2d::{Place, TileGrid};
use lockstride_schema::check;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::columns::{BOT, CARRIER, COYOTE, FLAGS, JUMP_BUFFER, KIND, MAX_SPEED, POSITION, PROFILE, VELOCITY};
use crate::profile::{Profiles, size_of};
use crate::touch::TOUCHES;

const SCATTER: Name = Name::new("platformer.scatter");

/// A body that runs and jumps.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Keys {
    /// Its top-left corner as `[x, y]`, `"scatter"` for a free place, `"spawn"` for the level's spawn point,
    /// `{"spawn": NAME}` for another marker, or `{"each": NAME}` for a body at each such marker. The default is `[0, 0]`.
    position: Value,
    /// In tiles a second.
    #[serde(deserialize_with = "check::within::<{ -MAX_SPEED }, MAX_SPEED, _, _>")]
    velocity: [f64; 2],
    /// The id of one of the `platformerProfiles`, for another size or tuning than the kit's.
    profile: Option<String>,
    /// What makes its input, in place of the host.
    bot: Option<Bot>,
    /// Whether it gets `platformer.touched` when it begins to touch another body or a mover. The other needs no such key.
    touches: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Bot {
    /// Picks a direction about once a second, and jumps about every two.
    Wander,
}

pub(crate) fn read(world: &World, keys: &Value) -> Result<impl FnOnce(&mut World, Range<usize>) + use<>, Faults> {
    let profiles = world.resource::<Profiles>();
    let mut faults = Faults::default();
    let Keys { position, velocity, profile, bot, touches } = keys.read_on(&mut faults).unwrap_or_default();
    let profile = profile.and_then(|id| faults.keep(profiles.find(&id, keys.at("profile")))).unwrap_or(0);
    let size = profiles.get(profile).tuning.size;
    let places = (!position.is_null()).then(|| faults.keep(Place::read_all(keys.at("position"), world, size)));
    let places = faults.or(places.flatten().unwrap_or_else(|| vec![Place::at([0.0; 2])]))?;
    Ok(move |world: &mut World, rows: Range<usize>| {
        let grid = world.resource::<TileGrid>();
        let random = world.random(SCATTER);
        let bodies = world[KIND].entities()[rows.clone()].iter().zip(places.iter().cycle());
        let positions: Vec<_> = bodies.map(|(entity, place)| place.pick(grid, size, random, *entity)).collect();
        let table = &mut world[KIND];
        table[POSITION][rows.clone()].copy_from_slice(&positions);
        table[VELOCITY][rows.clone()].fill(velocity);
        table[PROFILE][rows.clone()].fill(profile);
        if touches {
            table[TOUCHES][rows.clone()].fill(1);
        }
        table[BOT][rows].fill(bot.is_some().into());
    })
}

/// Puts a body at any `position` that a spawn takes, as at a spawn: at rest, and on nothing.
pub(crate) fn teleport(cx: &mut Context, body: Entity, (place,): (Value,)) -> Result<(), Error> {
    let grid = cx.resource::<TileGrid>();
    let size = size_of(cx, body)?;
    let row = cx.locate(body)?.1;
    let position = Place::read(&place, cx, size)?.pick(grid, size, cx.random(SCATTER), body);
    let table = &mut cx[KIND];
    table[POSITION][row] = position;
    table[VELOCITY][row] = [0.0; 2];
    table[FLAGS][row] = 0;
    table[COYOTE][row] = 0.0;
    table[JUMP_BUFFER][row] = 0.0;
    table[CARRIER][row] = Entity::NONE;
    Ok(())
}
