//! Putting a body somewhere, and the services `character.control.*` that are about motion.

use lockstride_engine::{BUTTONS, Context, Entity, Error, Name, Setup, Value};
use lockstride_modes::columns::{AIR_JUMPS, MATERIAL, MODE, MODE_SEQ};
use lockstride_modes::{Modes, control};
use lockstride_physics_2d::{Place, TileGrid};

use crate::body_kind::gait;
use crate::columns::*;
use crate::ignores;
use crate::profile::Profiles;
use crate::spawn::SCATTER;

/// For a game whose modes are for these bodies.
pub(crate) fn setup(setup: &mut Setup) {
    setup.entity_service("character.control.motion", KIND, motion);
    setup.entity_service("character.control.setIgnores", KIND, ignores::set);
    setup.entity_service("character.control.setVelocity", KIND, set_velocity);
    setup.entity_service("character.control.teleport", KIND, |cx, body, (place,)| put(cx, body, &place).map(drop));
}

/// Puts a body at any `position` that a spawn takes, as at a spawn: at rest, and on nothing.
pub(crate) fn teleport(cx: &mut Context, body: Entity, (place,): (Value,)) -> Result<(), Error> {
    let row = put(cx, body, &place)?;
    let table = &mut cx[KIND];
    table[VELOCITY][row] = [0.0; 2];
    table[JUMP_BUFFER][row] = 0.0;
    table.put(AIR_JUMPS, row, 0);
    table.put(WALL_LOCK, row, 0);
    if cx.resource::<Profiles>().has_modes { control::clear_moves(cx, body) } else { Ok(()) }
}

/// It stands upright there, and keeps its velocity. Returns its row.
fn put(cx: &mut Context, body: Entity, place: &Value) -> Result<usize, Error> {
    let size = cx.resource::<Profiles>().get(cx.get(body, PROFILE)?).tuning.size;
    let row = cx.locate(body)?.1;
    let grid = cx.resource::<TileGrid>().ignoring(&ignores::of(cx, row));
    let position = Place::read(place, cx, grid, size)?.pick(grid, size, cx.random(SCATTER), body);
    let table = &mut cx[KIND];
    table[POSITION][row] = position;
    table[FLAGS][row] = 0;
    table[COYOTE][row] = 0.0;
    table[CARRIER][row] = Entity::NONE;
    table.put(MATERIAL, row, 0);
    if cx.resource::<Profiles>().has_modes {
        control::take_back(cx, body, const { Name::new("teleport") })?;
    }
    Ok(row)
}

fn set_velocity(cx: &mut Context, body: Entity, (velocity,): ([f64; 2],)) -> Result<(), Error> {
    if velocity.iter().any(|part| part.abs() > MAX_SPEED as f64) {
        let cause = format!("each part of a velocity must be from -{MAX_SPEED} to {MAX_SPEED}, not {velocity:?}");
        return Err(Error::Invalid(cause));
    }
    *cx.get_mut(body, VELOCITY)? = velocity;
    Ok(())
}

fn motion(cx: &mut Context, body: Entity, (): ()) -> Result<Value, Error> {
    let (table, row) = cx.locate(body)?;
    let mode = table[MODE][row];
    let is_sprinting = table[BUTTONS][row] & table.button_bit("sprint") != 0;
    let tuning = &cx.resource::<Profiles>().get(table[PROFILE][row]).tuning;
    let pace = if table[FLAGS][row] & CROUCHED != 0 { tuning.crouch_speed } else { 1.0 };
    Ok(Value::object([
        ("mode", u64::from(mode).into()),
        ("velocity", Value::from_iter(table[VELOCITY][row])),
        ("gravity", cx.resource::<Modes>().rates(mode).gravity.into()),
        ("speedCap", (gait(cx, row).speed(is_sprinting) * pace).into()),
        ("seq", u64::from(table[MODE_SEQ][row]).into()),
    ]))
}
