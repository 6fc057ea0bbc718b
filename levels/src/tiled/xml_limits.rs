//! What XML is refused before it is parsed, because a little of it would take much time or memory.

use std::collections::BTreeSet;
use std::path::Path;

use crate::Error;
use crate::source::{error_at, parts};

/// The parser compares each attribute of a tag with every other.
const MAX_ATTRIBUTES: usize = 128;

/// The parser searches the namespaces at every tag, and copies them at each that declares one.
const MAX_NAMESPACES: usize = 32;

pub(super) fn check(path: &Path, text: &str) -> Result<(), Error> {
    parts::check(path, count_parts(text), "tags, attributes and points")?;
    // Old maps have a DOCTYPE. None has entities, with which a small file can unfold into a vast one.
    if text.contains("<!DOCTYPE") && text.contains("<!ENTITY") {
        return Err(Error::in_file(path, "the DOCTYPE declares entities, which are not read"));
    }
    let mut namespaces = BTreeSet::new();
    for (start, tag) in tags(text) {
        for (index, (name, _)) in attributes(tag).enumerate() {
            if name.contains("xmlns") {
                namespaces.insert(name);
            }
            if index == MAX_ATTRIBUTES {
                let cause = format!("the tag has more than the limit of {MAX_ATTRIBUTES} attributes");
                return Err(error_after(path, &text[..start], cause));
            }
            if namespaces.len() > MAX_NAMESPACES {
                let cause = format!("the file declares more than the limit of {MAX_NAMESPACES} namespaces");
                return Err(error_after(path, &text[..start], cause));
            }
        }
    }
    Ok(())
}

/// The parser reserves room for every `<` and `=`, wherever they stand.
pub(super) fn count_parts(text: &str) -> u64 {
    let count = |text: &str, signs: [u8; 2]| text.bytes().filter(|byte| signs.contains(byte)).count() as u64;
    let outlines = tags(text).flat_map(|(_, tag)| attributes(tag)).filter(|(name, _)| name.ends_with("points"));
    // A point's comma can be spelled as a character reference.
    count(text, *b"<=") + outlines.map(|(_, points)| count(points, *b",&")).sum::<u64>()
}

/// Where each `<` is, and the text up to the next. No value can hold one, so each tag is whole in its piece.
fn tags(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let piece = |start: usize| (start, text[start + 1..].split('<').next().unwrap_or_default());
    text.match_indices('<').map(move |(start, _)| piece(start)).filter(|(_, tag)| !tag.starts_with(['!', '?']))
}

/// Names and values, up to the end of the tag.
fn attributes(mut tag: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (head, rest) = tag.split_at(tag.find(['"', '\'', '>'])?);
        let quote = rest.chars().next().filter(|&sign| sign != '>')?;
        let value;
        (value, tag) = rest[1..].split_once(quote)?;
        Some((head.trim_ascii_end().strip_suffix('=')?.split_ascii_whitespace().next_back()?, value))
    })
}

fn error_after(path: &Path, before: &str, cause: String) -> Error {
    let line = before.rsplit('\n').next().unwrap_or_default();
    error_at(path, before.matches('\n').count() + 1, line.chars().count() + 1, cause)
}
