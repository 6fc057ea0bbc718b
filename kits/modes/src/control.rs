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

use lockstride_engine::{Context, Entity, Error, Fault, Name, Renumbering, Value, World};
use lockstride_schema::unknown;

pub use crate::body::row;
use crate::body::{table, table_mut};
use crate::columns::*;
use crate::events::{ModeChange, ModeChanged};
use crate::mode::{Entry, Modes, WALK};

/// The owner of a mode that no kit entered.
pub const CONTROLLER: Name = Name::new("controller");

/// The reasons that the controller itself gives, beside triggers, and its own name.
pub(crate) const TEXTS: [&str; 9] =
    ["controller", "air", "ground", "jump", "setMode", "enterMode", "release", "teleport", "disabled"];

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
/// That is nothing if the mode is unknown, disabled, driven by a kit or barred by its `from`, or if the hook refuses.
/// Asking for the present mode changes nothing, and asks no hook.
pub fn set_mode(cx: &mut Context, entity: Entity, id: Name, reason: Name) -> Result<Option<u32>, Error> {
    change(cx, entity, Request { to: id, reason, owner: None, is_trigger: false })
}

/// As [`set_mode`], but for a kit, which may also enter a mode that it drives. It is refused while another has claimed
/// the body. The hook may redirect it, so look at the answer before claiming.
pub fn enter_mode(cx: &mut Context, entity: Entity, id: Name, owner: Name, reason: Name) -> Result<Option<u32>, Error> {
    if claimant(cx, entity)?.is_some_and(|claimant| claimant != owner) {
        return Ok(None);
    }
    change(cx, entity, Request { to: id, reason, owner: Some(owner), is_trigger: false })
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
/// A mode that a kit drives ends with that, in `walk`. No hook is asked, since nobody would move the body otherwise.
pub fn release(world: &mut World, entity: Entity, owner: Name) -> Result<bool, Error> {
    let is_theirs = driver(world, entity)? == Some(owner);
    if is_theirs {
        let_go(world, row(world, entity)?, const { Name::new("release") });
    }
    Ok(is_theirs)
}

/// Takes a body from any kit that has it, as a teleport does. A mode that a kit drives ends with that.
pub fn take_back(world: &mut World, entity: Entity, reason: Name) -> Result<(), Error> {
    let_go(world, row(world, entity)?, reason);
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

/// Starts new rows in that mode, with no hook and no event.
pub fn fill_first_mode(world: &mut World, rows: Range<usize>, index: u32) {
    let rates = *world.resource::<Modes>().rates(index);
    let table = table_mut(world);
    table[MODE][rows.clone()].fill(index);
    table[GRAVITY][rows.clone()].fill(rates.gravity);
    table[SPEED_CAP][rows].fill(rates.speed);
}

pub(crate) struct Request {
    pub(crate) to: Name,
    pub(crate) reason: Name,
    pub(crate) owner: Option<Name>,
    /// A trigger may start a mode that a kit drives, which the kit then claims.
    pub(crate) is_trigger: bool,
}

pub(crate) fn change(cx: &mut Context, entity: Entity, request: Request) -> Result<Option<u32>, Error> {
    let (Request { to, reason, owner, is_trigger }, row) = (request, row(cx, entity)?);
    let current = table(cx)[MODE][row];
    let find = |world: &World, id: Name| {
        let modes = world.resource::<Modes>();
        // A redirect to a kit's mode would leave the body with a kit that never asked for it.
        let has_driver = |entry: &Entry| !entry.is_driven_by_kit() || id == to && (owner.is_some() || is_trigger);
        let is_open = |entry: &Entry| entry.is_open_from(current) && has_driver(entry);
        modes.index_of(id).filter(|index| *index == current || is_open(modes.entry(*index)))
    };
    match find(cx, to) {
        Some(index) if index != current => {}
        same_or_none => return Ok(same_or_none),
    }
    let from = cx.resource::<Modes>().entry(current).name;
    let question = ModeChange { entity, from, to, reason, owner: owner.unwrap_or(CONTROLLER) };
    let answer = cx.ask_checked(entity, question, |world, answer| find(world, answer.to).is_none().then_some("to"));
    let entered = answer.ok().and_then(|answer| find(cx, answer.to));
    if let Some(index) = entered.filter(|index| *index != current) {
        let is_as_asked = cx.resource::<Modes>().entry(index).name == to;
        commit(cx, row, index, reason, owner.filter(|_| is_as_asked));
    }
    Ok(entered)
}

/// Sends the bodies whose mode has been disabled back to `walk`. No hook is asked.
pub(crate) fn leave_disabled_modes(world: &mut World) {
    let mut first = 0;
    loop {
        let modes = world.resource::<Modes>();
        let Some(ahead) = table(world)[MODE][first..].iter().position(|mode| !modes.entry(*mode).mode.enabled) else {
            return;
        };
        first += ahead;
        commit(world, first, WALK, const { Name::new("disabled") }, None);
    }
}

/// Sends the bodies of a save to `walk` if the game has lost their mode, and frees them from a kit that it has lost.
pub(crate) fn leave_what_is_lost(world: &mut World, renumbering: &Renumbering) -> Result<(), Error> {
    for (entity, id) in renumbering.orphans(MODE.name()) {
        let from = world.intern(id);
        commit_from(world, row(world, *entity)?, from, WALK, const { Name::new("disabled") }, None);
    }
    let kits = Vec::from_iter(renumbering.lost_kits().map(|id| Name::new(id).to_bits()));
    for row in (0..table(world).len()).take_while(|_| !kits.is_empty()) {
        if [CLAIMANT, OWNER].into_iter().any(|column| kits.contains(&table(world)[column][row])) {
            let_go(world, row, const { Name::new("release") });
            table_mut(world)[OWNER][row] = 0;
        }
    }
    Ok(())
}

fn commit(world: &mut World, row: usize, index: u32, reason: Name, owner: Option<Name>) {
    let from = world.resource::<Modes>().entry(table(world)[MODE][row]).name;
    commit_from(world, row, from, index, reason, owner);
}

fn commit_from(world: &mut World, row: usize, from: Name, index: u32, reason: Name, owner: Option<Name>) {
    let &Entry { name: to, rates, .. } = world.resource::<Modes>().entry(index);
    let table = table_mut(world);
    let entity = table.entities()[row];
    let seq = table[MODE_SEQ][row].wrapping_add(1);
    let owner_bits = owner.map_or(0, Name::to_bits);
    (table[MODE][row], table[MODE_SEQ][row], table[OWNER][row]) = (index, seq, owner_bits);
    (table[GRAVITY][row], table[SPEED_CAP][row]) = (rates.gravity, rates.speed);
    // A landing or a leaving from before the change must not end the new mode.
    table[FIRED][row] = 0;
    table[SENSES][row] &= !AT_RIM;
    if table[CLAIMANT][row] != owner_bits {
        table[CLAIMANT][row] = 0;
    }
    world.emit(entity, ModeChanged { entity, from, to, reason, owner: owner.unwrap_or(CONTROLLER), index, seq });
}

fn let_go(world: &mut World, row: usize, reason: Name) {
    table_mut(world)[CLAIMANT][row] = 0;
    if world.resource::<Modes>().entry(table(world)[MODE][row]).is_driven_by_kit() {
        commit(world, row, WALK, reason, None);
    }
}

/// The claimant, or else the kit that entered a mode for itself to drive.
fn driver(world: &World, entity: Entity) -> Result<Option<Name>, Error> {
    let is_driven = world.resource::<Modes>().entry(world.get(entity, MODE)?).is_driven_by_kit();
    Ok(claimant(world, entity)?.or(name(world.get(entity, OWNER)?).filter(|_| is_driven)))
}

fn name(bits: u64) -> Option<Name> {
    (bits != 0).then_some(Name::from_bits(bits))
}
