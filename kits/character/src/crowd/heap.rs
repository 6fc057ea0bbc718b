//! Characters that overlap already, as those do that were spawned in one place, are pushed apart.

use glam::Vec3;
use lockstride_engine::math;

use super::broad_phase::BroadPhase;
use super::member::{Member, SLOP, Turn};
use super::roster::Roster;
use crate::columns::CROWD_PUSH;
use crate::scene::Scene;

/// The part of its last push that one in a heap goes on with. With none, a heap takes as long to spread as heat would.
const MOMENTUM: f32 = 0.9;
/// The most passes over a throng that a platform sweeps.
const PASSES: usize = 16;

/// Gives a push to each member of the `overlaps`.
pub(super) fn spread(scene: &Scene, members: &mut [Member], overlaps: &[[u32; 2]]) {
    if overlaps.is_empty() {
        return;
    }
    let give = math::min(scene.config.crowd_stiffness * scene.dt, 1.0) as f32;
    for &[first, second] in overlaps {
        for [me, other] in [[first, second], [second, first]].map(|pair| pair.map(|row| row as usize)) {
            let push = members[me].push_from(&members[other], give);
            let member = &mut members[me];
            member.push += push;
            member.overlaps = member.overlaps.saturating_add(1);
        }
    }
    for (member, last) in members.iter_mut().zip(&scene.table[CROWD_PUSH]) {
        let momentum = if member.overlaps > 1 && !member.is_firm { MOMENTUM } else { 0.0 };
        let push = member.push + Vec3::from(*last) * momentum;
        member.push = push.clamp_length_max(member.radius) + 0.0;
        if push != Vec3::ZERO {
            member.turn = Turn::Due;
        }
    }
}

/// Hands the shifts that the level has forced down the rows in front of them, breadth first. By stiffness alone a row
/// would be compressed for as long as a platform pushes it.
pub(super) fn relay(Roster { members, forced, .. }: &mut Roster, broad_phase: &BroadPhase) {
    forced.sort_unstable_by_key(|(row, _)| members[*row as usize].entity);
    let mut next = 0;
    while let Some(&(row, shift)) = forced.get(next) {
        next += 1;
        members[row as usize].relay = Turn::Over;
        for &neighbour in broad_phase.neighbours(row) {
            let [me, other] = [row, neighbour].map(|row| &members[row as usize]);
            if other.is_firm || other.relay == Turn::Over {
                continue;
            }
            let (away, depth) = overlap_after_pushes(me, other);
            // No more than the level has forced, or a heap would burst at a touch.
            let most = shift.dot(away);
            // One that its own push takes clear has to hand that on too.
            if most <= 0.0 || depth + other.push.dot(away) <= 0.0 {
                continue;
            }
            let other = &mut members[neighbour as usize];
            other.push += away * math::clamp(depth, 0.0, most);
            if other.push.dot(away) > 0.0 {
                other.turn = Turn::Due;
                if std::mem::replace(&mut other.relay, Turn::Due) == Turn::Standing {
                    forced.push((neighbour, shift));
                }
            }
        }
    }
    for _ in 0..PASSES {
        if !settle(members, forced, broad_phase) {
            break;
        }
    }
    // In a heap the shares of many add up.
    for &(row, shift) in forced.iter() {
        let member = &mut members[row as usize];
        member.push = member.push.clamp_length_max(member.radius + shift.length());
    }
}

/// In a throng the shifts fan out, and run into each other. This parts those pairs, and says whether it found any.
fn settle(members: &mut [Member], forced: &mut Vec<(u32, Vec3)>, broad_phase: &BroadPhase) -> bool {
    let mut has_parted = false;
    for at in 0..forced.len() {
        let (row, shift) = forced[at];
        // None goes back, where the platform is.
        let forward = shift.normalize();
        let onward = |push: Vec3| push - forward * math::min(push.dot(forward), 0.0);
        members[row as usize].push = onward(members[row as usize].push);
        for &neighbour in broad_phase.neighbours(row) {
            let [me, other] = [row, neighbour].map(|row| &members[row as usize]);
            let (away, depth) = overlap_after_pushes(me, other);
            if other.is_firm && other.relay == Turn::Standing || depth <= SLOP * me.grain() {
                continue;
            }
            has_parted = true;
            let way = away * math::min(depth, shift.length());
            // The one in front gives way, and two abreast share it.
            let mine = way * math::clamp(0.5 - 4.0 * away.dot(forward), 0.0, 1.0);
            let me = &mut members[row as usize];
            me.push = onward(me.push - mine);
            me.turn = Turn::Due;
            let other = &mut members[neighbour as usize];
            other.push = onward(other.push + way - mine);
            other.turn = Turn::Due;
            if std::mem::replace(&mut other.relay, Turn::Over) == Turn::Standing {
                forced.push((neighbour, shift));
            }
        }
    }
    has_parted
}

/// The level direction from one to another, and how deep in each other their pushes would leave them.
fn overlap_after_pushes(me: &Member, other: &Member) -> (Vec3, f32) {
    let away = other.aside(me, other.way_from(me, other.feet));
    let apart = other.way_from(me, other.feet + (other.push - me.push).as_dvec3());
    let span = me.radius + other.radius;
    // One that has gone through the other's middle is deeper still.
    let has_crossed = apart.dot(away) < 0.0 && apart.reject_from_normalized(away).length() < span;
    (away, span - apart.length() - if has_crossed { 2.0 * apart.dot(away) } else { 0.0 })
}
