//! Cells with something in a collision layer. Such a cell is a stack of sheets, one for each layer.

use std::collections::BTreeMap;

use lockstride_levels::{Tile, Trapezoid};
use lockstride_spatial::layers::Layer;
use smallvec::SmallVec;

use super::shapes::{NO_SHAPE, ShapeId, bits};

/// The number of a stack, from 1. Cells that look the same share one.
pub(super) type StackId = u32;

pub(super) const NO_STACK: StackId = 0;

/// All that is in one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Filling {
    pub(super) tile: Tile,
    pub(super) shape: ShapeId,
    pub(super) material: u8,
    /// What those three are made of, unless that is one sheet in no layer.
    pub(super) stack: StackId,
}

impl Filling {
    pub(super) fn plain(tile: Tile, material: u8) -> Self {
        Self { tile, shape: NO_SHAPE, material, stack: NO_STACK }
    }
}

/// What one layer has in a cell.
#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub(super) layer: Layer,
    pub(super) tile: Tile,
    pub(super) material: u8,
    pub(super) shape: Vec<Trapezoid>,
}

/// Those of one cell. The one in no layer comes first.
pub(super) type Sheets = SmallVec<[Sheet; 2]>;

impl Sheet {
    pub(super) fn is_void(&self) -> bool {
        self.tile == Tile::Empty && self.material == 0 && self.shape.is_empty()
    }

    /// Whether it has any of some classes, whole or in part.
    pub(super) fn has(&self, classes: &[Tile]) -> bool {
        classes.contains(&self.tile) || self.shape.iter().any(|trapezoid| classes.contains(&trapezoid.tile))
    }

    /// The one that gives a whole tile its material and its layer: the last with a material, or else the first.
    pub(super) fn deciding(sheets: &[Self], tile: Tile) -> Option<&Self> {
        let mut alike = sheets.iter().filter(|sheet| sheet.tile == tile);
        alike.clone().rfind(|sheet| sheet.material != 0).or_else(|| alike.next())
    }

    /// Some sheets as one, by the rules of shapes that share a cell: solid hides all else, and the other classes all count.
    pub(super) fn merge(sheets: &[Self]) -> Self {
        let material_of = |tile: Tile| Self::deciding(sheets, tile).map_or(0, |sheet| sheet.material);
        let classes = [Tile::Solid, Tile::OneWay, Tile::Ladder, Tile::Hazard, Tile::Goal];
        let mut classes = classes.into_iter().filter(|class| sheets.iter().any(|sheet| sheet.tile == *class));
        let tile = classes.next().unwrap_or(Tile::Empty);
        let mut shape = Vec::new();
        if tile != Tile::Solid {
            sheets.iter().for_each(|sheet| shape.extend(&sheet.shape));
            for class in classes {
                let mut whole = Trapezoid::whole(class);
                whole.material = material_of(class);
                shape.push(whole);
            }
        }
        Self { layer: Layer::NONE, tile, material: material_of(tile), shape }
    }
}

/// The stacks of a level. With no layers, it is empty.
#[derive(Debug, Default)]
pub(super) struct Stacks {
    /// For each cell, row by row, once any has one.
    pub(super) ids: Vec<StackId>,
    /// The sheets of each, and what they come to together.
    all: Vec<(Sheets, Filling)>,
    /// By their [`key`].
    known: BTreeMap<Vec<u64>, StackId>,
    /// The bits of every layer that a sheet has been in, in order.
    layers: Vec<u64>,
    /// The sheets and the trapezoids in `all`.
    pub(super) pieces: usize,
}

impl Stacks {
    #[inline]
    pub(super) fn id(&self, index: usize) -> StackId {
        self.ids.get(index).copied().unwrap_or(NO_STACK)
    }

    /// There are none for [`NO_STACK`].
    pub(super) fn sheets(&self, id: StackId) -> &[Sheet] {
        id.checked_sub(1).map_or(&[], |index| &self.all[index as usize].0)
    }

    /// False only if nothing is in the layer with these bits.
    #[inline]
    pub(super) fn has_layer(&self, layer: u64) -> bool {
        self.layers.binary_search(&layer).is_ok()
    }

    pub(super) fn find(&self, sheets: &[Sheet]) -> Option<Filling> {
        self.known.get(&key(sheets)[..]).map(|id| self.all[*id as usize - 1].1)
    }

    /// Returns `merged` with the number of the new stack.
    pub(super) fn add(&mut self, sheets: Sheets, merged: Filling) -> Filling {
        for sheet in sheets.iter().filter(|sheet| sheet.layer != Layer::NONE) {
            if let Err(place) = self.layers.binary_search(&sheet.layer.to_bits()) {
                self.layers.insert(place, sheet.layer.to_bits());
            }
        }
        self.pieces += sheets.iter().map(|sheet| 1 + sheet.shape.len()).sum::<usize>();
        let filling = Filling { stack: self.all.len() as StackId + 1, ..merged };
        self.known.insert(key(&sheets).to_vec(), filling.stack);
        self.all.push((sheets, filling));
        filling
    }

    /// Gives each material the index at its number.
    pub(super) fn renumber_materials(&mut self, indexes: &[u8]) {
        let renumber = |material: &mut u8| *material = indexes[usize::from(*material)];
        self.known.clear();
        for (id, (sheets, filling)) in (1..).zip(&mut self.all) {
            renumber(&mut filling.material);
            for sheet in sheets.iter_mut() {
                renumber(&mut sheet.material);
                sheet.shape.iter_mut().for_each(|trapezoid| renumber(&mut trapezoid.material));
            }
            self.known.insert(key(sheets).to_vec(), id);
        }
    }

    /// For the game's fingerprint.
    pub(super) fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.all.iter().flat_map(|(sheets, _)| key(sheets)).flat_map(u64::to_le_bytes));
        bytes.extend(self.ids.iter().flat_map(|id| id.to_le_bytes()));
    }
}

fn key(sheets: &[Sheet]) -> SmallVec<[u64; 16]> {
    let mut key = SmallVec::new();
    key.push(sheets.len() as u64);
    for Sheet { layer, tile, material, shape } in sheets {
        key.push(layer.to_bits());
        key.push((shape.len() as u64) << 16 | u64::from(*material) << 8 | *tile as u64);
        key.extend(shape.iter().flat_map(bits));
    }
    key
}
