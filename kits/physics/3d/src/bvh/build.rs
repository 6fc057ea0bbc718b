//! Building a [`Bvh`] from the top down, by the binned surface-area heuristic (SAH).
//!
//! A node starts as one group of items. The costliest group is split in two until there are eight, and each becomes a
//! leaf or a node of its own.

use std::ops::Range;

use glam::Vec3;

use super::node::{Aabb, LEAF, Node};
use super::tree::Bvh;

const BINS: usize = 12;
/// At most about so many items of a group choose its split.
const SAMPLES: usize = 256;
/// The size of a typical query, by which every box is grown for its cost. In metres.
const QUERY: Vec3 = Vec3::new(0.75, 2.0, 0.75);
/// Past this depth a group is simply halved, so that no input makes a tree deep.
const MAX_SAH_DEPTH: usize = 20;

/// A box to sort into the tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub(crate) bounds: Aabb,
    pub(crate) id: u32,
}

/// What a leaf may hold.
#[derive(Clone, Copy)]
pub(crate) struct LeafLimits {
    pub(crate) items: usize,
    /// The longest side of a leaf of several items.
    pub(crate) side: f32,
}

impl Aabb {
    const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn around(items: &[Item]) -> Self {
        items.iter().fold(Self::EMPTY, |bounds, item| bounds.union(item.bounds))
    }

    /// In proportion to the chance that a query touches it. The sides weigh less than the top, since bodies are
    /// spread over floors and not through space.
    fn hit_chance(self) -> f32 {
        let size = self.max - self.min + QUERY;
        size.x * size.z + 0.25 * size.y * (size.x + size.z)
    }

    /// What it can be sorted by: its centre on each axis, and its size, which sets a floor apart from what is on it.
    fn keys(self) -> [f32; 4] {
        let center = self.min + self.max;
        let size = self.max - self.min;
        [center.x, center.y, center.z, size.x + size.y + size.z]
    }
}

#[derive(Clone)]
struct Group {
    items: Range<usize>,
    bounds: Aabb,
}

impl Bvh {
    /// Makes room for any tree of so many leaves.
    pub(crate) fn reserve(&mut self, leaves: usize) {
        self.nodes.reserve(leaves.saturating_sub(self.nodes.len()));
    }

    /// Builds the tree anew in its old memory. `leaf` stores some items, and returns their number.
    pub(crate) fn rebuild(&mut self, items: &mut [Item], limits: LeafLimits, mut leaf: impl FnMut(&[Item]) -> u32) {
        self.nodes.clear();
        self.entry_grids = Default::default();
        if !items.is_empty() {
            self.add_node(items, Aabb::around(items), limits, 0, &mut leaf);
        }
    }

    fn add_node(
        &mut self,
        items: &mut [Item],
        bounds: Aabb,
        limits: LeafLimits,
        depth: usize,
        leaf: &mut impl FnMut(&[Item]) -> u32,
    ) -> u32 {
        let is_leaf = |Group { items, bounds }: &Group| {
            items.len() == 1 || items.len() <= limits.items && (bounds.max - bounds.min).max_element() <= limits.side
        };
        let mut groups = smallvec::SmallVec::<[Group; 8]>::new();
        groups.push(Group { items: 0..items.len(), bounds });
        while groups.len() < 8 {
            let weight = |group: &Group| group.bounds.hit_chance() * group.items.len() as f32;
            let open = (0..groups.len()).filter(|index| !is_leaf(&groups[*index]));
            let Some(index) = open.max_by(|a, b| weight(&groups[*a]).total_cmp(&weight(&groups[*b]))) else { break };
            let Range { start, end } = groups[index].items;
            let middle = start + split(&mut items[start..end], limits.items, depth);
            let [first, second] = [start..middle, middle..end]
                .map(|range| Group { bounds: Aabb::around(&items[range.clone()]), items: range });
            groups[index] = first;
            groups.push(second);
        }

        let index = self.nodes.len();
        let mut node = Node::EMPTY;
        self.nodes.push(node);
        for (lane, group) in groups.iter().enumerate() {
            let items = &mut items[group.items.clone()];
            let child = match is_leaf(group) {
                true => leaf(items) | LEAF,
                false => self.add_node(items, group.bounds, limits, depth + 1, leaf),
            };
            node.set(lane, child, group.bounds);
        }
        self.nodes[index] = node;
        index as u32
    }
}

/// Reorders two or more items into two groups, and returns the size of the first.
fn split(items: &mut [Item], leaf_items: usize, depth: usize) -> usize {
    let cut = (depth < MAX_SAH_DEPTH).then(|| cheapest_cut(items, leaf_items)).flatten();
    let Some((key, threshold)) = cut else { return items.len() / 2 };
    let mut first = 0;
    for index in 0..items.len() {
        let is_first = items[index].bounds.keys()[key] < threshold;
        items.swap(first, index);
        first += usize::from(is_first);
    }
    if first == 0 || first == items.len() { items.len() / 2 } else { first }
}

/// A key, and the value of it that parts the items best.
fn cheapest_cut(items: &[Item], leaf_items: usize) -> Option<(usize, f32)> {
    let mut least = [f32::INFINITY; 4];
    let mut most = [f32::NEG_INFINITY; 4];
    let mut largest = items[0];
    for item in items {
        let keys = item.bounds.keys();
        if keys[3] > most[3] {
            largest = *item;
        }
        least = std::array::from_fn(|key| if keys[key] < least[key] { keys[key] } else { least[key] });
        most = std::array::from_fn(|key| if keys[key] > most[key] { keys[key] } else { most[key] });
    }
    let scale: [f32; 4] = std::array::from_fn(|key| BINS as f32 / (most[key] - least[key] + 1e-6));

    // The stride is odd, since meshes often come as pairs of triangles.
    let stride = (items.len() / SAMPLES) | 1;
    let mut bins = [[(Aabb::EMPTY, 0); BINS]; 4];
    for item in items.iter().step_by(stride).chain((stride > 1).then_some(&largest)) {
        for (key, value) in item.bounds.keys().into_iter().enumerate() {
            let (bounds, count) = &mut bins[key][(((value - least[key]) * scale[key]) as usize).min(BINS - 1)];
            *bounds = bounds.union(item.bounds);
            *count += stride;
        }
    }

    let cost = |(bounds, count): (Aabb, usize)| bounds.hit_chance() * count.div_ceil(leaf_items) as f32;
    let join = |a: (Aabb, usize), b: (Aabb, usize)| (a.0.union(b.0), a.1 + b.1);
    let mut best: Option<(f32, usize, usize)> = None;
    for (key, bins) in bins.iter().enumerate() {
        let mut after = *bins;
        (0..BINS - 1).rev().for_each(|bin| after[bin] = join(after[bin], after[bin + 1]));
        let mut before = bins[0];
        for bin in (1..BINS).filter(|bin| bins[*bin].1 > 0) {
            let total = cost(before) + cost(after[bin]);
            if before.1 > 0 && best.is_none_or(|(least, ..)| total < least) {
                best = Some((total, key, bin));
            }
            before = join(before, bins[bin]);
        }
    }
    best.map(|(_, key, bin)| (key, least[key] + bin as f32 / scale[key]))
}
