//! Characters that are solid to each other.
//!
//! The step moves each as if it were alone, whatever its mode, its move or its layers. That is only its *wish*:
//!
//! 1. The [`broad_phase`] pairs those whose wishes can bring them together. Most have no partner, and are done.
//! 2. The others go back to where they began, and take [`turns`]. Each lets those in its way go first, so a line moves
//!    as one.
//! 3. In its turn, one makes its [`advance`] among the others where they then are. So no two ever take the same room,
//!    and all that a character can lose is its own move.
//!
//! The order of the turns follows from where they are, and on a tie from their entities.

mod advance;
mod allowance;
mod broad_phase;
mod heap;
mod member;
mod planes;
mod roster;
mod turns;

use std::sync::{Mutex, PoisonError};

use glam::Vec3;
use lockstride_engine::{Chunk, Context, Entity, Setup};

use crate::character::{Capsules, GROUNDED, KIND, Landed};
use crate::columns::{CROWD_PUSH, crowd_columns};
use crate::scene::Scene;
use broad_phase::BroadPhase;
use member::{Member, Turn};
use roster::Roster;
use turns::Turns;

#[derive(Default)]
struct Crowd {
    roster: Roster,
    broad_phase: BroadPhase,
    turns: Turns,
    /// Whether the broad phase has found the members apart and still. It changes no result.
    was_at_rest: bool,
    /// Those that the step has deferred.
    landings: Vec<(Entity, Landed)>,
}

pub(crate) fn setup(setup: &mut Setup) {
    setup.columns(KIND, crowd_columns());
    setup.resource(Mutex::new(Crowd::default()));
}

/// Comes before any character moves.
pub(crate) fn begin(cx: &mut Context) {
    with_crowd(cx, &|crowd, capsules, chunk| crowd.roster.note_starts(&chunk[KIND], capsules));
}

/// Comes after they all have.
pub(crate) fn resolve(cx: &mut Context) {
    cx.each_deferred(|cx, entity, landed: Landed| {
        let crowd = cx.resource_mut::<Mutex<Crowd>>().get_mut().unwrap_or_else(PoisonError::into_inner);
        crowd.landings.push((entity, landed));
    });
    with_crowd(cx, &|Crowd { roster, broad_phase, turns, was_at_rest, .. }, capsules, chunk| {
        let scene = &Scene::new(chunk.world());
        let is_unchanged = roster.enrol(scene, capsules);
        if is_unchanged && *was_at_rest {
            return;
        }
        let may_shove = scene.config.crowd_shove > 0.0 || !roster.forced.is_empty();
        broad_phase.find(&roster.members, scene.config.radius, may_shove);
        *was_at_rest = is_unchanged && broad_phase.overlaps().is_empty();
        heap::spread(scene, &mut roster.members, broad_phase.overlaps());
        heap::relay(roster, broad_phase);
        turns.take(scene, roster, broad_phase, capsules, chunk);
    });
    cx.with_resource(|world, crowd: &mut Mutex<Crowd>| {
        let crowd = crowd.get_mut().unwrap_or_else(PoisonError::into_inner);
        for (entity, landed) in crowd.landings.drain(..) {
            if world.get(entity, GROUNDED).is_ok_and(|grounded| grounded != 0) {
                world.emit(entity, landed);
            }
        }
        let table = &mut world[KIND];
        crowd.landings.reserve(table.len());
        if !(table.let_sleep(CROWD_PUSH) && crowd.broad_phase.overlaps().is_empty()) {
            let pushes = table[CROWD_PUSH].iter_mut().zip(&crowd.roster.members);
            // What was handed on gives no momentum, or a row would run ahead of its platform.
            let own = |member: &Member| if member.relay == Turn::Standing { member.push } else { Vec3::ZERO };
            pushes.for_each(|(push, member)| *push = own(member).into());
        }
    });
}

/// The whole table is one chunk, since a turn depends on those before it.
fn with_crowd(cx: &mut Context, work: &(dyn Fn(&mut Crowd, &mut Capsules, &mut Chunk) + Sync)) {
    let rows = cx[KIND].len();
    cx.parallel(KIND, rows, Capsules::query(), |mut capsules, chunk| {
        let crowd = chunk.world().resource::<Mutex<Crowd>>();
        work(&mut crowd.lock().unwrap_or_else(PoisonError::into_inner), &mut capsules, chunk);
    });
}
