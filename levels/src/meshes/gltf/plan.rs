//! The meshes that collide: each opened once and counted, before any triangle is made.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::accessor::Accessors;
use super::fault::{Fault, label};
use super::instances::Instances;
use super::primitive::Primitive;
use super::raw::{self, Document};
use super::scene::Placement;
use crate::meshes::limits::check_count;
use crate::meshes::parts::Surfaces;
use crate::{MeshOptions, Triangle};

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

/// A mesh at one node.
struct Use<'a> {
    placement: &'a Placement<'a>,
    /// The placement's index.
    node: usize,
    mesh: usize,
    instances: Instances,
}

/// All that gives triangles, and how many it will give.
pub(super) struct Plan<'a> {
    document: &'a Document,
    shapes: BTreeMap<usize, Shape>,
    uses: Vec<Use<'a>>,
    pub(super) triangles: u64,
}

impl<'a> Plan<'a> {
    pub(super) fn new(document: &'a Document) -> Self {
        Plan { document, shapes: BTreeMap::new(), uses: Vec::new(), triangles: 0 }
    }

    /// Returns the number of triangles that it adds.
    pub(super) fn add(
        &mut self,
        node: usize,
        placement: &'a Placement<'a>,
        accessors: &mut Accessors<'_>,
    ) -> Result<u64, String> {
        let Some(mesh) = placement.mesh else { return Ok(0) };
        let shape = match self.shapes.entry(mesh) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Shape::open(&self.document.meshes[mesh], accessors)?),
        };
        // The instances of such a mesh could be many, and would not count towards the limit.
        if shape.triangles == 0 {
            return Ok(0);
        }
        let instances = Instances::of(placement.node.map(|(_, node)| node), accessors)?;
        let triangles = shape.triangles.saturating_mul(instances.count.into());
        self.triangles = self.triangles.saturating_add(triangles);
        self.uses.push(Use { placement, node, mesh, instances });
        check_count(self.triangles).map(|()| triangles)
    }

    pub(super) fn place(
        &self,
        options: &MeshOptions,
        materials: &[raw::Material],
        surfaces: &mut Surfaces<'_>,
        triangles: &mut Vec<Triangle>,
    ) -> Result<(), Fault> {
        let by_material = Vec::from_iter(materials.iter().map(|it| surfaces.admitting(it.name.as_deref())));
        let by_none = surfaces.admitting(None);
        for Use { placement, node, mesh, instances } in &self.uses {
            for transform in instances.transforms(placement.transform) {
                for (index, primitive) in &self.shapes[mesh].primitives {
                    let here = || placement.place(self.document) + &label("primitive", *index, &None);
                    primitive.place(&transform, options, triangles).map_err(Fault::at(here))?;
                    let admitting = primitive.material.and_then(|material| by_material.get(material.index()));
                    surfaces.add(triangles.len(), *node, admitting.copied().unwrap_or(by_none));
                }
            }
        }
        Ok(())
    }

    /// One for each way in which the triangles may differ from what a viewer shows.
    pub(super) fn caveats(&self) -> impl Iterator<Item = Fault> {
        let Document { scene, scenes, meshes, .. } = self.document;
        let scene = (scene.is_none() && scenes.len() > 1).then(|| Fault {
            place: String::new(),
            cause: format!("none of its {} scenes is the default, so the first is read", scenes.len()),
        });
        let is_set = |weights: &[f32]| weights.iter().any(|&weight| weight != 0.0);
        let morphed: Vec<_> = meshes.iter().map(|mesh| is_set(&mesh.weights)).collect();
        let skins = self.caveat("its skin is ignored, so it collides in its bind pose", |used| {
            used.placement.node.is_some_and(|(_, node)| node.skin.is_some())
        });
        let morphs = self.caveat("its morph weights are ignored, so it collides in its base shape", |used| {
            used.placement.node.and_then(|(_, node)| node.weights.as_deref()).map_or(morphed[used.mesh], is_set)
        });
        [scene, skins, morphs].into_iter().flatten()
    }

    fn caveat(&self, cause: &str, applies: impl Fn(&Use<'_>) -> bool) -> Option<Fault> {
        let mut placements = self.uses.iter().filter(|used| applies(used)).map(|used| used.placement);
        let place = placements.next()?.place(self.document);
        let cause = match placements.count() {
            0 => cause.into(),
            more => format!("{cause} (and so for {more} more)"),
        };
        Some(Fault { place, cause })
    }
}
