//! The sizes past which a level is refused, before anything is allocated for it.

/// The most cells in a [`TileMap`](crate::TileMap), and in one layer or chunk of a file.
pub const MAX_CELLS: u64 = 1 << 26;

/// The most cells, empty ones included, that all the layers of one file may hold together.
pub const MAX_DECODED_CELLS: u64 = 1 << 27;

/// How far from zero, in tiles, a cell or a marker may be on either axis.
pub const MAX_COORDINATE: i32 = 1 << 20;

/// How deep groups of layers may nest.
pub const MAX_NESTING: usize = 32;

/// The most bytes that the names and outlines of one file's layers and objects may take.
///
/// A group's name and a template count again at each use, which is how a small file could ask for a lot.
pub const MAX_OBJECT_BYTES: u64 = 1 << 27;

/// The most bytes in one file.
pub const MAX_FILE_BYTES: u64 = 1 << 27;

/// The most bytes in all the level files of one LDtk project.
pub const MAX_PROJECT_BYTES: u64 = 1 << 30;

/// The most parts in one file, counted as `<` and `=` in XML and as `{` and `[` in JSON.
///
/// A part of three bytes can take a hundred times that once it is parsed. Tiles in CSV, base64 or a JSON array are not
/// parts.
pub const MAX_FILE_PARTS: u64 = 1 << 21;

/// The most triangles in a 3D level.
pub const MAX_TRIANGLES: usize = 1 << 24;

/// The furthest that a corner of a 3D level may be from zero on each axis, in metres.
pub const MAX_METRES: i64 = 10_000_000;

/// The most corners in one face of an OBJ file.
pub const MAX_FACE_CORNERS: usize = 1 << 12;

/// The most bytes in all the buffers that hold one glTF file's geometry.
pub const MAX_BUFFER_BYTES: u64 = 1 << 30;
