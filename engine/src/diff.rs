//! Where two snapshots differ.

use std::borrow::Cow;
use std::fmt;

use lockstride_schema::Value;

use crate::StandardFloats;
use crate::store::row_value;
use crate::{Entity, Error, Game, Snapshot, Table};

/// Where two snapshots differ. It displays as lines for a person.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The tick of the first snapshot.
    pub tick: u64,
    /// The first entity whose row differs, in the order of the tables.
    pub entity: Option<Entity>,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its columns that differ, each with its value in either snapshot. That is null where the row is missing.
    pub columns: Vec<(String, [Value; 2])>,
    /// How many rows differ in all.
    pub rows: usize,
    /// What else differs: `tick`, `seed`, `handles`, `names`, `events`, and the names of kits' states and of registries.
    pub others: Vec<String>,
}

/// Finding a desync.
impl Game {
    /// Where two snapshots of games like this one differ, if they do. Numbers are compared by their bits.
    ///
    /// # Errors
    /// [`Error::ForeignSnapshot`] if either has another fingerprint.
    pub fn diff(&self, a: &Snapshot, b: &Snapshot) -> Result<Option<Difference>, Error> {
        let _floats = StandardFloats::enter();
        [a, b].into_iter().try_for_each(|snapshot| self.check_own(snapshot))?;
        let mut found =
            Difference { tick: a.tick, entity: None, name: None, columns: Vec::new(), rows: 0, others: others(a, b) };
        let mut rests = [a, b].map(Snapshot::packed_columns);
        for (index, table) in self.tables.iter().enumerate() {
            let lens = [a.lens[index], b.lens[index]];
            let take = |column| {
                [0, 1].map(|side| {
                    let len = lens[side] * table.stride(column);
                    rests[side].take(len).map_or_else(|| vec![0; len].into(), Cow::from)
                })
            };
            let columns: Vec<_> = (0..table.layout().columns.len()).map(take).collect();
            found.add(table, &columns, lens[0].max(lens[1]));
        }
        found.name = found.entity.and_then(|entity| a.names.name(entity).or(b.names.name(entity))).map(str::to_owned);
        Ok((found.rows > 0 || !found.others.is_empty()).then_some(found))
    }
}

impl Difference {
    fn add(&mut self, table: &Table, columns: &[[Cow<[u8]>; 2]], rows: usize) {
        let cells = |column: usize, row: usize| {
            let stride = table.stride(column);
            columns[column].each_ref().map(|bytes| bytes.get(row * stride..(row + 1) * stride))
        };
        let suspects: Vec<_> = (0..columns.len()).filter(|column| columns[*column][0] != columns[*column][1]).collect();
        let differing =
            |row| suspects.iter().copied().filter(move |column| matches!(cells(*column, row), [a, b] if a != b));
        for row in (0..rows).filter(|row| differing(*row).next().is_some()) {
            self.rows += 1;
            if self.entity.is_none() {
                self.entity = cells(0, row).into_iter().flatten().next().map(bytemuck::pod_read_unaligned);
                self.columns.extend(differing(row).map(|index| {
                    let column = &table.layout().columns[index];
                    (
                        column.name.clone(),
                        cells(index, row).map(|cell| cell.map(|it| row_value(column.scalar, it)).into()),
                    )
                }));
            }
        }
    }
}

fn others(a: &Snapshot, b: &Snapshot) -> Vec<String> {
    let own = [
        ("tick", a.tick != b.tick),
        ("seed", a.seed != b.seed),
        ("handles", a.slots.parts() != b.slots.parts()),
        ("names", a.names.iter().ne(b.names.iter())),
        ("events", (a.next_seq, a.pending.bytes()) != (b.next_seq, b.pending.bytes())),
    ];
    let states = a.states.names().zip(a.states.digests().zip(b.states.digests())).map(|(name, (a, b))| (name, a != b));
    let registries = a.registries.iter().zip(&b.registries).map(|(a, b)| (a.name.as_str(), a.digest() != b.digest()));
    let all = own.into_iter().chain(states).map(|(name, differs)| (name as &str, differs)).chain(registries);
    all.filter(|(_, differs)| *differs).map(|(name, _)| name.to_owned()).collect()
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}", self.tick)?;
        match (&self.name, self.entity) {
            (Some(name), _) => write!(f, ", entity `{name}`")?,
            (None, Some(entity)) => write!(f, ", entity {entity}")?,
            (None, None) => {}
        }
        self.columns.iter().try_for_each(|(column, [a, b])| write!(f, "\n  {column}: {a} against {b}"))?;
        if self.rows > 1 {
            write!(f, "\n  rows that differ in all: {}", self.rows)?;
        }
        if !self.others.is_empty() {
            write!(f, "\n  outside the columns: {}", self.others.join(", "))?;
        }
        Ok(())
    }
}
