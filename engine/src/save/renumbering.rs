use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use serde::de::DeserializeOwned;

use super::contents::SavedRegistry;
use super::origin::not_in;
use super::{Contents, Identity};
use crate::registry::id;
use crate::{Entity, Error, Table, Value};

/// How a save differs from the game that loads it. A mod that adds a mode, say, moves the indexes of those after it.
pub struct Renumbering<'a> {
    saved: &'a Contents,
    game: &'a Identity,
    registries: Vec<Moves<'a>>,
    /// By the name of the column. See [`orphans`](Self::orphans).
    orphans: BTreeMap<String, Vec<(Entity, &'a str)>>,
    discarded: Mutex<Discarded>,
}

/// By the cause.
type Discarded = BTreeMap<&'static str, BTreeSet<Entity>>;

/// What has become of the entries of one registry.
pub(super) struct Moves<'a> {
    pub(super) saved: &'a SavedRegistry,
    /// The registry's own index.
    pub(super) index: usize,
    /// The new index of each saved entry, unless it is lost.
    pub(super) entries: Vec<Option<u32>>,
    /// See [`Renumbering::former_entries`].
    pub(super) former: Option<Vec<Option<&'a Value>>>,
}

impl Renumbering<'_> {
    /// The present index of the entry of a registry that had `index` in the saved game, or `None` if the game has lost it.
    ///
    /// # Errors
    /// [`Error::Invalid`] if no entry had it.
    pub fn kept_entry(&self, registry: &str, index: u32) -> Result<Option<u32>, Error> {
        let new = self.moves(registry).and_then(|moves| moves.entries.get(index as usize));
        new.copied().ok_or_else(|| Error::Invalid(format!("it refers to entry {index} of `{registry}`, and has none")))
    }

    /// As [`kept_entry`](Self::kept_entry), for an entry that the save is no use without.
    ///
    /// # Errors
    /// [`Error::Invalid`] if no entry had the index, or the game has lost it.
    pub fn entry(&self, registry: &str, index: u32) -> Result<u32, Error> {
        let lost = || Error::Invalid(format!("it needs entry {index} of `{registry}`, which this game lacks"));
        self.kept_entry(registry, index)?.ok_or_else(lost)
    }

    /// If the game's files have changed a registry since the save: each present entry as it was then, or `None` for one
    /// that is new.
    pub fn former_entries(&self, registry: &str) -> Option<&[Option<&Value>]> {
        self.moves(registry)?.former.as_deref()
    }

    /// The entries of a registry that the save has and the game has lost.
    pub fn lost_entries(&self, registry: &str) -> impl Iterator<Item = &Value> {
        let pairs = self.moves(registry).into_iter().flat_map(|moves| moves.saved.entries.iter().zip(&moves.entries));
        pairs.filter(|(_, place)| place.is_none()).map(|(entry, _)| &entry.value)
    }

    /// The entities that held a lost entry in a column that [indexes](crate::ColumnDecl::indexes) a registry, each with
    /// that entry's id. The column now has its default.
    pub fn orphans(&self, column: &str) -> &[(Entity, &str)] {
        self.orphans.get(column).map_or(&[], Vec::as_slice)
    }

    /// The ids of the kits that the saved game had, and this one lacks.
    pub fn lost_kits(&self) -> impl Iterator<Item = &str> {
        not_in(&self.saved.identity.kits, &self.game.kits)
    }

    /// Whether the level's tiles, triangles or markers are not the saved game's.
    pub fn has_other_level(&self) -> bool {
        self.game.level != self.saved.identity.level
    }

    /// Whether the game file's `level` is written otherwise than the saved game's, even if that means the same.
    pub fn has_other_level_keys(&self) -> bool {
        self.game.level_keys != self.saved.identity.level_keys
    }

    /// What a kit's [`memo`](crate::Setup::memo) wrote. A save from before the kit had it has none, and nor has a replay.
    pub fn memo<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let memos = self.saved.provenance().ok()??.memos;
        postcard::from_bytes(&memos.iter().find(|(known, _)| known == name)?.1).ok()
    }

    /// From [`on_load`](crate::Setup::on_load): has an entity despawned once the caches are rebuilt, with a warning that
    /// gives the cause.
    pub fn discard(&self, entity: Entity, cause: &'static str) {
        let mut discarded = self.discarded.lock().unwrap_or_else(PoisonError::into_inner);
        if discarded.values().all(|entities| !entities.contains(&entity)) {
            discarded.entry(cause).or_default().insert(entity);
        }
    }

    /// What turns a saved set of a kind's buttons into the bits that they have now. A lost button is let go.
    pub fn buttons(&self, table: &Table) -> impl Fn(u64) -> u64 + use<> {
        let moves = ButtonMoves::new(self.saved, table);
        move |bits| moves.apply(bits)
    }
}

impl<'a> Renumbering<'a> {
    pub(super) fn new(saved: &'a Contents, game: &'a Identity, registries: Vec<Moves<'a>>) -> Self {
        Self { saved, game, registries, orphans: BTreeMap::new(), discarded: Mutex::default() }
    }

    pub(crate) fn has_column(&self, kind: &str, column: &str) -> bool {
        self.saved.table(kind).is_some_and(|table| table.column(column).is_some())
    }

    /// `index` is that of a lost entry.
    pub(crate) fn add_orphan(&mut self, column: &str, entity: Entity, registry: &str, index: u32) {
        if let Some(saved) = self.moves(registry).map(|moves| moves.saved) {
            self.orphans.entry(column.into()).or_default().push((entity, id(&saved.entries[index as usize].value)));
        }
    }

    /// The indexes of the registries that are not as they were saved.
    pub(super) fn changed_registries(&self) -> impl Iterator<Item = usize> {
        self.registries.iter().filter(|moves| moves.former.is_some()).map(|moves| moves.index)
    }

    pub(super) fn take_discarded(&self) -> Discarded {
        std::mem::take(&mut self.discarded.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn moves(&self, registry: &str) -> Option<&Moves<'a>> {
        self.registries.iter().find(|moves| moves.saved.name == registry)
    }
}

/// The old and the new bit of each button of a kind that has moved. The new one of a lost button is 0.
#[derive(Clone, Debug)]
pub(crate) struct ButtonMoves(Vec<(u64, u64)>);

impl ButtonMoves {
    pub(crate) fn new(saved: &Contents, table: &Table) -> Self {
        let names = saved.table(table.kind()).into_iter().flat_map(|saved| &saved.buttons);
        let mask = |name: &str| table.action(name).ok().and_then(|action| action.mask()).unwrap_or(0);
        let masks = names.zip(0..u64::BITS).map(|(name, bit)| (1 << bit, mask(name)));
        Self(masks.filter(|(old, new)| old != new).collect())
    }

    pub(crate) fn apply(&self, bits: u64) -> u64 {
        let touched = self.0.iter().fold(0, |all, (old, new)| all | old | new);
        self.0.iter().filter(|(old, _)| bits & old != 0).fold(bits & !touched, |all, (_, new)| all | new)
    }
}
