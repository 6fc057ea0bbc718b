//! Why a level is refused.

use std::path::{Path, PathBuf};

use crate::limits::{MAX_CELLS, MAX_COORDINATE};
use crate::tile::GLYPHS;

/// Why a level is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A row holds a character that stands for no tile.
    #[error("row {}, column {}: unknown glyph {glyph:?}; the glyphs are {GLYPHS}", row + 1, column + 1)]
    #[non_exhaustive]
    Glyph {
        /// The row, from 0.
        row: usize,
        /// The character in the row, from 0.
        column: usize,
        /// The character itself.
        glyph: char,
    },
    /// The map has no rows or no columns.
    #[error("the level has no cells; it needs at least one row and one column")]
    Empty,
    /// The map has more than [`MAX_CELLS`] cells.
    #[error("the level spans {} x {} tiles, which is more than the limit of {MAX_CELLS} cells", size[0], size[1])]
    #[non_exhaustive]
    TooLarge {
        /// The columns and rows asked for.
        size: [u64; 2],
    },
    /// A cell lies further out than [`MAX_COORDINATE`].
    #[error("the level reaches cell ({}, {}), which is beyond the limit of ±{MAX_COORDINATE} tiles", cell[0], cell[1])]
    #[non_exhaustive]
    TooFar {
        /// A corner of the map that is out of range.
        cell: [i64; 2],
    },
    /// The number of cells given is not width times height.
    #[error("a level of {} x {} tiles cannot be made from {found} cells", size[0], size[1])]
    #[non_exhaustive]
    CellCount {
        /// The columns and rows asked for.
        size: [u32; 2],
        /// The number of cells given.
        found: usize,
    },
    /// A shape, or all the shapes of a map, are past a limit.
    #[error("{cause}")]
    #[non_exhaustive]
    Shape {
        /// Which limit.
        cause: String,
    },
    /// No layer or group has the name asked for.
    #[error("the level has no layer named {name:?}; {}", listed(known))]
    #[non_exhaustive]
    UnknownLayer {
        /// The name asked for.
        name: String,
        /// The level's tile layers and object layers, as `group/name`.
        known: Vec<String>,
    },
    /// No layer, IntGrid value or group of values in an LDtk level has the name or number asked for.
    #[error("the level has no layer or value {name:?}; it has {}", quoted(known))]
    #[non_exhaustive]
    UnknownValue {
        /// The name or number asked for.
        name: String,
        /// The level's IntGrid layers, and their values and groups as `layer/name` and `layer/number`.
        known: Vec<String>,
    },
    /// A [`Selector`](crate::Selector) or a height asks for something that is nowhere in the layers that it looks in.
    #[error("the layers have no {what} {name:?}; they have {}", quoted(known))]
    #[non_exhaustive]
    UnknownLabel {
        /// What sort of name it is: a class, a property, a value of one, or a tile id.
        what: String,
        /// The name asked for.
        name: String,
        /// Those that there are.
        known: Vec<String>,
    },
    /// A [`Rule`](crate::Rule) cannot be followed for another reason, or a collision layer cannot be added.
    #[error("{cause}")]
    #[non_exhaustive]
    Rule {
        /// Why not.
        cause: String,
    },
    /// A glob of `include`, `exclude` or a surface's `parts` fits no name in a mesh file.
    #[error("{}: no node, object or group fits {glob:?}; {}", path.display(), suggested(nearest.as_deref()))]
    #[non_exhaustive]
    UnknownPart {
        /// The mesh file.
        path: PathBuf,
        /// The glob.
        glob: String,
        /// The name that comes nearest, if the file has any.
        nearest: Option<String>,
    },
    /// A glob of a surface's `mesh_materials` fits none of a mesh file's materials.
    #[error("{}: none of its materials fits {glob:?}; {}", path.display(), suggested(nearest.as_deref()))]
    #[non_exhaustive]
    UnknownMeshMaterial {
        /// The mesh file.
        path: PathBuf,
        /// The glob.
        glob: String,
        /// The name that comes nearest, if the file has any.
        nearest: Option<String>,
    },
    /// A file cannot be read, or is not a level that this crate reads.
    #[error("{}{place}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file at fault.
        path: PathBuf,
        /// Where in it, as it follows the path: `:LINE:COLUMN`, `: layer "NAME"`, `: node 3`, or empty for the whole
        /// file.
        place: String,
        /// What is wrong there.
        cause: String,
    },
}

impl Error {
    pub(crate) fn shape(cause: String) -> Error {
        Error::Shape { cause }
    }

    pub(crate) fn in_file(path: &Path, cause: impl ToString) -> Error {
        Error::File { path: path.into(), place: String::new(), cause: cause.to_string() }
    }
}

fn listed(layers: &[String]) -> String {
    if layers.is_empty() {
        return "it has no tile layers or object layers".into();
    }
    format!("its layers are {}", quoted(layers))
}

fn suggested(nearest: Option<&str>) -> String {
    nearest.map_or("the file names none".into(), |name| format!("the nearest name is {name:?}"))
}

fn quoted(names: &[String]) -> String {
    if names.is_empty() {
        return "none".into();
    }
    names.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ")
}
