//! The cells of a layer or a chunk.

use super::Area;

/// Which of its layer's items each cell of an area holds.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    /// Its origin is in tiles, and its size in cells.
    area: Area,
    /// The tiles along one side of a cell.
    scale: i64,
    /// Row by row, each one more than the index of an item, or zero for an empty cell.
    numbers: Numbers,
}

/// As narrow as will do, since a level may have a hundred million cells and most have few distinct tiles.
#[derive(Clone, Debug)]
enum Numbers {
    Narrow(Vec<u8>),
    Medium(Vec<u16>),
    Wide(Vec<u32>),
}

impl Patch {
    /// Every index is below `items`.
    pub(crate) fn new(area: Area, scale: i64, items: usize, indices: impl Iterator<Item = Option<usize>>) -> Patch {
        let numbers = indices.map(|index| index.map_or(0, |index| index + 1));
        let numbers = match items {
            ..=0xff => Numbers::Narrow(numbers.map(|number| number as u8).collect()),
            0x100..=0xffff => Numbers::Medium(numbers.map(|number| number as u16).collect()),
            _ => Numbers::Wide(numbers.map(|number| number as u32).collect()),
        };
        Patch { area, scale, numbers }
    }

    /// The index of the item in a cell, which is counted from the patch's first.
    pub(crate) fn get(&self, [column, row]: [u64; 2]) -> Option<usize> {
        let cell = (row * self.area.size[0] + column) as usize;
        let number = match &self.numbers {
            Numbers::Narrow(numbers) => numbers[cell].into(),
            Numbers::Medium(numbers) => numbers[cell].into(),
            Numbers::Wide(numbers) => numbers[cell] as usize,
        };
        number.checked_sub(1)
    }

    /// Every cell, row by row and counted from the patch's first.
    pub(crate) fn cells(&self) -> impl Iterator<Item = [u64; 2]> + use<> {
        let [columns, rows] = self.area.size;
        (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row]))
    }

    /// The top left tile of a cell.
    pub(crate) fn corner(&self, cell: [u64; 2]) -> [i64; 2] {
        [0, 1].map(|axis| self.area.origin[axis] + cell[axis] as i64 * self.scale)
    }

    /// The top left tile of each cell that is not empty, and the index of its item.
    pub(crate) fn filled_cells(&self) -> impl Iterator<Item = ([i64; 2], usize)> {
        self.cells().filter_map(|cell| self.get(cell).map(|index| (self.corner(cell), index)))
    }
}
