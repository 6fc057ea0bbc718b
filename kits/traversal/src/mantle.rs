//! Getting up over an edge: straight up, and then straight on to it. The state has the [edge](crate::edge::Edge::keep_in).

use glam::DVec3;
use lockstride_character::moves::{Actor, MoveState};
use lockstride_engine::math;

use crate::edge::way_over;
use crate::stages::MANTLING;
use crate::vectors::{Vectors, level};

pub(crate) fn begin(state: &mut MoveState, feet: DVec3, seconds: f64) {
    let [rise, run] = way_over(feet, state.anchor.into(), state.direction.into());
    state.stage = MANTLING;
    state.time = 0.0;
    state.speed = (rise + run) / math::max(seconds, 1e-3);
}

/// It ends on time even if something has got in the way.
pub(crate) fn step(actor: &mut Actor, seconds: f64) {
    let dt = actor.dt;
    let normal = DVec3::from(actor.state.direction);
    let [rise, run] = way_over(actor.feet(), actor.state.anchor.into(), normal);
    let stride = actor.state.speed * dt;
    let up = math::min(rise, stride);
    let shifts = [DVec3::Y * up, -level(normal) * math::min(run, stride - up)];
    actor.body.velocity = ((shifts[0] + shifts[1]) / dt).into();
    shifts.into_iter().filter(|shift| *shift != DVec3::ZERO).for_each(|shift| actor.slide(shift));
    if rise + run <= stride + 1e-4 {
        actor.body.velocity = [0.0; 3];
        actor.walk(DVec3::NEG_Y * 0.1);
        actor.finish();
    } else if actor.state.time > seconds + 0.1 {
        actor.let_go(DVec3::ZERO);
    }
}
