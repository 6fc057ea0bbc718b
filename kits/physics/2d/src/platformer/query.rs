//! Rays and boxes against bodies and movers.

use lockstride_engine::StandardFloats;
use lockstride_engine::math::{max, min};
use lockstride_engine::{Entity, Setup, Value, World};
use serde::Serialize;

use super::profile::Profiles;
use super::{KIND, POSITION, PROFILE};
use crate::mover;
use crate::rect::{Rect, X, Y};
use crate::tiles::check;

/// Where a ray meets a body or a mover.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RayHit {
    /// The part of the ray, from 0 to 1.
    pub t: f64,
    /// The point on its side.
    pub position: [f64; 2],
    /// Out of that side.
    pub normal: [f64; 2],
    /// The body or the mover.
    pub entity: Entity,
}

/// The bodies and then the movers that a box overlaps, in row order. It looks at each one.
pub fn overlap(world: &World, position: [f64; 2], size: [f64; 2]) -> impl Iterator<Item = Entity> {
    boxes(world).filter(move |(_, rect)| rect.overlaps(Rect { min: position, size })).map(|(entity, _)| entity)
}

/// The first body or mover on the way from `origin` by `delta`, other than those that `origin` is inside. A ray that
/// starts on a side and goes in meets it at 0. It looks at each one.
pub fn raycast(world: &World, origin: [f64; 2], delta: [f64; 2]) -> Option<RayHit> {
    let _floats = StandardFloats::enter();
    let hits = boxes(world).filter_map(|(entity, rect)| Some((entity, entry(rect, origin, delta)?)));
    let (entity, (t, side)) = hits.min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    let normal = [X, Y].map(|axis| if axis == side { -delta[axis].signum() } else { 0.0 });
    Some(RayHit { t, position: [X, Y].map(|axis| origin[axis] + delta[axis] * t), normal, entity })
}

pub(super) fn setup(setup: &mut Setup) {
    setup.service("physics.bodies.overlap", |cx, (position, size)| {
        check(&[position], Some(size))?;
        Ok(overlap(cx, position, size).map(|entity| cx.entity_value(entity)).collect::<Value>())
    });
    setup.service("physics.bodies.raycast", |cx, (origin, delta)| {
        check(&[origin, delta], None)?;
        let named = |hit: RayHit| Value::of(&hit).merged(&Value::object([("entity", cx.entity_value(hit.entity))]));
        Ok(raycast(cx, origin, delta).map(named))
    });
}

fn boxes(world: &World) -> impl Iterator<Item = (Entity, Rect)> {
    let bodies = &world[KIND];
    let movers = &world[mover::KIND];
    let profiles = world.resource::<Profiles>();
    let sizes =
        bodies[PROFILE].iter().map(|profile| profiles.get(*profile).size).chain(movers[mover::SIZE].iter().copied());
    let rects =
        bodies[POSITION].iter().chain(&movers[mover::POSITION]).zip(sizes).map(|(&min, size)| Rect { min, size });
    bodies.entities().iter().chain(movers.entities()).copied().zip(rects)
}

/// The part of the ray at which it enters a box, and the axis of that side.
fn entry(rect: Rect, origin: [f64; 2], delta: [f64; 2]) -> Option<(f64, usize)> {
    let mut enter = f64::NEG_INFINITY;
    let mut leave = f64::INFINITY;
    let mut side = X;
    for axis in [X, Y] {
        if delta[axis] == 0.0 {
            (rect.min[axis]..rect.max(axis)).contains(&origin[axis]).then_some(())?;
            continue;
        }
        let [a, b] = [rect.min[axis], rect.max(axis)].map(|face| (face - origin[axis]) / delta[axis]);
        if min(a, b) >= enter {
            enter = min(a, b);
            side = axis;
        }
        leave = min(leave, max(a, b));
    }
    ((0.0..=1.0).contains(&enter) && enter < leave).then_some((enter + 0.0, side))
}
