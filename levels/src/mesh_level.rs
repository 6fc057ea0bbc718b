//! All that is read from a mesh file.

use std::fmt;

use crate::{Mesh, Properties};

/// What [`read_mesh_level`](crate::read_mesh_level) found in a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshLevel {
    /// The triangles of the parts that collide, part after part.
    pub mesh: Mesh,
    /// The material of each of those, as the [options](crate::MeshOptions::surfaces) say. It is empty if all are 0.
    pub materials: Vec<u8>,
    /// The same for their layers.
    pub layers: Vec<u8>,
    /// In the order of the file, each before its children.
    pub parts: Vec<MeshPart>,
    /// In the order of the file.
    pub markers: Vec<MeshMarker>,
    /// What was not honoured.
    pub warnings: Vec<String>,
}

/// A glTF node, or an OBJ object or group, that has triangles or has children with some.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MeshPart {
    /// May be empty, and may repeat.
    pub name: String,
    /// The index of the part that it is a child of.
    pub parent: Option<usize>,
    /// The number of its triangles, without those of its children.
    pub triangles: u64,
    /// Why they do not collide, if they do not.
    pub omission: Option<Omission>,
}

/// Why a [`MeshPart`] does not collide. It displays as a few words that say so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Omission {
    /// `exclude` chooses it.
    Excluded,
    /// There is an `include`, which does not choose it.
    NotIncluded,
    /// It or an ancestor is named `-noimp`.
    NotImported,
    /// It or an ancestor is named `-occonly`.
    Occluder,
    /// It is named `-navmesh`.
    NavigationMesh,
    /// It or an ancestor is a trigger.
    Trigger,
    /// It or an ancestor is invisible.
    Invisible,
    /// A collision proxy stands in for it.
    Replaced,
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Excluded => "excluded",
            Self::NotIncluded => "not included",
            Self::NotImported => "marked -noimp",
            Self::Occluder => "marked -occonly",
            Self::NavigationMesh => "marked -navmesh",
            Self::Trigger => "a trigger",
            Self::Invisible => "invisible",
            Self::Replaced => "replaced by a proxy",
        })
    }
}

/// An empty node of a glTF file, such as a spawn point.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshMarker {
    /// May be empty, and may repeat.
    pub name: String,
    /// Its property `class` if that is text, and otherwise its name without the `.001` of a copy.
    pub class: String,
    /// In metres, with y up.
    pub position: [f64; 3],
    /// The members of its `extras`.
    pub properties: Properties,
}
