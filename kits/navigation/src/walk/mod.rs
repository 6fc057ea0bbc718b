//! The system that walks each body along its route.
//!
//! In every tick a walker [`steer`]s at its next waypoint, which is cheap. About 15 times a second it also has a [`review`]: of its
//! route, its progress and its [`neighbours`], which it may [`avoid`].

mod avoid;
mod company;
mod line;
mod neighbours;
mod review;
mod scene;
mod skirt;
mod steer;
mod swerve;
mod turns;

use lockstride_engine::{Chunk, Context, Entity};

use crate::atlas::Atlas;
use crate::body::Body;
use crate::columns::{ARRIVED, SPEED, UNREACHABLE, WALKING};
use crate::events::{Arrived, Unreachable};
use crate::input::{Inputs, Wish};
use crate::map::Map;
use crate::walker::{Walker, Walkers};
pub(crate) use neighbours::Neighbours;
use scene::{End, Scene, Trip};

const CHUNK_ROWS: usize = 1024;

/// `maps` has the index of each row's.
pub(crate) fn run(cx: &mut Context, atlas: &Atlas, bodies: &[Body], maps: &[u32], neighbours: &Neighbours) {
    let kind = atlas.kind.name();
    cx.parallel(kind, CHUNK_ROWS, (Walkers::query(), Inputs::query()), |(mut walkers, mut inputs), chunk| {
        let scene = &Scene::new(chunk.world(), &*atlas.kind, neighbours);
        let speeds = &chunk.world()[kind][SPEED];
        for (local, (row, &entity)) in chunk.rows().zip(chunk.entities()).enumerate() {
            let walker = Walker { all: &mut walkers, row: local };
            if !walker.is_active() {
                continue;
            }
            let Map { graph, class, .. } = &atlas.maps[maps[row] as usize];
            let body = &bodies[row];
            let held = inputs.buttons[local];
            let mut trip = Trip { scene, graph, class, entity, body, walker, asked_speed: speeds[row].into() };
            let reviewed = if scene.is_due_every(1, entity) { trip.review() } else { Ok(()) };
            let wish = reviewed.and_then(|()| trip.steer(held & scene.pad.jump != 0)).unwrap_or_else(|end| {
                finish(&mut trip, end, chunk);
                Wish::default()
            });
            inputs.set(local, scene.pad.input(wish, body, &graph.agent, held));
        }
    });
}

#[cold]
fn finish(trip: &mut Trip, end: End, chunk: &mut Chunk) {
    if end == End::Arrived && trip.is_left_behind() {
        return trip.walker.lose_route();
    }
    let walker = &mut trip.walker;
    let row = walker.row;
    let leader = walker.all.leader[row];
    let aim = walker.all.aim[row];
    let is_first_end = walker.all.status[row] == WALKING;
    match end {
        End::Arrived if is_first_end => chunk.emit(trip.entity, Arrived {}),
        End::Unreachable if is_first_end => chunk.emit(trip.entity, Unreachable {}),
        _ => {}
    }
    // A follower that has arrived once waits for a leader that it cannot get to.
    let rests = end == End::Arrived || !is_first_end;
    walker.reset(if rests { ARRIVED } else { UNREACHABLE }, walker.all.party[row]);
    walker.all.leader[row] = if rests && chunk.locate(leader).is_ok() { leader } else { Entity::NONE };
    walker.all.aim[row] = aim;
    walker.all.berth[row] = trip.body.feet.into();
}
