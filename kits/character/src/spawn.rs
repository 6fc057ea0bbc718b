use std::ops::Range;

use lockstride_engine::{Entity, Faults, Name, Random, Value, World};
use lockstride_modes::{MAX_SPEED, WALK, Zones, control};
use lockstride_physics_3d::capsule::Mover;
use lockstride_physics_3d::{Frame, Positions};
use lockstride_schema::{check, unknown};
use lockstride_spatial::layers::IgnoresKey;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::character::{BOT, HEIGHT, IGNORES, KIND, OWN_UP, POSITION, SIZE, VELOCITY, WANTED_SIZE, YAW};
use crate::figures::Figures;
use crate::size::Size;
use crate::up;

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
    /// Of its capsule, from 0.01 to 100 metres. The default is the kit's.
    radius: Option<f64>,
    /// From its feet to its top, at least twice the radius. Steps, crouching, the eyes and its reach scale with it. The default
    /// is the kit's.
    height: Option<f64>,
    ignores: IgnoresKey,
    /// Its up wherever no zone has gravity. The default is y.
    up: Option<[f64; 3]>,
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
    let Keys { position, velocity, yaw, radius, height, ignores, up, mode, bot } =
        keys.read_on(&mut faults).unwrap_or_default();
    let size = Size::check(world.resource(), radius, height).map_err(|(key, cause)| keys.at(key).fault(cause));
    let size = faults.keep(size).unwrap_or_default();
    let ignores = faults.keep(ignores.read()).unwrap_or_default();
    let own_up = up.map_or(Some([0.0; 3]), up::own_up).ok_or_else(|| keys.at("up").fault(up::NO_LENGTH));
    let own_up = faults.keep(own_up).unwrap_or_default();
    let height = Size::of(world.resource(), size).height as f32;
    let scatter = Scatter { mover: Figures::of(world).mover_for(size, height).ignoring(ignores), own_up, random };

    let place = keys.at("position");
    let start = match position.as_str() {
        Some("scatter") => scatter
            .find(world, Entity::NONE, TRIES_FOR_SPARE)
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
                    world[KIND][POSITION][row] = scatter.find(world, entity, TRIES).unwrap_or(spare);
                }
            }
        }
        control::fill_first_mode(world, rows.clone(), mode);
        let table = &mut world[KIND];
        table[VELOCITY][rows.clone()].fill(velocity);
        table[YAW][rows.clone()].fill(yaw);
        table[HEIGHT][rows.clone()].fill(height);
        table[BOT][rows.clone()].fill(bot.is_some().into());
        // A plain spawn leaves the lazy columns dormant.
        if size != [0.0; 2] {
            [SIZE, WANTED_SIZE].into_iter().for_each(|column| table[column][rows.clone()].fill(size));
        }
        if !ignores.is_empty() {
            table[IGNORES][rows.clone()].fill(ignores.to_bits());
        }
        if own_up != [0.0; 3] {
            table[OWN_UP][rows.clone()].fill(own_up);
        }
        if scatter.has_frames(world) {
            rows.for_each(|row| up::place(world, row));
        }
    })
}

/// The search for free places for the characters of one spawn.
struct Scatter {
    mover: Mover,
    own_up: [f32; 3],
    random: Random,
}

impl Scatter {
    fn has_frames(&self, world: &World) -> bool {
        self.own_up != [0.0; 3] || world.resource::<Zones>().has_gravity()
    }

    fn find(&self, world: &World, entity: Entity, tries: u64) -> Option<[f64; 3]> {
        let frame_at = |point| up::frame_at(world.resource(), point, self.own_up, &Frame::UPRIGHT);
        let has_frames = self.has_frames(world);
        (0..tries).find_map(|attempt| {
            let dice = [0, 1, 2].map(|die| self.random.fork(3 * attempt + die).unit(entity));
            if has_frames {
                self.mover.try_scatter_in_frames(world.resource(), dice, &frame_at)
            } else {
                self.mover.try_scatter(world.resource(), dice)
            }
        })
    }
}
