//! Each twin's move in the last tick, and the point along it at which it is drawn.

use std::f64::consts::{PI, TAU};

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use crate::mirror::Pose;
use crate::wraparound::{Crossing, WrappingSpans};
use crate::{Link, Simulation};

#[derive(Component, Debug)]
pub(crate) struct Interpolation {
    /// An index into the simulation's mirrors. It may be stale for a moment after another simulation is inserted.
    mirror: usize,
    from: Pose,
    to: Pose,
    /// For x and for y.
    crossings: [Option<Crossing>; 2],
}

/// Disabled twins are tracked too, so that they are in place when they come back.
type Interpolations<'w, 's> = Query<'w, 's, (&'static Link, &'static mut Interpolation), Allow<Disabled>>;

impl Interpolation {
    pub(crate) fn at_rest(mirror: usize, pose: Pose) -> Self {
        Self { mirror, from: pose, to: pose, crossings: [None, None] }
    }

    fn at(&self, fraction: f64) -> Pose {
        let Self { from, to, .. } = *self;
        let mut position = from.position + (to.position - from.position) * fraction;
        for (axis, crossing) in self.crossings.iter().enumerate() {
            position[axis] = crossing.as_ref().map_or(position[axis], |it| it.at(to.position[axis], fraction));
        }
        let turn = (to.yaw - from.yaw + PI).rem_euclid(TAU) - PI;
        Pose { position, yaw: to.yaw - turn * (1.0 - fraction), tilt: from.tilt.slerp(to.tilt, fraction) }
    }
}

/// Snaps to wherever the host has put things since the last tick, by a teleport, a write or a restore.
pub(crate) fn catch_up(If(mut simulation): If<ResMut<Simulation>>, mut interpolations: Interpolations) {
    if !simulation.is_touched {
        return;
    }
    let Simulation { game, mirrors, is_touched, interpolated_tick, .. } = &mut *simulation;
    let is_restored = std::mem::replace(interpolated_tick, game.tick()) != game.tick();
    *is_touched = false;
    for (link, mut interpolation) in &mut interpolations {
        let Some(mirror) = mirrors.get(interpolation.mirror) else { continue };
        let Some(pose) = mirror.read(game, link.entity()) else { continue };
        let is_jump = || mirror.is_teleported.is_none_or(|read| read(game, link.entity()) == Ok(true));
        if is_restored || pose != interpolation.to && is_jump() {
            *interpolation = Interpolation::at_rest(interpolation.mirror, pose);
        }
    }
}

/// Takes in the step that has just been made.
pub(crate) fn advance(If(simulation): If<Res<Simulation>>, mut interpolations: Interpolations) {
    let Simulation { game, mirrors, .. } = &*simulation;
    let spans =
        if mirrors.iter().any(|it| it.velocity.is_some()) { WrappingSpans::of(game) } else { WrappingSpans::default() };
    for (link, mut interpolation) in &mut interpolations {
        let Some(mirror) = mirrors.get(interpolation.mirror) else { continue };
        let entity = link.entity();
        let from = interpolation.to;
        let Some(to) = mirror.read(game, entity) else { continue };
        let velocity = mirror.velocity.and_then(|column| game.get(entity, column).ok());
        let crossings = [0, 1]
            .map(|axis| spans.crossing(axis, from.position[axis], to.position[axis], velocity?[axis] * game.dt()));
        let is_jump = mirror.is_teleported.is_some_and(|read| read(game, entity) == Ok(true))
            || from.position.distance(to.position) > mirror.longest_glide;
        *interpolation = if is_jump {
            Interpolation::at_rest(interpolation.mirror, to)
        } else {
            Interpolation { from, to, crossings, ..*interpolation }
        };
    }
}

pub(crate) fn draw(
    If(simulation): If<Res<Simulation>>,
    time: Res<Time<Fixed>>,
    mut twins: Query<(&Interpolation, &mut Transform), With<Link>>,
) {
    // While the step is paused the fixed clock runs on, and would play the last move over and over.
    let fraction = if simulation.stepped_at == time.elapsed() { time.overstep_fraction_f64() } else { 1.0 };
    for (interpolation, mut transform) in &mut twins {
        let Some(mirror) = simulation.mirrors.get(interpolation.mirror) else { continue };
        let placed = mirror.place(interpolation.at(fraction), *transform);
        transform.set_if_neq(placed);
    }
}
