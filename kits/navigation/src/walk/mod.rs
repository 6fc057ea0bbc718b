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

use lockstride_engine::{Context, Entity};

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
            let reviewed = if scene.is_due(entity) { trip.review() } else { Ok(()) };
            let wish = reviewed.and_then(|()| trip.steer(held & scene.pad.jump != 0)).unwrap_or_else(|end| {
                if trip.walker.all.status[local] == WALKING {
                    if end == End::Arrived {
                        chunk.emit(entity, Arrived {})
                    } else {
                        chunk.emit(entity, Unreachable {})
                    }
                }
                finish(&mut trip.walker, end);
                Wish::default()
            });
            inputs.set(local, scene.pad.input(wish, body, &graph.agent, held));
        }
    });
}

fn finish(walker: &mut Walker, end: End) {
    let row = walker.row;
    let leader = walker.all.leader[row];
    let aim = walker.all.aim[row];
    walker.reset(if end == End::Arrived { ARRIVED } else { UNREACHABLE }, walker.all.party[row]);
    walker.all.leader[row] = if end == End::Arrived { leader } else { Entity::NONE };
    walker.all.aim[row] = aim;
}
