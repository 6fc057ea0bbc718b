//! A bounding-volume tree with eight children to a node, which are tested at once.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x8};
use glam::Vec3;
use prefetch_index::prefetch_index;
use smallvec::SmallVec;

use super::build::Bounds;
use super::doors::Doors;
use crate::eight::{Eight, Points, bits, lanes, max, min, point};

/// Set in a child that is a leaf.
pub(super) const LEAF: u32 = 1 << 31;
/// How far ahead in its queue a search of several boxes asks for nodes.
const LEAD: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    /// The root comes first.
    pub(super) nodes: Vec<Node>,
    pub(super) doors: Doors,
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Node {
    pub(super) min: [[f32; 8]; 3],
    pub(super) max: [[f32; 8]; 3],
    pub(super) children: [u32; 8],
}

impl Node {
    pub(super) const EMPTY: Self =
        Self { min: [[f32::INFINITY; 8]; 3], max: [[f32::NEG_INFINITY; 8]; 3], children: [0; 8] };

    pub(super) fn set(&mut self, lane: usize, child: u32, bounds: Bounds) {
        self.children[lane] = child;
        for axis in 0..3 {
            self.min[axis][lane] = bounds.min[axis];
            self.max[axis][lane] = bounds.max[axis];
        }
    }

    pub(super) fn children(&self) -> impl Iterator<Item = (u32, Bounds)> {
        let child = |lane| (self.children[lane], Bounds { min: point(&self.min, lane), max: point(&self.max, lane) });
        (0..8).map(child).filter(|(child, _)| *child != 0)
    }
}

/// The lists of a search, kept so that the next one need not allocate.
#[derive(Default)]
pub(crate) struct Search {
    nodes: Vec<u32>,
    /// Which box each of those is for, if there are several.
    askers: Vec<u32>,
    leaves: Vec<u32>,
}

impl Search {
    pub(crate) fn with_room(entries: usize) -> Self {
        Self { nodes: vec![0; entries], askers: vec![0; entries], leaves: vec![0; entries] }
    }
}

impl Tree {
    /// The leaves whose boxes touch this one.
    ///
    /// It goes breadth first and does not branch on a child, so that the nodes of a level load side by side.
    #[inline(always)]
    pub(crate) fn touching<'s, S: Simd>(&self, simd: S, [low, high]: [Vec3; 2], search: &'s mut Search) -> &'s [u32] {
        let mut next = 0;
        let mut queued = 0;
        let mut found = 0;
        let Some(mut node) = self.nodes.get(self.doors.find([low, high])) else { return &[] };
        loop {
            node.pass_on(simd, [low, high], search, [&mut queued, &mut found]);
            if next == queued {
                return &search.leaves[..found];
            }
            node = &self.nodes[search.nodes[next] as usize];
            next += 1;
        }
    }

    /// The same for several boxes together, so that the nodes of all load side by side. A leaf may be listed twice.
    #[inline(always)]
    pub(crate) fn touching_any<'s, S: Simd>(&self, simd: S, boxes: &[[Vec3; 2]], search: &'s mut Search) -> &'s [u32] {
        let mut next = 0;
        let mut queued = 0;
        let mut found = 0;
        for (asker, corners) in boxes.iter().enumerate() {
            room(&mut search.nodes, queued)[0] = self.doors.find(*corners) as u32;
            room(&mut search.askers, queued)[0] = asker as u32;
            self.prefetch(search.nodes[queued]);
            queued += usize::from(!self.nodes.is_empty());
        }
        while next < queued {
            let node = &self.nodes[search.nodes[next] as usize];
            let asker = search.askers[next];
            self.prefetch(search.nodes[(next + LEAD).min(queued - 1)]);
            room(&mut search.askers, queued).fill(asker);
            node.pass_on(simd, boxes[asker as usize], search, [&mut queued, &mut found]);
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
    fn pass_on<S: Simd>(&self, simd: S, [low, high]: [Vec3; 2], search: &mut Search, [queued, found]: [&mut usize; 2]) {
        let min = Points::load(simd, &self.min);
        let max = Points::load(simd, &self.max);
        let touches = (min.x.simd_le(high.x) & max.x.simd_ge(low.x))
            & (min.y.simd_le(high.y) & max.y.simd_ge(low.y))
            & (min.z.simd_le(high.z) & max.z.simd_ge(low.z));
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

/// The leaves that a moving box meets, roughly nearest first.
pub(crate) struct Sweep<'a> {
    tree: &'a Tree,
    /// The box's corners at the start.
    start: [Vec3; 2],
    /// The distance travelled for each metre along each axis.
    pace: Vec3,
    /// Children, and the distance at which each is met.
    stack: SmallVec<[(f32, u32); 64]>,
}

impl<'a> Sweep<'a> {
    pub(crate) fn new(tree: &'a Tree, [low, high]: [Vec3; 2], direction: Vec3) -> Self {
        let rounding = Vec3::splat(1e-4 + 1e-6 * low.abs().max_element());
        let pace = direction.map(|part| if part.abs() < 1e-20 { 1e20 } else { 1.0 / part });
        let stack = tree.nodes.first().map(|_| (0.0, 0)).into_iter().collect();
        Self { tree, start: [low - rounding, high + rounding], pace, stack }
    }

    /// The next leaf within `reach`, and a distance before which the box is clear of it.
    pub(crate) fn next(&mut self, level: Level, reach: f32) -> Option<(u32, f32)> {
        dispatch!(level, simd => self.next_with(simd, reach))
    }

    #[inline(always)]
    fn next_with<S: Simd>(&mut self, simd: S, reach: f32) -> Option<(u32, f32)> {
        while let Some((distance, child)) = self.stack.pop() {
            if distance > reach {
                continue;
            }
            if child & LEAF != 0 {
                return Some((child ^ LEAF, distance));
            }
            let node = &self.tree.nodes[child as usize];
            let mut enter = Eight::splat(simd, 0.0);
            let mut leave = Eight::splat(simd, reach);
            for axis in 0..3 {
                let to_min = (Eight::from_slice(simd, &node.min[axis]) - self.start[1][axis]) * self.pace[axis];
                let to_max = (Eight::from_slice(simd, &node.max[axis]) - self.start[0][axis]) * self.pace[axis];
                let (near, far) = if self.pace[axis] > 0.0 { (to_min, to_max) } else { (to_max, to_min) };
                enter = max(enter, near * (1.0 - 1e-6));
                leave = min(leave, far * (1.0 + 1e-6));
            }
            let first = self.stack.len();
            for lane in lanes(bits(enter.simd_le(leave))) {
                let place = first + self.stack[first..].partition_point(|(other, _)| *other > enter[lane]);
                self.stack.insert(place, (enter[lane], node.children[lane]));
            }
        }
        None
    }
}
