//! Characters that overlap already, as those do that were spawned in one place, are pushed apart.

use glam::Vec3;
use lockstride_engine::math;

use super::member::{Member, Turn};
use crate::columns::CROWD_PUSH;
use crate::scene::Scene;

/// The part of its last push that one in a heap goes on with. With none, a heap takes as long to spread as heat would.
const MOMENTUM: f32 = 0.9;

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
