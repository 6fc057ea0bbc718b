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
use lockstride_physics_3d::Capsule;
use serde::Serialize;

use crate::character::*;
use crate::config::Config;
use crate::falls;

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

/// The x and z in the world of a move input, at most of length 1: the way that the controller would steer.
pub fn heading(move_x: f32, move_y: f32, look_yaw: f32) -> [f64; 2] {
    crate::heading::heading(move_x, move_y, look_yaw).into()
}

/// The direction of a look.
pub fn look(look_yaw: f32, look_pitch: f32) -> [f64; 3] {
    crate::view::look(look_yaw, look_pitch).into()
}

/// Where the eyes are of a character whose capsule has a height.
pub fn eye(world: &World, feet: [f64; 3], height: f64) -> [f64; 3] {
    crate::view::eye(feet, height as f32, world.resource()).into()
}

/// The capsule of a character that stands upright.
pub fn capsule(world: &World) -> Capsule {
    let Config { radius, height, .. } = *world.resource();
    Capsule { radius, height }
}

/// Sets a character's velocity. It also fails with [`Error::Invalid`] past 1,000,000 m/s.
pub fn set_velocity(world: &mut World, entity: Entity, velocity: [f64; 3]) -> Result<(), Error> {
    *world.get_mut(entity, VELOCITY)? = within(velocity, MAX_SPEED, "a velocity")?;
    if velocity[1] > 0.0 {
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
    falls::note_teleport(world, row);
    take_back(world, entity, const { Name::new("teleport") })
}

fn within(vector: [f64; 3], most: i64, what: &str) -> Result<[f64; 3], Error> {
    if vector.iter().all(|part| part.abs() <= most as f64) {
        return Ok(vector);
    }
    Err(Error::Invalid(format!("each part of {what} must be from -{most} to {most}, not {vector:?}")))
}
