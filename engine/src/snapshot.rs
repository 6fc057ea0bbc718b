//! All of a game's state: copied, put back and hashed.

use std::fmt;
use std::sync::Arc;

use twox_hash::XxHash3_64;

use crate::bus::Log;
use crate::name::Dictionary;
use crate::registry::{Registries, Registry};
use crate::replay::Mark;
use crate::store::{Names, PackedColumns, Slots, States};
use crate::{Context, Error, Faults, Game, Table, World};

#[cfg(target_endian = "big")]
compile_error!("hashes and snapshots are of little-endian bytes");

/// All the state of a game at one tick, in memory. It holds the live rows, and nothing of the static level.
#[derive(Clone, Default)]
pub struct Snapshot {
    /// `None` until a game has been copied into it.
    fingerprint: Option<u64>,
    pub(crate) seed: u64,
    pub(crate) tick: u64,
    /// The rows in each table.
    pub(crate) lens: Vec<usize>,
    /// The live bytes of every column that is not dormant, end to end.
    pub(crate) columns: Vec<u8>,
    /// For each column.
    pub(crate) is_dormant: Vec<bool>,
    pub(crate) slots: Slots,
    pub(crate) names: Names,
    pub(crate) states: States,
    pub(crate) registries: Registries,
    pub(crate) pending: Log,
    pub(crate) next_seq: u64,
    pub(crate) dictionary: Dictionary,
    /// Where a recording was, if there was one.
    pub(crate) mark: Option<Mark>,
}

impl Snapshot {
    /// The tick at which it was taken.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The bytes that taking or restoring it copies. What seldom changes is shared with the game instead.
    pub fn copied_bytes(&self) -> usize {
        self.columns.len() + self.slots.parts()[0].len() + self.pending.bytes().len()
    }

    /// Exchanges the bytes that grow with the entities, for a host that keeps them in another memory. They must be back
    /// before it is restored.
    #[doc(hidden)]
    pub fn swap_bulk(&mut self, [columns, slots]: [Vec<u8>; 2]) -> [Vec<u8>; 2] {
        [std::mem::replace(&mut self.columns, columns), self.slots.swap_bytes(&slots)]
    }

    pub(crate) fn packed_columns(&self) -> PackedColumns<'_> {
        PackedColumns { bytes: &self.columns, is_left_out: &self.is_dormant }
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("tick", &self.tick).field("rows", &self.lens).finish_non_exhaustive()
    }
}

/// Snapshots.
impl Game {
    /// A copy of all state.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// Copies all state into an old snapshot, reusing its memory.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.fingerprint = Some(self.fingerprint());
        snapshot.mark = self.recorder.as_ref().map(|recorder| recorder.mark());
        self.copy_into(snapshot);
    }

    /// Puts all state back, in place. The snapshot may be of any game with the same fingerprint.
    ///
    /// # Errors
    /// [`Error::ForeignSnapshot`] if it is of another game, and [`Error::Full`] if that game had reserved more room.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        self.check_own(snapshot)?;
        self.tables.iter().zip(&snapshot.lens).try_for_each(|(table, len)| table.check_room(*len))?;
        self.with_context(|cx| cx.restore(snapshot));
        self.note_restore(snapshot);
        Ok(())
    }

    pub(crate) fn check_own(&self, snapshot: &Snapshot) -> Result<(), Error> {
        if snapshot.fingerprint == Some(self.fingerprint()) { Ok(()) } else { Err(Error::ForeignSnapshot) }
    }

    /// A hash of the state that is in no column: what kits keep, such as edits of the level, and the registries.
    pub fn hash_shared(&self) -> u64 {
        fold(self.shared_digests())
    }

    fn shared_digests(&self) -> impl Iterator<Item = u64> {
        self.states.digests().chain(self.registries.iter().map(|registry| registry.digest()))
    }

    /// A hash of all state. It is the same on every platform, for any threads and vector instructions.
    pub fn hash(&self) -> u64 {
        let digests = self.shared_digests().chain(self.lazy_digest());
        self.hash_with(self.tables.iter().flat_map(Table::eager_columns), &self.slots, digests)
    }
}

/// One hash of many, in order.
pub(crate) fn fold(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, fold_in)
}

pub(crate) fn fold_in(so_far: u64, hash: u64) -> u64 {
    XxHash3_64::oneshot(bytemuck::bytes_of(&[so_far, hash]))
}

impl Context<'_> {
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) {
        self.world.copy_from(snapshot);
        let mut has_applied = false;
        for (index, registry) in snapshot.registries.iter().enumerate() {
            has_applied |=
                self.apply_registry(index, registry).expect("a registry accepts again what it accepted before");
        }
        if has_applied {
            // Only the rebuilt caches are wanted. What a registry does to state, the snapshot holds already.
            self.world.copy_from(snapshot);
        }
        self.rebuild_caches();
    }

    /// No entities, and the kits' states as they were before the first spawn.
    pub(crate) fn empty_snapshot(&self) -> Snapshot {
        Snapshot { lens: vec![0; self.tables.len()], states: self.program.first_states.clone(), ..Snapshot::default() }
    }

    /// Says whether it was not as it is already.
    pub(crate) fn apply_registry(&mut self, index: usize, registry: &Arc<Registry>) -> Result<bool, Faults> {
        let current = &self.world.registries[index];
        let differs = !Arc::ptr_eq(current, registry) && current.digest() != registry.digest();
        if differs {
            self.program.registries[index](self.world, &registry.entries)?;
        }
        self.world.registries[index] = Arc::clone(registry);
        Ok(differs)
    }

    pub(crate) fn rebuild_caches(&mut self) {
        self.program.on_restore.iter().for_each(|rebuild| rebuild(self.world));
    }
}

impl World {
    /// `digests` are those of the states, the registries and the lazy columns. Replays hold this hash, so its making never changes.
    pub(crate) fn hash_with<'a>(
        &'a self,
        columns: impl Iterator<Item = &'a [u8]>,
        slots: &'a Slots,
        digests: impl Iterator<Item = u64>,
    ) -> u64 {
        let counts = [self.seed, self.tick, self.bus.next_seq].into_iter();
        let bytes = columns.chain(slots.parts()).chain([self.bus.pending.bytes()]);
        let names = self.named().map(|(entity, name)| XxHash3_64::oneshot_with_seed(entity.to_bits(), name.as_bytes()));
        fold(counts.chain(bytes.map(XxHash3_64::oneshot)).chain(names).chain(digests))
    }

    /// Of the lazy columns that are in use, in any order. A game that uses none has none.
    pub(crate) fn lazy_digest(&self) -> Option<u64> {
        self.tables.iter().flat_map(Table::lazy_digests).reduce(u64::wrapping_add)
    }

    pub(crate) fn copy_into(&self, snapshot: &mut Snapshot) {
        snapshot.seed = self.seed;
        snapshot.tick = self.tick;
        snapshot.lens.clear();
        snapshot.lens.extend(self.tables.iter().map(Table::len));
        snapshot.columns.clear();
        let columns = || self.tables.iter().flat_map(Table::awake_columns);
        snapshot.columns.reserve(columns().flatten().map(<[u8]>::len).sum());
        snapshot.is_dormant.clear();
        for bytes in columns() {
            snapshot.is_dormant.push(bytes.is_none());
            snapshot.columns.extend_from_slice(bytes.unwrap_or_default());
        }
        snapshot.slots.copy_from(&self.slots);
        snapshot.names.clone_from(&self.names);
        snapshot.states.copy_from(&self.states);
        snapshot.registries.clone_from(&self.registries);
        snapshot.pending.copy_from(&self.bus.pending);
        snapshot.next_seq = self.bus.next_seq;
        snapshot.dictionary.clone_from(&self.dictionary);
    }

    pub(crate) fn copy_from(&mut self, snapshot: &Snapshot) {
        let mut columns = snapshot.packed_columns();
        self.tables.iter_mut().zip(&snapshot.lens).for_each(|(table, len)| table.copy_from(*len, &mut columns));
        self.seed = snapshot.seed;
        self.tick = snapshot.tick;
        self.slots.copy_from(&snapshot.slots);
        self.names.clone_from(&snapshot.names);
        self.states.copy_from(&snapshot.states);
        self.bus.pending.copy_from(&snapshot.pending);
        self.bus.next_seq = snapshot.next_seq;
        self.bus.delivered.clear();
        self.dictionary.learn_from(&snapshot.dictionary);
        self.epoch += 1;
    }
}
