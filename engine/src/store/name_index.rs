//! From a column's name to its place, in one probe or so. Systems look columns up in every batch of rows.

use lockstride_schema::{ColumnDecl, Scalar};

use super::ColumnKey;
use crate::Name;

/// The most columns of one kind. A place is a byte.
pub(crate) const MAX_COLUMNS: usize = 256;
const SLOTS: usize = 4 * MAX_COLUMNS;

/// An open-addressed table of places. A name is a hash already.
pub(super) struct NameIndex {
    /// A free one holds 0, and so leads to the first column.
    slots: [u8; SLOTS],
    entries: [Entry; MAX_COLUMNS],
}

/// What a look-up reads of a column, in one place.
#[derive(Clone, Copy, Default)]
struct Entry {
    name: Name,
    cell_type: u32,
    stride: u32,
}

impl NameIndex {
    pub(super) fn new(columns: &[ColumnDecl]) -> Box<Self> {
        assert!(columns.len() <= MAX_COLUMNS);
        let mut index = Box::new(Self { slots: [0; SLOTS], entries: [Entry::default(); MAX_COLUMNS] });
        for (place, column) in columns.iter().enumerate() {
            let name = Name::new(&column.name);
            let free = probes(name).find(|slot| index.slots[*slot] == 0).expect("most of the slots are free");
            index.slots[free] = place as u8;
            index.entries[place] =
                Entry { name, cell_type: cell_type(column.scalar, column.width), stride: column.stride() as u32 };
        }
        index
    }

    #[inline]
    pub(super) fn find(&self, name: Name) -> Option<usize> {
        for place in probes(name).map(|slot| usize::from(self.slots[slot])) {
            if self.entries[place].name == name {
                return Some(place);
            } else if place == 0 {
                break;
            }
        }
        None
    }

    /// The same for a column of a type. It takes one probe, and so misses a few.
    #[inline(always)]
    pub(super) fn guess(&self, key: &ColumnKey) -> Option<usize> {
        let place = usize::from(self.slots[probes(key.name).next()?]);
        let entry = &self.entries[place];
        (entry.name == key.name && entry.cell_type == cell_type(key.scalar, key.width)).then_some(place)
    }

    /// The bytes of a row of the column at a place.
    #[inline(always)]
    pub(super) fn stride(&self, place: usize) -> usize {
        self.entries[place % MAX_COLUMNS].stride as usize
    }
}

#[inline(always)]
fn probes(name: Name) -> impl Iterator<Item = usize> {
    ((name.to_bits() >> 48) as usize..).map(|slot| slot % SLOTS)
}

/// A column's type as one number.
#[inline(always)]
fn cell_type(scalar: Scalar, width: usize) -> u32 {
    (width as u32) << 8 | scalar as u32
}
