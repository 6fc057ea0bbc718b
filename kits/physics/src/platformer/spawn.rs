use std::ops::Range;

use lockstride_engine::{Faults, Name, Value, World};
use lockstride_schema::check;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{BOT, KIND, MAX_SPEED, POSITION, Tuning, VELOCITY};
use crate::TileGrid;
use crate::tiles::Place;

/// A body that runs and jumps.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Keys {
    /// Its top-left corner as `[x, y]`, `"scatter"` for a free place, `"spawn"` for the level's spawn point, or
    /// `{"spawn": NAME}` for another of its objects. The default is `[0, 0]`.
    position: Value,
    /// In tiles a second.
    #[serde(deserialize_with = "check::within::<{ -MAX_SPEED }, MAX_SPEED, _, _>")]
    velocity: [f64; 2],
    /// What makes its input, in place of the host.
    bot: Option<Bot>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Bot {
    /// Picks a direction about once a second, and jumps about every two.
    Wander,
}

pub(super) fn read(world: &World, keys: &Value) -> Result<impl FnOnce(&mut World, Range<usize>) + use<>, Faults> {
    let (size, mut faults) = (world.resource::<Tuning>().size, Faults::default());
    let Keys { position, velocity, bot } = keys.read_on(&mut faults).unwrap_or_default();
    let read_place = || Place::read(keys.at("position"), world.resource(), size, world.resource());
    let place = (!position.is_null()).then(|| faults.keep(read_place()));
    let place = faults.or(place.flatten().unwrap_or(Place::At([0.0; 2])))?;
    Ok(move |world: &mut World, rows: Range<usize>| {
        let (grid, random) = (world.resource::<TileGrid>(), world.random(Name::new("platformer.scatter")));
        let entities = &world[KIND].entities()[rows.clone()];
        let positions: Vec<_> = entities.iter().map(|entity| place.pick(grid, size, random, *entity)).collect();
        let table = &mut world[KIND];
        table[POSITION][rows.clone()].copy_from_slice(&positions);
        table[VELOCITY][rows.clone()].fill(velocity);
        table[BOT][rows].fill(bot.is_some().into());
    })
}
