use std::ops::Range;

use lockstride_engine::{Fault, Faults, Name, Value, World};
use lockstride_modes::{WALK, control};
use lockstride_physics_2d::{Place, TileGrid};
use lockstride_schema::check;
use lockstride_spatial::layers::IgnoresKey;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::columns::{BOT, IGNORES, KIND, MAX_SPEED, POSITION, PROFILE, VELOCITY};
use crate::profile::Profiles;
use crate::touch::TOUCHES;
use crate::{census, ignores};

pub(crate) const SCATTER: Name = Name::new("platformer.scatter");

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
    /// The id of the mode that it starts in, with no hook and no event. The default is `walk`.
    mode: Option<String>,
    /// What makes its input, in place of the host.
    bot: Option<Bot>,
    /// Whether it gets `platformer.touched` when it begins to touch another body or a mover. The other needs no such key.
    touches: bool,
    ignores: IgnoresKey,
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
    let Keys { position, velocity, profile, mode, bot, touches, ignores } =
        keys.read_on(&mut faults).unwrap_or_default();
    let profile = profile.and_then(|id| faults.keep(profiles.find(&id, keys.at("profile")))).unwrap_or(0);
    let mode = mode.and_then(|id| faults.keep(read_mode(world, &id, keys.at("mode")))).unwrap_or(WALK);
    let size = profiles.get(profile).tuning.size;
    let ignores = faults.keep(ignores.read()).unwrap_or_default();
    if let Err(cause) = census::check_room(world, [0; _], ignores.to_bits()) {
        faults.push(keys.at("ignores").fault(cause));
        return Err(faults);
    }
    let grid = world.resource::<TileGrid>().ignoring(&ignores);
    let places = (!position.is_null()).then(|| faults.keep(Place::read_all(keys.at("position"), world, grid, size)));
    let places = faults.or(places.flatten().unwrap_or_else(|| vec![Place::at([0.0; 2])]))?;
    Ok(move |world: &mut World, rows: Range<usize>| {
        let grid = world.resource::<TileGrid>().ignoring(&ignores);
        let random = world.random(SCATTER);
        let bodies = world[KIND].entities()[rows.clone()].iter().zip(places.iter().cycle());
        let positions: Vec<_> = bodies.map(|(entity, place)| place.pick(grid, size, random, *entity)).collect();
        if mode != WALK {
            control::fill_first_mode(world, rows.clone(), mode);
        }
        let table = &mut world[KIND];
        table[POSITION][rows.clone()].copy_from_slice(&positions);
        table[VELOCITY][rows.clone()].fill(velocity);
        table[PROFILE][rows.clone()].fill(profile);
        if touches {
            table[TOUCHES][rows.clone()].fill(1);
        }
        table[BOT][rows.clone()].fill(bot.is_some().into());
        if !ignores.is_empty() {
            table[IGNORES][rows.clone()].fill(ignores.to_bits());
            ignores::count_in(world, ignores, rows.len());
        }
    })
}

fn read_mode(world: &World, id: &str, place: &Value) -> Result<u32, Fault> {
    if !world.resource::<Profiles>().has_modes {
        return Err(place.fault("in a game with characters too, only they have modes"));
    }
    control::read_first_mode(world, Some(id), place)
}
