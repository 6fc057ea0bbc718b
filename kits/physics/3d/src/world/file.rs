//! Reads a mesh file as the keys beside its name say.

use std::path::Path;

use lockstride_engine::{Fault, Setup, Value};
use lockstride_levels::{Error, MeshLevel, MeshOptions, MeshSurface, UpAxis, read_mesh_level_with};
use lockstride_spatial::layers::LayerKey;
use lockstride_spatial::materials::{MaterialId, Palette};
use schemars::JsonSchema;
use serde::Deserialize;

/// An axis of a mesh file.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) enum Up {
    Y,
    Z,
}

/// Some of a file's triangles, and their material or layer. They must meet both lists of globs, unless one is left out.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Surface {
    /// Globs of nodes, objects and groups, which choose their children too. One that fits nothing is a fault.
    parts: Vec<String>,
    /// Globs of the file's own materials: glTF's `materials`, or OBJ's `usemtl`. One that fits nothing is a fault.
    mesh_materials: Vec<String>,
    material: MaterialId,
    layer: LayerKey,
}

impl Surface {
    /// With the name of its layer, which is yet to be numbered.
    pub(super) fn read(&self, place: &Value, palette: &mut Palette) -> Result<(MeshSurface, Option<&str>), Fault> {
        if self.parts.is_empty() && self.mesh_materials.is_empty() {
            return Err(place.fault("a surface needs `parts` or `meshMaterials`"));
        }
        let mut surface = MeshSurface::default();
        surface.parts = self.parts.clone();
        surface.mesh_materials = self.mesh_materials.clone();
        surface.material = palette.number(&self.material)?;
        match self.layer.name()? {
            None if surface.material.is_none() => Err(place.fault("a surface needs a `material` or a `layer`")),
            layer => Ok((surface, layer)),
        }
    }
}

pub(super) fn options(include: &[String], exclude: &[String], scale: Option<f64>, up: Option<Up>) -> MeshOptions {
    let mut options = MeshOptions::default();
    options.include = include.to_vec();
    options.exclude = exclude.to_vec();
    options.scale = scale.unwrap_or(options.scale);
    options.up = if matches!(up, Some(Up::Z)) { UpAxis::Z } else { UpAxis::Y };
    options
}

/// `keys` is the object that names the file, or just the name.
pub(super) fn read(setup: &mut Setup, keys: &Value, file: &str, options: &MeshOptions) -> Result<MeshLevel, Fault> {
    let model = setup.path(file);
    let folders = [model.parent().unwrap_or(&model), &setup.path("")];
    let may_be_buffer = |path: &Path| folders.iter().any(|folder| setup.is_under(path, folder));
    let level = read_mesh_level_with(&model, options, &|path| setup.read(path), &may_be_buffer);
    let level = level.map_err(|error| match &error {
        Error::UnknownPart { glob, .. } => place_of(glob, keys, &["include", "exclude", "parts"]).fault(error),
        Error::UnknownMeshMaterial { glob, .. } => place_of(glob, keys, &["meshMaterials"]).fault(error),
        _ => keys.at("file").fault(error),
    })?;
    level.warnings.iter().for_each(|warning| setup.warn(Fault::new(warning)));
    Ok(level)
}

/// Where a glob is written, in one of some lists of the keys or of their surfaces.
fn place_of<'a>(glob: &str, keys: &'a Value, lists: &[&str]) -> &'a Value {
    let objects = [keys].into_iter().chain(keys.at("surfaces").as_list().unwrap_or_default());
    let mut globs = objects.flat_map(|object| lists.iter().filter_map(|key| object.at(key).as_list())).flatten();
    globs.find(|written| written.as_str() == Some(glob)).unwrap_or(keys)
}
