//! The nodes that `include` or `exclude` names.

use std::collections::BTreeMap;
use std::path::Path;

use wildmatch::WildMatch;

use super::Node;
use crate::Error;

const WILDCARDS: [char; 2] = ['*', '?'];
/// A match can take as many steps as the product of the two lengths, so the sum of those has a limit.
const MAX_STEPS: u64 = 1 << 32;
/// The most names, and the most characters of each, that are searched for the nearest.
const MAX_COMPARED: usize = 1 << 14;
const MAX_COMPARED_LENGTH: usize = 80;

/// For each node, whether a glob fits its own name.
pub(super) fn fit(path: &Path, globs: &[String], nodes: &[Node]) -> Result<Vec<bool>, Error> {
    if globs.is_empty() {
        return Ok(vec![false; nodes.len()]);
    }
    let mut names: BTreeMap<&str, bool> = nodes.iter().flat_map(Node::names).map(|name| (name, false)).collect();
    let name_bytes: u64 = names.keys().map(|name| name.len() as u64 + 1).sum();
    let glob_bytes: u64 = globs.iter().filter(|glob| glob.contains(WILDCARDS)).map(|glob| glob.len() as u64).sum();
    if name_bytes.saturating_mul(glob_bytes) > MAX_STEPS {
        let cause = format!("{glob_bytes} bytes of globs are too many for its {name_bytes} bytes of names");
        return Err(Error::in_file(path, format!("{cause}; the limit on their product is {MAX_STEPS}")));
    }
    for glob in globs {
        if !mark(&mut names, glob) {
            let nearest = nearest(glob, names.into_keys()).map(String::from);
            return Err(Error::UnknownPart { path: path.into(), glob: glob.clone(), nearest });
        }
    }
    Ok(nodes.iter().map(|node| node.names().any(|name| names[name])).collect())
}

/// Marks the names that a glob fits, and returns whether there are any.
fn mark(names: &mut BTreeMap<&str, bool>, glob: &str) -> bool {
    if !glob.contains(WILDCARDS) {
        return names.get_mut(glob).map(|fits| *fits = true).is_some();
    }
    let pattern = WildMatch::new(glob);
    let mut fits_any = false;
    for (_, fits) in names.iter_mut().filter(|(name, _)| pattern.matches(name)) {
        *fits = true;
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
