//! The custom data that a level editor attaches to things.

use std::collections::BTreeMap;
use std::fmt;

/// Custom properties by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a Tiled property, an LDtk field or a glTF extra. It is written as the JSON that it mirrors.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Property {
    /// No value.
    Null,
    /// True or false.
    Bool(bool),
    /// A finite number.
    Number(f64),
    /// A string, a colour, a path or the name of an enum's value.
    Text(String),
    /// An array.
    List(Vec<Property>),
    /// The members of a class or an object.
    Members(Properties),
}

impl Property {
    /// Text counts too, as all properties were text before Tiled 0.16.
    pub(crate) fn as_bool(&self) -> Option<bool> {
        match self {
            Property::Bool(flag) => Some(*flag),
            Property::Text(text) => [true, false]
                .into_iter()
                .find(|flag| text.trim().eq_ignore_ascii_case(if *flag { "true" } else { "false" })),
            _ => None,
        }
    }

    /// Text counts too.
    pub(crate) fn as_number(&self) -> Option<f64> {
        match self {
            Property::Number(number) => Some(*number),
            Property::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }
}

/// Writes it as JSON.
impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Property::Null => f.write_str("null"),
            Property::Bool(flag) => flag.fmt(f),
            Property::Number(number) => number.fmt(f),
            Property::Text(text) => f.write_str(&json_string(text)),
            Property::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Property::Members(members) => {
                let members = members.iter().map(|(name, value)| format!("{}: {value}", json_string(name)));
                write!(f, "{{{}}}", members.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

pub(crate) fn json_string(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

/// The property that mirrors some JSON.
#[cfg(any(feature = "ldtk", feature = "meshes", feature = "tiled"))]
pub(crate) fn mirror(json: serde_json::Value) -> Property {
    use serde_json::Value;
    match json {
        Value::Null => Property::Null,
        Value::Bool(flag) => Property::Bool(flag),
        Value::Number(number) => number.as_f64().map_or(Property::Null, Property::Number),
        Value::String(text) => Property::Text(text),
        Value::Array(items) => Property::List(items.into_iter().map(mirror).collect()),
        Value::Object(object) => Property::Members(members(object)),
    }
}

#[cfg(any(feature = "ldtk", feature = "meshes", feature = "tiled"))]
pub(crate) fn members(object: serde_json::Map<String, serde_json::Value>) -> Properties {
    object.into_iter().map(|(name, value)| (name, mirror(value))).collect()
}
