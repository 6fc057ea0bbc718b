//! A host's changes to a game, as data that can be recorded and sent.

use lockstride_schema::Value;
use serde::{Deserialize, Serialize};

use crate::{Entity, Input};

/// One call that changes a [`Game`](crate::Game). Each is the method of its name, with the same arguments.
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
    Respawn {
        kind: String,
        mask: Vec<bool>,
    },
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
