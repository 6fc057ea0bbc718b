//! A key that takes a name or a number.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};

/// A name or a number.
#[derive(JsonSchema)]
#[schemars(untagged, inline)]
pub(super) enum Name {
    Text(String),
    Number(u32),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name::Text(text) => text.fmt(f),
            Name::Number(number) => number.fmt(f),
        }
    }
}

// By hand, because a derived untagged enum cannot say what it found.
impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
        deserializer.deserialize_any(NameVisitor)
    }
}

struct NameVisitor;

impl de::Visitor<'_> for NameVisitor {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name, or a whole number from 0")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Name, E> {
        Ok(Name::Text(text.into()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Name, E> {
        let whole = (f64::from(number as u32) == number).then_some(Name::Number(number as u32));
        whole.ok_or_else(|| E::invalid_value(de::Unexpected::Other(&number.to_string()), &self))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Name, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Name, E> {
        self.visit_f64(number as f64)
    }
}
