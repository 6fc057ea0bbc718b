//! How a mesh file is to be read.

/// Which parts of a mesh file collide, and how its coordinates become metres with y up.
///
/// A glob is a whole name, in which `*` stands for any text and `?` for one character. It chooses each node, object or
/// group that it fits, with their children.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshOptions {
    /// If there are any, only what these globs choose collides. What one fits by its own name collides even against a
    /// convention.
    pub include: Vec<String>,
    /// What these globs choose does not collide, whatever else says so.
    pub exclude: Vec<String>,
    /// The metres in one unit of the file: 0.01 for centimetres.
    pub scale: f64,
    /// The axis that points up in the file.
    pub up: UpAxis,
    /// What gives triangles their [materials](crate::MeshLevel::materials) and [layers](crate::MeshLevel::layers). For each, the last
    /// that gives one stands.
    pub surfaces: Vec<MeshSurface>,
    /// The material of the triangles that no surface chooses.
    pub material: u8,
}

/// Some of a file's triangles, and their material or layer. They must meet both lists of globs, unless one is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MeshSurface {
    /// Globs of nodes, objects and groups, which choose their children too.
    pub parts: Vec<String>,
    /// Globs of the file's own materials: the names of glTF's `materials`, or what follows OBJ's `usemtl`.
    pub mesh_materials: Vec<String>,
    /// A number of the caller's own.
    pub material: Option<u8>,
    /// Another, for its collision layer.
    pub layer: Option<u8>,
}

impl Default for MeshOptions {
    fn default() -> Self {
        Self { include: Vec::new(), exclude: Vec::new(), scale: 1.0, up: UpAxis::Y, surfaces: Vec::new(), material: 0 }
    }
}

#[cfg(feature = "meshes")]
impl MeshOptions {
    /// Where a point of the file lies in the level.
    pub(crate) fn convert(&self, point: [f64; 3]) -> [f64; 3] {
        let [x, y, z] = point.map(|part| part * self.scale);
        match self.up {
            UpAxis::Y => [x, y, z],
            // A subtraction, because negating 0 gives -0.
            UpAxis::Z => [x, z, 0.0 - y],
        }
    }
}

/// The axis that points up in a mesh file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UpAxis {
    /// As in the level.
    Y,
    /// The file is turned about x, so that its (x, y, z) becomes (x, z, -y).
    Z,
}
