//! A body among zones at one moment, and the edges between two such moments.

use std::collections::BTreeSet;

use glam::DVec3;
use lockstride_engine::Name;
use smallvec::SmallVec;

use crate::events::ZoneCrossed;
use crate::mode::{Entry, MAX_MODES, Modes};
use crate::zone::Zones;
use crate::zone::stance::Stance;

/// Feet that float at a surface are that deep, whatever the rounding. In metres.
const AFLOAT: f64 = 1e-6;
/// How much shallower they must stand for the mode to end.
const ASHORE: f64 = 1e-3;

/// The passes right through a zone that one step reports, shared evenly among the bodies.
const MAX_PASSES: usize = 1 << 20;
/// The share of each, however many there are.
const LEAST_PASSES: usize = 256;

/// For each: the part of the way, whether it leads in, and the zone.
type Edges = SmallVec<[(f64, bool, u32); 8]>;

/// The depth that was last found at one moment. Many modes may name the same volumes, and each look climbs a stack of zones.
#[derive(Default)]
pub(crate) struct LastDepth {
    tags: SmallVec<[Name; 4]>,
    depth: Option<f64>,
}

/// A body among zones, at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub(crate) zones: &'a Zones,
    pub(crate) near: &'a [u32],
    pub(crate) feet: DVec3,
    pub(crate) is_grounded: bool,
    pub(crate) up: DVec3,
    pub(crate) scale: f64,
}

impl<'a> Moment<'a> {
    pub(crate) fn new(zones: &'a Zones, near: &'a [u32], stance: Stance, is_grounded: bool) -> Self {
        Self { zones, near, feet: stance.feet.into(), is_grounded, up: stance.up.into(), scale: stance.scale }
    }

    pub(crate) fn zones(self) -> impl Iterator<Item = u32> {
        self.near.iter().copied().filter(move |index| self.holds(*index))
    }

    pub(crate) fn holds(self, index: u32) -> bool {
        self.zones.try_get(index).is_some_and(|zone| zone.shape.holds(self.feet))
    }

    /// The lowest index among the enabled modes whose volume holds the feet deep enough, and that pass a test.
    pub(crate) fn first_mode(self, modes: &Modes, mut accepts: impl FnMut(u32, &Entry) -> bool) -> Option<u32> {
        let mut last_depth = LastDepth::default();
        let tags = self.zones().flat_map(|index| &self.zones.get(index).tags);
        // Many zones may name one mode, and each try looks at them all.
        let mut tried = None;
        let mut is_untried = |index: u32| {
            let word = &mut tried.get_or_insert([0_u64; MAX_MODES / 64])[index as usize / 64];
            let bit = 1 << (index % 64);
            std::mem::replace(word, *word | bit) & bit == 0
        };
        let mut first = None;
        for &index in tags.filter_map(|tag| modes.by_volume.get(tag)).flatten() {
            let entry = modes.entry(index);
            let is_candidate = first.is_none_or(|first| index < first) && is_untried(index);
            if is_candidate && self.starts(entry, &mut last_depth) && accepts(index, entry) {
                first = Some(index);
            }
        }
        first
    }

    #[inline]
    fn depth(self, tags: &[Name]) -> Option<f64> {
        if self.up == DVec3::Y {
            self.zones.depth_among(self.near, self.feet, tags)
        } else {
            self.zones.depth_along(self.near, self.feet, self.up, tags)
        }
    }

    /// Whether the feet are deep enough in one of the volumes that start a mode.
    pub(crate) fn starts(self, entry: &Entry, last: &mut LastDepth) -> bool {
        if last.tags[..] != entry.enter.volumes[..] {
            last.tags = entry.enter.volumes[..].into();
            last.depth = self.depth(&last.tags);
        }
        last.depth.is_some_and(|depth| depth >= entry.mode.least_depth() * self.scale - AFLOAT)
    }

    /// Whether they are in one of those whose leaving ends it, and not standing in its shallows.
    pub(crate) fn keeps(self, entry: &Entry) -> bool {
        let depth = self.depth(&entry.exit.volumes);
        depth.is_some_and(|depth| !self.is_grounded || depth >= entry.mode.least_depth() * self.scale - ASHORE)
    }

    /// Whether the volumes of a mode keep them now, and not at a later moment.
    pub(crate) fn leaves(self, later: Self, entry: &Entry) -> bool {
        !entry.exit.volumes.is_empty() && self.keeps(entry) && !later.keeps(entry)
    }

    /// Reports the edges on the straight way to another moment in order. `bodies` counts those that share the limit on
    /// passes.
    #[inline]
    pub(crate) fn cross_to(self, now: Self, bodies: impl Fn() -> usize, mut report: impl FnMut(ZoneCrossed)) {
        let mut edges = Edges::new();
        for &index in self.near {
            let shape = self.zones.get(index).shape;
            let was_in = shape.holds(self.feet);
            let is_in = shape.holds(now.feet);
            if !(was_in & is_in) {
                let [enter, leave] = shape.crossing(self.feet, now.feet);
                let is_through = !was_in && !is_in && enter < leave;
                edges.extend((is_in || is_through).then_some((enter, true, index)));
                edges.extend((was_in || is_through).then_some((leave, false, index)));
            }
        }
        edges.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        if edges.len() > 2 * LEAST_PASSES {
            self.keep_first_passes(now, (MAX_PASSES / bodies()).max(LEAST_PASSES), &mut edges);
        }
        edges.iter().for_each(|&(_, entered, index)| report(ZoneCrossed { zone: self.zones.get(index).id, entered }));
    }

    /// Drops both edges of each further zone that holds neither end of the way. The edges are in order.
    #[cold]
    fn keep_first_passes(self, now: Self, most: usize, edges: &mut Edges) {
        let mut passed = BTreeSet::new();
        edges.retain(|&mut (_, entered, index)| {
            let is_pass = !self.holds(index) && !now.holds(index);
            !is_pass || if entered { passed.len() < most && passed.insert(index) } else { passed.contains(&index) }
        });
    }

    /// Reports the zones that hold it at only one of two moments: those left, and then those entered.
    pub(crate) fn jump(before: Option<Self>, now: Self, mut report: impl FnMut(ZoneCrossed)) {
        if let Some(before) = before {
            let left = before.zones().filter(|index| !now.holds(*index));
            left.for_each(|index| report(ZoneCrossed { zone: before.zones.get(index).id, entered: false }));
        }
        let entered = now.zones().filter(|index| !before.is_some_and(|before| before.holds(*index)));
        entered.for_each(|index| report(ZoneCrossed { zone: now.zones.get(index).id, entered: true }));
    }
}
