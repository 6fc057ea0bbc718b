//! From values to JSON text. Hashes are made of it, so it cannot follow how a version of serde_json prints an exponent.

use std::fmt::{self, Display, Formatter};

use lockstride_floats::StandardFloats;

use crate::Value;
use crate::value::{Data, places_of_keys, whole};

impl Value {
    /// Compact JSON with sorted keys: the same for every way of writing this value.
    pub fn canonical(&self) -> String {
        Json { value: self, style: Style::Sorted }.to_string()
    }
}

/// Compact JSON, or indented with `{:#}`. Its numbers read back to the same bits.
impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Json { value: self, style: if f.alternate() { Style::Indented(0) } else { Style::Compact } }.fmt(f)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Compact,
    /// Compact, with the keys in order.
    Sorted,
    /// With the depth.
    Indented(usize),
}

struct Json<'a> {
    value: &'a Value,
    style: Style,
}

impl Display for Json<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let _floats = StandardFloats::enter();
        match &self.value.data {
            Data::Null => f.write_str("null"),
            Data::Bool(value) => write!(f, "{value}"),
            Data::Number(number) => match whole(*number) {
                Some(integer) => write!(f, "{integer}"),
                None => write!(f, "{number:?}"),
            },
            Data::Large(number) => write!(f, "{number}"),
            Data::Text(text) => quote(f, text),
            Data::List(items) => self.group(f, ["[", "]"], &mut items.iter().map(|item| (None, item))),
            Data::Object(members) if self.style == Style::Sorted => {
                let sorted = places_of_keys(members).into_values().map(|place| &members[place]);
                self.group(f, ["{", "}"], &mut sorted.map(|(key, value)| (Some(key), value)))
            }
            Data::Object(members) => self.group(f, ["{", "}"], &mut members.iter().map(|(key, it)| (Some(key), it))),
        }
    }
}

impl Json<'_> {
    fn group<'a>(
        &self,
        f: &mut Formatter<'_>,
        [open, close]: [&str; 2],
        parts: &mut dyn Iterator<Item = (Option<&'a String>, &'a Value)>,
    ) -> fmt::Result {
        let (style, colon) = match self.style {
            Style::Indented(depth) => (Style::Indented(depth + 1), ": "),
            compact => (compact, ":"),
        };
        let mut comma = "";
        f.write_str(open)?;
        for (key, value) in parts {
            f.write_str(std::mem::replace(&mut comma, ","))?;
            break_line(f, style)?;
            key.map_or(Ok(()), |key| quote(f, key).and_then(|()| f.write_str(colon)))?;
            Json { value, style }.fmt(f)?;
        }
        if !comma.is_empty() {
            break_line(f, self.style)?;
        }
        f.write_str(close)
    }
}

fn break_line(f: &mut Formatter<'_>, style: Style) -> fmt::Result {
    if let Style::Indented(depth) = style { write!(f, "\n{}", "  ".repeat(depth)) } else { Ok(()) }
}

fn quote(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    f.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?)
}
