//! Entry points into a BVH: a grid seen from above, with a node for each cell at which a small query can start.
//!
//! A body's query is far smaller than the level, so from the root it would spend most of its time on the way down.

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::node::{Aabb, LEAF, Node};

/// The most nodes that are opened to make one entry node.
const MAX_OPENINGS: usize = 64;

/// How fine a grid is.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// How far past its cell an entry node still leads to everything. Wider queries start at the root. In metres.
    margin: f32,
    leaves_per_cell: usize,
}

impl Spacing {
    /// For a body that stands along y.
    pub(super) const UPRIGHT: Self = Self { margin: 0.55, leaves_per_cell: 2 };
    /// For one that may lie any way.
    pub(super) const TILTED: Self = Self { margin: 1.5, leaves_per_cell: 4 };
}

/// Each cell has an extra node of the BVH, with at most eight of its subtrees, which hold all that is near the cell.
#[derive(Clone, Debug, Default)]
pub(super) struct EntryGrid {
    origin: Vec2,
    cells_per_metre: f32,
    /// Of a query that can start here.
    max_width: f32,
    /// Zero if there is no grid.
    cells: [u32; 2],
    first_node: usize,
}

impl EntryGrid {
    /// The node at which a query starts.
    #[inline(always)]
    pub(super) fn find(&self, [low, high]: [Vec3; 2]) -> usize {
        let is_small = (high - low).xz().max_element() <= self.max_width;
        let cell = ((low + high).xz() / 2.0 - self.origin) * self.cells_per_metre;
        let x = cell.x as i32 as u32;
        let z = cell.y as i32 as u32;
        let [across, along] = self.cells;
        let is_on_grid = (x < across) & (z < along) & (cell.min_element() >= 0.0);
        if is_small & is_on_grid { self.first_node + (z * across + x) as usize } else { 0 }
    }

    /// Appends the entry nodes, or gives `None` for a tree that is too small to gain or too far out for `f32` cells.
    ///
    /// The grid covers the region where most of the leaves are, which may be a small part of a wide floor. `tree` is
    /// the number of nodes that are no entry nodes.
    pub(super) fn build(
        nodes: &mut Vec<Node>,
        tree: usize,
        Spacing { margin, leaves_per_cell }: Spacing,
    ) -> Option<Self> {
        let leaves = nodes[..tree].iter().flat_map(Node::children).filter(|(child, _)| child & LEAF != 0);
        let mut centers: Vec<_> = leaves.map(|(_, bounds)| (bounds.min + bounds.max).xz() / 2.0).collect();
        if centers.len() < 64 {
            return None;
        }
        let [origin, size] = busy_region(&mut centers);
        if origin.abs().max_element() + size.max_element() > 30_000.0 {
            return None;
        }
        let wanted = (centers.len() / leaves_per_cell) as f32;
        let side = Vec3::new((size.x * size.y / wanted).sqrt(), size.max_element() / wanted, margin).max_element();
        let cells = (size / side).ceil().to_array().map(|cells| cells as u32);

        // The spare centimetres, and the check on the size of the level, are for the rounding of the cell.
        let max_width = 2.0 * (margin - 0.02);
        let grid = Self { origin, max_width, cells_per_metre: 1.0 / side, cells, first_node: nodes.len() };
        nodes.reserve_exact((cells[0] * cells[1]) as usize);
        for (x, z) in (0..cells[1]).flat_map(|z| (0..cells[0]).map(move |x| (x, z))) {
            let corner = origin + Vec2::new(x as f32, z as f32) * side;
            nodes.push(entry_node(nodes, [corner - margin, corner + side + margin]));
        }
        Some(grid)
    }
}

/// The least corner and the size of a rectangle around all but the outliers of one or more points.
pub(crate) fn busy_region(points: &mut [Vec2]) -> [Vec2; 2] {
    let [[left, right], [near, far]] = [0, 1].map(|axis| {
        let outliers = points.len() / 100;
        [outliers, points.len() - 1 - outliers]
            .map(|rank| points.select_nth_unstable_by(rank, |a, b| a[axis].total_cmp(&b[axis])).1[axis])
    });
    let size = Vec2::new(right - left, far - near) * 1.1 + 2.0;
    [Vec2::new(left + right, near + far) / 2.0 - size / 2.0, size]
}

/// Opens nodes for as long as what they hold near the cell fits in one.
fn entry_node(nodes: &[Node], [low, high]: [Vec2; 2]) -> Node {
    let near = |node: u32| -> SmallVec<[(u32, Aabb); 8]> {
        let is_near = |(_, at): &(u32, Aabb)| at.min.xz().cmple(high).all() && at.max.xz().cmpge(low).all();
        nodes[node as usize].children().filter(is_near).collect()
    };
    let mut cut = near(0);
    for _ in 0..MAX_OPENINGS {
        let inner = cut.iter().enumerate().filter(|(_, (child, _))| child & LEAF == 0);
        let opened = inner.map(|(index, (child, _))| (index, near(*child))).min_by_key(|(_, within)| within.len());
        let Some((index, within)) = opened.filter(|(_, within)| cut.len() - 1 + within.len() <= 8) else { break };
        cut.remove(index);
        cut.extend(within);
    }
    let mut entry = Node::EMPTY;
    cut.into_iter().enumerate().for_each(|(lane, (child, bounds))| entry.set(lane, child, bounds));
    entry
}
