//! What kits keep outside the columns.

use std::any::{Any, TypeId};
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_64;

type Resource = Box<dyn Any + Send + Sync>;

/// Values that are not state: the static level, settings and caches. There is at most one of each type.
#[derive(Default)]
pub(crate) struct Resources(ByType);

#[expect(clippy::disallowed_types, reason = "nothing iterates over it")]
type ByType = std::collections::HashMap<TypeId, Option<Resource>, BuildHasherDefault<IdHasher>>;

/// A `TypeId` is a hash already.
#[derive(Default)]
struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.write_u64((*byte).into()));
    }

    #[inline]
    fn write_u64(&mut self, bits: u64) {
        self.0 = self.0.rotate_left(8) ^ bits;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

impl Resources {
    pub(crate) fn insert(&mut self, id: TypeId, value: Resource) {
        self.0.insert(id, Some(value));
    }

    #[cfg_attr(not(target_family = "wasm"), inline)]
    pub(crate) fn get(&self, id: TypeId) -> Option<&(dyn Any + Send + Sync)> {
        self.0.get(&id)?.as_deref()
    }

    /// It is empty while the resource is lent.
    pub(crate) fn slot(&mut self, id: TypeId) -> Option<&mut Option<Resource>> {
        self.0.get_mut(&id)
    }
}

/// Values that are state. Snapshots share each until it changes, so a large one that seldom does costs nothing.
#[derive(Clone, Default)]
pub(crate) struct States(Vec<(TypeId, Arc<dyn State>)>);

trait State: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn digest(&self) -> u64;
    fn to_bytes(&self) -> Vec<u8>;
    /// Another of its type.
    fn read(&self, bytes: &[u8]) -> Option<Arc<dyn State>>;
}

#[derive(Clone)]
struct Held<T> {
    name: &'static str,
    value: T,
    digest: OnceLock<u64>,
    /// Kept here so that only [`States::insert`] needs the bound.
    read: fn(&[u8]) -> Option<T>,
}

impl<T: Any + Send + Sync + Serialize> State for Held<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| state_digest(self.name, &self.to_bytes()))
    }

    fn to_bytes(&self) -> Vec<u8> {
        encode(self.name, &self.value)
    }

    fn read(&self, bytes: &[u8]) -> Option<Arc<dyn State>> {
        let value = (self.read)(bytes)?;
        Some(Arc::new(Self { name: self.name, value, digest: OnceLock::new(), read: self.read }))
    }
}

pub(crate) fn state_digest(name: &str, bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot(&[&encode(name, &name), bytes].concat())
}

fn encode(name: &str, value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap_or_else(|error| panic!("the state `{name}` has no bytes: {error}"))
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().filter(|(_, rest)| rest.is_empty()).map(|(value, _)| value)
}

#[cold]
fn not_storable(name: &str) -> String {
    format!("the state `{name}` cannot be read back from a save, which has no field names or types")
}

impl States {
    pub(crate) fn insert<T>(&mut self, name: &'static str, value: T) -> Result<(), String>
    where
        T: Any + Send + Sync + Serialize + DeserializeOwned,
    {
        if !postcard::to_allocvec(&value).is_ok_and(|bytes| decode::<T>(&bytes).is_some()) {
            return Err(not_storable(name));
        }
        self.push(TypeId::of::<T>(), Arc::new(Held { name, value, digest: OnceLock::new(), read: decode }))
    }

    fn push(&mut self, id: TypeId, state: Arc<dyn State>) -> Result<(), String> {
        if self.0.iter().any(|(known, other)| *known != id && other.name() == state.name()) {
            return Err(format!("the state `{}` is declared twice", state.name()));
        }
        self.0.push((id, state));
        Ok(())
    }

    pub(crate) fn has(&self, id: TypeId) -> bool {
        self.find(id).is_some()
    }

    fn find(&self, id: TypeId) -> Option<&dyn Any> {
        Some(&*self.0.iter().find(|(known, _)| *known == id)?.1)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|(_, state)| state.name())
    }

    pub(crate) fn to_bytes(&self) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        self.0.iter().map(|(_, state)| (state.name(), state.to_bytes()))
    }

    /// Replaces one with what a save holds of it, and says whether there is one of that name.
    pub(crate) fn read(&mut self, name: &str, bytes: &[u8]) -> Result<bool, String> {
        let Some((_, state)) = self.0.iter_mut().find(|(_, state)| state.name() == name) else { return Ok(false) };
        *state = state.read(bytes).ok_or_else(|| format!("its state `{name}` is not of the type that the kit has"))?;
        Ok(true)
    }

    pub(crate) fn get<T: Any>(&self) -> Option<&T> {
        self.find(TypeId::of::<T>())?.downcast_ref::<Held<T>>().map(|held| &held.value)
    }

    pub(crate) fn get_mut<T: Any + Send + Sync + Serialize + Clone>(&mut self) -> Option<&mut T> {
        let (_, shared) = self.0.iter_mut().find(|(id, _)| *id == TypeId::of::<T>())?;
        if Arc::get_mut(shared).is_none() {
            *shared = Arc::new((&**shared as &dyn Any).downcast_ref::<Held<T>>()?.clone());
        }
        let held = (Arc::get_mut(shared)? as &mut dyn Any).downcast_mut::<Held<T>>()?;
        held.digest.take();
        Some(&mut held.value)
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    pub(crate) fn digest(&self, name: &str) -> Option<u64> {
        self.0.iter().find(|(_, state)| state.name() == name).map(|(_, state)| state.digest())
    }

    pub(crate) fn digests(&self) -> impl Iterator<Item = u64> {
        self.0.iter().map(|(_, state)| state.digest())
    }
}
