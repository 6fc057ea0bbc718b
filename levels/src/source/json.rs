//! Parsing JSON, with messages that quote nothing of a file of another format.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::{error_at, excerpt, parts};
use crate::Error;

/// What a file is expected to be. A level can name any file, so one that is something else is never quoted.
pub(crate) struct Format {
    /// As in "this is not a Tiled map".
    pub(crate) name: &'static str,
    /// Strings that every file of the format holds, and few others do.
    pub(crate) marks: &'static [&'static str],
}

impl Format {
    pub(crate) fn refusal(&self) -> String {
        format!("this is not {}", self.name)
    }

    fn missing_mark(&self, text: &str) -> Option<&str> {
        self.marks.iter().copied().find(|mark| !text.contains(&format!("\"{mark}\"")))
    }
}

pub(crate) fn parse<T: DeserializeOwned>(path: &Path, text: &str, format: &Format) -> Result<T, Error> {
    parts::check(path, parts::in_json(text), "objects, arrays and listed strings")?;
    serde_json::from_str(text).map_err(|error| {
        // Only an error of the data quotes the file. One of the syntax is in fixed words.
        let cause = match format.missing_mark(text).filter(|_| error.is_data()) {
            Some(mark) => format!("{}: it has no \"{mark}\"", format.refusal()),
            None => cause(&error, text),
        };
        error_at(path, error.line(), error.column().max(1), cause)
    })
}

fn cause(error: &serde_json::Error, text: &str) -> String {
    let message = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    let cause = message.strip_suffix(&place).unwrap_or(&message);
    if cause == "invalid escape" {
        return r"a backslash starts an escape; write `\\` for the backslash itself, or `/` in a path".into();
    }
    match cause.strip_prefix("invalid type: null, ").zip(key_of_null(error, text)) {
        Some((expected, key)) => format!("{} is null; {expected}", excerpt(key)),
        None => cause.into(),
    }
}

/// The key of the `null` that an error comes right after.
fn key_of_null<'a>(error: &serde_json::Error, text: &'a str) -> Option<&'a str> {
    let before = text.split('\n').nth(error.line().checked_sub(1)?)?.get(..error.column())?;
    let key = before.strip_suffix("null")?.trim_end().strip_suffix(':')?.trim_end().strip_suffix('"')?;
    Some(key.rsplit_once('"')?.1)
}

/// For a number that may be left out. Scripts write `null` for one that is not finite, so it must not pass for none.
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub(crate) fn not_null<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: serde::Deserializer<'de>,
    T: serde::Deserialize<'de>,
{
    T::deserialize(deserializer).map(Some)
}
