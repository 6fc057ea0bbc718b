//! The calls that copy, put back and hash rows.

use super::store::{self, Rows};
use crate::{Context, Entity, Error, Game, World};

/// Single bodies, by their rows. A body's row is all its state, input included. What is outside it stays as it is: its handle,
/// its name, its spawn, and a take that is being recorded of it.
///
/// Each call fails with [`Error::Unknown`] if there is no such kind, and with [`Error::Invalid`] if that is no kind of
/// [body](crate::Setup::bodies), an index is past the end, or two lists of indexes differ in length.
#[allow(clippy::missing_errors_doc, reason = "they are the same for all, and listed above")]
impl Game {
    /// A copy of some rows of a kind, in that order.
    pub fn copy_rows(&self, kind: &str, rows: &[usize]) -> Result<Rows, Error> {
        let mut copy = Rows::default();
        self.copy_rows_into(kind, rows, &mut copy, &Vec::from_iter(0..rows.len()))?;
        Ok(copy)
    }

    /// Copies each of some rows to a slot. The slot just past the last is added, so `copy` grows with no gaps.
    pub fn copy_rows_into(&self, kind: &str, rows: &[usize], copy: &mut Rows, slots: &[usize]) -> Result<(), Error> {
        let table = self.body_table(kind)?;
        if copy.source.is_some_and(|source| source != (self.fingerprint(), table)) {
            return Err(foreign());
        }
        check_pairs(rows, slots)?;
        check_indexes("row", rows, self.tables[table].len())?;
        let len = slots.iter().try_fold(copy.len(), |len, slot| {
            if *slot > len { Err(past_the_end("slot", *slot, len)) } else { Ok(len.max(slot + 1)) }
        })?;
        copy.source = Some((self.fingerprint(), table));
        copy.entries.resize(self.registries.len(), 0);
        for (most, registry) in copy.entries.iter_mut().zip(&self.registries) {
            *most = registry.entries.len().max(*most);
        }
        copy.take_from(&self.tables[table], rows, slots, len);
        Ok(())
    }

    /// Puts each of some slots in a row, with no hook and no event. A recording takes a keyframe for it.
    pub fn restore_rows(&mut self, copy: &Rows, slots: &[usize], rows: &[usize]) -> Result<(), Error> {
        check_pairs(rows, slots)?;
        let Some(table) = self.table_for(copy, slots)? else { return Ok(()) };
        check_indexes("row", rows, self.tables[table].len())?;
        self.put_rows(table, copy, slots, rows);
        Ok(())
    }

    /// Adds a body for each of some slots, after the last row. It has no spawn to go back to.
    ///
    /// It also fails with [`Error::Full`] if there is no room.
    pub fn spawn_rows(&mut self, copy: &Rows, slots: &[usize]) -> Result<(), Error> {
        let Some(table) = self.table_for(copy, slots)? else { return Ok(()) };
        self.tables[table].check_room(self.tables[table].len() + slots.len())?;
        let mut rows = std::mem::take(&mut self.scratch.rows);
        rows.clear();
        rows.extend(self.world.add_rows(table, slots.len()));
        self.put_rows(table, copy, slots, &rows);
        self.scratch.rows = rows;
        Ok(())
    }

    fn put_rows(&mut self, table: usize, copy: &Rows, slots: &[usize], rows: &[usize]) {
        self.with_context(|cx| {
            copy.put_in(&mut cx.world.tables[table], slots, rows);
            cx.note_rows(table, rows);
        });
        self.note_jump();
    }

    /// The table that some slots fit. `None` if they are none.
    fn table_for(&self, copy: &Rows, slots: &[usize]) -> Result<Option<usize>, Error> {
        check_indexes("slot", slots, copy.len())?;
        let Some((fingerprint, table)) = copy.source.filter(|_| !slots.is_empty()) else { return Ok(None) };
        if fingerprint != self.fingerprint() {
            return Err(foreign());
        }
        let columns = &self.tables[table].layout().columns;
        for (registry, most) in self.registries.iter().zip(&copy.entries) {
            if registry.entries.len() < *most && columns.iter().any(|column| column.indexes == registry.name) {
                let name = &registry.name;
                return Err(Error::Invalid(format!("the rows were copied when `{name}` had more entries")));
            }
        }
        Ok(Some(table))
    }
}

impl World {
    /// A hash of the state of each body of a kind, from `first_row` on. It is the same on every platform, and for any body
    /// that has been given that state.
    ///
    /// # Errors
    /// As for [`Game::copy_rows`].
    pub fn hash_rows(&self, kind: &str, first_row: usize, hashes: &mut [u64]) -> Result<(), Error> {
        let table = &self.tables[self.body_table(kind)?];
        let end = first_row.saturating_add(hashes.len());
        if end > table.len() {
            return Err(past_the_end("row", end - 1, table.len()));
        }
        store::hash(table, first_row, hashes);
        Ok(())
    }

    pub(super) fn body_table(&self, kind: &str) -> Result<usize, Error> {
        let table = self.table_index(kind)?;
        if !self.tables[table].has_bodies() {
            return Err(Error::Invalid(format!("a `{kind}` is no body, so its rows cannot be copied or respawned")));
        }
        Ok(table)
    }
}

impl Context<'_> {
    /// Gives a body the whole state of another, as [`Game::restore_rows`] does.
    ///
    /// # Errors
    /// [`Error::Stale`] if either is gone, and [`Error::Invalid`] unless they are bodies of one kind.
    pub fn copy_body(&mut self, from: Entity, to: Entity) -> Result<(), Error> {
        let (source, from_row) = self.locate(from)?;
        let (target, to_row) = self.locate(to)?;
        if source.kind() != target.kind() {
            return Err(Error::Invalid(format!(
                "a `{}` cannot take the state of a `{}`",
                target.kind(),
                source.kind()
            )));
        }
        let table = self.body_table(source.kind())?;
        let mut copy = Rows::default();
        copy.take_from(source, &[from_row], &[0], 1);
        copy.put_in(&mut self.world.tables[table], &[0], &[to_row]);
        self.note_rows(table, &[to_row]);
        Ok(())
    }

    /// Tells the kits that some rows have been replaced.
    pub(super) fn note_rows(&mut self, table: usize, rows: &[usize]) {
        for (kind, mend) in &self.program.on_rows {
            if kind == self.world.tables[table].kind() {
                mend(self.world, rows);
            }
        }
    }
}

fn check_pairs(rows: &[usize], slots: &[usize]) -> Result<(), Error> {
    if rows.len() != slots.len() {
        return Err(Error::Invalid(format!("{} rows were given for {} slots", rows.len(), slots.len())));
    }
    Ok(())
}

fn check_indexes(what: &str, indexes: &[usize], len: usize) -> Result<(), Error> {
    indexes.iter().max().filter(|most| **most >= len).map_or(Ok(()), |most| Err(past_the_end(what, *most, len)))
}

#[cold]
fn past_the_end(what: &str, index: usize, len: usize) -> Error {
    Error::Invalid(format!("there is no {what} {index} among {len}"))
}

#[cold]
fn foreign() -> Error {
    Error::Invalid("the rows are of another kind or game, or of this one with other mods".into())
}
