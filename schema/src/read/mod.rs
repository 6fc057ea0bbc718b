//! Reads a [`Value`] into any serde type, finding every fault rather than the first.
//!
//! Unknown keys are noted and passed over. A member that fails is noted, and the read starts again without it.
//!
//! What is generic here is compiled for every type and field that is read, so it only calls what is not.

mod problem;

use std::cell::{Cell, RefCell};
use std::fmt;

use lockstride_floats::StandardFloats;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Unexpected, Visitor};

use crate::value::{Data, whole};
use crate::{Fault, Faults, Scalar, Value, has_suggestion, unknown};
use problem::{Cause, Problem};

impl Value {
    /// Reads this value as a `T`. A key that `T` lacks is a fault, and `60.0` will do for an integer.
    ///
    /// # Errors
    /// Every fault found, each with its place.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Faults> {
        let mut faults = Faults::default();
        self.read_on(&mut faults).filter(|_| faults.as_slice().is_empty()).ok_or(faults)
    }

    /// Like [`read`](Self::read), but a faulty member takes its default, so that the caller can look for more faults.
    pub fn read_on<T: DeserializeOwned>(&self, faults: &mut Faults) -> Option<T> {
        let _floats = StandardFloats::enter();
        let mut read = None;
        self.attempt(faults, &mut |reader| T::deserialize(reader).map(|value| read = Some(value)));
        read
    }

    fn attempt(&self, faults: &mut Faults, read: &mut dyn FnMut(Reader) -> Result<(), Problem>) {
        let mut attempt = Attempt { faults: RefCell::new(faults), skipped: Vec::new(), failed: Cell::new(None) };
        loop {
            let reader = Reader { value: self, attempt: &attempt };
            let Err(problem) = read(reader) else { return };
            if let Cause::Placed(fault) = reader.place(problem).into_cause() {
                attempt.faults.get_mut().push(fault);
            }
            match attempt.failed.take() {
                Some(member) if attempt.skipped.len() < Faults::MAX => attempt.skipped.push(member),
                _ => return,
            }
        }
    }
}

struct Attempt<'a> {
    faults: RefCell<&'a mut Faults>,
    skipped: Vec<*const Value>,
    /// The innermost member that failed in this attempt.
    failed: Cell<Option<*const Value>>,
}

#[derive(Clone, Copy)]
struct Reader<'a, 'f> {
    value: &'a Value,
    attempt: &'a Attempt<'f>,
}

impl<'a> Reader<'a, '_> {
    /// Gives this value's place to a problem that has none yet.
    #[cold]
    fn place(self, problem: Problem) -> Problem {
        Problem::new(match problem.into_cause() {
            Cause::Missing(key) if self.value.get(key).is_some() => Cause::Reported,
            cause @ (Cause::Loose(_) | Cause::Missing(_)) => Cause::Placed(self.value.fault(cause)),
            placed => placed,
        })
    }

    #[cold]
    fn mismatch(self, expected: &dyn de::Expected) -> Problem {
        let found = match &self.value.data {
            Data::Null => Unexpected::Unit,
            Data::Bool(value) => Unexpected::Bool(*value),
            Data::Number(number) => whole(*number).map_or(Unexpected::Float(*number), Unexpected::Signed),
            Data::Large(number) => Unexpected::Unsigned(*number),
            Data::Text(text) => Unexpected::Str(text),
            Data::List(_) => Unexpected::Seq,
            Data::Object(_) => Unexpected::Map,
        };
        de::Error::invalid_type(found, expected)
    }

    fn check_length(self, len: usize) -> Result<(), Problem> {
        match self.value.as_list().map(<[_]>::len) {
            Some(found) if found != len => Err(Problem::loose(&format!("expected a list of {len}, found {found}"))),
            _ => Ok(()),
        }
    }

    fn members(self, known: Option<&'static [&'static str]>) -> impl de::MapAccess<'a, Error = Problem> {
        let rest = self.value.as_object().unwrap_or_default().iter();
        Members { reader: self, rest, known, key: "", value: self.value }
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
            Some(cause) => Err(Problem::loose(&cause)),
            None => self.deserialize_f64(visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        match self.value.as_f64() {
            Some(number) => visitor.visit_f64(number),
            None => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        match self.value.as_bool() {
            Some(value) => visitor.visit_bool(value),
            None => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        match self.value.as_str() {
            Some(text) => visitor.visit_borrowed_str(text),
            None => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        match self.value.as_list() {
            Some(items) => visitor.visit_seq(Items { reader: self, rest: items.iter() }),
            None => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        match self.value.data {
            Data::Object(_) => visitor.visit_map(self.members(None)),
            _ => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_unit()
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
        self.check_length(len)?;
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        match self.value.data {
            Data::Object(_) => visitor.visit_map(self.members(Some(keys))),
            _ => Err(self.mismatch(&visitor)),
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
            _ => Err(none_of(names)),
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 char str bytes byte_buf unit unit_struct tuple_struct identifier
    }
}

#[cold]
fn none_of(names: &[&str]) -> Problem {
    Problem::loose(&format!("expected one of `{}`", names.join("`, `")))
}

fn unknown_key(key: &str, value: &Value, known: &[&str]) -> Fault {
    let known = || known.iter().filter(|key| !key.starts_with('$'));
    let fault = value.fault(unknown("key", key, known()));
    if has_suggestion(key, known()) { fault } else { fault.with_stray_key(key) }
}

struct Items<'a, 'f> {
    reader: Reader<'a, 'f>,
    rest: std::slice::Iter<'a, Value>,
}

impl<'a> de::SeqAccess<'a> for Items<'a, '_> {
    type Error = Problem;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>, Problem> {
        let Some(value) = self.rest.next() else { return Ok(None) };
        let item = Reader { value, ..self.reader };
        seed.deserialize(item).map(Some).map_err(|problem| item.place(problem))
    }
}

struct Members<'a, 'f> {
    reader: Reader<'a, 'f>,
    rest: std::slice::Iter<'a, (String, Value)>,
    known: Option<&'static [&'static str]>,
    key: &'a str,
    value: &'a Value,
}

impl<'a> Members<'a, '_> {
    /// Goes to the next member that is known and has not failed.
    #[inline(never)]
    fn advance(&mut self) -> Option<&'a str> {
        let attempt = self.reader.attempt;
        let (key, value) = self.rest.find(|(key, value)| match self.known {
            Some(known) if !known.contains(&key.as_str()) => {
                let mut faults = attempt.faults.borrow_mut();
                if !faults.is_full() {
                    faults.push(unknown_key(key, value, known));
                }
                false
            }
            _ => !attempt.skipped.contains(&std::ptr::from_ref(value)),
        })?;
        self.key = key;
        self.value = value;
        Some(key)
    }

    #[cold]
    fn blame(&self, problem: Problem) -> Problem {
        let failed = &self.reader.attempt.failed;
        failed.set(failed.get().or(Some(self.value)));
        Problem::new(match (Reader { value: self.value, ..self.reader }).place(problem).into_cause() {
            // A value built in code has no file, but its key still helps.
            Cause::Placed(fault) => Cause::Placed(fault.or_under(self.key)),
            other => other,
        })
    }
}

impl<'a> de::MapAccess<'a> for Members<'a, '_> {
    type Error = Problem;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>, Problem> {
        self.advance().map(|key| seed.deserialize(StrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, Problem> {
        seed.deserialize(Reader { value: self.value, ..self.reader }).map_err(|problem| self.blame(problem))
    }
}
