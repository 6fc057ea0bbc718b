//! The states that wait to be expanded, and which come next.
//!
//! Each waits in two queues, which take turns. One goes by novelty alone, and so spreads evenly over the level whatever its
//! shape. The other also goes by the gap to the goal, and so presses on where the level is straightforward.

use std::collections::VecDeque;
use std::hint::black_box;

use crate::controls::Control;
use crate::graph::Id;
use crate::kinds::Uses;

/// The greatest priority. States that are further from the goal count as equally far.
const LAST: usize = 4095;
/// In a slot that is free.
const NOBODY: Id = Id::MAX;

/// A state that waits. It is one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Open {
    pub(crate) id: Id,
    pub(crate) control: Control,
    /// The number of inputs that led to it.
    pub(crate) depth: u32,
    /// How often its input has been repeated since it last led to a new key. If at all, only that input is tried.
    pub(crate) repeats: u32,
    pub(crate) uses: Uses,
    pub(crate) has_footing: bool,
    /// It has held one input since it last had footing.
    pub(crate) is_leaping: bool,
    pub(crate) key: u64,
    /// Of its row, or 0 if that was not needed.
    pub(crate) hash: u64,
    pub(crate) position: [f64; 3],
    /// In each queue. The least comes first.
    pub(crate) priorities: [u16; 2],
}

pub(crate) struct Frontier {
    /// By the slot of the stage.
    slots: Vec<Open>,
    free: Vec<u32>,
    queues: Vec<Queue>,
    /// Only lends its memory.
    popped: Vec<[u32; 2]>,
}

#[derive(Default)]
struct Queue {
    /// For each priority: slots, and who had them. One that the other queue has served is stale.
    buckets: Vec<VecDeque<[u32; 2]>>,
    /// No bucket before this has any.
    first: usize,
    len: usize,
}

impl Frontier {
    pub(crate) fn new(is_aimed: bool) -> Self {
        let queues = (0..=usize::from(is_aimed)).map(|_| Queue::default()).collect();
        Self { slots: Vec::new(), free: Vec::new(), queues, popped: Vec::new() }
    }

    /// Those of a state whose region has had so many `visits`, at a gap of so many cells.
    #[inline]
    pub(crate) fn priorities(visits: u32, gap: f64) -> [u16; 2] {
        let novelty = visits.ilog2() as usize;
        [novelty, (2 * novelty + (gap / 2.0) as usize).min(LAST)].map(|priority| priority as u16)
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        // A bucket may have room for twice what it holds.
        let entries = self.queues.iter().map(|queue| 2 * queue.len).sum::<usize>();
        self.slots.len() * (size_of::<Open>() + size_of::<u32>()) + entries * size_of::<[u32; 2]>()
    }

    /// Returns its slot.
    #[inline]
    pub(crate) fn push(&mut self, open: Open) -> usize {
        let slot = self.free.pop().map_or(self.slots.len(), |slot| slot as usize);
        if slot == self.slots.len() {
            self.slots.push(open)
        } else {
            self.slots[slot] = open
        }
        for (queue, priority) in self.queues.iter_mut().zip(open.priorities) {
            queue.push(priority.into(), [slot as u32, open.id]);
        }
        slot
    }

    /// Takes out the next states, each with its slot. Those stay taken until they are [freed](Self::free).
    pub(crate) fn take(&mut self, count: usize, batch: &mut Vec<(usize, Open)>) {
        batch.clear();
        let share = count / self.queues.len();
        for (queue, turn) in self.queues.iter_mut().zip(1..) {
            while batch.len() < turn * share && queue.len > 0 {
                self.popped.clear();
                self.popped.extend(std::iter::from_fn(|| queue.pop()).take(turn * share - batch.len()));
                // With no branch between them, these loads overlap.
                black_box(self.popped.iter().fold(0, |any, [slot, _]| any | self.slots[*slot as usize].id));
                for &[slot, id] in &self.popped {
                    let open = &mut self.slots[slot as usize];
                    if open.id == id {
                        batch.push((slot as usize, *open));
                        open.id = NOBODY;
                    }
                }
            }
        }
    }

    /// For a pass that ends: they still count as waiting, but are in no queue.
    pub(crate) fn put_back(&mut self, batch: &[(usize, Open)]) {
        batch.iter().for_each(|(slot, open)| self.slots[*slot] = *open);
    }

    pub(crate) fn free(&mut self, batch: &[(usize, Open)]) {
        self.free.extend(batch.iter().map(|(slot, _)| *slot as u32));
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = Id> {
        self.slots.iter().map(|open| open.id).filter(|id| *id != NOBODY)
    }
}

impl Queue {
    #[inline]
    fn push(&mut self, priority: usize, entry: [u32; 2]) {
        if self.buckets.len() <= priority {
            self.buckets.resize_with(priority + 1, VecDeque::new);
        }
        self.buckets[priority].push_back(entry);
        self.first = self.first.min(priority);
        self.len += 1;
    }

    #[inline]
    fn pop(&mut self) -> Option<[u32; 2]> {
        self.first += self.buckets.get(self.first..)?.iter().position(|bucket| !bucket.is_empty())?;
        self.len -= 1;
        self.buckets[self.first].pop_front()
    }
}
