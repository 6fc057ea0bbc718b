use std::fmt;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// The handle of an entity. It is never reused, so a handle that outlives its entity is an error and not another
/// entity. Its bits fit an `f64`, and so survive JSON and JavaScript.
///
/// A restore winds handles back with all else: those given out after the snapshot will be given out again.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
#[serde(transparent)]
pub struct Entity(u64);

impl Entity {
    /// No entity.
    pub const NONE: Self = Self(0);

    /// The handle as a number.
    #[inline(always)]
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The handle with these bits.
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub(crate) fn generation(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The handle of its generation in another slot.
    pub(crate) fn in_slot(self, index: u32) -> Self {
        Self(u64::from(self.generation()) << 32 | u64::from(index))
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Entity({}v{})", self.index(), self.generation())
    }
}

/// A slot that has had this many entities is retired, which keeps handles below 2^53.
const LAST_GENERATION: u32 = (1 << 21) - 1;
/// The table of a free slot, and the end of the free list.
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    generation: u32,
    table: u32,
    /// In a free slot, the next free one.
    row: u32,
}

/// Where each entity's row is.
#[derive(Clone)]
pub(crate) struct Slots {
    slots: Vec<Slot>,
    first_free: u32,
}

/// What a save holds of [`Slots`]. The rest follows from its tables.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Handles {
    generations: Vec<u32>,
    /// In the order in which they will be used.
    free: Vec<u32>,
}

impl Handles {
    pub(crate) fn len(&self) -> usize {
        self.generations.len()
    }

    /// For each slot, whether the first entity that had it was despawned.
    pub(crate) fn first_entities_gone(&self) -> Vec<bool> {
        let mut is_gone = Vec::from_iter(self.generations.iter().map(|generation| *generation > 1));
        for index in &self.free {
            is_gone.get_mut(*index as usize).into_iter().for_each(|is_gone| *is_gone = true);
        }
        is_gone
    }
}

impl Default for Slots {
    fn default() -> Self {
        Self { slots: Vec::new(), first_free: NOWHERE }
    }
}

impl Slots {
    pub(crate) const BYTES_EACH: usize = size_of::<Slot>();

    /// It only spares later spawns an allocation, so a refusal is no error.
    pub(crate) fn reserve(&mut self, total: usize) {
        let _ = self.slots.try_reserve_exact(total.saturating_sub(self.slots.len()));
    }

    pub(crate) fn swap_bytes(&mut self, bytes: &[u8]) -> Vec<u8> {
        bytemuck::pod_collect_to_vec(&std::mem::replace(&mut self.slots, bytemuck::pod_collect_to_vec(bytes)))
    }

    pub(crate) fn allocate(&mut self, table: usize, row: usize) -> Entity {
        if self.first_free == NOWHERE {
            self.first_free = self.slots.len() as u32;
            self.slots.push(Slot { generation: 0, table: NOWHERE, row: NOWHERE });
        }
        let index = self.first_free;
        let slot = &mut self.slots[index as usize];
        self.first_free = slot.row;
        *slot = Slot { generation: slot.generation + 1, table: table as u32, row: row as u32 };
        Entity(u64::from(slot.generation) << 32 | u64::from(index))
    }

    pub(crate) fn free(&mut self, entity: Entity) {
        let slot = &mut self.slots[entity.index() as usize];
        slot.table = NOWHERE;
        slot.row = NOWHERE;
        if slot.generation < LAST_GENERATION {
            slot.row = std::mem::replace(&mut self.first_free, entity.index());
        }
    }

    pub(crate) fn set_row(&mut self, entity: Entity, row: usize) {
        self.slots[entity.index() as usize].row = row as u32;
    }

    /// The table and the row.
    #[inline]
    pub(crate) fn locate(&self, entity: Entity) -> Option<(usize, usize)> {
        let slot = self.slots.get(entity.index() as usize)?;
        (slot.generation == entity.generation() && slot.table != NOWHERE)
            .then_some((slot.table as usize, slot.row as usize))
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    /// A copy in which the tables have other indexes.
    pub(crate) fn with_tables(&self, indexes: &[u32]) -> Self {
        let mut copy = self.clone();
        let live = copy.slots.iter_mut().filter(|slot| slot.table != NOWHERE);
        live.for_each(|slot| slot.table = indexes[slot.table as usize]);
        copy
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.slots.clone_from(&other.slots);
        self.first_free = other.first_free;
    }

    pub(crate) fn to_handles(&self) -> Handles {
        let listed = |index: u32| (index != NOWHERE).then_some(index);
        let free = std::iter::successors(listed(self.first_free), |index| listed(self.slots[*index as usize].row));
        Handles { generations: self.slots.iter().map(|slot| slot.generation).collect(), free: free.collect() }
    }

    /// `None` unless each slot is just one of live, free and retired.
    pub(crate) fn from_handles(Handles { generations, free }: &Handles, tables: &[Vec<Entity>]) -> Option<Self> {
        let slots = generations.iter().map(|&generation| Slot { generation, table: NOWHERE, row: NOWHERE }).collect();
        let mut all = Self { slots, first_free: NOWHERE };
        let mut is_used = vec![false; generations.len()];
        let mut claim =
            |index: u32| (!std::mem::replace(is_used.get_mut(index as usize)?, true)).then_some(index as usize);
        for (entities, table) in tables.iter().zip(0..) {
            for (entity, row) in entities.iter().zip(0..) {
                let slot = &mut all.slots[claim(entity.index())?];
                (slot.generation == entity.generation()).then_some(())?;
                slot.table = table;
                slot.row = row;
            }
        }
        for index in free.iter().rev() {
            let slot = &mut all.slots[claim(*index)?];
            (slot.generation < LAST_GENERATION).then(|| slot.row = std::mem::replace(&mut all.first_free, *index))?;
        }
        let least = |is_used: bool| if is_used { 1 } else { LAST_GENERATION };
        generations
            .iter()
            .zip(is_used)
            .all(|(it, is_used)| (least(is_used)..=LAST_GENERATION).contains(it))
            .then_some(all)
    }

    pub(crate) fn parts(&self) -> [&[u8]; 2] {
        [bytemuck::cast_slice(&self.slots), bytemuck::bytes_of(&self.first_free)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worn_out_slot_is_retired_before_its_handles_outgrow_an_f64() {
        let mut slots = Slots::default();
        for _ in 0..LAST_GENERATION {
            let entity = slots.allocate(0, 0);
            assert!(entity.index() == 0 && entity.to_bits() < 1 << 53);
            slots.free(entity);
        }
        assert_eq!(slots.allocate(0, 0).index(), 1);
    }
}
