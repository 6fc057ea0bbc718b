//! A level as a picture with one byte for each cell.
//!
//! The picture is padded with what lies outside the level, and all further out is like the padding. So a read clamps
//! its place and has no branch, and eight cells of a row are one unaligned load.

use lockstride_levels::{Tile, Trapezoid};

use super::cell;
use crate::rect::{X, Y};

/// The cells that are copied at once, and the padding on every side of the level.
const RUN: usize = 8;

/// What matters most in each cell of a [`TileGrid`](super::TileGrid), inside the level or not.
///
/// A cell's class is a [`Tile`] as a number, or [`PARTLY_SOLID`](Self::PARTLY_SOLID). Where it holds several, whole or
/// in part, the first of these counts: a solid tile, a hazard, a goal, a solid part, a one-way tile, a ladder.
#[derive(Debug)]
pub struct Overview {
    bytes: Vec<u8>,
    stride: usize,
    /// The cell of the first byte.
    first: [i64; 2],
    /// The last column and row at which a read starts.
    last: [i64; 2],
}

impl Overview {
    /// The class of a cell with a solid slope or shape.
    pub const PARTLY_SOLID: u8 = 6;
    /// Added to the class of a cell that has any parts of shapes.
    const HAS_PARTS: u8 = 0x80;

    /// The column and row that hold a point.
    #[inline(always)]
    pub fn cell_of(point: [f64; 2]) -> [i64; 2] {
        [cell(point[X]), cell(point[Y])]
    }

    /// The class of a cell, unless it has [parts](super::TileGrid::parts) of shapes.
    #[inline(always)]
    pub fn whole(&self, cell: [i64; 2]) -> Option<u8> {
        let byte = self.bytes[self.index(cell)];
        if byte < Self::HAS_PARTS { Some(byte) } else { None }
    }

    /// For each of some top-left cells, writes the classes of so many columns and rows from there, row by row.
    ///
    /// # Panics
    /// If `out` is not just as long as they all are.
    pub fn copy(&self, corners: &[[i64; 2]], size @ [width, height]: [usize; 2], out: &mut [u8]) {
        let cells = width * height;
        assert_eq!(corners.len() * cells, out.len(), "the cells that are asked for, and the room for them");
        // A whole run spills into what is written next, so the last few must be cut to their length.
        let quick = if width <= RUN && height <= RUN { out.len().saturating_sub(RUN) / cells.max(1) } else { 0 };
        let mut to = 0;
        for corner in &corners[..quick] {
            let mut from = self.index(*corner);
            for _ in 0..height {
                out[to..to + RUN].copy_from_slice(&self.run(from));
                from += self.stride;
                to += width;
            }
        }
        for (index, corner) in corners.iter().enumerate().skip(quick) {
            self.copy_any(*corner, size, &mut out[index * cells..]);
        }
    }

    fn copy_any(&self, corner: [i64; 2], [width, height]: [usize; 2], out: &mut [u8]) {
        for row in 0..height {
            for column in (0..width).step_by(RUN) {
                let cell = [corner[X].saturating_add(column as i64), corner[Y].saturating_add(row as i64)];
                let run = self.run(self.index(cell));
                let rest = &mut out[row * width + column..];
                match rest.first_chunk_mut() {
                    Some(room) => *room = run,
                    None => rest.copy_from_slice(&run[..rest.len()]),
                }
            }
        }
    }

    /// The classes of the cells from an index on.
    #[inline(always)]
    fn run(&self, start: usize) -> [u8; RUN] {
        let bytes: u64 = bytemuck::pod_read_unaligned(&self.bytes[start..start + RUN]);
        (bytes & !u64::from_ne_bytes([Self::HAS_PARTS; RUN])).to_ne_bytes()
    }

    /// `summary` gives the byte of the cell with an index.
    pub(super) fn new(origin: [i32; 2], size: [u32; 2], summary: impl Fn(usize) -> u8) -> Self {
        let [width, height] = size.map(|cells| cells as usize);
        let stride = width + 2 * RUN;
        let sides = if width * height == 0 { Tile::Empty } else { Tile::Solid };
        let mut bytes = vec![sides as u8; stride * (height + 2 * RUN)];
        for (row, bytes) in bytes.chunks_exact_mut(stride).enumerate() {
            let row = row.checked_sub(RUN).filter(|row| *row < height);
            for (x, byte) in bytes[RUN..][..width].iter_mut().enumerate() {
                *byte = row.map_or(Tile::Empty as u8, |row| summary(row * width + x));
            }
        }
        let first = origin.map(|line| i64::from(line) - RUN as i64);
        let last = [X, Y].map(|axis| i64::from(origin[axis]) + i64::from(size[axis]));
        Self { bytes, stride, first, last }
    }

    /// The byte of a cell with a tile and a shape.
    pub(super) fn summary(tile: Tile, shape: &[Trapezoid]) -> u8 {
        if shape.is_empty() || tile == Tile::Solid {
            return tile as u8;
        }
        let has = |class: &Tile| tile == *class || shape.iter().any(|trapezoid| trapezoid.tile == *class);
        let class = match [Tile::Hazard, Tile::Goal, Tile::Solid, Tile::OneWay, Tile::Ladder].into_iter().find(has) {
            Some(Tile::Solid) => Self::PARTLY_SOLID,
            class => class.unwrap_or_default() as u8,
        };
        class | Self::HAS_PARTS
    }

    /// Changes a cell of the level.
    pub(super) fn set(&mut self, cell: [i64; 2], summary: u8) {
        let index = self.index(cell);
        self.bytes[index] = summary;
    }

    #[inline(always)]
    fn index(&self, cell: [i64; 2]) -> usize {
        self.place(Y, cell[Y]) * self.stride + self.place(X, cell[X])
    }

    /// The place in the picture of a column or row.
    #[inline(always)]
    fn place(&self, axis: usize, line: i64) -> usize {
        (line.max(self.first[axis]).min(self.last[axis]) - self.first[axis]) as usize
    }
}
