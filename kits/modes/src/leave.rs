//! Leaving a mode goes to the mode of the volume around the body, and to `walk` only where there is none.
//!
//! A volume's trigger fires once, on the way in. So without this, a swimmer who ends an attack would walk the sea floor.

use lockstride_engine::{Context, Error, Name, Renumbering, World};

use crate::body::{self, table, table_mut};
use crate::change::{Request, change, commit, is_ready};
use crate::columns::{CLAIMANT, MODE, OWNER, WANTED};
use crate::mode::{Modes, WALK};
use crate::moment::Moment;
use crate::zone::Zones;
use crate::zone::stance::Stance;

/// Asks the hook for the volume's mode, unless that is `except`, and for `walk` if it refuses. The answer is as
/// [`change`]'s.
pub(crate) fn ask(cx: &mut Context, row: usize, reason: Name, except: Option<u32>) -> Option<u32> {
    ask_for_volume(cx, row, reason, except).or_else(|| change(cx, row, Request::of_trigger(cx, WALK, reason)))
}

/// For a mode that cannot go on, so that nobody is asked about `walk`.
pub(crate) fn force(cx: &mut Context, row: usize, reason: Name) {
    let current = table(cx)[MODE][row];
    if current != WALK && ask_for_volume(cx, row, reason, Some(current)).is_none_or(|entered| entered == current) {
        let from = cx.resource::<Modes>().name(current);
        commit(cx, row, from, WALK, reason, None);
    }
}

pub(crate) fn take_back(world: &mut World, row: usize, reason: Name) {
    table_mut(world).put(CLAIMANT, row, 0);
    let entry = world.resource::<Modes>().entry(table(world)[MODE][row]);
    if entry.is_driven_by_kit() {
        fall_back(world, row, entry.name, reason);
    }
}

pub(crate) fn leave_disabled_modes(world: &mut World) {
    let mut row = 0;
    loop {
        let modes = world.resource::<Modes>();
        let current = &table(world)[MODE];
        let Some(ahead) = current[row..].iter().position(|mode| !modes.entry(*mode).mode.enabled) else { return };
        row += ahead;
        fall_back(world, row, modes.name(current[row]), const { Name::new("disabled") });
    }
}

/// Takes the bodies of a save out of the modes that the game has lost, and frees them from the kits that it has lost.
pub(crate) fn leave_what_is_lost(world: &mut World, renumbering: &Renumbering) -> Result<(), Error> {
    for (entity, id) in renumbering.orphans(MODE.name()) {
        let from = world.intern(id);
        fall_back(world, body::row(world, *entity)?, from, const { Name::new("disabled") });
    }
    let kits = Vec::from_iter(renumbering.lost_kits().map(|id| Name::new(id).to_bits()));
    for row in (0..table(world).len()).take_while(|_| !kits.is_empty()) {
        if [CLAIMANT, OWNER].into_iter().any(|column| kits.contains(&table(world)[column][row])) {
            take_back(world, row, const { Name::new("release") });
            table_mut(world)[OWNER][row] = 0;
        }
    }
    Ok(())
}

/// Where no hook can be asked. The next stage `mode` asks for the volume's, before the body moves.
fn fall_back(world: &mut World, row: usize, from: Name, reason: Name) {
    commit(world, row, from, WALK, reason, None);
    table_mut(world)[WANTED][row] = volume_mode(world, row, |_| true).map_or(0, |index| index + 1);
}

fn ask_for_volume(cx: &mut Context, row: usize, reason: Name, except: Option<u32>) -> Option<u32> {
    // This is the turn of any volume that it has just entered.
    table_mut(cx)[WANTED][row] = 0;
    let can_start = |index| {
        Some(index) != except && is_ready(cx, row, index) && body::bodies(cx).precedence(cx, row, index, true).is_some()
    };
    let mut request = Request::of_trigger(cx, volume_mode(cx, row, can_start)?, reason);
    request.is_by_way_of_walk = true;
    change(cx, row, request)
}

fn volume_mode(world: &World, row: usize, can_start: impl Fn(u32) -> bool) -> Option<u32> {
    let modes = world.resource::<Modes>();
    let zones = world.resource::<Zones>();
    let current = table(world)[MODE][row];
    let (position, is_grounded) = body::feet(world, row);
    let near = zones.near(position.into(), position.into());
    let now = Moment::new(zones, &near, Stance::of(world, row, position), is_grounded);
    now.first_mode(modes, |index, entry| {
        let is_open = entry.is_open_from(current) || entry.is_open_from(WALK);
        // On the ground, the landing that ends such a mode would never come.
        let has_landed = entry.exit.ground && is_grounded;
        index != WALK && is_open && !has_landed && can_start(index)
    })
}
