use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The paths that movers follow, numbered from 1. Movers spawned together share one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Paths {
    slots: Vec<Slot>,
    free: Vec<u32>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Slot {
    points: Arc<[[f64; 2]]>,
    users: u32,
}

impl Paths {
    pub(super) fn add(&mut self, points: Arc<[[f64; 2]]>, users: u32) -> u32 {
        let number = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() as u32
        });
        self.slots[number as usize - 1] = Slot { points, users };
        number
    }

    /// Drops a path once its last mover is gone.
    pub(super) fn release(&mut self, number: u32) {
        let slot = &mut self.slots[number as usize - 1];
        slot.users -= 1;
        if slot.users == 0 {
            *slot = Slot::default();
            self.free.push(number);
        }
    }

    /// Nothing for path 0, or past the end.
    #[inline]
    pub(super) fn point(&self, number: u32, index: u32) -> Option<[f64; 2]> {
        self.slots.get(number.checked_sub(1)? as usize)?.points.get(index as usize).copied()
    }
}
