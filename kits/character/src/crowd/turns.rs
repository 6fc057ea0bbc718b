//! The order in which the members of a crowd move.

use glam::Vec3;
use lockstride_engine::Chunk;

use super::advance::Advance;
use super::allowance::Allowance;
use super::broad_phase::BroadPhase;
use super::member::{Member, Turn};
use super::planes::Planes;
use super::roster::Roster;
use crate::character::Capsules;
use crate::scene::Scene;

#[derive(Default)]
pub(super) struct Turns {
    /// The members that wait for their turn, each for those after it.
    waiting: Vec<u32>,
    planes: Planes,
}

impl Turns {
    /// A depth-first search, in which a character's turn comes after those of all in its way that are not waiting
    /// themselves.
    #[inline(never)]
    pub(super) fn take(
        &mut self,
        scene: &Scene,
        Roster { starts, members, .. }: &mut Roster,
        broad_phase: &BroadPhase,
        capsules: &mut Capsules,
        chunk: &mut Chunk,
    ) {
        let Self { waiting, planes } = self;
        let shove = (scene.config.crowd_shove * scene.dt) as f32;
        let tick_rate = scene.world.tick_rate() as f32;
        // Each is listed at most once for each of its neighbours.
        waiting.resize(waiting.len().max(broad_phase.room() + 2), 0);
        for first in broad_phase.order() {
            waiting[0] = first;
            let mut len = usize::from(members[first as usize].turn == Turn::Due);
            while let Some(&row) = waiting[..len].last() {
                let neighbours = broad_phase.neighbours(row);
                let row = row as usize;
                if members[row].turn == Turn::Due {
                    members[row].turn = Turn::Waiting;
                    if shove > 0.0 {
                        shove_aside(members, row, neighbours, shove);
                    }
                    let top = len;
                    for &other in neighbours {
                        waiting[len] = other;
                        len += usize::from(members[row].waits_for(&members[other as usize]));
                    }
                    if len > top {
                        continue;
                    }
                }
                len -= 1;
                let me = &members[row];
                if me.turn == Turn::Waiting {
                    let allowance = Allowance { me, members, neighbours, planes, tick_rate };
                    let feet = Advance { scene, me, row, allowance }.make(&starts[row], capsules, chunk);
                    members[row].end_turn(feet);
                }
            }
        }
    }
}

/// Gives those that stand in the way of one a wish to get out of it, by at most `most`.
#[inline(never)]
fn shove_aside(members: &mut [Member], row: usize, neighbours: &[u32], most: f32) {
    for other in neighbours.iter().map(|other| *other as usize) {
        let wish = members[row].shove(&members[other], most);
        if members[other].turn == Turn::Standing && wish != Vec3::ZERO {
            members[other].wish = wish;
            members[other].is_shoved = true;
            members[other].turn = Turn::Due;
        }
    }
}
