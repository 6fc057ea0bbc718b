//! Columns whose names and types are known only at run time.

use std::collections::BTreeSet;

use lockstride_engine::{ColumnDecl, Error, Table, World};
use lockstride_schema::unknown;

/// A column, in place.
#[derive(Clone, Copy)]
pub struct ColumnView<'a> {
    /// The table that has it, and so its kind and its number of rows.
    pub table: &'a Table,
    /// Its type and its width.
    pub declared: &'a ColumnDecl,
    /// All its rows.
    pub bytes: &'a [u8],
}

impl<'a> ColumnView<'a> {
    /// Looks a column up in `kind`, or else in the only kind that has it.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is no such kind or column, and [`Error::Invalid`] if several kinds would do.
    pub fn find(world: &'a World, kind: Option<&str>, name: &str) -> Result<Self, Error> {
        let table = match kind {
            Some(kind) => world.table(kind)?,
            None => only_table_with_column(world, name)?,
        };
        let (declared, bytes) = table.bytes(name)?;
        Ok(Self { table, declared, bytes })
    }
}

/// Whether a table has a column.
pub fn has_column(table: &Table, name: &str) -> bool {
    column_names(table).any(|known| known == name)
}

/// The tables that have a column.
///
/// # Errors
/// [`Error::Unknown`] if none does.
pub fn tables_with_column<'a>(world: &'a World, name: &str) -> Result<Vec<&'a Table>, Error> {
    let tables: Vec<_> = world.tables().iter().filter(|table| has_column(table, name)).collect();
    if tables.is_empty() {
        let mut known = BTreeSet::new();
        known.extend(world.tables().iter().flat_map(column_names));
        return Err(Error::Unknown(unknown("column", name, known)));
    }
    Ok(tables)
}

fn only_table_with_column<'a>(world: &'a World, name: &str) -> Result<&'a Table, Error> {
    let tables = tables_with_column(world, name)?;
    if let [table] = tables[..] {
        return Ok(table);
    }
    let kinds = tables.iter().map(|table| table.kind()).collect::<Vec<_>>().join("`, `");
    Err(Error::Invalid(format!("the kinds `{kinds}` all have `{name}`; say which kind is meant")))
}

fn column_names(table: &Table) -> impl Iterator<Item = &str> {
    table.layout().columns.iter().map(|declared| declared.name.as_str())
}
