//! Loading a save: it is fitted to the game by names and checked, and only then put in place.

use std::collections::BTreeMap;
use std::sync::Arc;

use lockstride_schema::{ColumnDecl, Fault, Value};

use super::contents::{SavedEntry, SavedRegistry, SavedTable};
use super::renumbering::Moves;
use super::{Contents, Renumbering};
use crate::registry::Registry;
use crate::store::{Names, Slots, check_memory, is_finite};
use crate::{BUTTONS, Context, Entity, Error, Game, HANDLE, Snapshot, Table};

/// Counts stay below this, so that they survive JSON and never overflow.
const MAX_COUNT: u64 = 1 << 53;

/// A save in the shape of one game.
struct Fitted<'a> {
    snapshot: Snapshot,
    capacities: Vec<usize>,
    renumbering: Renumbering<'a>,
}

impl Game {
    pub(crate) fn load_contents(&mut self, name: &str, saved: &Contents) -> Result<(), Error> {
        let refuse = |cause: String| Fault::in_file(name, format!("cannot be loaded: {cause}"));
        let fitted = self.fit(saved).map_err(refuse)?;
        if self.tables.iter().zip(&fitted.capacities).any(|(table, room)| *room > table.layout().capacity) {
            self.check_can_move().map_err(|error| refuse(error.to_string()))?;
        }
        let (before, epoch, dictionary) = (self.snapshot(), self.epoch, self.dictionary.clone());
        let (delivered, mut outgrown) = (std::mem::take(&mut self.world.bus.delivered), Vec::new());
        let grown =
            self.world.tables.iter_mut().zip(&fitted.capacities).enumerate().try_for_each(|(index, (table, room))| {
                if *room > table.layout().capacity {
                    outgrown.push((index, table.grow(*room)?));
                }
                Ok(())
            });
        // Only the kits can tell whether their own part is sound, and only once it is in place.
        if let Err(error) = grown.and_then(|()| self.with_context(|cx| cx.install(&fitted))) {
            self.with_context(|cx| cx.empty_out());
            outgrown.into_iter().for_each(|(index, storage)| self.world.tables[index].go_back_to(storage));
            self.with_context(|cx| cx.restore(&before));
            (self.world.epoch, self.world.dictionary, self.world.bus.delivered) = (epoch, dictionary, delivered);
            return Err(refuse(error.to_string()).into());
        }
        self.world.reserve_handles();
        self.note_jump();
        Ok(())
    }

    fn fit<'a>(&self, saved: &'a Contents) -> Result<Fitted<'a>, String> {
        self.origin.identity.misfit(&saved.identity).map_or(Ok(()), Err)?;
        if saved.tick.max(saved.next_seq) >= MAX_COUNT {
            return Err("its tick or its count of events is out of range".into());
        }
        let mut snapshot = Snapshot::default();
        (snapshot.seed, snapshot.tick, snapshot.next_seq) = (saved.seed, saved.tick, saved.next_seq);
        let capacities = self.fit_tables(saved, &mut snapshot)?;
        snapshot.names = fit_names(&saved.names, &snapshot.slots)?;
        snapshot.pending = self.bus.load_pending(&saved.pending);
        snapshot.states = self.program.first_states.clone();
        saved.states.iter().try_for_each(|(name, bytes)| snapshot.states.read(name, bytes))?;
        saved.texts.iter().for_each(|text| _ = snapshot.dictionary.intern(text));

        let mut registries = Vec::new();
        snapshot.registries = self.origin.registries.clone();
        for registry in &saved.registries {
            let index = self.origin.registries.iter().position(|known| known.name == registry.name);
            let index = index.ok_or_else(|| lacks("registry", &registry.name))?;
            let entries;
            (snapshot.registries[index], entries) = fit_registry(registry, &self.origin.registries[index])?;
            let former = (snapshot.registries[index].digest() != registry.digest).then(|| {
                let mut values = vec![None; snapshot.registries[index].entries.len()];
                entries.iter().zip(&registry.entries).for_each(|(place, it)| values[*place as usize] = Some(&it.value));
                values
            });
            registries.push(Moves { name: &registry.name, index, entries, former });
        }
        Ok(Fitted { snapshot, capacities, renumbering: Renumbering { saved, registries } })
    }

    /// Fills in the columns and the handles, and returns each table's capacity.
    fn fit_tables(&self, saved: &Contents, snapshot: &mut Snapshot) -> Result<Vec<usize>, String> {
        let mut sources = vec![None; self.tables.len()];
        for table in &saved.tables {
            sources[self.table_index(&table.kind).map_err(|_| lacks("kind", &table.kind))?] = Some(table);
        }
        let pairs = || self.tables.iter().zip(sources.iter().copied());
        let room = |(table, saved): (&Table, Option<&SavedTable>)| {
            saved.map_or(0, |saved| saved.capacity.max(saved.rows)).max(table.layout().capacity)
        };
        check_memory(pairs().map(|pair| (pair.0.layout(), room(pair)))).map_err(|error| error.to_string())?;
        let mut handles = Vec::new();
        for (table, saved) in pairs() {
            snapshot.lens.push(saved.map_or(0, |saved| saved.rows));
            handles.push(saved.map_or(Ok(Vec::new()), |saved| fit_table(saved, table, &mut snapshot.columns))?);
        }
        snapshot.slots = Slots::from_handles(&saved.handles, &handles).ok_or("its handles contradict each other")?;
        Ok(pairs().map(room).collect())
    }
}

/// Appends a table's columns to `bytes`, and returns its handles.
fn fit_table(saved: &SavedTable, table: &Table, bytes: &mut Vec<u8>) -> Result<Vec<Entity>, String> {
    let declared = &table.layout().columns;
    let mut sources = vec![None; declared.len()];
    for column in &saved.columns {
        let name = &column.name;
        let index = declared.iter().position(|known| known.name == *name);
        let index = index.ok_or_else(|| lacks(&format!("`{}` column", saved.kind), name))?;
        let ColumnDecl { scalar, width, .. } = declared[index];
        if (&column.scalar, column.width) != (&scalar.to_string(), width) {
            return Err(format!(
                "its `{name}` is {} x {}, and the game's {width} x {scalar}",
                column.width, column.scalar
            ));
        } else if column.bytes.len() != saved.rows * table.stride(index) || !is_finite(scalar, &column.bytes) {
            return Err(format!("its `{name}` is not {} rows of finite numbers", saved.rows));
        }
        sources[index] = Some(&column.bytes[..]);
    }
    let handles = sources[0].ok_or_else(|| format!("its `{}` has no `{}`", saved.kind, HANDLE.name()))?;
    for (index, source) in sources.into_iter().enumerate() {
        match source {
            Some(source) => bytes.extend_from_slice(source),
            None => (0..saved.rows).for_each(|_| bytes.extend_from_slice(table.default_row(index))),
        }
    }
    Ok(bytemuck::pod_collect_to_vec(handles))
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

/// The game's own entries with the saved changes on top, and where each saved entry is among them.
fn fit_registry(saved: &SavedRegistry, origin: &Registry) -> Result<(Arc<Registry>, Vec<u32>), String> {
    let mut places = BTreeMap::new();
    places.extend(origin.entries.iter().map(|entry| entry.at("id").as_str().unwrap_or_default()).zip(0..));
    let (mut entries, mut indexes) = (origin.entries.clone(), Vec::new());
    for SavedEntry { value, is_added, changed } in &saved.entries {
        let id = value.at("id").as_str().filter(|_| value.as_object().is_some());
        let id = id.ok_or_else(|| format!("an entry of its `{}` has no id", saved.name))?;
        let place = *places.entry(id).or_insert(entries.len());
        let changes = value.as_object().unwrap_or_default().iter().filter(|(key, _)| changed.contains(key));
        match entries.get_mut(place) {
            Some(old) => *old = old.merged(&Value::object(changes.cloned())),
            None if *is_added => entries.push(value.clone()),
            None => return Err(lacks(&format!("`{}` entry", saved.name), id)),
        }
        indexes.push(place as u32);
    }
    Ok((Registry::new(&saved.name, entries), indexes))
}

fn lacks(what: &str, name: &str) -> String {
    format!("it has the {what} `{name}`, which this game lacks")
}

impl Context<'_> {
    fn install(&mut self, Fitted { snapshot, renumbering, .. }: &Fitted) -> Result<(), Error> {
        // With no entities there, the registries only build their caches.
        self.empty_out();
        self.apply_registries(&snapshot.registries)?;
        self.world.copy_from(snapshot);
        self.world.renumber_indexes(renumbering)?;
        self.program.on_load.iter().try_for_each(|renumber| renumber(self.world, renumbering))?;
        for table in self.world.tables.iter_mut().filter(|table| !table.layout().buttons.is_empty()) {
            let renumber = renumbering.buttons(table);
            table[BUTTONS].iter_mut().for_each(|bits| *bits = renumber(*bits));
        }
        self.rebuild_caches();
        // So that what a registry does to state, such as ending a disabled mode, is done to the loaded state.
        for Moves { index, .. } in renumbering.registries.iter().filter(|moves| moves.former.is_some()) {
            self.program.registries[*index](self.world, &snapshot.registries[*index].entries)?;
        }
        Ok(())
    }

    /// Leaves the game with no entities, and its kits' states as they were before the first spawn.
    fn empty_out(&mut self) {
        let mut empty = Snapshot::default();
        (empty.lens, empty.states) = (vec![0; self.tables.len()], self.program.first_states.clone());
        self.world.copy_from(&empty);
        self.rebuild_caches();
    }
}
