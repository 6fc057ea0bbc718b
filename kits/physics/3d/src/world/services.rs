//! The queries of a [`WorldQuery`] as services, singly and in batches.

use glam::DVec3;
use lockstride_engine::{Args, Entity, Error, Faults, Setup, Value, World};
use lockstride_spatial::layers::{Layer, QueryOptions};
use lockstride_spatial::materials::Materials;
use serde::Serialize;

use super::WorldQuery;
use crate::{Capsule, Frame};

type Point = [f64; 3];

pub(super) fn setup(setup: &mut Setup) {
    add(setup, "physics.world.raycast", |world, args: &(Point, Point, Option<f64>, Value)| {
        let &(origin, direction, reach, ref options) = args;
        let hit = query(world, options, 4)?.raycast(origin, direction, checked_reach(direction, reach)?);
        Ok(hit.map(|hit| answer(world, &hit, hit.entity, hit.material, hit.layer)).unwrap_or_default())
    });
    add(setup, "physics.world.castCapsule", |world, args: &(Point, f64, f64, Point, Option<f64>, Value)| {
        let &(feet, radius, height, direction, reach, ref options) = args;
        let capsule = checked_capsule(radius, height)?;
        let reach = checked_reach(direction, reach)?;
        let hit = query(world, options, 6)?.cast_capsule(capsule, feet, direction, reach);
        Ok(hit.map(|hit| answer(world, &hit, hit.entity, hit.material, hit.layer)).unwrap_or_default())
    });
    add(setup, "physics.world.overlap", |world, &(feet, radius, height, ref options): &(Point, f64, f64, Value)| {
        let mut contacts = Vec::new();
        query(world, options, 4)?.overlap(checked_capsule(radius, height)?, feet, &mut contacts);
        Ok(contacts.iter().map(|it| answer(world, it, it.entity, it.material, it.layer)).collect())
    });
}

/// `argument` is the place of the options among the arguments.
fn query<'a>(world: &'a World, options: &Value, argument: usize) -> Result<WorldQuery<'a>, Error> {
    let read = || {
        let query = WorldQuery::new(world, QueryOptions::read(&options.without(&["up", "except"]))?);
        let except = options.get("except").map_or(Ok(Entity::NONE), |entity| world.read_entity(entity))?;
        let up = options.get("up").map_or(Ok(None), Value::read::<Option<Point>>)?;
        let up = up.map_or(DVec3::Y, DVec3::from).try_normalize();
        let up = up.ok_or_else(|| options.at("up").fault("`up` must not be zero"))?;
        Ok(query.except(except).in_frame(Frame::UPRIGHT.toward(up.into(), f64::INFINITY, 0.0).0))
    };
    read().map_err(|faults: Faults| Error::Invalid(format!("argument {argument}, the options: {faults}")))
}

/// Adds a query, and `NAMEBatch`, which takes a list of its argument lists and answers them in parallel.
fn add<A: Args + 'static>(setup: &mut Setup, name: &str, query: fn(&World, &A) -> Result<Value, Error>) {
    setup.service(name, move |cx, args: A| query(cx, &args));
    setup.service(&format!("{name}Batch"), move |cx, (calls,): (Vec<Vec<Value>>,)| {
        let mut answers: Vec<_> = calls.iter().map(|_| Ok(Value::default())).collect();
        cx.batch(&calls, &mut answers, |world, args| query(world, &A::read(args)?));
        let numbered = |(index, answer): (usize, Result<Value, Error>)| {
            answer.map_err(|error| Error::Invalid(format!("query {}: {error}", index + 1)))
        };
        answers.into_iter().enumerate().map(numbered).collect::<Result<Vec<_>, _>>()
    });
}

/// With the entity by name, as in events, the material by id and the layer by name.
fn answer(world: &World, found: &impl Serialize, entity: Entity, material: u8, layer: Layer) -> Value {
    let material = world.resource::<Materials>().id_value(material);
    let names = [("entity", world.entity_value(entity)), ("material", material), ("layer", layer.name_value(world))];
    Value::of(found).merged(&Value::object(names))
}

fn checked_reach(direction: Point, reach: Option<f64>) -> Result<f64, Error> {
    match reach.unwrap_or(f64::INFINITY) {
        _ if direction == [0.0; 3] => Err(Error::Invalid("the direction must not be zero".into())),
        reach @ 0.0.. => Ok(reach),
        reach => Err(Error::Invalid(format!("the distance must not be negative, and is {reach}"))),
    }
}

fn checked_capsule(radius: f64, height: f64) -> Result<Capsule, Error> {
    let capsule = Capsule { radius, height };
    capsule.check().map(|()| capsule)
}
