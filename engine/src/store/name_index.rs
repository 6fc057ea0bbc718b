//! From a column's name to its place, in one probe or so. Systems look columns up in every batch of rows.

use crate::Name;

/// The most columns of one kind.
pub(crate) const MAX_COLUMNS: usize = 256;
const SLOTS: usize = 2 * MAX_COLUMNS;
const EMPTY: u16 = u16::MAX;

/// An open-addressed table of places. A name is a hash already.
pub(super) struct NameIndex {
    names: Vec<Name>,
    slots: Box<[u16; SLOTS]>,
}

impl NameIndex {
    pub(super) fn new(names: Vec<Name>) -> Self {
        assert!(names.len() <= MAX_COLUMNS);
        let mut slots = Box::new([EMPTY; SLOTS]);
        for (name, place) in names.iter().zip(0..) {
            let free = probes(*name).find(|slot| slots[*slot] == EMPTY).expect("half of the slots are free");
            slots[free] = place;
        }
        Self { names, slots }
    }

    #[inline]
    pub(super) fn find(&self, name: Name) -> Option<usize> {
        for slot in probes(name) {
            let place = usize::from(self.slots[slot]);
            if *self.names.get(place)? == name {
                return Some(place);
            }
        }
        None
    }
}

#[inline]
fn probes(name: Name) -> impl Iterator<Item = usize> {
    ((name.to_bits() >> 48) as usize..).map(|slot| slot % SLOTS)
}
