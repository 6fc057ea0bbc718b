//! Loading a save: it is fitted to the game by names and checked, and only then put in place.

use std::collections::BTreeSet;

use lockstride_schema::{Fault, Value};

use super::notes::{Notes, list};
use super::origin::not_in;
use super::{Contents, Origin, Renumbering, despawns, listed, tables};
use crate::run::StandardFloats;
use crate::{BUTTONS, Context, Error, Game, Snapshot};

/// Counts stay below this, so that they survive JSON and never overflow.
const MAX_COUNT: u64 = 1 << 53;

/// What becomes of a state that was saved by other files, or another release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// It gets the named entities that it lacks, and the kits mend what the change has broken.
    FollowPatch,
    /// It stays as it was, so that a replay can be checked.
    AsRecorded,
}

/// A save in the shape of one game, but for its registries.
struct Fitted<'a> {
    saved: &'a Contents,
    snapshot: Snapshot,
    capacities: Vec<usize>,
    /// If it is to follow a patch: the entities to spawn unless they are there.
    wanted: Option<Vec<&'a Value>>,
}

impl Game {
    pub(crate) fn load_contents(&mut self, name: &str, saved: &Contents, fit: Fit) -> Result<(), Error> {
        let refuse = |cause: String| Fault::in_file(name, format!("cannot be loaded: {cause}"));
        let origin = self.origin.clone();
        let mut notes = Notes::default();
        let fitted = self.fit(&origin, saved, fit, &mut notes).map_err(refuse)?;
        if self.tables.iter().zip(&fitted.capacities).any(|(table, room)| *room > table.layout().capacity) {
            self.check_can_move().map_err(|error| refuse(error.to_string()))?;
        }
        let before = self.snapshot();
        let epoch = self.epoch;
        let dictionary = self.dictionary.clone();
        let delivered = std::mem::take(&mut self.world.bus.delivered);
        let mut outgrown = Vec::new();
        let grown =
            self.world.tables.iter_mut().zip(&fitted.capacities).enumerate().try_for_each(|(index, (table, room))| {
                if *room > table.layout().capacity {
                    outgrown.push((index, table.grow(*room)?));
                }
                Ok(())
            });
        // Only the kits can tell whether their own part is sound, and only once it is in place.
        if let Err(error) = grown.and_then(|()| self.with_context(|cx| cx.install(&origin, &fitted, &mut notes))) {
            self.with_context(|cx| cx.empty_out());
            outgrown.into_iter().for_each(|(index, storage)| self.world.tables[index].go_back_to(storage));
            self.with_context(|cx| cx.restore(&before));
            self.world.epoch = epoch;
            self.world.dictionary = dictionary;
            self.world.bus.delivered = delivered;
            return Err(refuse(error.to_string()).into());
        }
        self.world.reserve_handles();
        self.warnings.truncate(self.file_warnings);
        self.warnings.extend(notes.0.into_iter().map(|note| Fault::in_file(name, note)));
        self.note_jump();
        Ok(())
    }

    /// Why a save is plainly of another game.
    pub(crate) fn misfit(&self, saved: &Contents) -> Option<String> {
        let own = &self.origin.identity;
        if let Some((own, other)) = own.id.as_ref().zip(saved.identity.id.as_ref()).filter(|(own, other)| own != other)
        {
            return Some(format!("it is of the game `{other}`, and this is `{own}`"));
        }
        let lost = Vec::from_iter(not_in(&saved.identity.kits, &own.kits));
        let mut peopled = saved.tables.iter().filter(|table| table.rows > 0).peekable();
        let loses_everyone = peopled.peek().is_some() && peopled.all(|table| self.table_index(&table.kind).is_err());
        let is_foreign = !lost.is_empty() && (loses_everyone || lost.len() == saved.identity.kits.len());
        is_foreign.then(|| format!("it is of another game, which is made with {}", list(&lost)))
    }

    fn fit<'a>(
        &self,
        origin: &'a Origin,
        saved: &'a Contents,
        fit: Fit,
        notes: &mut Notes,
    ) -> Result<Fitted<'a>, String> {
        let _floats = StandardFloats::enter();
        self.misfit(saved).map_or(Ok(()), Err)?;
        if saved.tick.max(saved.next_seq) >= MAX_COUNT {
            return Err("its tick or its count of events is out of range".into());
        }
        let now = &origin.identity;
        let then = &saved.identity;
        notes.dropped(["mod", "mods"], not_in(&then.mods, &now.mods));
        notes.dropped(["kit", "kits"], not_in(&then.kits, &now.kits));
        if now.tick_rate != then.tick_rate {
            notes.0.push(format!(
                "it was made at a `tickRate` of {}, so what it counts in ticks, such as a mover's path, changes pace",
                then.tick_rate
            ));
        }

        let despawned = saved.provenance()?.map(|provenance| provenance.despawned);
        let wanted = (fit == Fit::FollowPatch && now.fingerprint != then.fingerprint)
            .then(|| despawns::not_despawned(origin, saved, despawned.as_deref(), notes));
        let mut alive = BTreeSet::new();
        alive.extend(saved.names.iter().map(|(_, name)| Some(name.as_str())));
        let gained = wanted.iter().flatten().filter(|description| !alive.contains(&description.at("name").as_str()));
        let gained_kinds = Vec::from_iter(gained.filter_map(|description| description.at("kind").as_str()));
        let capacities = tables::capacities(self, saved, &gained_kinds)?;

        let mut snapshot = Snapshot::default();
        snapshot.seed = saved.seed;
        snapshot.tick = saved.tick;
        snapshot.next_seq = saved.next_seq;
        tables::fit(self, saved, &mut snapshot, notes)?;
        snapshot.pending = self.bus.load_pending(&saved.pending);
        snapshot.states = self.program.first_states.clone();
        let mut lost = Vec::new();
        for (name, bytes) in saved.kit_states() {
            if !snapshot.states.read(name, bytes)? {
                lost.push(name);
            }
        }
        notes.dropped(["state", "states"], lost);
        saved.texts.iter().for_each(|text| _ = snapshot.dictionary.intern(text));
        Ok(Fitted { saved, snapshot, capacities, wanted })
    }
}

impl Context<'_> {
    fn install(&mut self, origin: &Origin, fitted: &Fitted, notes: &mut Notes) -> Result<(), Error> {
        self.empty_out();
        let program = self.program;
        let moves = self.fit_registries(fitted.saved, &program.first_registries, notes).map_err(Error::Invalid)?;
        let mut renumbering = Renumbering::new(fitted.saved, &origin.identity, moves);
        self.world.copy_from(&fitted.snapshot);
        self.world.renumber_indexes(&mut renumbering)?;
        self.program.on_load.iter().try_for_each(|renumber| renumber(self.world, &renumbering))?;
        for table in self.world.tables.iter_mut().filter(|table| !table.layout().buttons.is_empty()) {
            let renumber = renumbering.buttons(table);
            table[BUTTONS].iter_mut().for_each(|bits| *bits = renumber(*bits));
        }
        self.rebuild_caches();
        // So that what a registry does to state, such as ending a disabled mode, is done to the loaded state.
        for index in renumbering.changed_registries() {
            let registry = self.world.registries[index].clone();
            self.program.registries[index](self.world, &registry.entries)?;
        }
        self.discard(&renumbering, notes)?;
        if let Some(wanted) = &fitted.wanted {
            if origin.identity.entities != fitted.saved.identity.entities {
                listed::follow(self.world, origin, &renumbering);
            }
            self.spawn_missing(wanted, notes);
            self.program.on_patch.iter().for_each(|mend| mend(self.world, &renumbering));
        }
        Ok(())
    }

    fn discard(&mut self, renumbering: &Renumbering, notes: &mut Notes) -> Result<(), Error> {
        for (cause, entities) in renumbering.take_discarded() {
            let mut labels = Vec::new();
            for entity in entities {
                let kind = self.world.locate(entity)?.0.kind();
                labels.push(self.world.name_of(entity).map_or_else(|| format!("{kind} {entity}"), str::to_owned));
                self.despawn(entity)?;
            }
            notes.0.push(format!("dropped {}: {cause}", list(&labels)));
        }
        Ok(())
    }

    fn spawn_missing(&mut self, wanted: &[&Value], notes: &mut Notes) {
        for description in wanted {
            let name = description.at("name").as_str().unwrap_or_default();
            let kind = description.at("kind").as_str().unwrap_or_default();
            let saved = self.world.names.entity(name).and_then(|entity| self.world.locate(entity).ok());
            if let Some((table, _)) = saved {
                if table.kind() != kind {
                    notes.0.push(format!("`{name}` stays a `{}`, though the game file has a `{kind}`", table.kind()));
                }
            } else if let Err(error) = self.spawn_unrecorded(description) {
                notes.0.push(format!("the game has gained `{name}`, which cannot be spawned in it: {error}"));
            }
        }
    }

    /// Leaves the game with no entities, and its kits' states as they were before the first spawn.
    fn empty_out(&mut self) {
        let empty = self.empty_snapshot();
        self.world.copy_from(&empty);
        self.rebuild_caches();
    }
}
