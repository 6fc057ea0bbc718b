//! The BVH itself, and the broad phase of an overlap: the leaves that a box touches.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x8};
use glam::Vec3;
use prefetch_index::prefetch_index;

use super::entry_grid::{EntryGrid, Spacing};
use super::node::{Aabb, LEAF, Node};
use super::prism::Prism;
use crate::wide::{Vec3x8, bits};

/// How far ahead in its queue a search of several boxes asks for nodes.
const PREFETCH_DISTANCE: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Bvh {
    /// The root comes first.
    pub(super) nodes: Vec<Node>,
    /// For upright queries, and for tilted ones.
    pub(super) entry_grids: [EntryGrid; 2],
}

/// The lists of a search, kept so that the next one need not allocate.
#[derive(Default)]
pub(crate) struct Search {
    nodes: Vec<u32>,
    /// Which box each of those is for, if there are several.
    box_indexes: Vec<u32>,
    leaves: Vec<u32>,
}

impl Search {
    pub(crate) fn with_room(entries: usize) -> Self {
        Self { nodes: vec![0; entries], box_indexes: vec![0; entries], leaves: vec![0; entries] }
    }
}

impl Bvh {
    /// Lets small queries skip the upper levels. It costs three nodes for every four leaves, so it is for a static shape.
    pub(crate) fn add_entry_grids(&mut self) {
        let tree = self.nodes.len();
        self.entry_grids = [Spacing::UPRIGHT, Spacing::TILTED]
            .map(|it| EntryGrid::build(&mut self.nodes, tree, it).unwrap_or_default());
    }

    /// The box of each child of the root.
    pub(crate) fn outline(&self) -> impl Iterator<Item = Aabb> {
        self.nodes.first().into_iter().flat_map(Node::children).map(|(_, bounds)| bounds)
    }

    /// The leaves whose boxes touch this one.
    #[inline(never)]
    pub(crate) fn touching<'s>(&self, simd: Level, corners: [Vec3; 2], search: &'s mut Search) -> &'s [u32] {
        dispatch!(simd, simd => self.touching_within(simd, corners, None, search))
    }

    /// The same for the box around a query that may be tilted. Leaves in the corners of that are left out.
    ///
    /// It goes breadth first and does not branch on a child, so that the nodes of a level load side by side.
    #[inline(always)]
    pub(crate) fn touching_within<'s, S: Simd>(
        &self,
        simd: S,
        [low, high]: [Vec3; 2],
        prism: Option<&Prism>,
        search: &'s mut Search,
    ) -> &'s [u32] {
        let mut next = 0;
        let mut queued = 0;
        let mut found = 0;
        let Some(mut node) = self.nodes.get(self.entry_grids[usize::from(prism.is_some())].find([low, high])) else {
            return &[];
        };
        loop {
            node.queue_children(simd, [low, high], prism, search, [&mut queued, &mut found]);
            if next == queued {
                return &search.leaves[..found];
            }
            node = &self.nodes[search.nodes[next] as usize];
            next += 1;
        }
    }

    /// The same for several boxes together, so that the nodes of all load side by side. A leaf may be listed twice.
    #[inline(always)]
    pub(crate) fn touching_any<'s, S: Simd>(
        &self,
        simd: S,
        boxes: &[[Vec3; 2]],
        is_tilted: bool,
        search: &'s mut Search,
    ) -> &'s [u32] {
        let mut next = 0;
        let mut queued = 0;
        let mut found = 0;
        for (box_index, corners) in boxes.iter().enumerate() {
            room(&mut search.nodes, queued)[0] = self.entry_grids[usize::from(is_tilted)].find(*corners) as u32;
            room(&mut search.box_indexes, queued)[0] = box_index as u32;
            self.prefetch(search.nodes[queued]);
            queued += usize::from(!self.nodes.is_empty());
        }
        while next < queued {
            let node = &self.nodes[search.nodes[next] as usize];
            let box_index = search.box_indexes[next];
            self.prefetch(search.nodes[(next + PREFETCH_DISTANCE).min(queued - 1)]);
            room(&mut search.box_indexes, queued).fill(box_index);
            node.queue_children(simd, boxes[box_index as usize], None, search, [&mut queued, &mut found]);
            next += 1;
        }
        &search.leaves[..found]
    }

    /// Asks for a node's four cache lines, and does not wait for them.
    #[inline(always)]
    fn prefetch(&self, node: u32) {
        if let Some(node) = self.nodes.get(node as usize) {
            [&node.min[0][..], &node.min[2], &node.max[1]].into_iter().for_each(|row| prefetch_index(row, 0));
            prefetch_index(&node.children[..], 0);
        }
    }
}

impl Node {
    /// Adds the children that touch a box to a search's lists, whose lengths are given.
    #[inline(always)]
    fn queue_children<S: Simd>(
        &self,
        simd: S,
        [low, high]: [Vec3; 2],
        prism: Option<&Prism>,
        search: &mut Search,
        [queued, found]: [&mut usize; 2],
    ) {
        let min = Vec3x8::load(simd, &self.min);
        let max = Vec3x8::load(simd, &self.max);
        let mut touches = (min.x.simd_le(high.x) & max.x.simd_ge(low.x))
            & (min.y.simd_le(high.y) & max.y.simd_ge(low.y))
            & (min.z.simd_le(high.z) & max.z.simd_ge(low.z));
        if let Some(prism) = prism {
            touches &= prism.touches(min, max);
        }
        let children = u32x8::from_slice(simd, &self.children);
        let is_leaf = (children & LEAF).simd_eq(LEAF);
        children.compress(touches & !is_leaf).store_slice(room(&mut search.nodes, *queued));
        (children ^ LEAF).compress(touches & is_leaf).store_slice(room(&mut search.leaves, *found));
        *queued += bits(touches & !is_leaf).count_ones() as usize;
        *found += bits(touches & is_leaf).count_ones() as usize;
    }
}

#[inline(always)]
fn room(list: &mut Vec<u32>, start: usize) -> &mut [u32] {
    if list.len() < start + 8 {
        grow(list);
    }
    &mut list[start..start + 8]
}

#[cold]
fn grow(list: &mut Vec<u32>) {
    list.resize(2 * list.len() + 8, 0);
}
