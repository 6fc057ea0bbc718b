//! The shapes of pieces and platforms. A column holds the number of each one's.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use lockstride_engine::{Error, Faults, Name, Renumbering, Setup, Value, World};
use lockstride_levels::Triangle;
use lockstride_schema::unknown;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::solids::{Block, HeightField, LooseTriangle, Soup};
use crate::shape::{Shape, Tag};
use lockstride_spatial::layers::LayerKey;
use lockstride_spatial::materials::{MaterialId, Materials};
use lockstride_spatial::pool::Pool;

/// Set in the number of a shape of the library.
const NAMED: u32 = 1 << 31;

/// Three numbers make a box that is halved into a thousand triangles, so the size of a file does not bound these.
const MAX_SUBDIVISIONS: usize = 1 << 20;

/// The triangles that subdivision has added to the shapes of the library, or as a resource to the spawned ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Subdivisions(usize);

impl Subdivisions {
    /// With those of one more shape, unless that is too many.
    pub(super) fn with(self, shape: &Shape) -> Result<Self, String> {
        match self.0 + shape.subdivisions {
            total if total <= MAX_SUBDIVISIONS || shape.subdivisions == 0 => Ok(Self(total)),
            _ => Err(format!(
                "too many large shapes: halving their long edges adds more than {MAX_SUBDIVISIONS} triangles in all; \
                 let pieces and platforms share one of the level's `meshes`"
            )),
        }
    }
}

pub(super) fn setup(setup: &mut Setup) {
    setup.state("world.shapes", Spawned::default());
    setup.state("world.shape_tags", SpawnedTags::default());
    setup.resource(Subdivisions::default());
    setup.on_load(|world, renumbering| renumber_materials(world, renumbering).and_then(|()| check_saved(world)));
    setup.on_restore(|world| {
        let subdivisions = spawned(world).map(|(inline, tags)| inline.shape(tags).subdivisions).sum();
        *world.resource_mut() = Subdivisions(subdivisions);
    });
}

/// The level's `meshes`, which are static, by their numbers.
#[derive(Default)]
pub(super) struct Library(BTreeMap<u32, (String, Arc<Shape>)>);

impl Library {
    /// A number is made from the name, so that a save keeps its meaning when the level gains a mesh.
    fn number(name: &str) -> u32 {
        Name::new(name).to_bits() as u32 | NAMED
    }

    pub(super) fn add(&mut self, name: &str, shape: Shape) -> Result<(), String> {
        let old = self.0.insert(Self::number(name), (name.into(), Arc::new(shape)));
        old.map_or(Ok(()), |(other, _)| Err(format!("its name has the same hash as `{other}`; rename either")))
    }

    pub(super) fn shapes_mut(&mut self) -> impl Iterator<Item = &mut Arc<Shape>> {
        self.0.values_mut().map(|(_, shape)| shape)
    }
}

/// The shapes that were written out in a spawn, which are state.
pub(super) type Spawned = Pool<InlineShape>;

/// The tags of their triangles, by their numbers. It stays empty in a game whose shapes have none.
#[derive(Clone, Default, Serialize, Deserialize)]
struct SpawnedTags(Vec<Vec<Tag>>);

impl SpawnedTags {
    fn get(&self, number: u32) -> &[Tag] {
        self.0.get(number as usize).map_or(&[], Vec::as_slice)
    }

    /// Leaves the state alone if nothing changes, so that snapshots go on sharing it.
    fn set(world: &mut World, number: u32, tags: Vec<Tag>) {
        if world.state::<Self>().get(number) != tags {
            let Self(all) = world.state_mut();
            all.resize(all.len().max(number as usize + 1), Vec::new());
            all[number as usize] = tags;
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct InlineShape {
    triangles: Vec<Triangle>,
    /// Snapshots share it, so that a restore prepares nothing again.
    #[serde(skip)]
    prepared: OnceLock<Arc<Shape>>,
}

impl InlineShape {
    /// `tags` are its own, which never change once it is prepared.
    fn shape(&self, tags: &[Tag]) -> &Arc<Shape> {
        self.prepared.get_or_init(|| Arc::new(Shape::new(&self.triangles, tags)))
    }
}

/// A shape about its own origin.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Solids {
    boxes: Vec<Block>,
    height_fields: Vec<HeightField>,
    triangles: Vec<LooseTriangle>,
    material: MaterialId,
    layer: LayerKey,
}

impl Solids {
    fn soup(&self, materials: &Materials) -> Result<Soup, Faults> {
        let number = &mut |material: &MaterialId| material.index(materials);
        let mut soup = Soup::default();
        let base = soup.tag(Tag::default(), &self.material, &self.layer, number)?;
        soup.add_solids((&self.boxes, &self.height_fields, &self.triangles), base, number)?;
        Ok(soup)
    }
}

/// A shape that has been checked, and not yet stored.
pub(super) enum CheckedShape {
    Named(u32),
    /// With the tags of its triangles, and the names of their layers.
    Inline(InlineShape, Vec<Tag>, Vec<String>),
}

impl CheckedShape {
    /// Reads the `size` or the `mesh` of an entity.
    pub(super) fn read(world: &World, keys: &Value, size: Option<[f64; 3]>, mesh: &Value) -> Result<Self, Faults> {
        let place = keys.at("mesh");
        let Library(library) = world.resource();
        let Soup { triangles, tags, layers, .. } = match (size, mesh.is_null(), mesh.as_str()) {
            (Some(size), true, _) => Soup { triangles: Block::centered(size).triangles().collect(), ..Soup::default() },
            (None, false, None) => place.read::<Solids>()?.soup(world.resource())?,
            (None, false, Some(name)) => {
                let missing = || place.fault(unknown("mesh", name, library.values().map(|(name, _)| name)));
                library.get(&Library::number(name)).filter(|(known, _)| known == name).ok_or_else(missing)?;
                return Ok(Self::Named(Library::number(name)));
            }
            _ => return Err(keys.fault("it needs either a `size` or a `mesh`, and not both").into()),
        };
        Shape::check(&triangles).map_err(|cause| place.fault(cause))?;
        let inline = InlineShape { triangles, prepared: OnceLock::new() };
        world.resource::<Subdivisions>().with(inline.shape(&tags)).map_err(|cause| place.fault(cause))?;
        Ok(Self::Inline(inline, tags, layers))
    }

    /// Returns its number.
    pub(super) fn store(self, world: &mut World, users: usize) -> u32 {
        match self {
            Self::Named(number) => number,
            Self::Inline(..) if users == 0 => 0,
            Self::Inline(inline, tags, layers) => {
                layers.iter().for_each(|name| _ = world.intern(name));
                world.resource_mut::<Subdivisions>().0 += inline.shape(&tags).subdivisions;
                let number = world.state_mut::<Spawned>().add(Arc::new(inline), users as u32);
                SpawnedTags::set(world, number, tags);
                number
            }
        }
    }
}

/// Number 0, which an entity has if a kit spawns it with defaults, is an empty shape. So is a mesh that is lost.
pub(super) fn get(world: &World, number: u32) -> Arc<Shape> {
    if number & NAMED != 0 {
        return world.resource::<Library>().0.get(&number).map(|(_, shape)| shape.clone()).unwrap_or_default();
    }
    let tags = world.state::<SpawnedTags>().get(number);
    world.state::<Spawned>().get(number).map(|inline| inline.shape(tags).clone()).unwrap_or_default()
}

pub(super) fn release(world: &mut World, number: u32) {
    if number & NAMED == 0
        && let Some(dropped) = world.state_mut::<Spawned>().release(number)
    {
        let subdivisions = dropped.shape(world.state::<SpawnedTags>().get(number)).subdivisions;
        let Subdivisions(total) = world.resource_mut();
        *total = total.saturating_sub(subdivisions);
        SpawnedTags::set(world, number, Vec::new());
    }
}

/// Whether a number from a save is that of a mesh that the level no longer has.
pub(super) fn is_lost(world: &World, number: u32) -> bool {
    number & NAMED != 0 && !world.resource::<Library>().0.contains_key(&number)
}

/// Each spawned shape, with its tags.
fn spawned(world: &World) -> impl Iterator<Item = (&InlineShape, &[Tag])> {
    let tags = world.state::<SpawnedTags>();
    world.state::<Spawned>().numbered().map(|(number, inline)| (inline, tags.get(number)))
}

/// It comes before anything prepares the shapes of a save.
fn renumber_materials(world: &mut World, renumbering: &Renumbering) -> Result<(), Error> {
    for Tag { material, .. } in world.state_mut::<SpawnedTags>().0.iter_mut().flatten() {
        *material = Materials::renumbered(renumbering, *material)?;
    }
    Ok(())
}

/// Whether the shapes that a save has written out are sound, and within the limit.
fn check_saved(world: &World) -> Result<(), Error> {
    let mut subdivisions = Subdivisions::default();
    for (inline, tags) in spawned(world) {
        Shape::check(&inline.triangles).map_err(|cause| Error::Invalid(cause.to_string()))?;
        subdivisions = subdivisions.with(inline.shape(tags)).map_err(Error::Invalid)?;
    }
    Ok(())
}
