//! Spawning in two steps, so that nothing is ever half made: everything is checked, and only then are rows added.

use std::ops::Range;

use lockstride_schema::{Fault, Faults, Value, has_suggestion, unknown};

use super::context::{Fill, Program};
use crate::rows::Spawns;
use crate::store::{MAX_ROWS, check_bytes, encode};
use crate::{Context, Entity, Error, Name, Table, World};

const COMMON_KEYS: [&str; 4] = ["kind", "name", "count", "columns"];

/// A description that has been checked.
pub(crate) struct Spawn {
    table: usize,
    count: usize,
    name: Option<String>,
    fill: Option<Fill>,
    /// Those of the keys that other kits have given the kind.
    added_fills: Vec<Fill>,
    /// Each column's index and the bytes of one row.
    columns: Vec<(usize, Vec<u8>)>,
}

impl Spawn {
    /// The rows hold their defaults.
    pub(crate) fn fill(self, world: &mut World, rows: Range<usize>) {
        for fill in self.fill.into_iter().chain(self.added_fills) {
            fill(world, rows.clone());
        }
        let table = &mut world.tables[self.table];
        self.columns.iter().for_each(|(column, row)| table.fill(*column, rows.clone(), row));
        if let Some(name) = self.name {
            world.names.insert(&name, table.entities()[rows.start]);
        }
    }
}

impl Context<'_> {
    /// Spawns what an item of a game file's `entities` describes, and returns the new entities.
    ///
    /// # Errors
    /// [`Error::Faults`] if the description is at fault, and [`Error::Full`] if there is no room.
    pub fn spawn(&mut self, description: &Value) -> Result<&[Entity], Error> {
        let (table, rows) = self.spawn_unrecorded(description)?;
        if let Some(position) = self.program.positions.get(self.tables[table].kind()).filter(|_| !rows.is_empty()) {
            Spawns::add(self.world, table, rows.clone(), position, description);
        }
        Ok(&self.tables[table].entities()[rows])
    }

    /// For the items of the game file, which [respawn](Self::respawn) with no record. Returns the table and the new rows.
    pub(crate) fn spawn_unrecorded(&mut self, description: &Value) -> Result<(usize, Range<usize>), Error> {
        let spawn = self.read_spawn(description)?;
        let table = spawn.table;
        self.tables[table].check_room(self.tables[table].len().saturating_add(spawn.count))?;
        let rows = self.world.add_rows(table, spawn.count);
        spawn.fill(self.world, rows.clone());
        Ok((table, rows))
    }

    pub(crate) fn read_spawn(&self, description: &Value) -> Result<Spawn, Error> {
        let kind = description.required_text("kind")?;
        let table = self.world.table_index(kind).map_err(|error| description.at("kind").fault(error))?;
        let mut faults = Faults::default();
        let count = faults.keep(self.program.count(self.world, description)).unwrap_or(1);
        let name = faults.keep(read_name(description, count, self.world)).flatten().map(String::from);
        let columns = faults.keep(read_columns(description, self.world, &self.world.tables[table])).unwrap_or_default();
        let mut known = COMMON_KEYS.to_vec();
        let mut added_fills = Vec::new();
        for (_, key, read) in self.program.spawn_keys.iter().filter(|(owner, ..)| owner == kind) {
            known.push(key);
            let value = description.get(key).filter(|value| !value.is_null());
            added_fills.extend(value.and_then(|value| faults.keep(read(self.world, value))));
        }
        let fill = faults.keep(self.read_own_keys(kind, &description.without(&known), &known)).flatten();
        Ok(faults.or(Spawn { table, count, name, fill, added_fills, columns })?)
    }

    /// Spawns one entity whose columns hold their defaults. It allocates nothing.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is no such kind, and [`Error::Full`] if there is no room.
    pub fn spawn_default(&mut self, kind: &str) -> Result<Entity, Error> {
        let table = self.world.table_index(kind)?;
        self.world.tables[table].check_room(self.world.tables[table].len() + 1)?;
        let rows = self.world.add_rows(table, 1);
        Ok(self.world.tables[table].entities()[rows.start])
    }

    /// Removes an entity. The last row of its table takes its place.
    ///
    /// # Errors
    /// [`Error::Stale`] if it is gone already.
    pub fn despawn(&mut self, entity: Entity) -> Result<(), Error> {
        let (table, row) = self.world.place(entity)?;
        for (kind, before) in &self.program.despawners {
            if kind == self.world.tables[table].kind() {
                before(self.world, entity);
            }
        }
        self.world.remove_row(table, row);
        Ok(())
    }

    fn read_own_keys(&self, kind: &str, keys: &Value, common: &[&str]) -> Result<Option<Fill>, Faults> {
        match (self.program.spawners.get(kind), keys.as_object()) {
            (Some(read), _) => {
                read(self.world, keys).map(Some).map_err(|faults| suggest_common_keys(&faults, keys, common))
            }
            (None, Some([(key, value), ..])) => Err(value.fault(unknown("key", key, common)).into()),
            (None, _) => Ok(None),
        }
    }
}

impl Program {
    /// How many entities a description stands for.
    pub(crate) fn count(&self, world: &World, description: &Value) -> Result<usize, Fault> {
        let counter = description.at("kind").as_str().and_then(|kind| self.counters.get(kind));
        let counted = counter.map_or(Ok(None), |count| count(world, description))?;
        counted.map_or_else(|| read_count(description), Ok)
    }
}

/// A kit knows only its own keys, so it cannot tell that `cont` is near `count`.
fn suggest_common_keys(faults: &Faults, keys: &Value, known: &[&str]) -> Faults {
    let better = |fault: &Fault| {
        let key = fault.stray_key().filter(|key| has_suggestion(key, known))?;
        let common = keys.get(key)?.fault(unknown("key", key, known));
        // The same key deeper in the description is not meant for a common one.
        (common.position() == fault.position()).then_some(common)
    };
    let mut improved = Faults::default();
    faults.as_slice().iter().for_each(|fault| improved.push(better(fault).unwrap_or_else(|| fault.clone())));
    improved
}

fn read_count(description: &Value) -> Result<usize, Fault> {
    let Some(count) = description.get("count") else { return Ok(1) };
    let number = count.as_f64().filter(|number| number.fract() == 0.0 && (0.0..=MAX_ROWS as f64).contains(number));
    number
        .map(|number| number as usize)
        .ok_or_else(|| count.fault(format!("expected a whole number from 0 to {MAX_ROWS}, found {count}")))
}

fn read_name<'a>(description: &'a Value, count: usize, world: &World) -> Result<Option<&'a str>, Fault> {
    let Some(place) = description.get("name").filter(|name| !name.is_null()) else { return Ok(None) };
    let name = description.required_text("name")?;
    if count != 1 {
        return Err(place.fault(format!("the name `{name}` is for one entity, and `count` is {count}")));
    }
    match world.names.entity(name) {
        Some(_) => Err(place.fault(format!("the name `{name}` is used twice"))),
        None => Ok(Some(name)),
    }
}

fn read_columns(description: &Value, world: &World, table: &Table) -> Result<Vec<(usize, Vec<u8>)>, Faults> {
    let Some(columns) = description.get("columns") else { return Ok(Vec::new()) };
    let members = columns.as_object().ok_or_else(|| columns.fault("expected an object of column names and values"))?;
    let mut faults = Faults::default();
    let rows = faults.keep_each(members, |(name, value)| read_column(name, value, world, table));
    faults.or(rows)
}

fn read_column(name: &str, value: &Value, world: &World, table: &Table) -> Result<(usize, Vec<u8>), Faults> {
    let index = table.index_of(Name::new(name), name).map_err(|error| value.fault(error))?;
    let column = &table.layout().columns[index];
    let numbers: Vec<f64> = if value.as_list().is_some() { value.read()? } else { vec![value.read()?; column.width] };
    if numbers.len() != column.width {
        return Err(value.fault(format!("expected one number or {}, found {}", column.width, numbers.len())).into());
    }
    let row = encode(column, &numbers).map_err(|error| value.fault(error))?;
    check_bytes(column, &row).and_then(|()| world.check_indexes(column, &row)).map_err(|error| value.fault(error))?;
    Ok((index, row))
}
