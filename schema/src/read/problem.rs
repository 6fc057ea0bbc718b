//! Why a value could not be read, in the words of a game file.

use std::fmt;

use serde::de::{self, Unexpected};

use crate::suggest::shortened;
use crate::{Fault, unknown};

/// One word, since every field of every type passes it on.
#[derive(Debug)]
pub(super) struct Problem(Box<Cause>);

#[derive(Debug)]
pub(super) enum Cause {
    Loose(String),
    Missing(&'static str),
    Placed(Fault),
    /// A required member is missing only because it was skipped, which has been reported.
    Reported,
}

impl Problem {
    #[cold]
    pub(super) fn new(cause: Cause) -> Self {
        Self(Box::new(cause))
    }

    #[cold]
    pub(super) fn loose(message: &dyn fmt::Display) -> Self {
        Self::new(Cause::Loose(message.to_string()))
    }

    pub(super) fn into_cause(self) -> Cause {
        *self.0
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Cause {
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
        Self::loose(&message)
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
        Self::loose(&format!("expected {}, found {found}", in_plain_words(&expected.to_string())))
    }

    fn invalid_value(found: Unexpected, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::loose(&unknown("value", name, known))
    }

    /// The parser has refused a repeat in a file, at its place. Naming the key here would add code for every field of
    /// every type.
    fn duplicate_field(_: &'static str) -> Self {
        Self::loose(&"a key is used twice")
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(Cause::Missing(key))
    }
}

/// serde speaks of Rust types, which the author of a game file never sees.
fn in_plain_words(expected: &str) -> String {
    let range = |least: i64, most: u64| format!("a whole number from {least} to {most}");
    match expected.split_at_checked(1).map(|(sign, bits)| (sign, bits.parse::<u32>())) {
        Some(("f", Ok(_))) => "a number".to_owned(),
        Some(("u", Ok(bits @ 8..=64))) => range(0, u64::MAX >> (64 - bits)),
        Some(("i", Ok(bits @ 8..=64))) => range(i64::MIN >> (64 - bits), u64::MAX >> (65 - bits)),
        _ if expected.starts_with("struct ") || expected == "a map" => "an object".to_owned(),
        _ => (expected.replace("a sequence", "a list"))
            .replace("an array of length", "a list of")
            .replace("a tuple of size", "a list of"),
    }
}
