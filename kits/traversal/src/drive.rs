//! The system that moves the characters whose capsule a kit has claimed.

use glam::DVec3;
use lockstride_character::character::{CAMERA, CLAIMANT, Crushed, Embedded, KIND, Landed, YAW};
use lockstride_engine::{Chunk, Context, Entity};
use lockstride_physics_3d::capsule::Ground;

use crate::actor::{self, Actor, Row, Scene};
use crate::hold::{self, DIRECTION, DONE, MOVE, SPEED};
use crate::moves::Id;
use crate::moveset::{Entry, Moveset};

/// About 100 microseconds of work if all are in a move.
const CHUNK_ROWS: usize = 128;
/// A climber or a swimmer that meets the floor more gently than this has not landed. In m/s.
const LANDING: f64 = 0.5;

pub(crate) fn run(cx: &mut Context, set: &Moveset) {
    let owner = set.owner().to_bits();
    if !cx[KIND][CLAIMANT].contains(&owner) {
        return;
    }
    let entries = set.entries(cx);
    cx.parallel(KIND, CHUNK_ROWS, actor::rows(), |mut rows, chunk| {
        let (scene, claimants) = (Scene::new(chunk.world(), set.action.as_deref()), &chunk.world()[KIND][CLAIMANT]);
        for (local, row) in chunk.rows().enumerate().filter(|(_, row)| claimants[*row] == owner) {
            let Some(entry) = entries.with_id(rows.1.id[local]) else { continue };
            let (mut actor, entity) = (scene.actor(row, Row::of(&rows, local)), chunk.entities()[local]);
            step(&mut actor, entry, entity, chunk);
            if actor.outcome.is_embedded && rows.0.embedded[local] == 0 {
                chunk.emit(entity, Embedded::default());
            }
            rows.0.keep(local, &actor.body, &actor.outcome);
            rows.1.set(local, actor.hold);
            rows.2.set(local, actor.reserve);
        }
    });
}

fn step(actor: &mut Actor, Entry { id, rules, .. }: Entry, entity: Entity, chunk: &mut Chunk) {
    let (was_in_air, speed) = (actor.body.ground.is_none(), -actor.velocity().y);
    if let Some(crushed) = ride(actor, id.clings()) {
        chunk.emit(entity, crushed);
        actor.let_go(DVec3::ZERO);
    } else if id.takes_moves_back() && !actor.mover.depenetrate(actor.scene.geometry, &mut actor.body) {
        (actor.body.velocity, actor.outcome.is_embedded) = ([0.0; 3], true);
    } else {
        rules.step(actor, &mut |event| chunk.emit(entity, event));
    }
    if actor.outcome.is_embedded {
        actor.hold.stage = DONE;
    }
    if was_in_air && actor.body.ground.is_some() && speed > LANDING {
        chunk.emit(entity, Landed::new(speed));
    }
    actor.hold.time += actor.scene.dt;
    actor.hold.velocity_hash = hold::hash(actor.body.velocity);
    actor.reserve.last = actor.body.position;
}

/// Lets the platforms carry and push a character, and move what it holds. One that `clings` rides a wall as others ride a
/// floor.
fn ride(actor: &mut Actor, clings: bool) -> Option<Crushed> {
    let surface = actor.hold.surface;
    if clings {
        actor.body.ground = Some(Ground::new([0.0, 1.0, 0.0], 0.0, surface));
    }
    let ride = actor.mover.ride(actor.scene.geometry, &mut actor.body);
    if clings {
        actor.body.ground = None;
    }
    // In its first step, the hold was taken where the platform is now.
    if surface != Entity::NONE && actor.hold.time > 0.0 {
        let (anchor, direction) = (DVec3::from(actor.hold.anchor), DVec3::from(actor.hold.direction));
        let [here, ahead] = [anchor, anchor + direction].map(|point| point + actor.carry(surface, point));
        (actor.hold.anchor, actor.hold.direction) = (here.into(), (ahead - here).normalize_or_zero().into());
    }
    ride.crush.map(Crushed::from)
}

/// In third person, whoever clings to a wall faces it and a grinder looks along the rail, whichever way the input points.
pub(crate) fn face_holds(cx: &mut Context) {
    if cx[KIND].column(CAMERA).is_err() {
        return;
    }
    let (yaws, moves, directions, speeds) = cx[KIND].query((YAW, MOVE, DIRECTION, SPEED));
    for (row, id) in moves.iter().enumerate().filter(|(_, id)| **id != 0) {
        let backward = match *id {
            id if id == Id::Climb as u8 || id == Id::Ledge as u8 => 1.0,
            id if id == Id::Grind as u8 && speeds[row] != 0.0 => -speeds[row].signum(),
            _ => continue,
        };
        yaws[row] = libm::atan2(backward * directions[row][0], backward * directions[row][2]) as f32;
    }
}
