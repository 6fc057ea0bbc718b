//! Records as JSON. That takes the world, which knows the names of entities and the texts of names.

use lockstride_schema::{Faults, Value};

use super::record::{FieldType, Shape, Span};
use crate::{Entity, Name, World};

impl Shape {
    pub(crate) fn to_value(self, words: &[u64], world: &World) -> Value {
        Value::object(self.spans().map(|span| match &words[span.words] {
            [word] => (span.name, span.kind.to_value(*word, world)),
            words => (span.name, words.iter().map(|word| span.kind.to_value(*word, world)).collect()),
        }))
    }
}

impl Span {
    /// Each word of a value for this field, with its place in the record.
    pub(crate) fn read(&self, value: &Value, world: &mut World) -> Result<Vec<(usize, u64)>, Faults> {
        let items = match (self.words.len(), value.as_list()) {
            (1, _) => std::slice::from_ref(value),
            (len, Some(items)) if items.len() == len => items,
            (len, _) => return Err(value.fault(format!("expected a list of {len}")).into()),
        };
        self.words.clone().zip(items).map(|(at, item)| Ok((at, self.kind.read(item, world)?))).collect()
    }
}

impl FieldType {
    fn to_value(self, word: u64, world: &World) -> Value {
        match self {
            Self::Bool => (word != 0).into(),
            Self::I32 => f64::from(word as i32).into(),
            Self::U32 | Self::U64 => word.into(),
            Self::F64 => f64::from_bits(word).into(),
            Self::Entity => world.entity_value(Entity::from_bits(word)),
            Self::Name => world.text(Name(word)).map_or_else(|| format!("#{word:016x}").into(), Value::from),
        }
    }

    fn read(self, value: &Value, world: &mut World) -> Result<u64, Faults> {
        Ok(match self {
            Self::Bool => value.read::<bool>()?.into(),
            Self::I32 => value.read::<i32>()? as u64,
            Self::U32 => value.read::<u32>()?.into(),
            Self::U64 => value.read()?,
            Self::F64 => value.read::<f64>()?.to_bits(),
            Self::Entity => world.read_entity(value)?.to_bits(),
            Self::Name => world.intern(&value.read::<String>()?).0,
        })
    }
}

/// Entities in JSON.
impl World {
    /// An entity as JSON has it: its name, or else its handle, or null for [`Entity::NONE`].
    pub fn entity_value(&self, entity: Entity) -> Value {
        match self.name_of(entity) {
            Some(name) => name.into(),
            None => (entity != Entity::NONE).then_some(entity.to_bits()).into(),
        }
    }

    /// The entity that a name, a handle or null stands for.
    ///
    /// # Errors
    /// If there is no such entity.
    pub fn read_entity(&self, value: &Value) -> Result<Entity, Faults> {
        let found = match value.as_str() {
            Some(name) => self.find(name),
            None if value.is_null() => Ok(Entity::NONE),
            None => value.read().map(|entity| self.place(entity).map(|_| entity))?,
        };
        found.map_err(|error| value.fault(error).into())
    }
}
