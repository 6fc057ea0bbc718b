//! One tick of the move that a character is in.

use glam::DVec3;
use lockstride_engine::{Chunk, Entity, math};
use lockstride_physics_3d::capsule::Ground;

use super::rows::{self, MoveColumns};
use super::set::{Entry, Moves};
use super::{Actor, state};
use crate::character::{Capsules, Crushed, Embedded, Landed};
use crate::controller::Controllers;
use crate::scene::Scene;
use crate::wish::Wish;

/// A climber that meets the floor more gently than this has not landed. In m/s.
const LANDING: f64 = 0.5;

/// Comes before any character of a chunk moves.
pub(crate) fn begin(capsules: &Capsules, (trackers, _): &mut MoveColumns, dt: f64) {
    trackers.last.copy_from_slice(capsules.position);
    trackers.regrab.iter_mut().for_each(|left| *left = math::max(*left - dt, 0.0));
}

/// Comes after they all have. One that is elsewhere at the next step has been teleported.
pub(crate) fn end(capsules: &Capsules, (trackers, _): &mut MoveColumns) {
    for row in (0..trackers.slot.len()).filter(|row| trackers.slot[*row] != 0) {
        trackers.last[row] = capsules.position[row];
        trackers.velocity_hash[row] = state::velocity_hash(capsules.velocity[row]);
    }
}

/// Steps the move of a character with a slot. A part gives the wish that the controller goes on with.
pub(crate) fn run(
    scene: &Scene,
    capsules: &mut Capsules,
    controllers: &Controllers,
    columns: &mut MoveColumns,
    local: usize,
    chunk: &mut Chunk,
) -> Option<Wish> {
    let row = chunk.rows().start + local;
    let entity = chunk.entities()[local];
    let entry = scene.world.resource::<Moves>().get(columns.0.slot[local])?;
    // Another kit may have taken the character since the stage `mode`.
    if !entry.is_running(scene.modes, scene.inputs.mode[row], scene.inputs.claimants[row]) {
        return None;
    }
    let mut actor = rows::actor(scene, capsules, controllers, columns, [local, row]);
    if entry.spec.drives {
        drive(&mut actor, entry, chunk);
        if actor.outcome.is_embedded && capsules.embedded[local] == 0 {
            chunk.emit(entity, Embedded {});
        }
        capsules.keep(local, &actor.body, &actor.outcome);
    } else {
        entry.rules.step(&mut actor, chunk);
        capsules.set_body(local, &actor.body);
    }

    let (trackers, states) = columns;
    actor.state.time += actor.dt;
    states.set(local, actor.state);
    trackers.regrab[local] = actor.regrab;
    actor.writes.iter().for_each(|&(column, value)| chunk.set(entity, column, value));
    (!entry.spec.drives).then_some(actor.wish)
}

fn drive(actor: &mut Actor, Entry { rules, spec, .. }: &Entry, chunk: &mut Chunk) {
    let entity = actor.entity();
    let was_in_air = actor.body.ground.is_none();
    let speed = -actor.body.velocity[1];
    if let Some(crushed) = ride(actor, spec.clings) {
        chunk.emit(entity, crushed);
        actor.let_go(DVec3::ZERO);
    } else if spec.retraces && !actor.solver.depenetrate(actor.geometry, &mut actor.body) {
        actor.body.velocity = [0.0; 3];
        actor.outcome.is_embedded = true;
    } else {
        rules.step(actor, chunk);
        // No mode skips collision: one that stays put is still pushed out of what reaches into it.
        if !actor.has_moved && !actor.solver.depenetrate(actor.geometry, &mut actor.body) {
            actor.outcome.is_embedded = true;
        }
    }
    if actor.outcome.is_embedded {
        actor.finish();
    }
    if was_in_air && actor.body.ground.is_some() && speed > LANDING {
        chunk.emit(entity, Landed { speed });
    }
}

/// Lets the platforms carry and push a character, and move what it holds. One that `clings` rides a wall as others ride a
/// floor.
fn ride(actor: &mut Actor, clings: bool) -> Option<Crushed> {
    let surface = actor.state.surface;
    if clings {
        actor.body.ground = Some(Ground::new([0.0, 1.0, 0.0], 0.0, surface));
    }
    let ride = actor.solver.ride(actor.geometry, &mut actor.body);
    if clings {
        actor.body.ground = None;
    }
    // In its first step, it took hold where the platform is now.
    if surface != Entity::NONE && actor.state.time > 0.0 {
        let anchor = DVec3::from(actor.state.anchor);
        let tip = anchor + DVec3::from(actor.state.direction);
        let [anchor, tip] = [anchor, tip].map(|point| point + DVec3::from(actor.carry(surface, point)));
        actor.state.anchor = anchor.into();
        actor.state.direction = (tip - anchor).normalize_or_zero().into();
    }
    ride.crush.map(Crushed::from)
}
