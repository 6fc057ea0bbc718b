//! Putting bodies back as they were spawned.

use smallvec::SmallVec;

use super::first_bodies::FirstBodies;
use super::{Source, Spawns};
use crate::run::Spawn;
use crate::store::SPAWN;
use crate::{Command, Context, Entity, Error, Game};

impl Game {
    /// Puts the bodies of a kind back as they were spawned, where a mask in row order is true. See [`Context::respawn`].
    ///
    /// # Errors
    /// As for [`Context::respawn_where`].
    pub fn respawn(&mut self, kind: &str, mask: &[bool]) -> Result<(), Error> {
        self.with_context(|cx| cx.respawn_where(kind, mask))?;
        self.note(|| Command::Respawn { kind: kind.into(), mask: mask.into() });
        Ok(())
    }
}

impl Context<'_> {
    /// Puts a body back as it was spawned, in every column and with no input. It keeps its handle, its name and its row. No
    /// hook is asked and no event is sent.
    ///
    /// The first respawn in a game takes about as long as the spawns of its load did.
    ///
    /// # Errors
    /// [`Error::Stale`] if it is gone. [`Error::Invalid`] if it is no [body](crate::Setup::bodies) or had no description, or
    /// if it was spawned at run time and its description would now be refused.
    pub fn respawn(&mut self, body: Entity) -> Result<(), Error> {
        let (table, row) = self.locate(body)?;
        self.respawn_rows(self.body_table(table.kind())?, &[row])
    }

    /// The same for the bodies of a kind where a mask in row order is true.
    ///
    /// # Errors
    /// As for [`respawn`](Self::respawn), and [`Error::Invalid`] unless the mask is as long as the table.
    pub fn respawn_where(&mut self, kind: &str, mask: &[bool]) -> Result<(), Error> {
        let table = self.body_table(kind)?;
        let len = self.tables[table].len();
        if mask.len() != len {
            return Err(Error::Invalid(format!(
                "the mask has {} items for the {len} entities of `{kind}`",
                mask.len()
            )));
        }
        let mut rows = std::mem::take(&mut self.scratch.rows);
        rows.clear();
        rows.extend((0..len).filter(|row| mask[*row]));
        let done = self.respawn_rows(table, &rows);
        self.scratch.rows = rows;
        done
    }

    fn respawn_rows(&mut self, table: usize, rows: &[usize]) -> Result<(), Error> {
        let mut described = Vec::new();
        let mut listed = SmallVec::<[usize; 64]>::new();
        let mut slots = listed.clone();
        let cells = &self.tables[table][SPAWN];
        let bodies = self.tables[table].entities();
        let is_described = |row: &usize| matches!(Source::of(cells[*row], bodies[*row]), Source::Described(_));
        let first = if rows.iter().all(is_described) { None } else { Some(FirstBodies::of(self)?) };
        for &row in rows {
            let body = self.tables[table].entities()[row];
            if let Some(slot) = first.as_ref().and_then(|first| first.slot(self, table, row)) {
                listed.push(row);
                slots.push(slot);
            } else {
                let spawn = self.read_again(table, row);
                described.push((row, spawn.map_err(|cause| Error::Invalid(format!("entity {body} {cause}")))?));
            }
        }
        if let Some(first) = first {
            first.put_in(self.world, table, &slots, &listed);
        }
        for (row, spawn) in described {
            self.world.tables[table].reset(row);
            spawn.fill(self.world, row..row + 1);
        }
        self.note_rows(table, rows);
        Ok(())
    }

    fn read_again(&self, table: usize, row: usize) -> Result<Spawn, String> {
        let position = self.program.positions[self.tables[table].kind()];
        let refusal = |error: Error| format!("cannot be spawned as it was: {error}");
        let description = Spawns::describe(self, table, row, position).map_err(refusal)?;
        let description =
            description.ok_or("has no spawn to go back to: it is a copy, or its save is of other files")?;
        self.read_spawn(&description).map_err(refusal)
    }
}
