//! Rays and boxes against bodies and movers.

use lockstride_engine::{Entity, Setup, StandardFloats, Table, Value, World};
use lockstride_physics_2d::rect::{Rect, X, Y};
use lockstride_physics_2d::{check_query, mover};
use lockstride_spatial::materials::Materials;
use serde::Serialize;

use crate::columns::{KIND, POSITION, PROFILE};
use crate::profile::Profiles;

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
    /// The index of the mover's material among the game's. A body has the default.
    pub material: u8,
}

/// The bodies and then the movers that a box overlaps, in row order. It looks at each one.
pub fn overlap(world: &World, position: [f64; 2], size: [f64; 2]) -> impl Iterator<Item = Entity> {
    boxes(world).filter(move |(_, rect)| rect.overlaps(Rect { min: position, size })).map(|(entity, _)| entity)
}

/// The first body or mover on the way from `origin` by `delta`, other than those that `origin` is inside. A ray that
/// starts on a side and goes in meets it at 0. It looks at each one.
pub fn raycast(world: &World, origin: [f64; 2], delta: [f64; 2]) -> Option<RayHit> {
    let _floats = StandardFloats::enter();
    let hits = boxes(world).filter_map(|(entity, rect)| Some((entity, rect.time_of_impact(origin, delta)?)));
    let (entity, (t, side)) = hits.min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    let normal = [X, Y].map(|axis| if axis == side { -delta[axis].signum() } else { 0.0 });
    let is_mover = |(table, _): &(&Table, usize)| table.kind() == mover::KIND;
    let material = world.locate(entity).ok().filter(is_mover).map_or(0, |(table, row)| table[mover::MATERIAL][row]);
    Some(RayHit { t, position: [X, Y].map(|axis| origin[axis] + delta[axis] * t), normal, entity, material })
}

pub(crate) fn setup(setup: &mut Setup) {
    setup.service("physics.bodies.overlap", |cx, (position, size)| {
        check_query(&[position], Some(size))?;
        Ok(overlap(cx, position, size).map(|entity| cx.entity_value(entity)).collect::<Value>())
    });
    setup.service("physics.bodies.raycast", |cx, (origin, delta)| {
        check_query(&[origin, delta], None)?;
        let named = |hit: RayHit| {
            let material = cx.resource::<Materials>().id_value(hit.material);
            Value::of(&hit).merged(&Value::object([("entity", cx.entity_value(hit.entity)), ("material", material)]))
        };
        Ok(raycast(cx, origin, delta).map(named))
    });
}

fn boxes(world: &World) -> impl Iterator<Item = (Entity, Rect)> {
    let bodies = &world[KIND];
    let movers = &world[mover::KIND];
    let profiles = world.resource::<Profiles>();
    let sizes = bodies[PROFILE]
        .iter()
        .map(|profile| profiles.get(*profile).tuning.size)
        .chain(movers[mover::SIZE].iter().copied());
    let rects =
        bodies[POSITION].iter().chain(&movers[mover::POSITION]).zip(sizes).map(|(&min, size)| Rect { min, size });
    bodies.entities().iter().chain(movers.entities()).copied().zip(rects)
}
