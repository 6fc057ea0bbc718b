//! The `level` key of a 3D game.

use std::collections::BTreeMap;

use lockstride_engine::{Fault, Faults, Setup, Value};
use lockstride_levels::{MAX_TRIANGLES, Mesh, Triangle, read_mesh};
use schemars::JsonSchema;
use serde::Deserialize;

use super::shapes::{Library, Solids};
use super::solids::{self, Block, HeightField, metres};
use crate::Geometry;
use crate::shape::Shape;

/// A 3D level, in metres with y up: the union of all that it lists.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Keys {
    /// An OBJ, glTF or GLB file, relative to the game file.
    file: Option<String>,
    boxes: Vec<Block>,
    height_fields: Vec<HeightField>,
    /// Three corners each.
    #[serde(deserialize_with = "metres")]
    triangles: Vec<Triangle>,
    /// Shapes for pieces and platforms to ask for by name: each a file, or `boxes`, `heightFields` and `triangles`.
    meshes: BTreeMap<String, Value>,
    /// The height below which all is water.
    #[serde(deserialize_with = "metres")]
    water_level: Option<f64>,
}

pub(super) fn read(setup: &mut Setup) -> Result<(Geometry, Library), Faults> {
    let absent = Value::object([] as [(String, Value); 0]);
    let level = setup.level().unwrap_or(&absent);
    let keys: Keys = level.read()?;

    let mut triangles = solids::triangles(&keys.boxes, &keys.height_fields, &keys.triangles);
    if let Some(file) = &keys.file {
        triangles.extend_from_slice(read_file(setup, level.at("file"), file)?.triangles());
    }
    let provided = setup.provided::<Mesh>();
    let written = (provided.is_none() || !triangles.is_empty()).then(|| {
        triangles.extend_from_slice(provided.map_or(&[], Mesh::triangles));
        Mesh::from(triangles)
    });
    let mesh = written.as_ref().or(provided).expect("one or the other was just chosen");
    if !mesh.triangles().is_empty() {
        setup.fingerprint(bytemuck::cast_slice(mesh.triangles()));
    }
    let mut geometry = Geometry::new(mesh).map_err(|error| level.fault(error))?;
    geometry.water_level = keys.water_level;
    Ok((geometry, read_library(setup, level, keys.meshes.keys())?))
}

fn read_library<'a>(
    setup: &mut Setup,
    level: &Value,
    names: impl Iterator<Item = &'a String>,
) -> Result<Library, Faults> {
    let (mut library, mut room) = (Library::default(), MAX_TRIANGLES);
    for name in names {
        let place = level.at("meshes").at(name);
        let triangles = match place.as_str() {
            Some(file) => read_file(setup, place, file)?.into(),
            None => place.read::<Solids>()?.triangles(),
        };
        let too_many = || place.fault(format!("the meshes have more than {MAX_TRIANGLES} triangles in all"));
        room = room.checked_sub(triangles.len()).ok_or_else(too_many)?;
        Shape::check(&triangles).map_err(|cause| place.fault(cause))?;
        setup.fingerprint(bytemuck::cast_slice(&triangles));
        library.add(name, Shape::new(&triangles)).map_err(|cause| place.fault(cause))?;
    }
    Ok(library)
}

fn read_file(setup: &mut Setup, place: &Value, file: &str) -> Result<Mesh, Fault> {
    let (mesh, warnings) =
        read_mesh(&setup.path(file), &|path| setup.read(path)).map_err(|error| place.fault(error))?;
    warnings.into_iter().for_each(|warning| setup.warn(Fault::new(warning)));
    Ok(mesh)
}
