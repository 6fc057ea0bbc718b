//! What the two formats have in common.

use std::io;

use lockstride::{ColumnDecl, Scalar};

/// A table that is written line by line, and keeps only a bounded part of itself in memory.
pub(super) trait Sheet {
    /// Takes one cell for each heading.
    fn add(&mut self, line: &[Cell]) -> io::Result<()>;

    /// Writes the rest, and puts the file in its place.
    fn finish(self: Box<Self>) -> io::Result<()>;
}

pub(super) struct Heading {
    pub(super) name: String,
    /// `None` is text.
    pub(super) scalar: Option<Scalar>,
}

impl Heading {
    pub(super) fn new(name: &str, scalar: Option<Scalar>) -> Self {
        Self { name: name.into(), scalar }
    }

    /// One for each number in a row of the column.
    pub(super) fn parts_of(column: &ColumnDecl) -> impl Iterator<Item = Self> {
        (0..column.width).map(|part| Self {
            name: if column.width == 1 { column.name.clone() } else { format!("{}[{part}]", column.name) },
            scalar: Some(column.scalar),
        })
    }
}

#[derive(Clone, Copy)]
pub(super) enum Cell<'a> {
    Empty,
    /// Its little-endian bytes, and zeros after them.
    Number(Scalar, [u8; 8]),
    /// Any text at all.
    Name(&'a str),
    /// An object.
    Json(&'a str),
}

impl Cell<'_> {
    pub(super) fn count(count: u64) -> Self {
        Self::Number(Scalar::U64, count.to_le_bytes())
    }

    pub(super) fn number(scalar: Scalar, bytes: &[u8]) -> Self {
        let mut padded = [0; 8];
        padded[..bytes.len()].copy_from_slice(bytes);
        Self::Number(scalar, padded)
    }
}
