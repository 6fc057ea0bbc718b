use lockstride_engine::{Error, Fault, Faults, KitSchema, Renumbering, Setup, Value, World};
use lockstride_schema::unknown;

use super::Material;

/// An index is a `u8`.
pub(super) const MAX_MATERIALS: usize = 256;

/// A game's materials, as a resource. The first is `default`, which every surface has that names no other.
#[derive(Debug)]
pub struct Materials {
    list: Vec<Material>,
    is_plain: bool,
    /// By every index that there can be.
    throws: [bool; MAX_MATERIALS],
}

impl Materials {
    /// The name of their registry.
    pub const REGISTRY: &str = "materials";

    /// Adds the resource and the registry, unless the game has them.
    pub fn setup(setup: &mut Setup) {
        if setup.world().try_resource::<Self>().is_none() {
            setup.resource(Self::new(vec![Material::default()]));
            setup.registry(Self::REGISTRY, apply);
            setup.entry(Self::REGISTRY, &Value::object([("id", "default".into())]));
        }
    }

    /// Describes the entries, for [`Kit::json_schema`](lockstride_engine::Kit::json_schema).
    pub fn add_json_schema(schema: &mut KitSchema) {
        schema.data.push((Self::REGISTRY.into(), KitSchema::of::<Material>()));
    }

    /// The material with an index, or `default` if there is none.
    #[inline]
    pub fn get(&self, index: u8) -> &Material {
        self.list.get(usize::from(index)).unwrap_or(&self.list[0])
    }

    /// The id of the material with an index, as services answer it.
    pub fn id_value(&self, index: u8) -> Value {
        self.get(index).id.as_str().into()
    }

    /// The present index of the material that had an index in a save. One that the game has lost becomes `default`.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the save has no such material.
    pub fn renumbered(renumbering: &Renumbering, saved: u8) -> Result<u8, Error> {
        Ok(renumbering.kept_entry(Self::REGISTRY, saved.into())?.map_or(0, |index| index as u8))
    }

    /// All of them, in the order of their indexes.
    #[inline]
    pub fn all(&self) -> &[Material] {
        &self.list
    }

    /// Whether none of them changes how a body moves.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// Whether the one with an index has a `launch` or a `bounce`.
    #[inline]
    pub fn throws(&self, index: u8) -> bool {
        self.throws[usize::from(index)]
    }

    /// The index of the material whose id is written at a place.
    ///
    /// # Errors
    /// A fault there, with the nearest id.
    pub(crate) fn find(&self, id: &str, place: &Value) -> Result<u8, Fault> {
        let ids = || self.list.iter().map(|material| &material.id);
        let index = ids().position(|known| known == id);
        index.map(|index| index as u8).ok_or_else(|| place.fault(unknown("material", id, ids())))
    }

    fn new(list: Vec<Material>) -> Self {
        let throws = std::array::from_fn(|index| list.get(index).is_some_and(|it| it.launch > 0.0 || it.bounce > 0.0));
        Self { is_plain: list.iter().all(Material::is_plain), throws, list }
    }
}

fn apply(world: &mut World, entries: &[Value]) -> Result<(), Faults> {
    if let Some(extra) = entries.get(MAX_MATERIALS) {
        return Err(extra.fault(format!("a game has at most {MAX_MATERIALS} materials")).into());
    }
    let mut faults = Faults::default();
    let list: Vec<Material> = entries.iter().map(|entry| entry.read_on(&mut faults).unwrap_or_default()).collect();
    // A load goes on after a fault, and would find echoes of it if the ids were unknown.
    if faults.as_slice().is_empty() || world.entries(Materials::REGISTRY).is_err() {
        *world.resource_mut() = Materials::new(list);
    }
    faults.or(())
}
