//! Reading and changing a character's mode and motion, for kits. Hosts call the same as the services
//! `character.control.*`. [`lockstride_modes::control`] tells how a kit takes the capsule.
//!
//! Every function that takes an entity fails with [`Error::Stale`] if it is gone, and with [`Error::Unknown`] if it is
//! no character.

#![allow(clippy::missing_errors_doc, reason = "they are the same for all, and listed above")]

use lockstride_engine::{Entity, Error, Name, StandardFloats, World};
use lockstride_levels::MAX_METRES;
use lockstride_modes::MAX_SPEED;
pub use lockstride_modes::control::*;
use lockstride_physics_3d::capsule::{Mover, Settings};
use lockstride_physics_3d::{Capsule, Frame};
use lockstride_spatial::layers::Ignores;
use serde::Serialize;

use crate::character::*;
use crate::config::Config;
use crate::figures::Figures;
pub use crate::size::Size;
use crate::{falls, up};

/// The component `character.motion`: a character's five motion columns, together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Motion {
    /// [`MODE`].
    pub mode: u32,
    /// [`VELOCITY`].
    pub velocity: [f64; 3],
    /// [`GRAVITY`].
    pub gravity: f64,
    /// [`SPEED_CAP`].
    pub speed_cap: f64,
    /// [`MODE_SEQ`].
    pub seq: u32,
}

/// A character's mode and how it moves.
pub fn motion(world: &World, entity: Entity) -> Result<Motion, Error> {
    let _floats = StandardFloats::enter();
    let row = row(world, entity)?;
    let table = &world[KIND];
    let gravity = table[GRAVITY][row];
    let speed_cap = table[SPEED_CAP][row];
    Ok(Motion { mode: table[MODE][row], velocity: table[VELOCITY][row], gravity, speed_cap, seq: table[MODE_SEQ][row] })
}

/// The x and z in a character's frame of a move input, at most of length 1: the way that the controller would steer.
pub fn heading(move_x: f32, move_y: f32, look_yaw: f32) -> [f64; 2] {
    crate::heading::heading(move_x, move_y, look_yaw).into()
}

/// The direction of a look, in a character's frame.
pub fn look(look_yaw: f32, look_pitch: f32) -> [f64; 3] {
    crate::heading::look(look_yaw, look_pitch).into()
}

/// Where the eyes are of an upright character of the kit's size, whose capsule has a height.
pub fn eye(world: &World, feet: [f64; 3], height: f64) -> [f64; 3] {
    let config = world.resource();
    let [x, y, z] = feet;
    [x, y + Size::usual(config).eye_height(config, height as f32), z]
}

/// The capsule of a character of the kit's size that stands.
pub fn capsule(world: &World) -> Capsule {
    let Config { radius, height, .. } = *world.resource();
    Capsule { radius, height }
}

/// What a character with a cell of [`SIZE`] can walk on, and the size that this stands for.
pub fn settings(world: &World, size: [f64; 2]) -> Settings {
    let _floats = StandardFloats::enter();
    let config = world.resource::<Config>();
    let size = Size::of(config, size);
    let mut settings = config.settings();
    settings.radius = size.radius;
    settings.height = size.height;
    settings.step_height *= size.step_scale();
    settings.snap *= size.step_scale();
    settings
}

/// The capsule mover of the character in a row, with its size, its frame and its layers.
///
/// # Panics
/// If there is no such row.
pub fn mover(world: &World, row: usize) -> Mover {
    let _floats = StandardFloats::enter();
    Figures::of(world).mover(row, world[KIND][HEIGHT][row])
}

/// The size that a character has now.
pub fn size(world: &World, entity: Entity) -> Result<Size, Error> {
    let _floats = StandardFloats::enter();
    Ok(Figures::of(world).size(row(world, entity)?))
}

/// Gives a character another radius and standing height, as soon as there is room. What is left out is the kit's. It also
/// fails with [`Error::Invalid`] if one is out of the range of the kit's settings.
pub fn set_size(world: &mut World, entity: Entity, radius: Option<f64>, height: Option<f64>) -> Result<(), Error> {
    let _floats = StandardFloats::enter();
    let row = row(world, entity)?;
    let size = Size::check(world.resource(), radius, height).map_err(|(_, cause)| Error::Invalid(cause))?;
    world[KIND].put(WANTED_SIZE, row, size);
    Ok(())
}

/// Sets the layers that a character passes through. It is pushed out of one that it no longer does.
pub fn set_ignores(world: &mut World, entity: Entity, ignores: Ignores) -> Result<(), Error> {
    let row = row(world, entity)?;
    let table = &mut world[KIND];
    if table[DISPLACED][row] == 0 && table[IGNORES][row] != ignores.to_bits() {
        table[DISPLACED][row] = 2;
    }
    table.put(IGNORES, row, ignores.to_bits());
    Ok(())
}

/// Sets a character's own up, which it has wherever no zone has gravity. It turns to that at the kit's `upSpeed`, where a
/// write of [`UP`] turns it at once. It also fails with [`Error::Invalid`] for a direction of no length.
pub fn set_up(world: &mut World, entity: Entity, up: [f64; 3]) -> Result<(), Error> {
    let _floats = StandardFloats::enter();
    let row = row(world, entity)?;
    let own_up = up::own_up(up).ok_or_else(|| Error::Invalid(up::NO_LENGTH.into()))?;
    world[KIND].put(OWN_UP, row, own_up);
    Ok(())
}

/// Sets a character's velocity. It also fails with [`Error::Invalid`] past 1,000,000 m/s.
pub fn set_velocity(world: &mut World, entity: Entity, velocity: [f64; 3]) -> Result<(), Error> {
    *world.get_mut(entity, VELOCITY)? = within(velocity, MAX_SPEED, "a velocity")?;
    let _floats = StandardFloats::enter();
    if Frame::new(world.get(entity, FRAME)?).velocity_to_local(velocity)[1] > 0.0 {
        // A launch is no step off a ledge, and a late jump would cut it short.
        *world.get_mut(entity, COYOTE)? = 0.0;
    }
    Ok(())
}

/// Puts a character's feet somewhere else, through no zone on the way. It keeps its velocity, and any kit loses it. It
/// also fails with [`Error::Invalid`] past 10,000 km.
pub fn teleport(world: &mut World, entity: Entity, feet: [f64; 3]) -> Result<(), Error> {
    let row = row(world, entity)?;
    let feet = within(feet, MAX_METRES, "a position")?;
    let table = &mut world[KIND];
    table[POSITION][row] = feet;
    table[GROUNDED][row] = 0;
    table[GROUND_NORMAL][row] = [0.0; 3];
    table[CARRIER][row] = Entity::NONE;
    table[FOOTHOLD][row] = 0.0;
    table[COYOTE][row] = 0.0;
    table.put(MATERIAL, row, 0);
    table.put(BOOM_SLACK, row, 0.0);
    table.put(EYE_LAG, row, [0.0; 2]);
    table.put(STAIR_SPEED, row, [0.0; 2]);
    let _floats = StandardFloats::enter();
    up::place(world, row);
    up::untwist(&mut world[KIND], row);
    falls::note_teleport(world, row);
    take_back(world, entity, const { Name::new("teleport") })
}

fn within(vector: [f64; 3], most: i64, what: &str) -> Result<[f64; 3], Error> {
    if vector.iter().all(|part| part.abs() <= most as f64) {
        return Ok(vector);
    }
    Err(Error::Invalid(format!("each part of {what} must be from -{most} to {most}, not {vector:?}")))
}
