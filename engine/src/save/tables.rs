//! A save's tables and handles, in the shape of the game that loads it.

use lockstride_schema::{ColumnDecl, Scalar};

use super::Contents;
use super::contents::{SavedColumn, SavedTable};
use super::notes::Notes;
use crate::store::{Names, Slots, check_memory, decode, encode, is_finite};
use crate::{Entity, HANDLE, Snapshot, Table, World};

/// The capacity that each table needs for a save, and for the entities of some kinds that are spawned on top of it.
pub(super) fn capacities(world: &World, saved: &Contents, spawned: &[&str]) -> Result<Vec<usize>, String> {
    let needed = |table: &Table| {
        let more = spawned.iter().filter(|kind| **kind == table.kind()).count();
        let saved = saved.table(table.kind()).map_or(more, |saved| saved.capacity.max(saved.rows.saturating_add(more)));
        saved.max(table.layout().capacity)
    };
    let capacities = Vec::from_iter(world.tables.iter().map(needed));
    let layouts = world.tables.iter().map(Table::layout);
    check_memory(layouts.zip(capacities.iter().copied())).map_err(|error| error.to_string())?;
    Ok(capacities)
}

/// Fills in a snapshot's columns, handles and names. The entities of a kind that is lost count as despawned.
pub(super) fn fit(world: &World, saved: &Contents, snapshot: &mut Snapshot, notes: &mut Notes) -> Result<(), String> {
    let mut handles = Vec::new();
    for table in &world.tables {
        let source = saved.table(table.kind());
        handles.push(source.map_or(Ok(Vec::new()), SavedTable::handles)?);
        snapshot.lens.push(source.map_or(0, |source| source.rows));
        let is_saved = |column: &ColumnDecl| source.is_some_and(|source| source.column(&column.name).is_some());
        snapshot.is_dormant.extend(table.layout().columns.iter().map(|column| column.lazy && !is_saved(column)));
        source.map_or(Ok(()), |source| fit_columns(source, table, &mut snapshot.columns, notes))?;
    }
    let lost = Vec::from_iter(saved.tables.iter().filter(|table| world.table_index(&table.kind).is_err()));
    notes.dropped(["entities of the kind", "entities of the kinds"], lost.iter().map(|table| table.kind.as_str()));
    for table in lost {
        handles.push(table.handles()?);
    }
    snapshot.slots = Slots::from_handles(&saved.handles, &handles).ok_or("its handles contradict each other")?;
    snapshot.names = fit_names(&saved.names, &snapshot.slots)?;
    for entity in handles[world.tables.len()..].iter().flatten() {
        snapshot.slots.free(*entity);
        snapshot.names.remove(*entity);
    }
    Ok(())
}

impl SavedTable {
    pub(crate) fn handles(&self) -> Result<Vec<Entity>, String> {
        let is_whole = |column: &&SavedColumn| {
            column.scalar == Scalar::Entity.to_string()
                && Some(column.bytes.len()) == self.rows.checked_mul(size_of::<Entity>())
        };
        let column = self.column(HANDLE.name()).filter(is_whole);
        let column = column.ok_or_else(|| format!("its `{}` lacks a `{}` for each row", self.kind, HANDLE.name()))?;
        Ok(bytemuck::pod_collect_to_vec(&column.bytes))
    }
}

/// Appends a table's columns to `bytes`, but for the lazy ones that the save lacks.
fn fit_columns(saved: &SavedTable, table: &Table, bytes: &mut Vec<u8>, notes: &mut Notes) -> Result<(), String> {
    let declared = &table.layout().columns;
    for (index, column) in declared.iter().enumerate() {
        let Some(source) = saved.column(&column.name) else {
            let rows = if column.lazy { 0 } else { saved.rows };
            (0..rows).for_each(|_| bytes.extend_from_slice(table.default_row(index)));
            continue;
        };
        let scalar = source.checked_scalar(saved.rows)?;
        if (scalar, source.width) == (column.scalar, column.width) {
            bytes.extend_from_slice(&source.bytes);
        } else {
            bytes.extend(converted(source, scalar, column)?);
            notes.0.push(format!(
                "converted `{}` from {} x {scalar} to {} x {}; a number that does not fit takes the default",
                column.name, source.width, column.width, column.scalar
            ));
        }
    }
    let names = saved.columns.iter().map(|column| column.name.as_str());
    let nouns = ["column", "columns"].map(|noun| format!("`{}` {noun}", saved.kind));
    notes.dropped([&nouns[0], &nouns[1]], names.filter(|name| declared.iter().all(|known| known.name != *name)));
    Ok(())
}

impl SavedColumn {
    /// Its type, if its bytes are so many rows of that.
    fn checked_scalar(&self, rows: usize) -> Result<Scalar, String> {
        let is_whole = |scalar: &Scalar| {
            let length = self.width.checked_mul(scalar.size()).and_then(|stride| stride.checked_mul(rows));
            self.width > 0 && length == Some(self.bytes.len()) && is_finite(*scalar, &self.bytes)
        };
        let scalar = lockstride_schema::Value::from(self.scalar.as_str()).read::<Scalar>().ok().filter(is_whole);
        scalar.ok_or_else(|| format!("its `{}` is not {rows} rows of finite numbers", self.name))
    }
}

/// Number by number, rounded for a type of whole numbers.
fn converted(source: &SavedColumn, scalar: Scalar, column: &ColumnDecl) -> Result<Vec<u8>, String> {
    // A column's range does not bind a save.
    let unbounded = ColumnDecl::new(&column.name, column.scalar, column.width);
    let mut numbers = Vec::new();
    for row in source.bytes.chunks_exact(source.width.saturating_mul(scalar.size())) {
        let cells = row.chunks_exact(scalar.size()).map(|cell| decode(scalar, cell));
        let mut cells = cells.map(|number| if column.scalar.is_float() { number } else { number.round() });
        for default in &column.default {
            numbers.push(cells.next().filter(|number| unbounded.refusal(*number).is_none()).unwrap_or(*default));
        }
    }
    encode(&unbounded, &numbers).map_err(|error| error.to_string())
}

fn fit_names(saved: &[(Entity, String)], slots: &Slots) -> Result<Names, String> {
    let mut names = Names::default();
    for (entity, name) in saved {
        if slots.locate(*entity).is_none() || names.entity(name).is_some() || names.name(*entity).is_some() {
            return Err(format!("its name `{name}` is not that of just one entity"));
        }
        names.insert(name, *entity);
    }
    Ok(names)
}
