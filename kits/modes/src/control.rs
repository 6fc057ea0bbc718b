//! Reading and changing a body's mode, for kits. Hosts call the same as the services `character.control.*`.
//!
//! A kit that moves a body itself [enters a mode](enter_mode), [claims](claim) the body, moves it, and
//! [releases](release) it. The first to claim a body keeps it until it releases it, and until then no other kit can
//! claim it or enter a mode. Only the game takes it away: by [`set_mode`], a volume, an exit of the mode, or a
//! teleport. So a kit checks that it is still the [`claimant`] in every step.
//!
//! Every function that takes an entity fails with [`Error::Stale`] if it is gone, and with [`Error::Unknown`] if its kind
//! has no modes.

#![allow(clippy::missing_errors_doc, reason = "they are the same for all, and listed above")]

use std::ops::Range;

use lockstride_engine::{Context, Entity, Error, Fault, Name, Value, World};
use lockstride_schema::unknown;

pub use crate::body::row;
use crate::body::{bodies, table_mut};
pub use crate::change::is_ready;
use crate::change::{Request, change};
use crate::columns::*;
pub use crate::events::CONTROLLER;
pub use crate::layers::{LayeredMove, Mix, add_move, clear_moves, remove_move};
use crate::mode::{Modes, WALK};
use crate::{leave, timers};

/// The reasons that the controller itself gives, beside triggers, and its own name.
pub(crate) const TEXTS: [&str; 11] = [
    "controller",
    "air",
    "ground",
    "jump",
    "setMode",
    "enterMode",
    "release",
    "teleport",
    "disabled",
    "duration",
    "cost",
];

/// The kit that entered a body's mode, or [`CONTROLLER`].
pub fn owner(world: &World, entity: Entity) -> Result<Name, Error> {
    Ok(name(world.get(entity, OWNER)?).unwrap_or(CONTROLLER))
}

/// Whoever has claimed a body.
pub fn claimant(world: &World, entity: Entity) -> Result<Option<Name>, Error> {
    Ok(name(world.get(entity, CLAIMANT)?))
}

/// Enters a mode that the controller drives, and returns the index of the one that was entered.
///
/// That is nothing if the mode is unknown, disabled, driven by a kit, barred by its `from` or not [ready](is_ready), or if
/// the hook refuses.
/// Asking for the present mode changes nothing, and asks no hook. Asking for `walk` inside a volume gives that
/// volume's mode.
pub fn set_mode(cx: &mut Context, entity: Entity, id: Name, reason: Name) -> Result<Option<u32>, Error> {
    let row = row(cx, entity)?;
    if id == cx.resource::<Modes>().name(WALK) && cx.get(entity, MODE)? != WALK {
        return Ok(leave::ask(cx, row, reason, None));
    }
    Ok(change(cx, row, Request::new(id, reason, None)))
}

/// As [`set_mode`], but for a kit, which may also enter a mode that it drives. It is refused while another has claimed
/// the body. The hook may redirect it, so look at the answer before claiming.
pub fn enter_mode(cx: &mut Context, entity: Entity, id: Name, owner: Name, reason: Name) -> Result<Option<u32>, Error> {
    if claimant(cx, entity)?.is_some_and(|claimant| claimant != owner) {
        return Ok(None);
    }
    Ok(change(cx, row(cx, entity)?, Request::new(id, reason, Some(owner))))
}

/// Takes the body from the controller, unless another has claimed it or drives its mode. Says whether it is now the
/// caller's.
pub fn claim(world: &mut World, entity: Entity, owner: Name) -> Result<bool, Error> {
    let is_free = driver(world, entity)?.is_none_or(|driver| driver == owner);
    if is_free {
        *world.get_mut(entity, CLAIMANT)? = owner.to_bits();
        // A kit's mode that a trigger started has had no owner until now.
        if world.resource::<Modes>().entry(world.get(entity, MODE)?).is_driven_by_kit() {
            *world.get_mut(entity, OWNER)? = owner.to_bits();
        }
    }
    Ok(is_free)
}

/// Gives the body back, and says whether it was the caller's.
///
/// A mode that a kit drives [ends](end_mode) with that.
pub fn release(cx: &mut Context, entity: Entity, owner: Name) -> Result<bool, Error> {
    let is_theirs = driver(cx, entity)? == Some(owner);
    if is_theirs {
        *cx.get_mut(entity, CLAIMANT)? = 0;
        if cx.resource::<Modes>().rates(cx.get(entity, MODE)?).is_driven_by_kit {
            end_mode(cx, entity, const { Name::new("release") })?;
        }
    }
    Ok(is_theirs)
}

/// Ends a body's mode, which cannot go on. It goes to the mode of the volume around it if the hook allows that, and else
/// to `walk` unasked.
pub fn end_mode(cx: &mut Context, entity: Entity, reason: Name) -> Result<(), Error> {
    leave::force(cx, row(cx, entity)?, reason);
    Ok(())
}

/// Takes a body from any kit that has it, as a teleport does. A mode that a kit drives ends in `walk`, and that of the
/// volume around the body starts before its next move.
pub fn take_back(world: &mut World, entity: Entity, reason: Name) -> Result<(), Error> {
    leave::take_back(world, row(world, entity)?, reason);
    Ok(())
}

/// The index of the mode that a spawn names with its key `mode`, or of `walk`.
///
/// # Errors
/// A fault at the key, unless the mode is enabled and the controller drives it.
pub fn read_first_mode(world: &World, id: Option<&str>, place: &Value) -> Result<u32, Fault> {
    let modes = world.resource::<Modes>();
    let id = id.unwrap_or("walk");
    match modes.index_of(Name::new(id)).map(|index| (index, modes.entry(index))) {
        Some((_, entry)) if !entry.mode.enabled => Err(place.fault(format!("the mode `{id}` is not enabled"))),
        Some((_, entry)) if entry.is_driven_by_kit() => Err(place.fault(format!("only a kit can enter `{id}`"))),
        Some((index, _)) => Ok(index),
        None => Err(place.fault(unknown("mode", id, modes.iter().map(|mode| &mode.id)))),
    }
}

/// Starts new rows in that mode, with no hook, event, `onEnter` or `entrySpeed`.
pub fn fill_first_mode(world: &mut World, rows: Range<usize>, index: u32) {
    if index != WALK {
        let duration = timers::ticks(world.resource::<Modes>().entry(index).mode.duration, world.tick_rate());
        let table = table_mut(world);
        table[MODE][rows.clone()].fill(index);
        rows.clone().for_each(|row| table.put(MODE_LEFT, row, duration));
    }
    bodies(world).note_mode(world, rows, index);
}

/// The claimant, or else the kit that entered a mode for itself to drive.
fn driver(world: &World, entity: Entity) -> Result<Option<Name>, Error> {
    let is_driven = world.resource::<Modes>().entry(world.get(entity, MODE)?).is_driven_by_kit();
    Ok(claimant(world, entity)?.or(name(world.get(entity, OWNER)?).filter(|_| is_driven)))
}

fn name(bits: u64) -> Option<Name> {
    (bits != 0).then_some(Name::from_bits(bits))
}
