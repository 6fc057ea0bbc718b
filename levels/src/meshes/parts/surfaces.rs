//! The material of each triangle, from its node and from the file's own material.

use std::collections::BTreeMap;
use std::path::Path;

use super::Node;
use super::globs::{self, Mask, Unknown};
use crate::{Error, MAX_SURFACES, MeshOptions};

/// The masks have a bit for each of the options' surfaces.
pub(in crate::meshes) struct Surfaces<'a> {
    options: &'a MeshOptions,
    by_node: Vec<Mask>,
    by_name: BTreeMap<&'a str, Mask>,
    /// Those that ask for none of the file's materials.
    by_any_name: Mask,
    /// For each triangle so far. It is empty while they are all 0.
    materials: Vec<u8>,
    triangles: usize,
}

impl<'a> Surfaces<'a> {
    /// `names` are those of the file's materials.
    pub(in crate::meshes) fn new(
        path: &Path,
        options: &'a MeshOptions,
        nodes: &[Node],
        names: impl Iterator<Item = &'a str>,
    ) -> Result<Self, Error> {
        let surfaces = &options.surfaces;
        if surfaces.len() > MAX_SURFACES {
            let count = surfaces.len();
            return Err(Error::in_file(path, format!("it is given {count} surfaces, and the limit is {MAX_SURFACES}")));
        }
        let parts = Vec::from_iter(surfaces.iter().map(|surface| &surface.parts[..]));
        let materials = Vec::from_iter(surfaces.iter().map(|surface| &surface.mesh_materials[..]));
        let empty = |lists: &[&[String]]| lists.iter().rfold(0, |mask, globs| mask << 1 | Mask::from(globs.is_empty()));

        let mut by_node = globs::fit_nodes(path, &parts, nodes)?;
        let by_any_node = empty(&parts);
        for (index, node) in nodes.iter().enumerate() {
            by_node[index] |= node.parent.map_or(by_any_node, |parent| by_node[parent]);
        }
        let unknown: Unknown = |path, glob, nearest| Error::UnknownMeshMaterial { path, glob, nearest };
        let by_name = globs::fit(path, &materials, names, unknown)?;
        Ok(Self { options, by_node, by_name, by_any_name: empty(&materials), materials: Vec::new(), triangles: 0 })
    }

    /// The surfaces that admit one of the file's materials, or a triangle that has none.
    pub(in crate::meshes) fn admitting(&self, name: Option<&str>) -> Mask {
        self.by_any_name | name.and_then(|name| self.by_name.get(name)).unwrap_or(&0)
    }

    /// Takes note of the triangles since the last call, up to `end`. They are of one node and one of the file's materials.
    pub(in crate::meshes) fn add(&mut self, end: usize, node: usize, admitting: Mask) {
        let last = (self.by_node[node] & admitting).checked_ilog2();
        let material = last.map_or(self.options.material, |index| self.options.surfaces[index as usize].material);
        if material != 0 || !self.materials.is_empty() {
            self.materials.resize(self.triangles, 0);
            self.materials.resize(end, material);
        }
        self.triangles = end;
    }

    pub(in crate::meshes) fn into_materials(self) -> Vec<u8> {
        self.materials
    }
}
