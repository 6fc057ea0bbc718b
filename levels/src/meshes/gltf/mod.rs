//! glTF 2, as JSON or as GLB.
//!
//! The `scene` gives the placements of meshes. Each `primitive` that is placed is opened once and counted, and only
//! then are its triangles read, through an `accessor`, out of the `buffers`.

mod accessor;
mod buffers;
mod glb;
mod header;
mod instances;
mod primitive;
mod raw;
mod scene;
mod transform;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use super::{check_count, room_for, unpadded};
use crate::source::{Read, excerpt, parse_json, text};
use crate::{Error, Triangle};
use accessor::Accessors;
use buffers::Buffers;
pub(super) use glb::MAGIC;
use instances::Instances;
use primitive::Primitive;
use raw::Document;
use scene::Placement;

pub(super) fn from_binary(
    path: &Path,
    file: &[u8],
    read: Read<'_>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Triangle>, Error> {
    let (json, stored) = glb::split(file).map_err(|cause| Error::in_file(path, cause))?;
    from_json(path, unpadded(&text::decode(json).content), stored, read, warnings)
}

pub(super) fn from_json(
    path: &Path,
    json: &str,
    stored: Option<&[u8]>,
    read: Read<'_>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Triangle>, Error> {
    // The header comes first, because another version would only fail on some detail of its syntax.
    let unknown = header::check(&parse_json(path, json)?).map_err(|cause| Error::in_file(path, cause))?;
    let document: Document = parse_json(path, json)?;
    let in_file = |Fault { place, cause }| Error::File { path: path.into(), place, cause };

    let accessors = Accessors::new(&document, Buffers::new(path, read, &document.buffers, stored));
    let plan = Plan::new(&document, accessors).map_err(in_file)?;
    if plan.triangles == 0 {
        let hint = unknown.map(|warning| format!("; {warning}")).unwrap_or_default();
        return Err(Error::in_file(path, format!("its scene holds no triangles{hint}")));
    }
    let mut triangles = room_for(path, plan.triangles)?;
    plan.place(&mut triangles).map_err(in_file)?;

    let unknown = unknown.map(|cause| Fault { place: String::new(), cause });
    warnings.extend(unknown.into_iter().chain(plan.caveats()).map(|caveat| in_file(caveat).to_string()));
    Ok(triangles)
}

/// An error or a warning, short of its file.
struct Fault {
    place: String,
    cause: String,
}

impl Fault {
    fn at(place: impl FnOnce() -> String) -> impl FnOnce(String) -> Fault {
        |cause| Fault { place: place(), cause }
    }
}

/// One step of a fault's place.
fn label(what: &str, index: usize, name: &Option<Box<str>>) -> String {
    match name {
        Some(name) => format!(": {what} {index} {}", excerpt(name)),
        None => format!(": {what} {index}"),
    }
}

/// A mesh's primitives that have triangles, each with its index.
#[derive(Default)]
struct Shape {
    primitives: Vec<(usize, Primitive)>,
    triangles: u64,
}

impl Shape {
    fn open(mesh: &raw::Mesh, accessors: &mut Accessors<'_>) -> Result<Shape, String> {
        let mut shape = Shape::default();
        for (index, primitive) in mesh.primitives.iter().enumerate() {
            let opened =
                Primitive::open(primitive, accessors).map_err(|cause| format!("primitive {index}: {cause}"))?;
            shape.triangles += opened.as_ref().map_or(0, |primitive| primitive.triangles.into());
            shape.primitives.extend(opened.map(|primitive| (index, primitive)));
        }
        Ok(shape)
    }
}

/// All that gives triangles, and how many it will give.
struct Plan<'a> {
    document: &'a Document,
    shapes: BTreeMap<usize, Shape>,
    uses: Vec<(Placement<'a>, Instances)>,
    triangles: u64,
}

impl<'a> Plan<'a> {
    fn new(document: &'a Document, mut accessors: Accessors<'_>) -> Result<Self, Fault> {
        let mut plan = Plan { document, shapes: BTreeMap::new(), uses: Vec::new(), triangles: 0 };
        for placement in scene::placements(document)? {
            let instances = plan.count(&placement, &mut accessors).map_err(Fault::at(|| placement.place(document)))?;
            plan.uses.extend(instances.map(|instances| (placement, instances)));
        }
        Ok(plan)
    }

    /// `None` for a mesh with no triangles, whose instances could be many and would not count towards the limit.
    fn count(&mut self, placement: &Placement<'_>, accessors: &mut Accessors<'_>) -> Result<Option<Instances>, String> {
        let shape = match self.shapes.entry(placement.mesh) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Shape::open(&self.document.meshes[placement.mesh], accessors)?),
        };
        if shape.triangles == 0 {
            return Ok(None);
        }
        let instances = Instances::of(placement.node.map(|(_, node)| node), accessors)?;
        self.triangles = self.triangles.saturating_add(shape.triangles.saturating_mul(instances.count.into()));
        check_count(self.triangles).map(|()| Some(instances))
    }

    fn place(&self, triangles: &mut Vec<Triangle>) -> Result<(), Fault> {
        for (placement, instances) in &self.uses {
            for transform in instances.transforms(placement.transform) {
                for (index, primitive) in &self.shapes[&placement.mesh].primitives {
                    let here = || placement.place(self.document) + &label("primitive", *index, &None);
                    primitive.place(&transform, triangles).map_err(Fault::at(here))?;
                }
            }
        }
        Ok(())
    }

    /// One for each way in which the triangles may differ from what a viewer shows.
    fn caveats(&self) -> impl Iterator<Item = Fault> {
        let Document { scene, scenes, meshes, .. } = self.document;
        let scene = (scene.is_none() && scenes.len() > 1).then(|| Fault {
            place: String::new(),
            cause: format!("none of its {} scenes is the default, so the first is read", scenes.len()),
        });
        let is_set = |weights: &[f32]| weights.iter().any(|&weight| weight != 0.0);
        let morphed: Vec<_> = meshes.iter().map(|mesh| is_set(&mesh.weights)).collect();
        let skins = self.caveat("its skin is ignored, so it collides in its bind pose", |placement| {
            placement.node.is_some_and(|(_, node)| node.skin.is_some())
        });
        let morphs = self.caveat("its morph weights are ignored, so it collides in its base shape", |placement| {
            placement.node.and_then(|(_, node)| node.weights.as_deref()).map_or(morphed[placement.mesh], is_set)
        });
        [scene, skins, morphs].into_iter().flatten()
    }

    fn caveat(&self, cause: &str, applies: impl Fn(&Placement<'_>) -> bool) -> Option<Fault> {
        let mut placements = self.uses.iter().map(|(placement, _)| placement).filter(|placement| applies(placement));
        let place = placements.next()?.place(self.document);
        let cause = match placements.count() {
            0 => cause.into(),
            more => format!("{cause} (and so for {more} more)"),
        };
        Some(Fault { place, cause })
    }
}
