//! The custom data that a level editor attaches to things.

use std::collections::BTreeMap;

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
