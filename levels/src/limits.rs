//! The sizes past which a level is refused, before anything is allocated for it.

/// The most cells in a [`TileMap`](crate::TileMap), and in one layer of a finite map.
pub const MAX_CELLS: u64 = 1 << 26;

/// The most cells, empty ones included, that all the layers of one file may hold together.
pub const MAX_DECODED_CELLS: u64 = 1 << 27;

/// How far from zero, in tiles, a cell or a marker may be on either axis.
pub const MAX_COORDINATE: i32 = 1 << 20;

/// How deep the XML elements, or the JSON arrays and objects, of a file may nest.
pub const MAX_NESTING: usize = 100;
