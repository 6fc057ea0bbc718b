//! What kits keep outside the columns.

use std::any::{Any, TypeId};
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_64;

/// Values that are not state: the static level, settings and caches. There is at most one of each type.
#[derive(Default)]
pub(crate) struct Resources(Vec<(TypeId, Option<Box<dyn Any + Send + Sync>>)>);

impl Resources {
    pub(crate) fn insert<T: Any + Send + Sync>(&mut self, value: Box<T>) {
        match self.0.iter_mut().find(|(id, _)| *id == TypeId::of::<T>()) {
            Some((_, slot)) => *slot = Some(value),
            None => self.0.push((TypeId::of::<T>(), Some(value))),
        }
    }

    pub(crate) fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find(|(id, _)| *id == TypeId::of::<T>())?.1.as_ref()?.downcast_ref()
    }

    pub(crate) fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.slot::<T>()?.as_mut()?.downcast_mut()
    }

    pub(crate) fn take<T: Any>(&mut self) -> Option<Box<T>> {
        self.slot::<T>()?.take()?.downcast().ok()
    }

    fn slot<T: Any>(&mut self) -> Option<&mut Option<Box<dyn Any + Send + Sync>>> {
        self.0.iter_mut().find(|(id, _)| *id == TypeId::of::<T>()).map(|(_, slot)| slot)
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
        *self.digest.get_or_init(|| XxHash3_64::oneshot(&encode(self.name, &(self.name, &self.value))))
    }

    fn to_bytes(&self) -> Vec<u8> {
        encode(self.name, &self.value)
    }

    fn read(&self, bytes: &[u8]) -> Option<Arc<dyn State>> {
        let value = (self.read)(bytes)?;
        Some(Arc::new(Self { name: self.name, value, digest: OnceLock::new(), read: self.read }))
    }
}

fn encode(name: &str, value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap_or_else(|error| panic!("the state `{name}` has no bytes: {error}"))
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().filter(|(_, rest)| rest.is_empty()).map(|(value, _)| value)
}

impl States {
    /// False if there is one of this type already.
    pub(crate) fn insert<T>(&mut self, name: &'static str, value: T) -> bool
    where
        T: Any + Send + Sync + Serialize + DeserializeOwned,
    {
        let is_new = self.get::<T>().is_none();
        if is_new {
            let held = Held { name, value, digest: OnceLock::new(), read: decode };
            self.0.push((TypeId::of::<T>(), Arc::new(held)));
        }
        is_new
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|(_, state)| state.name())
    }

    pub(crate) fn to_bytes(&self) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        self.0.iter().map(|(_, state)| (state.name(), state.to_bytes()))
    }

    /// Replaces one with what a save holds of it.
    pub(crate) fn read(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let found = self.0.iter_mut().find(|(_, state)| state.name() == name);
        let (_, state) = found.ok_or_else(|| format!("it has the state `{name}`, which this game lacks"))?;
        *state = state.read(bytes).ok_or_else(|| format!("its state `{name}` is not of the type that the kit has"))?;
        Ok(())
    }

    pub(crate) fn get<T: Any>(&self) -> Option<&T> {
        let state: &dyn Any = &*self.0.iter().find(|(id, _)| *id == TypeId::of::<T>())?.1;
        state.downcast_ref::<Held<T>>().map(|held| &held.value)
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

    pub(crate) fn digests(&self) -> impl Iterator<Item = u64> {
        self.0.iter().map(|(_, state)| state.digest())
    }
}
