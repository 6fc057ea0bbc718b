//! The `level` key of a 3D game.

use std::collections::BTreeMap;

use lockstride_engine::{Fault, Faults, Setup, Value, World};
use lockstride_levels::{MAX_METRES, MAX_TRIANGLES, Mesh, MeshMarker, Triangle};
use lockstride_schema::check;
use schemars::JsonSchema;
use serde::Deserialize;

use super::file::{self, Surface, Up};
use super::shapes::{Library, Subdivisions};
use super::solids::{Block, HeightField, LooseTriangle, Soup, metres};
use crate::Geometry;
use crate::shape::{Shape, Tag};
use lockstride_spatial::layers::{Layer, LayerKey};
use lockstride_spatial::markers::Markers;
use lockstride_spatial::materials::{MaterialId, Palette};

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
    /// With `file`: the materials and the layers of its triangles. For each, the last entry that gives one stands.
    surfaces: Vec<Surface>,
    /// The material of all that has no other, but for `meshes`. The default is `default`.
    material: MaterialId,
    /// The layer of all that has no other, but for `meshes`.
    layer: LayerKey,
    boxes: Vec<Block>,
    height_fields: Vec<HeightField>,
    triangles: Vec<LooseTriangle>,
    /// Shapes for pieces and platforms to ask for by name: each a file, or an object with a level's keys, but for
    /// `meshes` and `waterLevel`.
    meshes: BTreeMap<String, Value>,
    /// The height below which all is water.
    #[serde(deserialize_with = "metres")]
    water_level: Option<f64>,
}

impl Keys {
    /// The triangles of the lists and of the file, the tag of those that name no other, and the file's markers. `place` is
    /// where the keys are written.
    fn load(
        &self,
        setup: &mut Setup,
        place: &Value,
        palette: &mut Palette,
    ) -> Result<(Soup, Tag, Vec<MeshMarker>), Faults> {
        let number = &mut |material: &MaterialId| palette.number(material);
        let mut soup = Soup::default();
        let base = soup.tag(Tag::default(), &self.material, &self.layer, number)?;
        soup.add_solids((&self.boxes, &self.height_fields, &self.triangles), base, number)?;
        let markers = self.add_file(setup, place, &mut soup, base, palette)?;
        soup.layers.iter().for_each(|name| _ = setup.intern(name));
        Ok((soup, base, markers))
    }

    fn add_file(
        &self,
        setup: &mut Setup,
        place: &Value,
        soup: &mut Soup,
        base: Tag,
        palette: &mut Palette,
    ) -> Result<Vec<MeshMarker>, Faults> {
        let Some(file) = &self.file else {
            refuse(
                place,
                &["include", "exclude", "scale", "up", "surfaces"],
                "says how to read a `file`, and there is none",
            )?;
            return Ok(Vec::new());
        };
        let mut options = file::options(&self.include, &self.exclude, self.scale, self.up);
        options.material = base.material;
        // A layer's number in the file is its place here.
        let mut layers = vec![base.layer];
        for (surface, place) in self.surfaces.iter().zip(place.at("surfaces").as_list().unwrap_or_default()) {
            let (mut surface, layer) = surface.read(place, palette)?;
            surface.layer = layer.map(|_| layers.len() as u8);
            layers.extend(layer.map(Layer::new));
            soup.layers.extend(layer.map(String::from));
            options.surfaces.push(surface);
        }
        let level = file::read(setup, place, file, &options)?;
        let start = soup.triangles.len();
        soup.triangles.extend_from_slice(level.mesh.triangles());
        for (index, triangle) in (start..soup.triangles.len()).enumerate() {
            let [material, layer] = [&level.materials, &level.layers].map(|it| it.get(index).copied().unwrap_or(0));
            soup.set_tags(triangle..triangle + 1, Tag { material, layer: layers[usize::from(layer)] });
        }
        Ok(level.markers)
    }
}

pub(super) fn read(setup: &mut Setup) -> Result<(Geometry, Library, Markers<3>), Faults> {
    let absent = Value::object([] as [(String, Value); 0]);
    let level = setup.level().unwrap_or(&absent);
    let keys: Keys = level.read()?;

    let mut palette = Palette::default();
    let (mut soup, base, markers) = keys.load(setup, level, &mut palette)?;
    let markers = Markers::new(markers);
    markers.values().for_each(|marker| setup.fingerprint(marker.canonical().as_bytes()));
    let provided = setup.provided::<Mesh>();
    let start = soup.triangles.len();
    provided.inspect(|provided| soup.set_tags(start..start + provided.triangles().len(), base));
    let Soup { mut triangles, tags, loose, .. } = soup;
    let written = (provided.is_none() || !triangles.is_empty()).then(|| {
        triangles.extend_from_slice(provided.map_or(&[], Mesh::triangles));
        Mesh::from(triangles)
    });
    let mesh = written.as_ref().or(provided).expect("one or the other was just chosen");
    if !mesh.triangles().is_empty() {
        fingerprint(setup, mesh.triangles(), &tags);
    }
    let mut geometry = Geometry::with_solids(mesh, &tags, Block::TRIANGLES * keys.boxes.len(), loose)
        .map_err(|error| level.fault(error))?;
    geometry.water_level = keys.water_level;
    let library = read_library(setup, level, keys.meshes.keys(), &mut palette)?;
    palette.resolve(setup, renumber_materials);
    Ok((geometry, library, markers))
}

fn fingerprint(setup: &mut Setup, triangles: &[Triangle], tags: &[Tag]) {
    setup.fingerprint(bytemuck::cast_slice(triangles));
    if !tags.is_empty() {
        let words = Vec::from_iter(tags.iter().map(|tag| tag.layer.to_bits() ^ u64::from(tag.material)));
        setup.fingerprint(bytemuck::cast_slice(&words));
    }
}

fn renumber_materials(world: &mut World, indexes: &[u8]) {
    world.resource_mut::<Geometry>().level.shape.renumber_materials(indexes);
    world.resource_mut::<Library>().shapes_mut().for_each(|shape| shape.renumber_materials(indexes));
}

fn read_library<'a>(
    setup: &mut Setup,
    level: &Value,
    names: impl Iterator<Item = &'a String>,
    palette: &mut Palette,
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
        let (Soup { triangles, tags, .. }, ..) = keys.load(setup, place, palette)?;
        let too_many = || place.fault(format!("the meshes have more than {MAX_TRIANGLES} triangles in all"));
        room = room.checked_sub(triangles.len()).ok_or_else(too_many)?;
        Shape::check(&triangles).map_err(|cause| place.fault(cause))?;
        fingerprint(setup, &triangles, &tags);
        let shape = Shape::new(&triangles, &tags);
        subdivisions = subdivisions.with(&shape).map_err(|cause| place.fault(cause))?;
        library.add(name, shape).map_err(|cause| place.fault(cause))?;
    }
    Ok(library)
}

fn refuse(place: &Value, keys: &[&str], why: &str) -> Result<(), Fault> {
    let given = keys.iter().find_map(|key| Some((key, place.get(key).filter(|value| !value.is_null())?)));
    given.map_or(Ok(()), |(key, value)| Err(value.fault(format!("`{key}` {why}"))))
}
