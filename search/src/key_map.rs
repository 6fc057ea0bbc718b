//! From keys, which are hashes already, to numbers.
//!
//! A search waits for memory more than for anything else. So a look-up here reads one cache line, where a Swiss table reads
//! two, and a batch can [fetch](KeyMap::fetch) all of its lines at once.

/// Open addressing, by the high bits of a key. It is at most half full.
pub(crate) struct KeyMap {
    entries: Vec<Entry>,
    len: usize,
}

/// The two halves of a key, and one more than its number. A free one is all zeros.
type Entry = [u32; 3];

impl Default for KeyMap {
    fn default() -> Self {
        Self { entries: vec![[0; 3]; 1024], len: 0 }
    }
}

impl KeyMap {
    /// The number of a key. One that has none is given `new`.
    #[inline]
    pub(crate) fn number(&mut self, key: u64, new: u32) -> u32 {
        let entry = self.entry(key);
        if let Some(number) = entry[2].checked_sub(1) {
            return number;
        }
        *entry = [(key >> 32) as u32, key as u32, new + 1];
        self.len += 1;
        if 2 * self.len > self.entries.len() {
            self.grow();
        }
        new
    }

    /// Brings the places of some keys into the cache. No load depends on another, so they overlap.
    pub(crate) fn fetch(&self, keys: &[u64]) {
        let last = self.entries.len() - 1;
        // The first probes may lie across two lines.
        let touch = |home: usize| self.entries[home][0] | self.entries[(home + 2) & last][2];
        std::hint::black_box(keys.iter().fold(0, |any, key| any | touch(self.home(*key))));
    }

    /// The most that it holds on its way to so many more keys. While it grows, it has two tables.
    pub(crate) fn bytes_with(&self, more: usize) -> usize {
        let entries = (2 * (self.len + more)).next_power_of_two();
        size_of::<Entry>() * if entries > self.entries.len() { entries + entries / 2 } else { self.entries.len() }
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        (key >> (u64::BITS - self.entries.len().trailing_zeros())) as usize
    }

    /// The key's own, or else the free one that it would take.
    #[inline]
    fn entry(&mut self, key: u64) -> &mut Entry {
        let mut place = self.home(key);
        while self.entries[place][2] != 0 && key_of(self.entries[place]) != key {
            place = (place + 1) & (self.entries.len() - 1);
        }
        &mut self.entries[place]
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![[0; 3]; 2 * self.entries.len()];
        for entry in std::mem::replace(&mut self.entries, larger).into_iter().filter(|entry| entry[2] != 0) {
            *self.entry(key_of(entry)) = entry;
        }
    }
}

#[inline]
fn key_of([high, low, _]: Entry) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}
