//! Reads level files into plain tiles and triangles.
//!
//! A [`TileMap`] comes from rows of glyphs, from raw cells, or from the layers of a [`TileLevel`] that [`read_tiles`]
//! found in a file. It is in tiles, with y down. A [`Mesh`] comes from raw triangles or from [`read_mesh`], and is in
//! metres, with y up. The crate knows no engine and no file system.
//!
//! ```
//! use lockstride_levels::{Tile, TileMap};
//!
//! let map = TileMap::from_rows(&["..@", "###"], [0, 0])?;
//! assert_eq!(map.get(2, 1), Some(Tile::Solid));
//! assert_eq!(map.markers()[0].min, [2.0, 0.0]);
//! # Ok::<(), lockstride_levels::Error>(())
//! ```

// Only the file readers make layers.
#[cfg_attr(not(all(feature = "ldtk", feature = "tiled")), allow(dead_code, unused_imports))]
mod layer;

#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod budget;
mod collision;
mod error;
#[cfg(feature = "ldtk")]
mod ldtk;
mod level;
mod limits;
mod map;
mod marker;
mod mesh;
mod mesh_level;
mod mesh_options;
#[cfg(feature = "meshes")]
mod meshes;
mod path;
mod property;
mod read;
mod shape;
#[cfg(any(feature = "ldtk", feature = "meshes", feature = "tiled"))]
mod source;
mod tile;
#[cfg(feature = "tiled")]
mod tiled;

pub use collision::{Choice, Effect, Height, Rule, Selector};
pub use error::Error;
pub use layer::{Census, TileLayer, TileValue};
pub use level::TileLevel;
pub use limits::{
    MAX_CELL_TRAPEZOIDS, MAX_CELLS, MAX_COLLISION_LAYERS, MAX_COORDINATE, MAX_CORNERS, MAX_FILE_BYTES, MAX_METRES,
    MAX_SURFACES, MAX_TRAPEZOIDS, MAX_TRIANGLES,
};
pub use map::TileMap;
pub use marker::Marker;
pub use mesh::{Mesh, Triangle};
pub use mesh_level::{MeshLevel, MeshMarker, MeshPart, Omission};
pub use mesh_options::{MeshOptions, MeshSurface, UpAxis};
pub use property::{Properties, Property};
pub use read::{read_mesh, read_mesh_level, read_mesh_level_with, read_tiles};
pub use shape::{Edge, Shape, Trapezoid};
pub use tile::Tile;
