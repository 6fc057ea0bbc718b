//! How the bodies that were spawned at run time came to be. Those of the game file need no record, and so cost nothing.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use lockstride_schema::Value;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::store::{SPAWN, SPAWN_PLACE};
use crate::{Entity, Error, World};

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
        let Ok(key @ 1..) = world.get(body, SPAWN) else { return };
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
