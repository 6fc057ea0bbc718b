//! The limits that a caller has to keep to. Those on the inside of a file are with its reader.

/// The most cells in a [`TileMap`](crate::TileMap), and in one layer or chunk of a file.
pub const MAX_CELLS: u64 = 1 << 26;

/// How far from zero, in tiles, a cell or a marker may be on either axis.
pub const MAX_COORDINATE: i32 = 1 << 20;

/// The most corners of one [`Shape`](crate::Shape).
pub const MAX_CORNERS: usize = 1 << 14;

/// The most [trapezoids](crate::Trapezoid) in a [`TileMap`](crate::TileMap). Those of a tile count at each use.
pub const MAX_TRAPEZOIDS: usize = 1 << 25;

/// The most [trapezoids](crate::Trapezoid) in one cell.
pub const MAX_CELL_TRAPEZOIDS: usize = 256;

/// The most [collision layers](crate::TileMap::collision_layers) of a [`TileMap`](crate::TileMap).
pub const MAX_COLLISION_LAYERS: usize = 32;

/// The most bytes in one file.
pub const MAX_FILE_BYTES: u64 = 1 << 27;

/// The most triangles in a 3D level.
pub const MAX_TRIANGLES: usize = 1 << 24;

/// The furthest that a corner of a 3D level may be from zero on each axis, in metres.
pub const MAX_METRES: i64 = 10_000_000;

/// The most [surfaces](crate::MeshOptions::surfaces) that one mesh file is read with.
pub const MAX_SURFACES: usize = u128::BITS as usize;
