//! Reading and changing a character's mode, for kits. Hosts call the same as the services `character.control.*`.
//!
//! A kit that moves the capsule itself [enters a mode](enter_mode), [claims](claim) the capsule, moves it, and
//! [releases](release) it. The first to claim a capsule keeps it until it releases it, and until then no other kit can
//! claim it or enter a mode. Only the game takes it away: by [`set_mode`], a volume, an exit of the mode, or a
//! [`teleport`]. So a kit checks that it is still the [`claimant`] in every step.
//!
//! Every function that takes an entity fails with [`Error::Stale`] if it is gone, and with [`Error::Unknown`] if it is
//! no character.

#![allow(clippy::missing_errors_doc, reason = "they are the same for all, and listed above")]

use lockstride_engine::{Context, Entity, Error, Name, Renumbering, StandardFloats, World};
use lockstride_levels::MAX_METRES;
use lockstride_physics_3d::Capsule;
use serde::Serialize;

use crate::character::*;
use crate::config::Config;
use crate::mode::{Entry, Modes, WALK};
use crate::sense::AT_RIM;

/// The owner of a mode that no kit entered.
pub const CONTROLLER: Name = Name::new("controller");

/// The reasons that the controller itself gives, beside triggers, and its own name.
pub(crate) const TEXTS: [&str; 9] =
    ["controller", "air", "ground", "jump", "setMode", "enterMode", "release", "teleport", "disabled"];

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
    let (row, table) = (row(world, entity)?, &world[KIND]);
    let (gravity, speed_cap) = (table[GRAVITY][row], table[SPEED_CAP][row]);
    Ok(Motion { mode: table[MODE][row], velocity: table[VELOCITY][row], gravity, speed_cap, seq: table[MODE_SEQ][row] })
}

/// The x and z in the world of a move input, at most of length 1: the way that the controller would steer.
pub fn heading(move_x: f32, move_y: f32, look_yaw: f32) -> [f64; 2] {
    crate::steer::heading(move_x, move_y, look_yaw).into()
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

/// The kit that entered a character's mode, or [`CONTROLLER`].
pub fn owner(world: &World, entity: Entity) -> Result<Name, Error> {
    Ok(name(world.get(entity, OWNER)?).unwrap_or(CONTROLLER))
}

/// Whoever has claimed a character's capsule.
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
/// the capsule. The hook may redirect it, so look at the answer before claiming.
pub fn enter_mode(cx: &mut Context, entity: Entity, id: Name, owner: Name, reason: Name) -> Result<Option<u32>, Error> {
    if claimant(cx, entity)?.is_some_and(|claimant| claimant != owner) {
        return Ok(None);
    }
    change(cx, entity, Request { to: id, reason, owner: Some(owner), is_trigger: false })
}

/// Takes the capsule from the controller, unless another has claimed it or drives its mode. Says whether it is now the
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

/// Gives the capsule back, and says whether it was the caller's.
///
/// A mode that a kit drives ends with that, in `walk`. No hook is asked, since nobody would move the capsule otherwise.
pub fn release(world: &mut World, entity: Entity, owner: Name) -> Result<bool, Error> {
    let is_theirs = driver(world, entity)? == Some(owner);
    if is_theirs {
        let_go(world, row(world, entity)?, const { Name::new("release") });
    }
    Ok(is_theirs)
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
    let (row, feet) = (row(world, entity)?, within(feet, MAX_METRES, "a position")?);
    let table = &mut world[KIND];
    (table[POSITION][row], table[GROUNDED][row], table[GROUND_NORMAL][row]) = (feet, 0, [0.0; 3]);
    (table[CARRIER][row], table[FOOTHOLD][row], table[COYOTE][row]) = (Entity::NONE, 0.0, 0.0);
    let_go(world, row, const { Name::new("teleport") });
    Ok(())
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
    let current = cx[KIND][MODE][row];
    let find = |world: &World, id: Name| {
        let modes = world.resource::<Modes>();
        // A redirect to a kit's mode would leave the capsule with a kit that never asked for it.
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

/// Sends the characters whose mode has been disabled back to `walk`. No hook is asked.
pub(crate) fn leave_disabled_modes(world: &mut World) {
    let mut first = 0;
    loop {
        let modes = world.resource::<Modes>();
        let Some(ahead) = world[KIND][MODE][first..].iter().position(|mode| !modes.entry(*mode).mode.enabled) else {
            return;
        };
        first += ahead;
        commit(world, first, WALK, const { Name::new("disabled") }, None);
    }
}

/// Sends the characters of a save to `walk` if the game has lost their mode, and frees them from a kit that it has lost.
pub(crate) fn leave_what_is_lost(world: &mut World, renumbering: &Renumbering) -> Result<(), Error> {
    for (entity, id) in renumbering.orphans(MODE.name()) {
        let from = world.intern(id);
        commit_from(world, row(world, *entity)?, from, WALK, const { Name::new("disabled") }, None);
    }
    let kits = Vec::from_iter(renumbering.lost_kits().map(|id| Name::new(id).to_bits()));
    for row in (0..world[KIND].len()).take_while(|_| !kits.is_empty()) {
        if [CLAIMANT, OWNER].into_iter().any(|column| kits.contains(&world[KIND][column][row])) {
            let_go(world, row, const { Name::new("release") });
            world[KIND][OWNER][row] = 0;
        }
    }
    Ok(())
}

fn commit(world: &mut World, row: usize, index: u32, reason: Name, owner: Option<Name>) {
    let from = world.resource::<Modes>().entry(world[KIND][MODE][row]).name;
    commit_from(world, row, from, index, reason, owner);
}

fn commit_from(world: &mut World, row: usize, from: Name, index: u32, reason: Name, owner: Option<Name>) {
    let table = &world[KIND];
    let Entry { name: to, rates, .. } = world.resource::<Modes>().entry(index);
    let (entity, seq, to, rates) = (table.entities()[row], table[MODE_SEQ][row].wrapping_add(1), *to, *rates);
    let (table, owner_bits) = (&mut world[KIND], owner.map_or(0, Name::to_bits));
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
    world[KIND][CLAIMANT][row] = 0;
    if world.resource::<Modes>().entry(world[KIND][MODE][row]).is_driven_by_kit() {
        commit(world, row, WALK, reason, None);
    }
}

/// The claimant, or else the kit that entered a mode for itself to drive.
fn driver(world: &World, entity: Entity) -> Result<Option<Name>, Error> {
    let is_driven = world.resource::<Modes>().entry(world.get(entity, MODE)?).is_driven_by_kit();
    Ok(claimant(world, entity)?.or(name(world.get(entity, OWNER)?).filter(|_| is_driven)))
}

fn row(world: &World, entity: Entity) -> Result<usize, Error> {
    match world.locate(entity)? {
        (table, row) if table.kind() == KIND => Ok(row),
        (table, _) => Err(Error::Unknown(format!("it acts on a `{KIND}`, not a `{}`", table.kind()))),
    }
}

fn name(bits: u64) -> Option<Name> {
    (bits != 0).then_some(Name::from_bits(bits))
}

fn within(vector: [f64; 3], most: i64, what: &str) -> Result<[f64; 3], Error> {
    if vector.iter().all(|part| part.abs() <= most as f64) {
        return Ok(vector);
    }
    Err(Error::Invalid(format!("each part of {what} must be from -{most} to {most}, not {vector:?}")))
}
