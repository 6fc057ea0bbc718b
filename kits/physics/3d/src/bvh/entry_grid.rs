//! A grid seen from above, with a way into the tree for each cell, so that a body's query skips the upper levels.

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::build::Bounds;
use super::tree::{LEAF, Node, Tree};

/// How far past its cell a door still leads to everything. Wider queries start at the root. In metres.
const MARGIN: f32 = 0.55;
const LEAVES_PER_CELL: usize = 2;
/// The most nodes that are opened to make one door.
const MAX_OPENINGS: usize = 64;

/// Each door is a node of the tree: at most eight of its subtrees, which hold all that is near the cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Doors {
    origin: Vec2,
    cells_per_metre: f32,
    /// Zero if there is no grid.
    cells: [u32; 2],
    first_node: usize,
}

impl Doors {
    /// The node at which a query starts.
    #[inline(always)]
    pub(super) fn find(&self, [low, high]: [Vec3; 2]) -> usize {
        // The spare centimetres, and the check on the size of the level, are for the rounding of the cell.
        let is_small = (high - low).xz().max_element() <= 2.0 * (MARGIN - 0.02);
        let cell = ((low + high).xz() / 2.0 - self.origin) * self.cells_per_metre;
        let x = cell.x as i32 as u32;
        let z = cell.y as i32 as u32;
        let [across, along] = self.cells;
        let is_on_grid = (x < across) & (z < along) & (cell.min_element() >= 0.0);
        if is_small & is_on_grid { self.first_node + (z * across + x) as usize } else { 0 }
    }
}

impl Tree {
    /// Covers the region where most of the leaves are, which may be a small part of a wide floor.
    pub(super) fn add_doors(&mut self) {
        let leaves = self.nodes.iter().flat_map(Node::children).filter(|(child, _)| child & LEAF != 0);
        let mut centers: Vec<_> = leaves.map(|(_, bounds)| (bounds.min + bounds.max).xz() / 2.0).collect();
        if centers.len() < 64 {
            return;
        }
        let [[left, right], [near, far]] = [0, 1].map(|axis| {
            let outliers = centers.len() / 100;
            [outliers, centers.len() - 1 - outliers]
                .map(|rank| centers.select_nth_unstable_by(rank, |a, b| a[axis].total_cmp(&b[axis])).1[axis])
        });
        let size = Vec2::new(right - left, far - near) * 1.1 + 2.0;
        let origin = Vec2::new(left + right, near + far) / 2.0 - size / 2.0;
        if origin.abs().max_element() + size.max_element() > 30_000.0 {
            return;
        }
        let wanted = (centers.len() / LEAVES_PER_CELL) as f32;
        let side = Vec3::new((size.x * size.y / wanted).sqrt(), size.max_element() / wanted, MARGIN).max_element();
        let cells = (size / side).ceil().to_array().map(|cells| cells as u32);

        self.doors = Doors { origin, cells_per_metre: 1.0 / side, cells, first_node: self.nodes.len() };
        self.nodes.reserve_exact((cells[0] * cells[1]) as usize);
        for (x, z) in (0..cells[1]).flat_map(|z| (0..cells[0]).map(move |x| (x, z))) {
            let corner = origin + Vec2::new(x as f32, z as f32) * side;
            self.nodes.push(self.door([corner - MARGIN, corner + side + MARGIN]));
        }
    }

    /// Opens nodes for as long as what they hold near the cell fits in one.
    fn door(&self, [low, high]: [Vec2; 2]) -> Node {
        let near = |node: u32| -> SmallVec<[(u32, Bounds); 8]> {
            let is_near = |(_, at): &(u32, Bounds)| at.min.xz().cmple(high).all() && at.max.xz().cmpge(low).all();
            self.nodes[node as usize].children().filter(is_near).collect()
        };
        let mut cut = near(0);
        for _ in 0..MAX_OPENINGS {
            let inner = cut.iter().enumerate().filter(|(_, (child, _))| child & LEAF == 0);
            let opened = inner.map(|(index, (child, _))| (index, near(*child))).min_by_key(|(_, within)| within.len());
            let Some((index, within)) = opened.filter(|(_, within)| cut.len() - 1 + within.len() <= 8) else { break };
            cut.remove(index);
            cut.extend(within);
        }
        let mut door = Node::EMPTY;
        cut.into_iter().enumerate().for_each(|(lane, (child, bounds))| door.set(lane, child, bounds));
        door
    }
}
