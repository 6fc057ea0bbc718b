//! The spatial hash: an endless grid of cells, folded into a table of buckets.
//!
//! The caller picks the size of a cell, and files each member under the [`Key`] of every cell that it should be found
//! in. Several cells share a bucket, so a look-up gives candidates, which the caller's narrow phase must test.
//!
//! All members lie in one array, bucket by bucket. What moves in every tick is [rebuilt](SpatialHash::rebuild) by a
//! counting sort, and what seldom changes is [inserted](SpatialHash::insert) and [removed](SpatialHash::remove).
//!
//! ```
//! use lockstride_spatial::hash::{Key, SpatialHash};
//!
//! let mut hash = SpatialHash::default();
//! hash.rebuild(8, [(Key::of([3, -1]), "coin"), (Key::of([4, -1]), "door")].into_iter());
//! assert_eq!(hash.members(hash.bucket(Key::of([3, -1]))), ["coin"]);
//! ```

/// How many members a [`glance`](SpatialHash::glance) takes in.
pub const GLANCE: usize = 4;

/// The hash of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    /// Neighbours in a row get neighbouring buckets, which keeps a search in the cache. Rows are spread by Fibonacci
    /// hashing. Two cells of one row, or of one column, never have the same key.
    #[inline(always)]
    pub fn of([column, row]: [i64; 2]) -> Self {
        Self((row as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_right(32).wrapping_add(column as u64))
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cells {
    /// The least column and row.
    pub first: [i64; 2],
    /// The greatest column and row, which are part of it.
    pub last: [i64; 2],
}

impl Cells {
    /// How many there are, or `i64::MAX` if that is less.
    #[inline(always)]
    pub fn count(self) -> i64 {
        let [columns, rows] = [0, 1].map(|axis| self.last[axis].saturating_sub(self.first[axis]).saturating_add(1));
        columns.max(0).saturating_mul(rows.max(0))
    }

    /// The key of each, row by row.
    #[inline(always)]
    pub fn keys(self) -> impl Iterator<Item = Key> + Clone {
        let [columns, rows] = [0, 1].map(|axis| self.first[axis]..self.last[axis].saturating_add(1));
        rows.flat_map(move |row| columns.clone().map(move |column| Key::of([column, row])))
    }
}

/// Members in buckets. Within a bucket they are in the order in which they came, until one is removed.
#[derive(Clone, Debug)]
pub struct SpatialHash<T> {
    /// A power of two of them.
    buckets: Vec<Span>,
    slots: Vec<T>,
    /// The slots before this are packed tight. A bucket after it has room up to the next power of two.
    packed: usize,
    /// The number of members.
    len: usize,
    /// Whether they are the first slots, as after a rebuild.
    is_tight: bool,
}

/// The slots of one bucket.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    start: u32,
    len: u32,
}

impl Span {
    #[inline(always)]
    fn slots(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

impl<T> Default for SpatialHash<T> {
    /// One empty bucket.
    fn default() -> Self {
        Self { buckets: vec![Span::default()], slots: Vec::new(), packed: 0, len: 0, is_tight: true }
    }
}

impl<T: Copy + Default> SpatialHash<T> {
    /// Replaces all that it holds, in `buckets` rounded up to a power of two. It goes through `entries` twice, and
    /// allocates only to grow. There may be up to 2³² of them.
    #[inline]
    pub fn rebuild(&mut self, buckets: usize, entries: impl Iterator<Item = (Key, T)> + Clone) {
        self.buckets.clear();
        self.buckets.resize(buckets.next_power_of_two(), Span::default());
        entries.clone().for_each(|(key, _)| {
            let bucket = self.bucket(key);
            self.buckets[bucket].len += 1;
        });

        let mut start = 0;
        for span in &mut self.buckets {
            let len = span.len;
            *span = Span { start, len: 0 };
            start += len;
        }
        self.len = start as usize;
        self.is_tight = true;
        // A glance at the last bucket reads past its end, and must not find former members there.
        self.packed = self.len + GLANCE;
        self.slots.truncate(self.len);
        self.slots.resize(self.packed, T::default());

        entries.for_each(|(key, member)| {
            let bucket = self.bucket(key);
            let span = &mut self.buckets[bucket];
            self.slots[span.slots().end] = member;
            span.len += 1;
        });
    }

    /// Makes room, so that no rebuild with up to so many members allocates for them.
    pub fn reserve(&mut self, members: usize) {
        self.slots.reserve((members + GLANCE).saturating_sub(self.slots.len()));
    }

    /// Adds one member, in amortised constant time. The number of buckets stays.
    pub fn insert(&mut self, key: Key, member: T) {
        // A bucket that grows moves to the end, and leaves its old slots unused.
        if self.slots.len() > 4 * self.len + 8 * self.buckets.len() {
            self.compact();
        }
        let bucket = self.bucket(key);
        let span = &mut self.buckets[bucket];
        if (span.start as usize) < self.packed || span.len == 0 || span.len.is_power_of_two() {
            let start = self.slots.len();
            self.slots.extend_from_within(span.slots());
            self.slots.resize(start + (span.len as usize + 1).next_power_of_two(), T::default());
            span.start = start as u32;
        }
        self.slots[span.slots().end] = member;
        span.len += 1;
        self.len += 1;
        self.is_tight = false;
    }

    /// Takes out the first member of a key's bucket that `is_it`. The bucket's last member takes its place.
    pub fn remove(&mut self, key: Key, is_it: impl FnMut(&T) -> bool) -> Option<T> {
        let bucket = self.bucket(key);
        let span = &mut self.buckets[bucket];
        let members = &mut self.slots[span.slots()];
        let place = members.iter().position(is_it)?;
        span.len -= 1;
        self.len -= 1;
        self.is_tight = false;
        members.swap(place, span.len as usize);
        members.last().copied()
    }

    /// The number of buckets.
    pub fn buckets(&self) -> usize {
        self.buckets.len()
    }

    /// The bucket that a cell falls in, until the next rebuild.
    #[inline(always)]
    pub fn bucket(&self, key: Key) -> usize {
        key.0 as usize & (self.buckets.len() - 1)
    }

    /// The members of all the cells that fall in a bucket.
    ///
    /// # Panics
    /// If there is no such bucket.
    #[inline(always)]
    pub fn members(&self, bucket: usize) -> &[T] {
        &self.slots[self.buckets[bucket].slots()]
    }

    /// All the members, bucket by bucket.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        // Most buckets are empty, and no CPU can predict which. After a rebuild there is no need to ask.
        let (tight, scattered) = if self.is_tight { (self.len, &[][..]) } else { (0, &self.buckets[..]) };
        self.slots[..tight].iter().chain(scattered.iter().flat_map(|span| &self.slots[span.slots()]))
    }

    /// A fixed number of slots from a bucket's start on, and how many of them are its members, for a narrow phase that
    /// does not branch on that. After a rebuild, the others hold other buckets' members or the default.
    ///
    /// It is `None` if there is no such bucket or it has more members, and may be after an insertion.
    #[inline(always)]
    pub fn glance(&self, bucket: usize) -> Option<(&[T; GLANCE], usize)> {
        let span = self.buckets.get(bucket).filter(|span| span.len as usize <= GLANCE)?;
        Some((self.slots.get(span.start as usize..)?.first_chunk()?, span.len as usize))
    }

    #[cold]
    fn compact(&mut self) {
        let mut slots = Vec::with_capacity(self.slots.capacity());
        for span in &mut self.buckets {
            let start = slots.len() as u32;
            slots.extend_from_slice(&self.slots[span.slots()]);
            span.start = start;
        }
        self.packed = slots.len();
        self.slots = slots;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn cells(most: usize) -> impl Strategy<Value = Vec<[i64; 2]>> {
        prop::collection::vec(prop::array::uniform2(prop_oneof![9 => -4..4_i64, 1 => any::<i64>()]), 0..most)
    }

    /// Numbered from 1, so that no member is the default.
    fn numbered(cells: &[[i64; 2]]) -> Vec<(Key, u32)> {
        cells.iter().copied().map(Key::of).zip(1..).collect()
    }

    fn filed_in(hash: &SpatialHash<u32>, bucket: usize, entries: &[(Key, u32)]) -> Vec<u32> {
        entries.iter().filter(|(key, _)| hash.bucket(*key) == bucket).map(|(_, member)| *member).collect()
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_rebuild_files_each_member_in_order_and_forgets_the_former_ones(
            former in cells(80), now in cells(40), buckets in 0..40_usize,
        ) {
            let mut hash = SpatialHash::default();
            hash.rebuild(16, former.iter().map(|cell| (Key::of(*cell), u32::MAX)));
            let entries = numbered(&now);
            hash.rebuild(buckets, entries.iter().copied());
            for bucket in 0..hash.buckets() {
                let members = filed_in(&hash, bucket, &entries);
                prop_assert_eq!(hash.members(bucket), &members);
                let glance = hash.glance(bucket);
                prop_assert_eq!(glance.is_some(), members.len() <= GLANCE);
                if let Some((slots, count)) = glance {
                    prop_assert_eq!(&slots[..count], &members);
                    prop_assert!(!slots.contains(&u32::MAX));
                }
            }
            prop_assert!(hash.glance(hash.buckets()).is_none());
            prop_assert!(hash.iter().eq((0..hash.buckets()).flat_map(|bucket| hash.members(bucket))));
        }

        #[test]
        fn insertions_and_removals_lose_no_member_and_keep_no_removed_one(
            first in cells(30), later in cells(200), removals in prop::collection::vec(0..40_usize, 200),
            buckets in 1..9_usize,
        ) {
            let mut entries = numbered(&first);
            let mut hash = SpatialHash::default();
            hash.rebuild(buckets, entries.iter().copied());
            for ((cell, member), removal) in later.into_iter().zip(100..).zip(removals) {
                hash.insert(Key::of(cell), member);
                entries.push((Key::of(cell), member));
                if removal < entries.len() {
                    let (key, member) = entries.remove(removal);
                    prop_assert_eq!(hash.remove(key, |other| *other == member), Some(member));
                    prop_assert_eq!(hash.remove(key, |other| *other == member), None);
                }
                for bucket in 0..hash.buckets() {
                    let mut members = hash.members(bucket).to_vec();
                    members.sort_unstable();
                    prop_assert_eq!(members, filed_in(&hash, bucket, &entries));
                }
                prop_assert!(hash.iter().eq((0..hash.buckets()).flat_map(|bucket| hash.members(bucket))));
            }
        }

        #[test]
        fn a_rectangle_has_one_key_for_each_of_its_cells(
            first in prop::array::uniform2(-1000..1000_i64), size in prop::array::uniform2(-2..9_i64),
        ) {
            let cells = Cells { first, last: [0, 1].map(|axis| first[axis] + size[axis] - 1) };
            let keys: std::collections::BTreeSet<_> = cells.keys().map(|key| key.0).collect();
            prop_assert_eq!(cells.count(), size[0].max(0) * size[1].max(0));
            prop_assert_eq!(keys.len() as i64, cells.count());
            prop_assert_eq!(keys.contains(&Key::of(cells.last).0), cells.count() > 0);
        }
    }

    #[test]
    fn a_member_that_keeps_moving_takes_bounded_room() {
        let mut hash = SpatialHash::default();
        hash.rebuild(8, std::iter::empty());
        for column in 0..10_000 {
            hash.insert(Key::of([column, 0]), 1);
            assert_eq!(hash.remove(Key::of([column, 0]), |_| true), Some(1));
        }
        assert!(hash.slots.len() < 100, "{} slots", hash.slots.len());
    }

    #[test]
    fn a_column_of_cells_at_round_distances_spreads_over_the_buckets() {
        for stride in [1, 16, 1000, 4096] {
            let mut hash = SpatialHash::default();
            hash.rebuild(8192, (0..4096).map(|at| (Key::of([0, at * stride]), 0_u8)));
            assert!((0..8192).all(|bucket| hash.members(bucket).len() < 16), "at a stride of {stride}");
        }
    }
}
