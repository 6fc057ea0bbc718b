//! Columns that hold indexes of a registry's entries: checked where a value enters, and renumbered when a save loads.

use lockstride_schema::ColumnDecl;

use crate::store::{decode, encode};
use crate::{Error, Renumbering, Table, World};

/// What a signed column holds for no entry.
const NO_ENTRY: f64 = -1.0;

impl World {
    /// Whether each number in these bytes stands for an entry, if the column indexes a registry. Registries only grow,
    /// so an index that passes stays sound.
    pub(crate) fn check_indexes(&self, column: &ColumnDecl, bytes: &[u8]) -> Result<(), Error> {
        if column.indexes.is_empty() {
            return Ok(());
        }
        let ColumnDecl { name, indexes: registry, scalar, .. } = column;
        let count = self.entries(registry).map_err(|error| Error::Unknown(format!("`{name}`: {error}")))?.len();
        let mut indexes = bytes.chunks_exact(scalar.size()).map(|cell| decode(*scalar, cell));
        let Some(index) = indexes.find(|index| !(NO_ENTRY..count as f64).contains(index)) else { return Ok(()) };
        let known = match count {
            0 => "it is empty".into(),
            1 => "its only index is 0".into(),
            _ => format!("its indexes are 0 to {}", count - 1),
        };
        Err(Error::Invalid(format!("`{name}`: `{registry}` has no entry {index}; {known}")))
    }

    /// What is wrong with the index columns that kits have declared, once the registries are filled.
    pub(crate) fn index_flaws(&self) -> impl Iterator<Item = String> {
        self.tables.iter().flat_map(move |table| {
            table.layout().columns.iter().enumerate().filter_map(move |(index, column)| {
                let error = self.check_indexes(column, table.default_row(index)).err()?;
                Some(format!("the kit `{}`: the default of {error}", column.owner))
            })
        })
    }

    /// Makes the indexes that came from a save stand for the same entries in this game.
    pub(crate) fn renumber_indexes(&mut self, renumbering: &mut Renumbering) -> Result<(), Error> {
        for table in &mut self.tables {
            for index in 0..table.layout().columns.len() {
                let column = &table.layout().columns[index];
                // A column that the save lacks holds its default, which is an index of this game already.
                if !column.indexes.is_empty() && renumbering.has_column(table.kind(), &column.name) {
                    let bytes = renumbered(table, index, renumbering)?;
                    table.live_mut(index).copy_from_slice(&bytes);
                }
            }
        }
        Ok(())
    }
}

fn renumbered(table: &Table, index: usize, renumbering: &mut Renumbering) -> Result<Vec<u8>, Error> {
    let column = &table.layout().columns[index];
    let cells = table.live(index).chunks_exact(column.scalar.size()).zip(column.default.iter().cycle());
    let indexes = cells.enumerate().map(|(place, (cell, default))| {
        let saved = decode(column.scalar, cell);
        if saved < 0.0 {
            return Ok(NO_ENTRY);
        }
        match renumbering.kept_entry(&column.indexes, saved as u32) {
            Ok(Some(index)) => Ok(index.into()),
            Ok(None) => {
                let entity = table.entities()[place / column.width];
                renumbering.add_orphan(&column.name, entity, &column.indexes, saved as u32);
                Ok(*default)
            }
            Err(error) if column.read_only => Err(Error::Invalid(format!("`{}`: {error}", column.name))),
            // A host could write it in a release whose kit did not declare the registry.
            Err(_) => Ok(*default),
        }
    });
    // A column's range does not bind a save.
    let unbounded = ColumnDecl::new(&column.name, column.scalar, column.width);
    encode(&unbounded, &indexes.collect::<Result<Vec<_>, _>>()?)
}
