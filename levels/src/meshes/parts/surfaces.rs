//! The material and the layer of each triangle, from its node and from the file's own material.

use std::collections::BTreeMap;
use std::path::Path;

use super::Node;
use super::globs::{self, Mask, Unknown};
use crate::{Error, MAX_SURFACES, MeshOptions, MeshSurface};

/// The masks have a bit for each of the options' surfaces.
pub(in crate::meshes) struct Surfaces<'a> {
    options: &'a MeshOptions,
    by_node: Vec<Mask>,
    by_name: BTreeMap<&'a str, Mask>,
    /// Those that ask for none of the file's materials.
    by_any_name: Mask,
    /// Those that give a material, and those that give a layer.
    giving: [Mask; 2],
    /// The two for each triangle so far. Each is empty while it would be all 0.
    numbers: [Vec<u8>; 2],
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
        let giving =
            [0, 1].map(|sort| surfaces.iter().rfold(0, |mask, it| mask << 1 | Mask::from(numbers(it)[sort].is_some())));
        let by_any_name = empty(&materials);
        Ok(Self { options, by_node, by_name, by_any_name, giving, numbers: Default::default(), triangles: 0 })
    }

    /// The surfaces that admit one of the file's materials, or a triangle that has none.
    pub(in crate::meshes) fn admitting(&self, name: Option<&str>) -> Mask {
        self.by_any_name | name.and_then(|name| self.by_name.get(name)).unwrap_or(&0)
    }

    /// Takes note of the triangles since the last call, up to `end`. They are of one node and one of the file's materials.
    pub(in crate::meshes) fn add(&mut self, end: usize, node: usize, admitting: Mask) {
        for (sort, default) in [self.options.material, 0].into_iter().enumerate() {
            let last = (self.by_node[node] & admitting & self.giving[sort]).checked_ilog2();
            let number =
                last.and_then(|index| numbers(&self.options.surfaces[index as usize])[sort]).unwrap_or(default);
            if number != 0 || !self.numbers[sort].is_empty() {
                self.numbers[sort].resize(self.triangles, 0);
                self.numbers[sort].resize(end, number);
            }
        }
        self.triangles = end;
    }

    /// The materials and the layers.
    pub(in crate::meshes) fn into_numbers(self) -> [Vec<u8>; 2] {
        self.numbers
    }
}

fn numbers(surface: &MeshSurface) -> [Option<u8>; 2] {
    [surface.material, surface.layer]
}
