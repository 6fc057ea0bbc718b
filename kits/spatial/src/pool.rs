//! State that is too large for a column, such as a path or a mesh. A column holds its number.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Values numbered from 1, each shared by the entities that were spawned with it.
#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "Box<T>: Deserialize<'de>"))]
pub struct Pool<T: ?Sized> {
    /// Each value, and how many entities use it.
    slots: Vec<Option<(Arc<T>, u32)>>,
    free: Vec<u32>,
}

impl<T: ?Sized> Pool<T> {
    /// Stores a value that so many entities use, and returns its number.
    pub fn add(&mut self, value: Arc<T>, users: u32) -> u32 {
        // The list may have come from a save.
        let is_slot = |number: &u32| (1..=self.slots.len()).contains(&(*number as usize));
        let number = self.free.pop().filter(is_slot).unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32
        });
        self.slots[number as usize - 1] = Some((value, users));
        number
    }

    /// Takes a value out once its last user is gone.
    pub fn release(&mut self, number: u32) -> Option<Arc<T>> {
        let slot = self.slots.get_mut(number.wrapping_sub(1) as usize)?;
        if let Some((_, users @ 2..)) = slot {
            *users -= 1;
            return None;
        }
        let (value, _) = slot.take()?;
        self.free.push(number);
        Some(value)
    }

    /// All that are stored, by number.
    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().flatten().map(|(value, _)| &**value)
    }

    /// The same, each with its number.
    pub fn numbered(&self) -> impl Iterator<Item = (u32, &T)> {
        (1..).zip(&self.slots).filter_map(|(number, slot)| Some((number, &*slot.as_ref()?.0)))
    }

    /// The value with a number. There is none for 0.
    #[inline]
    pub fn get(&self, number: u32) -> Option<&T> {
        self.slots.get(number.wrapping_sub(1) as usize)?.as_ref().map(|(value, _)| &**value)
    }
}

impl<T: ?Sized> Default for Pool<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new() }
    }
}

impl<T: ?Sized> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), free: self.free.clone() }
    }
}
