//! The shape of each cell of a level.

use std::collections::BTreeMap;

use lockstride_levels::{TileMap, Trapezoid};

use super::list::{NO_SHAPE, SLOPES, ShapeId};
use super::surfaces::Surfaces;
use crate::rect::{X, Y};
use crate::tiles::Windows;

/// The shapes of a level.
#[derive(Debug)]
pub(crate) struct Shapes {
    lists: Vec<Box<[Trapezoid]>>,
    /// For each material, the [`SLOPES`] of it that edits have asked for.
    slopes: Vec<[ShapeId; 2]>,
    /// For each cell of the level, row by row.
    pub(crate) ids: Vec<ShapeId>,
    /// The cells whose shape can stop a body.
    pub(crate) obstacles: Windows,
    pub(crate) surfaces: Surfaces,
}

impl Shapes {
    /// With none in any cell.
    pub(crate) fn new(origin: [i32; 2], size: [u32; 2]) -> Self {
        let obstacles = Windows::new(origin, size, false, |_| false);
        let mut shapes = Self {
            lists: Vec::new(),
            slopes: vec![SLOPES],
            ids: vec![NO_SHAPE; size[X] as usize * size[Y] as usize],
            surfaces: Surfaces::new(&obstacles),
            obstacles,
        };
        shapes.add(Box::default());
        for (_, slope) in TileMap::from_rows(&["/\\"], [0; 2]).iter().flat_map(TileMap::trapezoids) {
            shapes.add([*slope].into());
        }
        shapes
    }

    /// Those of a map, if it has any.
    pub(crate) fn of(map: &TileMap) -> Option<Self> {
        let origin = map.origin();
        let width = map.size()[X];
        let index = |[x, y]: [i32; 2]| (y - origin[Y]) as u32 * width + (x - origin[X]) as u32;
        let mut placed: Vec<_> = (0_u32..).zip(map.trapezoids()).map(|(n, (cell, it))| (index(cell), n, it)).collect();
        if placed.is_empty() {
            return None;
        }
        placed.sort_unstable_by_key(|(cell, order, _)| (*cell, *order));

        let mut shapes = Self::new(origin, map.size());
        let mut known = BTreeMap::new();
        for (id, list) in (0..).zip(&shapes.lists) {
            known.insert(list.iter().flat_map(bits).collect::<Vec<_>>(), id);
        }
        for cell in placed.chunk_by(|a, b| a.0 == b.0) {
            let list = cell.iter().map(|(.., trapezoid)| *trapezoid);
            let key = list.clone().flat_map(bits).collect();
            shapes.ids[cell[0].0 as usize] = *known.entry(key).or_insert_with(|| shapes.add(list.copied().collect()));
        }
        Some(shapes)
    }

    #[inline]
    pub(crate) fn list(&self, id: ShapeId) -> &[Trapezoid] {
        &self.lists[id as usize]
    }

    /// One of the [`SLOPES`] in a material.
    pub(crate) fn slope(&mut self, plain: ShapeId, material: u8) -> ShapeId {
        let row = usize::from(material);
        let side = usize::from(plain == SLOPES[1]);
        self.slopes.resize(self.slopes.len().max(row + 1), [NO_SHAPE; 2]);
        if self.slopes[row][side] == NO_SHAPE {
            let mut slope = self.list(plain)[0];
            slope.material = material;
            self.slopes[row][side] = self.add([slope].into());
        }
        self.slopes[row][side]
    }

    /// Whether a shape is one of the [`SLOPES`] but for its material.
    pub(crate) fn is_slope(&self, id: ShapeId, plain: ShapeId) -> bool {
        let &[mut only] = self.list(id) else { return false };
        only.material = 0;
        self.list(plain) == [only]
    }

    /// Those of all the different shapes, but for the [`SLOPES`] that every table has.
    pub(crate) fn trapezoid_count(&self) -> usize {
        self.lists.iter().map(|list| list.len()).sum::<usize>() - SLOPES.len()
    }

    pub(crate) fn materials_mut(&mut self) -> impl Iterator<Item = &mut u8> {
        self.lists.iter_mut().flatten().map(|trapezoid| &mut trapezoid.material)
    }

    /// For the game's fingerprint.
    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
        for list in &self.lists {
            bytes.extend([list.len() as u64].into_iter().chain(list.iter().flat_map(bits)).flat_map(u64::to_le_bytes));
        }
        for (index, id) in (0_u32..).zip(&self.ids).filter(|(_, id)| **id != NO_SHAPE) {
            bytes.extend([index, *id].into_iter().flat_map(u32::to_le_bytes));
        }
    }

    pub(crate) fn add(&mut self, list: Box<[Trapezoid]>) -> ShapeId {
        self.surfaces.add(&list);
        self.lists.push(list);
        self.lists.len() as ShapeId - 1
    }
}

/// All that tells one from another.
pub(crate) fn bits(trapezoid: &Trapezoid) -> [u64; 7] {
    let Trapezoid { left, right, top, bottom, tile, is_exposed, material, .. } = *trapezoid;
    let sort = f64::from(u16::from_le_bytes([2 * tile as u8 + u8::from(is_exposed), material]));
    [left, right, top.y, top.slope, bottom.y, bottom.slope, sort].map(f64::to_bits)
}
