use lockstride_engine::{Fault, Faults, KitSchema, Setup, Value, World};
use lockstride_schema::unknown;

use super::Material;

/// An index is a `u8`.
const MAX_MATERIALS: usize = 256;

/// A game's materials, as a resource. The first is `default`, which every surface has that names no other.
#[derive(Debug)]
pub struct Materials {
    list: Vec<Material>,
    is_plain: bool,
}

impl Materials {
    /// The name of their registry.
    pub const REGISTRY: &str = "materials";

    /// Adds the resource and the registry, unless the game has them.
    pub fn setup(setup: &mut Setup) {
        if setup.world().try_resource::<Self>().is_none() {
            setup.resource(Self { list: vec![Material::default()], is_plain: true });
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

    /// The index of the material whose id is written at a place.
    ///
    /// # Errors
    /// A fault there, with the nearest id.
    pub fn find(&self, id: &str, place: &Value) -> Result<u8, Fault> {
        let ids = || self.list.iter().map(|material| &material.id);
        let index = ids().position(|known| known == id);
        index.map(|index| index as u8).ok_or_else(|| place.fault(unknown("material", id, ids())))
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
        *world.resource_mut() = Materials { is_plain: list.iter().all(Material::is_plain), list };
    }
    faults.or(())
}
