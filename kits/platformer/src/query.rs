//! Rays and boxes against bodies and movers.

use lockstride_engine::{Entity, Error, Setup, StandardFloats, Value, World};
use lockstride_physics_2d::rect::Rect;
use lockstride_physics_2d::{BodySearch, BoxHit, BoxSearch, BoxVisitor, check_query, mover};
use lockstride_spatial::layers::{Layer, QueryOptions};
use lockstride_spatial::materials::Materials;
use serde::Serialize;

use crate::boxes::{QueryCaches, search_bodies, search_movers};
use crate::columns::KIND;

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
    /// The mover's collision layer. A body is in none.
    #[serde(skip)]
    pub layer: Layer,
}

/// The bodies and then the movers that a box overlaps, in row order.
pub fn overlap(world: &World, position: [f64; 2], size: [f64; 2]) -> impl Iterator<Item = Entity> {
    overlap_with(world, position, size, everything())
}

/// As [`overlap`], without the movers that it ignores, and with the bodies only if it asks for `characters`.
pub fn overlap_with(
    world: &World,
    position: [f64; 2],
    size: [f64; 2],
    options: QueryOptions,
) -> impl Iterator<Item = Entity> {
    let _floats = StandardFloats::enter();
    let search = BoxSearch(&|start, delta, until, visit| search(world, &options, start, delta, until, visit));
    search.overlap(Rect { min: position, size }).map(|number| identify(world, number).0)
}

/// The first body or mover on the way from `origin` by `delta`, other than those that `origin` is inside. A ray that
/// starts on a side and goes in meets it at 0.
pub fn raycast(world: &World, origin: [f64; 2], delta: [f64; 2]) -> Option<RayHit> {
    raycast_with(world, origin, delta, everything())
}

/// As [`raycast`], through the movers that it ignores, and through the bodies unless it asks for `characters`.
pub fn raycast_with(world: &World, origin: [f64; 2], delta: [f64; 2], options: QueryOptions) -> Option<RayHit> {
    let _floats = StandardFloats::enter();
    let search = BoxSearch(&|start, delta, until, visit| search(world, &options, start, delta, until, visit));
    let BoxHit { t, position, normal, number, .. } = search.raycast(origin, delta, 1.0)?;
    let (entity, material, layer) = identify(world, number);
    Some(RayHit { t, position, normal, entity, material, layer })
}

pub(crate) fn setup(setup: &mut Setup) {
    setup.resource(QueryCaches::default());
    setup.resource(BodySearch { search: search_bodies, entities: |world| world[KIND].entities() });
    setup.service("physics.bodies.overlap", |cx, (position, size, options)| {
        check_query(&[position], Some(size))?;
        let found = overlap_with(cx, position, size, read_options(&options)?);
        Ok(found.map(|entity| cx.entity_value(entity)).collect::<Value>())
    });
    setup.service("physics.bodies.raycast", |cx, (origin, delta, options)| {
        check_query(&[origin, delta], None)?;
        let named = |hit: RayHit| {
            Value::of(&hit).merged(&Value::object([
                ("entity", cx.entity_value(hit.entity)),
                ("material", cx.resource::<Materials>().id_value(hit.material)),
                ("layer", hit.layer.name_value(cx)),
            ]))
        };
        Ok(raycast_with(cx, origin, delta, read_options(&options)?).map(named))
    });
}

fn everything() -> QueryOptions {
    let mut options = QueryOptions::default();
    options.characters = true;
    options
}

/// These services are for bodies, so `characters` is on unless it is turned off.
fn read_options(written: &Value) -> Result<QueryOptions, Error> {
    let mut options = QueryOptions::read_argument(written, 3)?;
    options.characters |= written.get("characters").is_none();
    Ok(options)
}

/// Visits what counts near the way of a box. The bodies are numbered by row, and the movers after them.
fn search(world: &World, options: &QueryOptions, start: Rect, delta: [f64; 2], mut until: f64, visit: BoxVisitor) {
    if options.characters {
        search_bodies(world, start, delta, until, &mut |row, rect| {
            until = visit(row, rect);
            until
        });
    }
    let layers = &world[mover::KIND][mover::LAYER];
    let bodies = world[KIND].len();
    search_movers(world, start, delta, until, &mut |row, rect| {
        if !options.ignores.contains(&Layer::from_bits(layers[row])) {
            until = visit(bodies + row, rect);
        }
        until
    });
}

/// The one with such a number, its material and its layer.
fn identify(world: &World, index: usize) -> (Entity, u8, Layer) {
    let movers = &world[mover::KIND];
    match index.checked_sub(world[KIND].len()) {
        Some(row) => {
            (movers.entities()[row], movers[mover::MATERIAL][row], Layer::from_bits(movers[mover::LAYER][row]))
        }
        None => (world[KIND].entities()[index], 0, Layer::NONE),
    }
}
