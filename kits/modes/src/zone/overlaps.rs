//! The limit on zones in one place. Each sends an event for every body there, so a heap would fill any memory.
//!
//! Zones are ranked by their longest side, and each may overlap only so many of those before it. That bounds the zones
//! around any point, and still lets a large one hold any number of small ones.

use std::cmp::Reverse;

use lockstride_engine::{Fault, Value};
use rstar::{AABB, RTree, RTreeObject};

use super::Shape;

const MAX_OVERLAPS: usize = 256;
/// With room for many bodies the limit is this over their number, down to the least.
const MAX_PRODUCT: usize = 1 << 24;
const LEAST_OVERLAPS: usize = 16;

/// The bounds of the registry's enabled zones, as a resource.
#[derive(Default)]
pub(super) struct Overlaps {
    tree: RTree<Ranked>,
    /// It is set as the game loads, since a registry must accept again what it has accepted once.
    limit: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
struct Ranked {
    /// The bits of its longest side, and its index in the registry.
    rank: (Reverse<u64>, usize),
    bounds: AABB<[f64; 3]>,
}

impl Ranked {
    fn new(index: usize, shape: Shape) -> Option<Self> {
        let [min, max] = shape.bounds()?;
        let rank = (Reverse((max - min).max_element().to_bits()), index);
        Some(Self { rank, bounds: AABB::from_corners(min.into(), max.into()) })
    }
}

impl RTreeObject for Ranked {
    type Envelope = AABB<[f64; 3]>;

    fn envelope(&self) -> Self::Envelope {
        self.bounds
    }
}

impl Overlaps {
    /// Those that replace these. There is a shape for each entry, and room for so many `bodies`.
    pub(super) fn anew(
        &self,
        shapes: impl Iterator<Item = Shape>,
        entries: &[Value],
        bodies: usize,
    ) -> Result<Self, Fault> {
        let limit = self.limit.unwrap_or((MAX_PRODUCT / bodies.max(1)).clamp(LEAST_OVERLAPS, MAX_OVERLAPS));
        let mut zones: Vec<_> = shapes.enumerate().filter_map(|(index, shape)| Ranked::new(index, shape)).collect();
        zones.sort_unstable_by_key(|zone| zone.rank);
        let mut all = Self { tree: RTree::new(), limit: Some(limit) };
        // Largest first, so that no search meets more zones than the limit.
        for zone in zones {
            if all.is_crowded(&zone) {
                return Err(all.refusal(&entries[zone.rank.1], "this zone"));
            }
            all.tree.insert(zone);
        }
        Ok(all)
    }

    /// Changes the shape of the entry at an index, unless that passes the limit.
    pub(super) fn replace(&mut self, index: usize, old: Shape, new: Shape, entry: &Value) -> Result<(), Fault> {
        let [old, new] = [old, new].map(|shape| Ranked::new(index, shape));
        if old == new {
            return Ok(());
        }
        self.swap(old, new);
        let crowded = new.and_then(|new| {
            let mut affected =
                self.tree.locate_in_envelope_intersecting(new.bounds).filter(|zone| zone.rank > new.rank);
            let smaller = || affected.any(|zone| self.is_crowded(zone)).then_some("a zone that this one overlaps");
            self.is_crowded(&new).then_some("this zone").or_else(smaller)
        });
        let Some(which) = crowded else { return Ok(()) };
        self.swap(new, old);
        Err(self.refusal(entry, which))
    }

    fn swap(&mut self, old: Option<Ranked>, new: Option<Ranked>) {
        if let Some(old) = old {
            self.tree.remove(&old);
        }
        if let Some(new) = new {
            self.tree.insert(new);
        }
    }

    fn is_crowded(&self, zone: &Ranked) -> bool {
        let mut larger = self.tree.locate_in_envelope_intersecting(zone.bounds).filter(|other| other.rank < zone.rank);
        larger.nth(self.limit()).is_some()
    }

    fn limit(&self) -> usize {
        self.limit.unwrap_or(MAX_OVERLAPS)
    }

    fn refusal(&self, entry: &Value, which: &str) -> Fault {
        let limit = self.limit();
        let crowd = if limit < MAX_OVERLAPS { ", which is the limit with room for so many bodies" } else { "" };
        entry.fault(format!(
            "too many zones in one place: {which} overlaps more than {limit} that are at least as large{crowd}"
        ))
    }
}
