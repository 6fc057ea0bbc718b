//! How the bodies that were spawned at run time came to be. Those of the game file have no record here, since the
//! game keeps the text of its `entities`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use lockstride_schema::Value;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::store::{SPAWN, SPAWN_PLACE};
use crate::{Entity, Error, World};

/// What a body's cell of [`SPAWN`] says.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// The entity that had this slot when the game had loaded. It is the body's own slot, unless a patch has moved it.
    Listed(usize),
    /// The key of one of the [`Spawns`], which is odd.
    Described(u64),
    Unknown,
}

impl Source {
    const UNKNOWN: u64 = 2;

    pub(crate) fn of(cell: u64, body: Entity) -> Self {
        match cell {
            0 if body.generation() == 1 => Self::Listed(body.index() as usize),
            0 | Self::UNKNOWN => Self::Unknown,
            _ if cell % 2 == 1 => Self::Described(cell),
            _ => Self::Listed((cell / 2 - 2) as usize),
        }
    }

    pub(crate) fn to_cell(self, body: Entity) -> u64 {
        match self {
            _ if self == Self::of(0, body) => 0,
            Self::Listed(slot) => 2 * (slot as u64 + 2),
            Self::Described(key) => key,
            Self::Unknown => Self::UNKNOWN,
        }
    }
}

/// Their descriptions without names and positions, by their hashes. Each has the number of bodies that hold it in [`SPAWN`].
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Spawns(BTreeMap<u64, (Arc<str>, u32)>);

impl Spawns {
    pub(crate) const NAME: &str = "engine.spawns";

    /// Follows the spawn of some rows, which have a column of positions.
    pub(crate) fn add(world: &mut World, table: usize, rows: Range<usize>, position: &str, description: &Value) {
        let text = description.without(&["name", "count", "position"]).to_string();
        let key = XxHash3_64::oneshot(text.as_bytes()) | 1;
        let (_, bodies) = world.state_mut::<Self>().0.entry(key).or_insert_with(|| (text.into(), 0));
        *bodies = bodies.saturating_add(rows.len() as u32);
        let table = &mut world.tables[table];
        let width = table.bytes(position).map_or(0, |(column, _)| column.width);
        for row in rows {
            let mut place = [0.0; 3];
            table.read_numbers(position, row..row + 1, &mut place[..width]);
            table[SPAWN][row] = key;
            table[SPAWN_PLACE][row] = place;
        }
    }

    /// Precedes a despawn.
    pub(crate) fn remove(world: &mut World, body: Entity) {
        let Source::Described(key) = Source::of(world.get(body, SPAWN).unwrap_or(0), body) else { return };
        let Self(all) = world.state_mut();
        match all.get_mut(&key) {
            Some((_, bodies @ 2..)) => *bodies -= 1,
            _ => drop(all.remove(&key)),
        }
    }

    /// A description of the one body in a row, if it has a record.
    pub(super) fn describe(world: &World, table: usize, row: usize, position: &str) -> Result<Option<Value>, Error> {
        let table = &world.tables[table];
        let Some((text, _)) = world.state::<Self>().0.get(&table[SPAWN][row]) else { return Ok(None) };
        let width = table.bytes(position)?.0.width;
        let place = Value::from_iter(table[SPAWN_PLACE][row].into_iter().take(width));
        let own = Value::object([("kind", table.kind().into()), ("position", place)]);
        Ok(Some(text.parse::<Value>()?.merged(&own)))
    }
}
