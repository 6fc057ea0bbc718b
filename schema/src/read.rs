//! Reads a [`Value`] into any serde type, finding every fault rather than the first.
//!
//! Unknown keys are noted and passed over. A member that fails is noted, and the read starts again without it.

use std::cell::{Cell, RefCell};
use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Unexpected, Visitor};

use crate::suggest::shortened;
use crate::value::{Data, whole};
use crate::{Fault, Faults, Scalar, Value, unknown};

impl Value {
    /// Reads this value as a `T`. A key that `T` lacks is a fault, and `60.0` will do for an integer.
    ///
    /// # Errors
    /// Every fault found, each with its place.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Faults> {
        let mut faults = Faults::default();
        match self.read_on(&mut faults) {
            Some(value) => faults.or(value),
            None => Err(faults),
        }
    }

    /// Like [`read`](Self::read), but a faulty member takes its default, so that the caller can look for more faults.
    pub fn read_on<T: DeserializeOwned>(&self, faults: &mut Faults) -> Option<T> {
        let mut attempt = Attempt { faults: RefCell::new(faults), skipped: Vec::new(), failed: Cell::new(None) };
        loop {
            let problem = match (Reader { value: self, attempt: &attempt }).place(|reader| T::deserialize(reader)) {
                Ok(value) => return Some(value),
                Err(problem) => problem,
            };
            if let Problem::Placed(fault) = problem {
                attempt.faults.get_mut().push(fault);
            }
            attempt.skipped.push(attempt.failed.take().filter(|_| attempt.skipped.len() < Faults::MAX)?);
        }
    }
}

struct Attempt<'a> {
    faults: RefCell<&'a mut Faults>,
    skipped: Vec<*const Value>,
    /// The innermost member that failed in this attempt.
    failed: Cell<Option<*const Value>>,
}

#[derive(Debug)]
enum Problem {
    Loose(String),
    Missing(&'static str),
    Placed(Fault),
    /// A required member is missing only because it was skipped, which has been reported.
    Reported,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Loose(message) => f.write_str(message),
            Self::Missing(key) => write!(f, "`{key}` is missing"),
            Self::Placed(fault) => f.write_str(fault.message()),
            Self::Reported => f.write_str("a member is faulty"),
        }
    }
}

impl std::error::Error for Problem {}

impl de::Error for Problem {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Loose(message.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn de::Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "null".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            Unexpected::Str(text) => format!("the text {:?}", shortened(text)),
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Float(number) => format!("{number:?}"),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Unsigned(number) => number.to_string(),
            other => other.to_string(),
        };
        Self::Loose(format!("expected {}, found {found}", in_plain_words(&expected.to_string())))
    }

    fn invalid_value(found: Unexpected, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::Loose(unknown("value", name, known))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Missing(key)
    }
}

/// serde speaks of Rust types, which the author of a game file never sees.
fn in_plain_words(expected: &str) -> String {
    let range = |least: i128, most: i128| format!("a whole number from {least} to {most}");
    match expected.split_at_checked(1).map(|(sign, bits)| (sign, bits.parse::<u32>())) {
        Some(("f", Ok(_))) => "a number".to_owned(),
        Some(("u", Ok(bits @ 8..=64))) => range(0, (1 << bits) - 1),
        Some(("i", Ok(bits @ 8..=64))) => range(-(1 << (bits - 1)), (1 << (bits - 1)) - 1),
        _ if expected.starts_with("struct ") || expected == "a map" => "an object".to_owned(),
        _ => (expected.replace("a sequence", "a list"))
            .replace("an array of length", "a list of")
            .replace("a tuple of size", "a list of"),
    }
}

#[derive(Clone, Copy)]
struct Reader<'a, 'f> {
    value: &'a Value,
    attempt: &'a Attempt<'f>,
}

impl<'a> Reader<'a, '_> {
    /// Gives this value's place to a problem that has none yet.
    fn place<T>(self, read: impl FnOnce(Self) -> Result<T, Problem>) -> Result<T, Problem> {
        read(self).map_err(|problem| match problem {
            Problem::Missing(key) if self.value.get(key).is_some() => Problem::Reported,
            Problem::Loose(_) | Problem::Missing(_) => Problem::Placed(self.value.fault(problem)),
            placed => placed,
        })
    }

    fn members(self, known: Option<&'static [&'static str]>) -> impl de::MapAccess<'a, Error = Problem> {
        Members { reader: self, rest: self.value.as_object().unwrap_or_default().iter(), known, current: None }
    }
}

thread_local! {
    /// serde cannot pass a foreign type to a visitor, so a whole `Value`, places and all, is handed over here.
    static HANDED: Cell<Option<Value>> = const { Cell::new(None) };
}
const WHOLE_VALUE: &str = "$lockstride::Value";

impl<'de> de::Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Whole;
        impl<'de> Visitor<'de> for Whole {
            type Value = Value;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("any value")
            }

            fn visit_unit<E>(self) -> Result<Value, E> {
                Ok(HANDED.take().unwrap_or_default())
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(self, foreign: D) -> Result<Value, D::Error> {
                <serde_json::Value as de::Deserialize>::deserialize(foreign).map(Value::from_serde)
            }
        }
        deserializer.deserialize_newtype_struct(WHOLE_VALUE, Whole)
    }
}

impl<'a> Deserializer<'a> for Reader<'a, '_> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        match &self.value.data {
            Data::Null => visitor.visit_unit(),
            Data::Bool(value) => visitor.visit_bool(*value),
            Data::Number(number) => match whole(*number) {
                Some(integer) => visitor.visit_i64(integer),
                None => visitor.visit_f64(*number),
            },
            Data::Large(number) => visitor.visit_u64(*number),
            Data::Text(text) => visitor.visit_borrowed_str(text),
            Data::List(items) => visitor.visit_seq(Items { reader: self, rest: items.iter() }),
            Data::Object(_) => visitor.visit_map(self.members(None)),
        }
    }

    /// serde would round a number that is too large to infinity.
    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        match self.value.as_f64().and_then(|number| Scalar::F32.refusal(number)) {
            Some(cause) => Err(Problem::Loose(cause)),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, name: &'static str, visitor: V) -> Result<V::Value, Problem> {
        if name != WHOLE_VALUE {
            return visitor.visit_newtype_struct(self);
        }
        HANDED.set(Some(self.value.clone()));
        visitor.visit_unit()
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, len: usize, visitor: V) -> Result<V::Value, Problem> {
        match self.value.as_list().map(<[_]>::len) {
            Some(found) if found != len => Err(Problem::Loose(format!("expected a list of {len}, found {found}"))),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        match self.value.data {
            Data::Object(_) => visitor.visit_map(self.members(Some(keys))),
            Data::List(_) => Err(de::Error::invalid_type(Unexpected::Seq, &visitor)),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        match (self.value.as_str(), self.value.as_object()) {
            (Some(name), _) => visitor.visit_enum(StrDeserializer::new(name)),
            (_, Some([_])) => visitor.visit_enum(de::value::MapAccessDeserializer::new(self.members(None))),
            _ => Err(Problem::Loose(format!("expected one of `{}`", names.join("`, `")))),
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f64 char str string bytes byte_buf unit unit_struct seq
        tuple_struct map identifier ignored_any
    }
}

struct Items<'a, 'f> {
    reader: Reader<'a, 'f>,
    rest: std::slice::Iter<'a, Value>,
}

impl<'a> de::SeqAccess<'a> for Items<'a, '_> {
    type Error = Problem;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>, Problem> {
        self.rest.next().map(|value| Reader { value, ..self.reader }.place(|item| seed.deserialize(item))).transpose()
    }
}

struct Members<'a, 'f> {
    reader: Reader<'a, 'f>,
    rest: std::slice::Iter<'a, (String, Value)>,
    known: Option<&'static [&'static str]>,
    current: Option<&'a (String, Value)>,
}

impl<'a> de::MapAccess<'a> for Members<'a, '_> {
    type Error = Problem;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>, Problem> {
        let attempt = self.reader.attempt;
        self.current = self.rest.find(|(key, value)| match self.known {
            Some(known) if !known.contains(&key.as_str()) => {
                let mut faults = attempt.faults.borrow_mut();
                if !faults.is_full() {
                    faults.push(value.fault(unknown("key", key, known.iter().filter(|key| !key.starts_with('$')))));
                }
                false
            }
            _ => !attempt.skipped.contains(&std::ptr::from_ref(value)),
        });
        self.current.map(|(key, _)| seed.deserialize(StrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, Problem> {
        let (key, value) = self.current.ok_or(Problem::Reported)?;
        Reader { value, ..self.reader }.place(|member| seed.deserialize(member)).map_err(|problem| {
            let failed = &self.reader.attempt.failed;
            failed.set(failed.get().or(Some(value)));
            match problem {
                // A value built in code has no file, but its key still helps.
                Problem::Placed(fault) => Problem::Placed(fault.or_under(key)),
                other => other,
            }
        })
    }
}
