//! Layered moves: velocities that lie over a body's mode for a time, such as a knock.
//!
//! Of those that override, the one that was added last takes the place of the body's own velocity. All that add are summed
//! on top of that. The last step of each counts in part, so that it covers just its velocity times its duration.
//!
//! A body's moves fill its slots from the first, oldest first. Each slot is a lazy column, so a game pays for as many as
//! any one body uses.

use lockstride_engine::{Column, ColumnDecl, Entity, Error, Name, StandardFloats, Table, World, math};

use crate::body;
use crate::columns::LAYERED;
use crate::mode::MAX_SPEED;

/// The steps left, the id, 1 for an override, and the velocity. An empty one is all zeros.
type Slot = [f64; 6];

const SLOTS: [Column<Slot>; 8] = [
    Column::new("character.layer_0@1"),
    Column::new("character.layer_1@1"),
    Column::new("character.layer_2@1"),
    Column::new("character.layer_3@1"),
    Column::new("character.layer_4@1"),
    Column::new("character.layer_5@1"),
    Column::new("character.layer_6@1"),
    Column::new("character.layer_7@1"),
];

/// A velocity that lies over a body's mode.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayeredMove {
    /// What [`remove_move`] calls it.
    pub id: Name,
    /// In the axes of the game. In 2D its z is 0.
    pub velocity: [f64; 3],
    /// In seconds. With infinity it runs until it is removed.
    pub duration: f64,
    /// What it does with the body's own velocity.
    pub mix: Mix,
}

/// How a [`LayeredMove`] goes with a body's own velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Mix {
    /// On top of it.
    #[default]
    Add,
    /// In its place. The body comes out of that at rest.
    Override,
}

impl LayeredMove {
    /// With each of its fields.
    pub fn new(id: Name, velocity: [f64; 3], duration: f64, mix: Mix) -> Self {
        Self { id, velocity, duration, mix }
    }
}

pub(crate) fn columns() -> impl Iterator<Item = ColumnDecl> {
    SLOTS.into_iter().map(|slot| {
        let mut column = slot.declare();
        column.description = "A layered move: the steps left, its id, 1 if it overrides, and its velocity.".into();
        column.read_only = true;
        column.lazy = true;
        column
    })
}

/// Starts a layered move, in place of any that the body has with that id.
///
/// # Errors
/// [`Error::Invalid`] if a number is out of range or the body has 8 others, and as [`row`](body::row).
pub fn add_move(world: &mut World, entity: Entity, layered: LayeredMove) -> Result<(), Error> {
    let _floats = StandardFloats::enter();
    let row = body::row(world, entity)?;
    let LayeredMove { id, velocity: velocity @ [x, y, z], duration, mix } = layered;
    if !velocity.iter().all(|part| part.abs() <= MAX_SPEED as f64) {
        return Err(Error::Invalid(format!("each part of a velocity must be within {MAX_SPEED}, not {velocity:?}")));
    } else if duration.is_nan() || duration <= 0.0 {
        return Err(Error::Invalid(format!("a duration must be above 0, not {duration}")));
    }
    remove_move(world, entity, id)?;
    let steps = steps(duration * world.tick_rate());
    let table = body::table_mut(world);
    let Some(free) = SLOTS.into_iter().find(|slot| read(table, *slot, row)[0] <= 0.0) else {
        return Err(Error::Invalid(format!("a body has at most {} layered moves at once", SLOTS.len())));
    };
    table[free][row] = [steps, key(id), f64::from(mix == Mix::Override), x, y, z];
    Ok(())
}

/// Ends a layered move, and says whether the body had it.
///
/// # Errors
/// As [`row`](body::row).
pub fn remove_move(world: &mut World, entity: Entity, id: Name) -> Result<bool, Error> {
    let row = body::row(world, entity)?;
    let table = body::table_mut(world);
    let is_it = |[left, known, ..]: Slot| left > 0.0 && known == key(id);
    let found = SLOTS.into_iter().position(|slot| is_it(read(table, slot, row)));
    found.into_iter().for_each(|place| remove(table, row, place));
    Ok(found.is_some())
}

/// Ends all of a body's layered moves.
///
/// # Errors
/// As [`row`](body::row).
pub fn clear_moves(world: &mut World, entity: Entity) -> Result<(), Error> {
    let row = body::row(world, entity)?;
    (0..SLOTS.len()).rev().for_each(|place| remove(body::table_mut(world), row, place));
    Ok(())
}

/// Takes one step of every layered move, and puts what they come to in [`LAYERED`]. A controller calls this just before it
/// moves its bodies. It then scales each one's own velocity by what is not overridden, and moves it by the sum of the two.
pub fn mix_layers(table: &mut Table) {
    if !table.is_dormant(LAYERED) {
        table[LAYERED].fill([0.0; 4]);
    }
    let in_use = SLOTS.into_iter().take_while(|slot| !table.let_sleep(*slot)).count();
    if in_use == 0 {
        table.let_sleep(LAYERED);
        return;
    }
    // The overrides come first, since each takes the place of all that has been summed so far.
    for overrides in [true, false] {
        for slot in &SLOTS[..in_use] {
            let (moves, sums) = table.query((*slot, LAYERED));
            let running = moves.iter().zip(sums).filter(|(it, _)| it[0] > 0.0 && (it[2] != 0.0) == overrides);
            for (&[left, _, _, x, y, z], sum) in running {
                let share = math::min(left, 1.0);
                let kept = if overrides { 1.0 - share } else { 1.0 };
                let parts = [x, y, z, f64::from(overrides)];
                *sum = [0, 1, 2, 3].map(|part| sum[part] * kept + parts[part] * share);
            }
        }
    }
    for place in (0..in_use).rev() {
        let mut row = 0;
        while let Some(ahead) = table[SLOTS[place]][row..].iter_mut().position(count_down) {
            remove(table, row + ahead, place);
            row += ahead + 1;
        }
    }
}

/// Says whether that was its last step.
fn count_down([left, ..]: &mut Slot) -> bool {
    let was_running = *left > 0.0;
    *left -= f64::from(was_running);
    was_running && *left <= 0.0
}

/// The later ones move up, and no column wakes that was not in use.
fn remove(table: &mut Table, row: usize, place: usize) {
    for (place, slot) in SLOTS.into_iter().enumerate().skip(place) {
        let next = SLOTS.get(place + 1).map_or([0.0; 6], |next| read(table, *next, row));
        if read(table, slot, row) == next && next[0] <= 0.0 {
            return;
        }
        table[slot][row] = next;
    }
}

fn read(table: &Table, slot: Column<Slot>, row: usize) -> Slot {
    table[slot][row]
}

/// As many bits of a name as a number holds.
fn key(id: Name) -> f64 {
    (id.to_bits() >> 11) as f64
}

/// A whole number stays one, whatever the rounding, and an endless move has more than any game runs for.
fn steps(steps: f64) -> f64 {
    let steps = math::min(steps, 1e18);
    let whole = libm::round(steps);
    if (steps - whole).abs() < 1e-9 * whole { whole } else { steps }
}
