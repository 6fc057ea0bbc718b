//! Who may meet whom in a step. Each member has a reach, which holds all of its way, and is linked to those whose reach
//! overlaps that.

use super::grid::Grid;
use super::member::{ROUNDING, SKIN};
use crate::corners::{Corners, are_within, union};

/// Room for so many links is made at once. A body in a packed crowd has eight.
const LINKS_EACH: usize = 16;

/// A place in a member's list of neighbours. The default is its end.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor(u32);

#[derive(Clone, Copy)]
struct Link {
    other: u32,
    next: Cursor,
}

#[derive(Default)]
pub(super) struct Neighbours {
    /// Where each member is now.
    pub(super) boxes: Vec<Corners>,
    reaches: Vec<Corners>,
    firsts: Vec<Cursor>,
    links: Vec<Link>,
    grid: Grid,
    found: Vec<u64>,
}

impl Neighbours {
    /// Starts anew, for so many members of about this length.
    pub(super) fn reset(&mut self, count: usize, length: f64) {
        self.boxes.resize(count, Corners::default());
        self.reaches.resize(count, Corners::default());
        self.firsts.clear();
        self.firsts.resize(count, Cursor::default());
        self.links.clear();
        self.links.reserve(LINKS_EACH * count);
        self.found.clear();
        self.found.reserve(2 * count);
        self.grid.reset(count, length);
    }

    /// Adds a member, or else says which one its box is in. Since those are all apart, even a heap has few in one cell.
    pub(super) fn admit(&mut self, index: usize, start: Corners, reach: Corners) -> Result<(), usize> {
        self.boxes[index] = start;
        self.find(reach);
        let mut found = self.found.iter().map(|other| *other as usize);
        if let Some(other) = found.find(|other| are_within(start, self.boxes[*other], -SKIN)) {
            return Err(other);
        }
        self.link(index, reach);
        Ok(())
    }

    /// Lets a member's reach hold one more place.
    #[inline]
    pub(super) fn cover(&mut self, index: usize, place: Corners) {
        let reach = union(self.reaches[index], place);
        if reach != self.reaches[index] {
            self.grow(index, reach);
        }
    }

    /// Whether no other member is so deep in a region of one's reach.
    #[inline]
    pub(super) fn is_clear(&self, index: usize, region: Corners, depth: f64) -> bool {
        !self.of(index).any(|other| are_within(region, self.boxes[other], -depth))
    }

    pub(super) fn first(&self, index: usize) -> Cursor {
        self.firsts[index]
    }

    /// The neighbour at a cursor, which moves on. Links that are added meanwhile are not met.
    #[inline]
    pub(super) fn next(&self, cursor: &mut Cursor) -> Option<usize> {
        let link = self.links.get((cursor.0 as usize).wrapping_sub(1))?;
        *cursor = link.next;
        Some(link.other as usize)
    }

    #[inline]
    pub(super) fn of(&self, index: usize) -> impl Iterator<Item = usize> {
        let mut cursor = self.first(index);
        std::iter::from_fn(move || self.next(&mut cursor))
    }

    #[inline(never)]
    fn grow(&mut self, index: usize, reach: Corners) {
        let old = self.reaches[index];
        self.find(reach);
        self.found.retain(|other| !are_within(old, self.reaches[*other as usize], -ROUNDING));
        self.link(index, reach);
    }

    /// They are sorted, so that no result depends on the cells or the buckets.
    fn find(&mut self, reach: Corners) {
        self.found.clear();
        self.grid.search(reach, &mut self.found);
        if !self.found.is_empty() {
            self.found.sort_unstable();
            self.found.dedup();
            self.found.retain(|other| are_within(reach, self.reaches[*other as usize], -ROUNDING));
        }
    }

    fn link(&mut self, index: usize, reach: Corners) {
        self.reaches[index] = reach;
        self.grid.insert(reach, index as u32);
        for &other in &self.found {
            for [from, to] in [[index, other as usize], [other as usize, index]] {
                self.links.push(Link { other: to as u32, next: self.firsts[from] });
                self.firsts[from] = Cursor(self.links.len() as u32);
            }
        }
    }
}
