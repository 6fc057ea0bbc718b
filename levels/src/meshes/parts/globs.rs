//! The nodes and materials that globs name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use wildmatch::WildMatch;

use super::Node;
use crate::Error;

const WILDCARDS: [char; 2] = ['*', '?'];
/// A match can take as many steps as the product of the two lengths, so the sum of those has a limit.
const MAX_STEPS: u64 = 1 << 32;
/// The most names, and the most characters of each, that are searched for the nearest.
const MAX_COMPARED: usize = 1 << 14;
const MAX_COMPARED_LENGTH: usize = 80;

/// A bit for each of some lists of globs.
pub(super) type Mask = u128;

/// The error for a glob that fits nothing, from the file, the glob and the nearest name.
pub(super) type Unknown = fn(PathBuf, String, Option<String>) -> Error;

/// For each node, the lists with a glob that fits its own name.
pub(super) fn fit_nodes(path: &Path, lists: &[&[String]], nodes: &[Node]) -> Result<Vec<Mask>, Error> {
    if lists.iter().all(|globs| globs.is_empty()) {
        return Ok(vec![0; nodes.len()]);
    }
    let unknown: Unknown = |path, glob, nearest| Error::UnknownPart { path, glob, nearest };
    let names = fit(path, lists, nodes.iter().flat_map(Node::names), unknown)?;
    Ok(nodes.iter().map(|node| node.names().fold(0, |mask, name| mask | names[name])).collect())
}

/// For each name, the lists with a glob that fits it.
pub(super) fn fit<'a>(
    path: &Path,
    lists: &[&[String]],
    names: impl Iterator<Item = &'a str>,
    unknown: Unknown,
) -> Result<BTreeMap<&'a str, Mask>, Error> {
    let mut names: BTreeMap<&str, Mask> = names.map(|name| (name, 0)).collect();
    let name_bytes: u64 = names.keys().map(|name| name.len() as u64 + 1).sum();
    let patterns = lists.iter().copied().flatten().filter(|glob| glob.contains(WILDCARDS));
    let glob_bytes: u64 = patterns.map(|glob| glob.len() as u64).sum();
    if name_bytes.saturating_mul(glob_bytes) > MAX_STEPS {
        let cause = format!("{glob_bytes} bytes of globs are too many for its {name_bytes} bytes of names");
        return Err(Error::in_file(path, format!("{cause}; the limit on their product is {MAX_STEPS}")));
    }
    for (index, globs) in lists.iter().enumerate() {
        if let Some(glob) = globs.iter().find(|glob| !mark(&mut names, glob, 1 << index)) {
            return Err(unknown(path.into(), glob.clone(), nearest(glob, names.into_keys()).map(String::from)));
        }
    }
    Ok(names)
}

/// Marks the names that a glob fits with a bit, and returns whether there are any.
fn mark(names: &mut BTreeMap<&str, Mask>, glob: &str, bit: Mask) -> bool {
    if !glob.contains(WILDCARDS) {
        return names.get_mut(glob).map(|mask| *mask |= bit).is_some();
    }
    let pattern = WildMatch::new(glob);
    let mut fits_any = false;
    for (_, mask) in names.iter_mut().filter(|(name, _)| pattern.matches(name)) {
        *mask |= bit;
        fits_any = true;
    }
    fits_any
}

fn nearest<'a>(glob: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let folded = |text: &str| text.chars().take(MAX_COMPARED_LENGTH).collect::<String>().to_lowercase();
    let letters = folded(&glob.replace('*', ""));
    names.filter(|name| !name.is_empty()).take(MAX_COMPARED).min_by_key(|name| {
        let name = folded(name);
        let edits = strsim::osa_distance(&letters, &name);
        // What a star could stand for is no mistake.
        let is_open = glob.contains('*') || name.contains(&letters);
        let spare = if is_open { name.chars().count().saturating_sub(letters.chars().count()) } else { 0 };
        (edits - spare, edits)
    })
}
