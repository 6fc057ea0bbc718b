//! Who may meet whom in a step. Each member has a reach, which holds all of its way, and is linked to those whose reach
//! overlaps that.

use super::member::{ROUNDING, SKIN};
use crate::broad_phase::BroadPhase;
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
    broad_phase: BroadPhase,
    found: Vec<u64>,
}

impl Neighbours {
    /// Starts anew, for members that are at least about `side` long.
    pub(super) fn reset(&mut self, count: usize, side: f64) {
        self.boxes.resize(count, Corners::default());
        self.reaches.resize(count, Corners::default());
        self.firsts.clear();
        self.firsts.resize(count, Cursor::default());
        self.links.clear();
        self.links.reserve(LINKS_EACH * count);
        self.found.clear();
        self.found.reserve(2 * count);
        self.broad_phase.clear(count, 2.0 * side);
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
        let old = self.reaches[index];
        let reach = union(old, place);
        if reach != old {
            self.find(reach);
            self.found.retain(|other| !are_within(old, self.reaches[*other as usize], -ROUNDING));
            self.link(index, reach);
        }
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

    /// They are sorted, so that no result depends on the cells or the buckets.
    fn find(&mut self, [least, most]: Corners) {
        self.found.clear();
        let inside = [least.map(|side| side + ROUNDING / 2.0), most.map(|side| side - ROUNDING / 2.0)];
        self.broad_phase.search(inside, |other| self.found.push(other as u64));
        self.found.sort_unstable();
    }

    fn link(&mut self, index: usize, reach: Corners) {
        self.reaches[index] = reach;
        self.broad_phase.insert(reach, index as u32);
        for &other in &self.found {
            for [from, to] in [[index, other as usize], [other as usize, index]] {
                self.links.push(Link { other: to as u32, next: self.firsts[from] });
                self.firsts[from] = Cursor(self.links.len() as u32);
            }
        }
    }
}
