//! A host's changes to a game, as data that can be recorded and sent.

use lockstride_schema::Value;
use serde::{Deserialize, Serialize};

use crate::bus::Lent;
use crate::{Entity, Error, Game, Input, Question, Verdict};

/// One call that changes a [`Game`]. Each is the method of its name, with the same arguments.
// Replays hold the number of each variant, so new ones go at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are the methods of those names")]
pub enum Command {
    SetInput {
        entity: Entity,
        input: Input,
    },
    SetInputs {
        kind: String,
        inputs: Vec<Input>,
    },
    SetNumbers {
        entity: Entity,
        column: String,
        numbers: Vec<f64>,
    },
    WriteBytes {
        kind: String,
        column: String,
        first_row: usize,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    Spawn {
        #[serde(with = "as_text")]
        description: Value,
    },
    Despawn {
        entity: Entity,
    },
    Reserve {
        kind: String,
        capacity: usize,
    },
    Call {
        service: String,
        entity: Option<Entity>,
        /// A list.
        #[serde(with = "as_text")]
        args: Value,
    },
    Register {
        registry: String,
        #[serde(with = "as_text")]
        entry: Value,
    },
}

/// Commands.
impl Game {
    /// Makes a call that is given as data. It answers what a service does, the list of the handles of a spawn, or null.
    ///
    /// # Errors
    /// Those of the command's method.
    pub fn apply(&mut self, command: &Command) -> Result<Value, Error> {
        self.apply_lending(command, None)
    }

    /// As [`apply`](Self::apply), with `taps` answering for the [lent taps](Self::tap_lent).
    ///
    /// # Errors
    /// Those of the command's method.
    pub fn apply_with(
        &mut self,
        command: &Command,
        mut taps: impl FnMut(&Question) -> Verdict,
    ) -> Result<Value, Error> {
        self.apply_lending(command, Some(&mut taps))
    }

    fn apply_lending(&mut self, command: &Command, lent: Lent) -> Result<Value, Error> {
        match command {
            Command::SetInput { entity, input } => self.set_input(*entity, *input)?,
            Command::SetInputs { kind, inputs } => self.set_inputs(kind, inputs)?,
            Command::SetNumbers { entity, column, numbers } => self.set_numbers(*entity, column, numbers)?,
            Command::WriteBytes { kind, column, first_row, bytes } => {
                self.write_bytes(kind, column, *first_row, bytes)?
            }
            Command::Spawn { description } => {
                return Ok(self.spawn(description)?.into_iter().map(Entity::to_bits).collect());
            }
            Command::Despawn { entity } => self.despawn(*entity)?,
            Command::Reserve { kind, capacity } => self.reserve(kind, *capacity)?,
            Command::Call { service, entity, args } => {
                let not_a_list = || Error::Invalid(format!("{service}: the arguments must be a list, not {args}"));
                return self.call_lending(service, *entity, args.as_list().ok_or_else(not_a_list)?, lent);
            }
            Command::Register { registry, entry } => self.register(registry, entry)?,
        }
        Ok(Value::default())
    }
}

/// A [`Value`] as JSON text, for formats that do not describe themselves.
pub(crate) mod as_text {
    use lockstride_schema::Value;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&value.to_string())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
