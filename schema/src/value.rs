use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use lockstride_floats::StandardFloats;
use serde::{Serialize, Serializer};

use crate::Fault;
use crate::origin::Origin;

/// A JSON value that remembers where it was written. Clones are cheap, and its numbers are always finite.
///
/// As a field of a type that is [read](Self::read), it takes whatever stands there, with its place.
#[derive(Clone, Default)]
pub struct Value {
    pub(crate) data: Data,
    pub(crate) origin: Option<Origin>,
}

#[derive(Clone, Default)]
pub(crate) enum Data {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    /// A whole number that an `f64` would round.
    Large(u64),
    Text(Arc<str>),
    List(Arc<[Value]>),
    Object(Arc<[(String, Value)]>),
}

/// Up to here an `f64` holds every whole number.
pub(crate) const EXACT: u64 = 1 << 53;

impl Value {
    /// Converts anything that serde can write as JSON. NaN, infinity and maps whose keys are not text become null.
    pub fn of(value: &impl Serialize) -> Self {
        serde_json::to_value(value).map(Self::from_serde).unwrap_or_default()
    }

    /// An object with these members, in this order.
    pub fn object(members: impl IntoIterator<Item = (impl Into<String>, Value)>) -> Self {
        Self::from_members(members.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// Whether this is `null`.
    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    /// The boolean, if this is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Data::Bool(value) = self.data { Some(value) } else { None }
    }

    /// The number, if this is one.
    pub fn as_f64(&self) -> Option<f64> {
        match self.data {
            Data::Number(number) => Some(number),
            Data::Large(number) => Some(number as f64),
            _ => None,
        }
    }

    /// The text, if this is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Data::List(items) = &self.data { Some(items) } else { None }
    }

    /// The members in the order written, if this is an object.
    pub fn as_object(&self) -> Option<&[(String, Value)]> {
        if let Data::Object(members) = &self.data { Some(members) } else { None }
    }

    /// A member of an object.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.as_object()?.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// The member, or this value if it has none: the best place for a fault about `key`.
    pub fn at(&self, key: &str) -> &Value {
        self.get(key).unwrap_or(self)
    }

    /// A fault at the place where this value was written.
    pub fn fault(&self, message: impl fmt::Display) -> Fault {
        self.fault_with(&message)
    }

    #[cold]
    fn fault_with(&self, message: &dyn fmt::Display) -> Fault {
        match &self.origin {
            Some(origin) => Fault::at(origin, message.to_string()),
            None => Fault::new(message.to_string()),
        }
    }

    /// The name of the file in which this value was written.
    pub fn file(&self) -> Option<&str> {
        self.origin.as_ref().map(|origin| origin.source.name())
    }

    /// This object without some of its members.
    pub fn without(&self, keys: &[&str]) -> Value {
        let Some(members) = self.as_object() else { return self.clone() };
        let kept = members.iter().filter(|(key, _)| !keys.contains(&key.as_str())).cloned();
        Self { data: Data::Object(kept.collect()), origin: self.origin.clone() }
    }

    /// This object with the members of `over` in place of its own. Each member keeps the place where it was written.
    pub fn merged(&self, over: &Value) -> Value {
        let (Some(under), Some(above)) = (self.as_object(), over.as_object()) else { return over.clone() };
        let mut members = under.to_vec();
        let places = places_of_keys(under);
        for (key, value) in above {
            match places.get(key.as_str()) {
                Some(place) => members[*place].1 = value.clone(),
                None => members.push((key.clone(), value.clone())),
            }
        }
        Self { data: Data::Object(members.into()), origin: self.origin.clone() }
    }

    pub(crate) fn new(data: Data) -> Self {
        Self { data, origin: None }
    }

    #[inline(never)]
    fn from_members(members: Vec<(String, Value)>) -> Self {
        Self::new(Data::Object(members.into()))
    }

    #[inline(never)]
    fn from_items(items: Vec<Value>) -> Self {
        Self::new(Data::List(items.into()))
    }

    pub(crate) fn from_serde(json: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::default(),
            Json::Bool(value) => value.into(),
            Json::Number(number) => number.as_u64().map_or_else(|| number.as_f64().into(), Self::from),
            Json::String(text) => text.into(),
            Json::Array(items) => items.into_iter().map(Self::from_serde).collect(),
            Json::Object(members) => Self::object(members.into_iter().map(|(key, json)| (key, Self::from_serde(json)))),
        }
    }
}

pub(crate) fn places_of_keys(members: &[(String, Value)]) -> BTreeMap<&str, usize> {
    let mut places = BTreeMap::new();
    places.extend(members.iter().map(|(key, _)| key.as_str()).zip(0..));
    places
}

/// The number as an integer, if that loses nothing. Negative zero would lose its sign.
pub(crate) fn whole(number: f64) -> Option<i64> {
    let integer = number as i64;
    (integer.unsigned_abs() <= EXACT && (integer as f64).to_bits() == number.to_bits()).then_some(integer)
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let _floats = StandardFloats::enter();
        match &self.data {
            Data::Null => serializer.serialize_unit(),
            Data::Bool(value) => serializer.serialize_bool(*value),
            Data::Number(number) => match whole(*number) {
                Some(integer) => serializer.serialize_i64(integer),
                None => serializer.serialize_f64(*number),
            },
            Data::Large(number) => serializer.serialize_u64(*number),
            Data::Text(text) => serializer.serialize_str(text),
            Data::List(items) => serializer.collect_seq(items.iter()),
            Data::Object(members) => serializer.collect_map(members.iter().map(|(key, value)| (key, value))),
        }
    }
}

/// Neither places nor the order of members count.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (&self.data, &other.data) {
            (Data::Null, Data::Null) => true,
            (Data::Bool(a), Data::Bool(b)) => a == b,
            (Data::Number(a), Data::Number(b)) => a == b,
            (Data::Large(a), Data::Large(b)) => a == b,
            (Data::Text(a), Data::Text(b)) => a == b,
            (Data::List(a), Data::List(b)) => a == b,
            (Data::Object(a), Data::Object(b)) => {
                a.len() == b.len() && a.iter().all(|(key, value)| other.get(key) == Some(value))
            }
            _ => false,
        }
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::new(Data::Bool(value))
    }
}

/// NaN and infinity become null.
impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::new(if number.is_finite() { Data::Number(number) } else { Data::Null })
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Self::new(if number > EXACT { Data::Large(number) } else { Data::Number(number as f64) })
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::new(Data::Text(text.into()))
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map(Into::into).unwrap_or_default()
    }
}

/// Collects a list.
impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::from_items(items.into_iter().map(Into::into).collect())
    }
}
