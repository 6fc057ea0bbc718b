//! Reads a mesh file as the keys beside its name say.

use std::path::Path;

use lockstride_engine::{Fault, Setup, Value};
use lockstride_levels::{Error, MeshLevel, MeshOptions, UpAxis, read_mesh_level_with};
use schemars::JsonSchema;
use serde::Deserialize;

/// An axis of a mesh file.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) enum Up {
    Y,
    Z,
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
        Error::UnknownPart { glob, .. } => place_of(glob, keys).fault(error),
        _ => keys.at("file").fault(error),
    })?;
    level.warnings.iter().for_each(|warning| setup.warn(Fault::new(warning)));
    Ok(level)
}

fn place_of<'a>(glob: &str, keys: &'a Value) -> &'a Value {
    let mut globs = ["include", "exclude"].into_iter().filter_map(|key| keys.at(key).as_list()).flatten();
    globs.find(|written| written.as_str() == Some(glob)).unwrap_or(keys)
}
