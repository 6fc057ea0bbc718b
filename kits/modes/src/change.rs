//! One change of mode: the question to the hook, and the commit.

use lockstride_engine::{Context, Name, World};

use crate::body::{bodies, table, table_mut};
use crate::columns::*;
use crate::events::{CONTROLLER, ModeChange, ModeChanged};
use crate::mode::{Entry, Mode, Modes, WALK};
use crate::{costs, speeds, timers};

pub(crate) struct Request {
    to: Name,
    reason: Name,
    owner: Option<Name>,
    /// A trigger takes the body from its claimant. It may start a mode that a kit drives, which the kit then claims.
    is_trigger: bool,
    /// The present mode is ending anyway, so one that is open from `walk` will do.
    pub(crate) is_by_way_of_walk: bool,
}

impl Request {
    /// From a host, or from the kit `owner`.
    pub(crate) fn new(to: Name, reason: Name, owner: Option<Name>) -> Self {
        Self { to, reason, owner, is_trigger: false, is_by_way_of_walk: false }
    }

    pub(crate) fn of_trigger(world: &World, index: u32, reason: Name) -> Self {
        let to = world.resource::<Modes>().name(index);
        Self { is_trigger: true, ..Self::new(to, reason, bodies(world).mode_owner(world, index)) }
    }
}

/// Whether a body can pay for the mode with an index, and that has cooled down.
pub fn is_ready(world: &World, row: usize, index: u32) -> bool {
    let mode = &world.resource::<Modes>().entry(index).mode;
    !timers::is_cooling(table(world), row, index, mode) && costs::can_enter(world, row, index)
}

/// The index of the mode that the body is in afterwards, or nothing if the request is refused.
pub(crate) fn change(cx: &mut Context, row: usize, request: Request) -> Option<u32> {
    let Request { to, reason, owner, is_trigger, is_by_way_of_walk } = request;
    let entity = table(cx).entities()[row];
    let current = table(cx)[MODE][row];
    let find = |world: &World, id: Name| {
        let modes = world.resource::<Modes>();
        // A redirect to a kit's mode would leave the body with a kit that never asked for it.
        let has_driver = |entry: &Entry| !entry.is_driven_by_kit() || id == to && (owner.is_some() || is_trigger);
        let is_open = |entry: &Entry| entry.is_open_from(current) || is_by_way_of_walk && entry.is_open_from(WALK);
        modes
            .index_of(id)
            .filter(|&index| index == current || is_open(modes.entry(index)) && has_driver(modes.entry(index)))
    };
    let asked = find(cx, to)?;
    if asked == current {
        return Some(current);
    }
    is_ready(cx, row, asked).then_some(())?;
    let from = cx.resource::<Modes>().name(current);
    let question = ModeChange { entity, from, to, reason, owner: owner.unwrap_or(CONTROLLER) };
    let answer = cx
        .ask_checked(entity, question, |world, answer| {
            (answer.to != to && find(world, answer.to).is_none()).then_some("to")
        })
        .ok()?;
    let is_open = |&index: &u32| index == current || is_ready(cx, row, index);
    let entered = if answer.to == to { asked } else { find(cx, answer.to).filter(is_open)? };
    if entered != current {
        commit(cx, row, from, entered, reason, owner.filter(|_| answer.to == to));
        if is_trigger {
            table_mut(cx).put(CLAIMANT, row, 0);
        }
    }
    Some(entered)
}

/// `from` is the id of the present mode, which a save's may no longer have an index for.
pub(crate) fn commit(world: &mut World, row: usize, from: Name, index: u32, reason: Name, owner: Option<Name>) {
    let modes = world.resource::<Modes>();
    let left = table(world)[MODE][row];
    let &Entry { name: to, mode: Mode { duration, entry_speed, .. }, .. } = modes.entry(index);
    let Mode { cooldown, exit_speed, .. } = modes.entry(left).mode;
    let [duration, cooldown] = [duration, cooldown].map(|seconds| timers::ticks(seconds, world.tick_rate()));
    let table = table_mut(world);
    let entity = table.entities()[row];
    let seq = table[MODE_SEQ][row].wrapping_add(1);
    let owner_bits = owner.map_or(0, Name::to_bits);
    table[MODE][row] = index;
    table[MODE_SEQ][row] = seq;
    table.put(OWNER, row, owner_bits);
    // A landing or a leaving from before the change must not end the new mode.
    table[FIRED][row] = 0;
    table[SENSES][row] &= !(AT_RIM | HOPPING);
    if table[CLAIMANT][row] != owner_bits {
        table.put(CLAIMANT, row, 0);
    }
    table.put(MODE_LEFT, row, duration);
    timers::start_cooldown(table, row, left, cooldown);
    costs::pay_on_enter(world, row, index);
    speeds::change_speed(world, row, exit_speed, entry_speed);
    bodies(world).note_mode(world, row..row + 1, index);
    world.emit(entity, ModeChanged { entity, from, to, reason, owner: owner.unwrap_or(CONTROLLER), index, seq });
}
