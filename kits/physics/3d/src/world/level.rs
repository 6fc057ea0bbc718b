//! The `level` key of a 3D game.

use std::collections::BTreeMap;

use lockstride_engine::{Fault, Faults, Setup, Value};
use lockstride_levels::{MAX_METRES, MAX_TRIANGLES, Mesh, MeshMarker, Triangle};
use lockstride_schema::check;
use schemars::JsonSchema;
use serde::Deserialize;

use super::file::{self, Up};
use super::shapes::{Library, Subdivisions};
use super::solids::{self, Block, HeightField, metres};
use crate::Geometry;
use crate::shape::Shape;
use lockstride_spatial::markers::Markers;

/// A 3D level, in metres with y up: the union of all that it lists.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Keys {
    /// An OBJ, glTF or GLB file, relative to the game file.
    file: Option<String>,
    /// With `file`: only the nodes, objects and groups that these globs fit collide, with their children.
    include: Vec<String>,
    /// With `file`: those that these globs fit do not collide, nor do their children.
    exclude: Vec<String>,
    /// With `file`: the metres in one of its units, such as 0.01 for centimetres. The default is 1.
    #[serde(deserialize_with = "check::length::<MAX_METRES, _, _>")]
    scale: Option<f64>,
    /// With `file`: the axis that points up in it. The default is `y`.
    up: Option<Up>,
    boxes: Vec<Block>,
    height_fields: Vec<HeightField>,
    /// Three corners each.
    #[serde(deserialize_with = "metres")]
    triangles: Vec<Triangle>,
    /// Shapes for pieces and platforms to ask for by name: each a file, or an object with a level's keys, but for
    /// `meshes` and `waterLevel`.
    meshes: BTreeMap<String, Value>,
    /// The height below which all is water.
    #[serde(deserialize_with = "metres")]
    water_level: Option<f64>,
}

impl Keys {
    /// The triangles of the lists and of the file, and the file's markers. `place` is where the keys are written.
    fn load(&self, setup: &mut Setup, place: &Value) -> Result<(Vec<Triangle>, Vec<MeshMarker>), Fault> {
        let mut triangles = solids::triangles(&self.boxes, &self.height_fields, &self.triangles);
        let Some(file) = &self.file else {
            refuse(place, &["include", "exclude", "scale", "up"], "says how to read a `file`, and there is none")?;
            return Ok((triangles, Vec::new()));
        };
        let options = file::options(&self.include, &self.exclude, self.scale, self.up);
        let level = file::read(setup, place, file, &options)?;
        triangles.extend_from_slice(level.mesh.triangles());
        Ok((triangles, level.markers))
    }
}

pub(super) fn read(setup: &mut Setup) -> Result<(Geometry, Library, Markers<3>), Faults> {
    let absent = Value::object([] as [(String, Value); 0]);
    let level = setup.level().unwrap_or(&absent);
    let keys: Keys = level.read()?;

    let (mut triangles, markers) = keys.load(setup, level)?;
    let markers = Markers::new(markers);
    markers.values().for_each(|marker| setup.fingerprint(marker.canonical().as_bytes()));
    let provided = setup.provided::<Mesh>();
    let written = (provided.is_none() || !triangles.is_empty()).then(|| {
        triangles.extend_from_slice(provided.map_or(&[], Mesh::triangles));
        Mesh::from(triangles)
    });
    let mesh = written.as_ref().or(provided).expect("one or the other was just chosen");
    if !mesh.triangles().is_empty() {
        setup.fingerprint(bytemuck::cast_slice(mesh.triangles()));
    }
    let mut geometry =
        Geometry::with_solids(mesh, Block::TRIANGLES * keys.boxes.len()).map_err(|error| level.fault(error))?;
    geometry.water_level = keys.water_level;
    Ok((geometry, read_library(setup, level, keys.meshes.keys())?, markers))
}

fn read_library<'a>(
    setup: &mut Setup,
    level: &Value,
    names: impl Iterator<Item = &'a String>,
) -> Result<Library, Faults> {
    let mut library = Library::default();
    let mut room = MAX_TRIANGLES;
    let mut subdivisions = Subdivisions::default();
    for name in names {
        let place = level.at("meshes").at(name);
        refuse(place, &["meshes", "waterLevel"], "belongs to the level itself")?;
        let keys = match place.as_str() {
            Some(file) => Keys { file: Some(file.into()), ..Keys::default() },
            None => place.read()?,
        };
        let (triangles, _markers) = keys.load(setup, place)?;
        let too_many = || place.fault(format!("the meshes have more than {MAX_TRIANGLES} triangles in all"));
        room = room.checked_sub(triangles.len()).ok_or_else(too_many)?;
        Shape::check(&triangles).map_err(|cause| place.fault(cause))?;
        setup.fingerprint(bytemuck::cast_slice(&triangles));
        let shape = Shape::new(&triangles, &[]);
        subdivisions = subdivisions.with(&shape).map_err(|cause| place.fault(cause))?;
        library.add(name, shape).map_err(|cause| place.fault(cause))?;
    }
    Ok(library)
}

fn refuse(place: &Value, keys: &[&str], why: &str) -> Result<(), Fault> {
    let given = keys.iter().find_map(|key| Some((key, place.get(key).filter(|value| !value.is_null())?)));
    given.map_or(Ok(()), |(key, value)| Err(value.fault(format!("`{key}` {why}"))))
}
