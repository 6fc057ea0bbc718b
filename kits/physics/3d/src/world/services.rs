//! The queries of a [`Geometry`] as services, singly and in batches.

use lockstride_engine::{Args, Entity, Error, Setup, Value, World};
use lockstride_spatial::materials::Materials;
use serde::Serialize;

use crate::{Capsule, Geometry};

type Point = [f64; 3];

pub(super) fn setup(setup: &mut Setup) {
    add(setup, "physics.world.raycast", |world, &(origin, direction, reach): &(Point, Point, Option<f64>)| {
        let hit = world.resource::<Geometry>().raycast(origin, direction, checked_reach(direction, reach)?);
        Ok(hit.map(|hit| answer(world, &hit, hit.entity, hit.material)).unwrap_or_default())
    });
    add(setup, "physics.world.castCapsule", |world, args: &(Point, f64, f64, Point, Option<f64>)| {
        let &(feet, radius, height, direction, reach) = args;
        let capsule = checked_capsule(radius, height)?;
        let reach = checked_reach(direction, reach)?;
        let hit = world.resource::<Geometry>().cast_capsule(capsule, feet, direction, reach);
        Ok(hit.map(|hit| answer(world, &hit, hit.entity, hit.material)).unwrap_or_default())
    });
    add(setup, "physics.world.overlap", |world, &(feet, radius, height): &(Point, f64, f64)| {
        let mut contacts = Vec::new();
        world.resource::<Geometry>().overlap(checked_capsule(radius, height)?, feet, &mut contacts);
        Ok(contacts.iter().map(|contact| answer(world, contact, contact.entity, contact.material)).collect())
    });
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

/// With the entity by name, as in events, and the material by id.
fn answer(world: &World, found: &impl Serialize, entity: Entity, material: u8) -> Value {
    let material = world.resource::<Materials>().id_value(material);
    Value::of(found).merged(&Value::object([("entity", world.entity_value(entity)), ("material", material)]))
}

fn checked_reach(direction: Point, reach: Option<f64>) -> Result<f64, Error> {
    match reach.unwrap_or(f64::INFINITY) {
        _ if direction == [0.0; 3] => Err(Error::Invalid("the direction must not be zero".into())),
        reach @ 0.0.. => Ok(reach),
        reach => Err(Error::Invalid(format!("the distance must not be negative, and is {reach}"))),
    }
}

fn checked_capsule(radius: f64, height: f64) -> Result<Capsule, Error> {
    if (0.001..=1000.0).contains(&radius) && (2.0 * radius..=10_000.0).contains(&height) {
        return Ok(Capsule { radius, height });
    }
    let rule = "a capsule's radius must be from 0.001 to 1000, and its height from twice that to 10000";
    Err(Error::Invalid(format!("{rule}, not {radius} and {height}")))
}
