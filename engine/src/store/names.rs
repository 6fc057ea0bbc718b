use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Entity;

/// The names of entities. Snapshots share them until they change.
#[derive(Clone, Default)]
pub(crate) struct Names(Arc<Maps>);

#[derive(Clone, Default)]
struct Maps {
    entities: BTreeMap<Arc<str>, Entity>,
    names: BTreeMap<Entity, Arc<str>>,
}

impl Names {
    pub(crate) fn insert(&mut self, name: &str, entity: Entity) {
        let maps = Arc::make_mut(&mut self.0);
        let name = Arc::<str>::from(name);
        maps.entities.insert(name.clone(), entity);
        maps.names.insert(entity, name);
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if let Some(name) = self.0.names.get(&entity).cloned() {
            let maps = Arc::make_mut(&mut self.0);
            maps.entities.remove(&name);
            maps.names.remove(&entity);
        }
    }

    pub(crate) fn entity(&self, name: &str) -> Option<Entity> {
        self.0.entities.get(name).copied()
    }

    pub(crate) fn name(&self, entity: Entity) -> Option<&str> {
        self.0.names.get(&entity).map(AsRef::as_ref)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Entity, &str)> {
        self.0.names.iter().map(|(entity, name)| (*entity, name.as_ref()))
    }
}
