//! Goals: how they are written, and how one becomes an order.

use std::ops::Range;

use lockstride_engine::{Entity, Faults, Table, Value, World};
use lockstride_schema::{check, unknown};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::body::{digest, padded};
use crate::columns::{FAR, GOAL, IDLE, NO_GOAL, ORDER};
use crate::input::{Input, Inputs, Pad};
use crate::kinds::Kind;
use crate::walker::{Walker, Walkers};

/// Where to go: a position, a marker of the level, or an entity to follow.
#[derive(JsonSchema)]
#[schemars(untagged, inline, deny_unknown_fields)]
#[expect(dead_code, reason = "it is only for editors")]
pub(crate) enum GoalSchema {
    Position(#[schemars(length(min = 2, max = 3))] Vec<f64>),
    Marker {
        /// The first marker with this name or class.
        marker: String,
    },
    Follow {
        /// The name of an entity.
        follow: String,
    },
    None(()),
}

#[derive(Clone, Debug)]
pub(crate) enum Goal {
    /// In 2D its third number is 0.
    Position([f64; 3]),
    /// Where the feet are to be, on the game's axes.
    Marker([f64; 3]),
    /// The name or the handle of an entity, as it was written.
    Follow(Value),
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Numbers(#[serde(deserialize_with = "check::within::<{ -FAR as i64 }, { FAR as i64 }, _, _>")] Vec<f64>);

impl Goal {
    pub(crate) fn read(world: &World, kind: &dyn Kind, value: &Value) -> Result<Self, Faults> {
        let axes = kind.view(world).axes();
        match value.as_object() {
            Some([(key, name)]) if key == "marker" => {
                name.read::<String>()?;
                kind.marker(world, &Value::object([("spawn", name.clone())])).map(Self::Marker).map_err(|faults| {
                    let cause = faults.as_slice().first().map_or("", |fault| fault.message());
                    name.fault(cause.replace("spawn point", "marker")).into()
                })
            }
            Some([(key, entity)]) if key == "follow" => Ok(Self::Follow(entity.clone())),
            Some([(key, place)]) => Err(place.fault(unknown("key", key, ["marker", "follow"])).into()),
            None if value.as_list().is_some_and(|numbers| numbers.len() == axes) => {
                let Numbers(numbers) = value.read()?;
                Ok(Self::Position(padded(&numbers)))
            }
            _ => {
                let forms = r#"`{"marker": NAME}` or `{"follow": NAME}`"#;
                Err(value.fault(format!("expected a position of {axes} numbers, {forms}, found {value}")).into())
            }
        }
    }
}

/// The entity that a goal names, which must have a place in the level.
pub(crate) fn read_leader(world: &World, kind: &dyn Kind, value: &Value) -> Result<Entity, Faults> {
    let leader = match value.as_str() {
        Some(name) => world.find(name).map_err(|error| value.fault(error))?,
        None => value.read()?,
    };
    let (table, _) = world.locate(leader).map_err(|error| value.fault(error))?;
    let no_place =
        || value.fault(format!("a `{}` has no place in the level that a `{}` could go to", table.kind(), kind.name()));
    Ok(kind.place_of(world, leader).map(|_| leader).ok_or_else(no_place)?)
}

/// The position of the body in a row at a goal. A leader's is where it is now.
pub(crate) fn position(world: &World, kind: &dyn Kind, row: Option<usize>, goal: &Goal) -> Result<[f64; 3], Faults> {
    let agent = || kind.agent(world, &kind.class_of(world, row));
    Ok(match goal {
        Goal::Position(position) => *position,
        Goal::Marker(feet) => agent().position_at(kind.view(world).take(*feet)),
        Goal::Follow(leader) => {
            agent().position_at(kind.place_of(world, read_leader(world, kind, leader)?).unwrap_or_default())
        }
    })
}

/// Sends some rows to a position, or stops them if that is too far out.
pub(crate) fn send(table: &mut Table, rows: Range<usize>, position: &[f64]) {
    let is_order = position.iter().all(|number| number.abs() <= FAR);
    set_goal(table, rows.clone(), position);
    // Adding zero makes one number of both zeros.
    let party = digest(position.iter().map(|number| (number + 0.0).to_bits()));
    let pad = Pad::of(table, 0.0);
    let (mut walkers, mut inputs) = table.query((Walkers::query(), Inputs::query()));
    for row in rows {
        let mut walker = Walker { all: &mut walkers, row };
        if is_order {
            walker.start(party, Entity::NONE);
        } else {
            if walker.is_active() {
                inputs.set(row, Input { buttons: pad.released(inputs.buttons[row]), ..Input::default() });
            }
            walker.reset(IDLE, 0);
        }
    }
}

pub(crate) fn follow(table: &mut Table, rows: Range<usize>, leader: Entity, axes: usize) {
    // It is no goal either, but a write of the usual one is then a change.
    set_goal(table, rows.clone(), &[-NO_GOAL; 3][..axes]);
    let mut walkers = table.query(Walkers::query());
    rows.for_each(|row| Walker { all: &mut walkers, row }.start(digest([leader.to_bits()]), leader));
}

/// Takes what has been written to the column of goals as orders.
pub(crate) fn take_written(table: &mut Table, axes: usize) {
    let mut first = 0;
    while let Some((rows, position)) = next_written(table, first, axes) {
        first = rows.end;
        send(table, rows, &position[..axes]);
    }
}

/// The numbers of the goals that are in force, row by row.
pub(crate) fn in_force(table: &Table) -> &[f64] {
    numbers(table, ORDER.name())
}

/// The next run of rows that have been given one new goal.
fn next_written(table: &Table, first: usize, axes: usize) -> Option<(Range<usize>, [f64; 3])> {
    let [goals, orders] = [GOAL.name(), ORDER.name()].map(|column| &numbers(table, column)[first * axes..]);
    let differs = |(goals, orders): (&[f64], &[f64])| {
        goals.iter().zip(orders).fold(false, |any, (goal, order)| any | (goal != order))
    };
    // With no early exit from a block, that is vector code.
    let skipped = 16 * goals.chunks(16 * axes).zip(orders.chunks(16 * axes)).position(differs)?;
    let rows = goals.chunks(axes).zip(orders.chunks(axes)).skip(skipped);
    let start = rows.clone().position(differs)?;
    let goal = &goals[(skipped + start) * axes..][..axes];
    let count = rows.skip(start).take_while(|row| row.0 == goal && differs(*row)).count();
    let start = first + skipped + start;
    Some((start..start + count.max(1), padded(goal)))
}

/// Of a column that has two in a row in 2D, and three in 3D.
fn numbers<'a>(table: &'a Table, column: &str) -> &'a [f64] {
    table.bytes(column).map_or(&[], |(_, bytes)| bytemuck::cast_slice(bytes))
}

fn set_goal(table: &mut Table, rows: Range<usize>, position: &[f64]) {
    for row in rows {
        [GOAL.name(), ORDER.name()].into_iter().for_each(|column| table.write_numbers(column, row..row + 1, position));
    }
}
