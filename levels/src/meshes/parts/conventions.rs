//! What Godot, Unreal and Blender say with the name of a node.

const COLLIDER_HINTS: [&str; 2] = ["col", "convcol"];
const PROXY_HINTS: [&str; 2] = ["colonly", "convcolonly"];
/// Unreal's convex hull, box, sphere and capsule, and another spelling of the first.
const PROXY_PREFIXES: [&str; 5] = ["UCX_", "UBX_", "USP_", "UCP_", "MCDCX_"];

pub(super) fn has_hint(name: &str, hint: &str) -> bool {
    around_hint(name, hint).is_some()
}

pub(super) fn is_collider(name: &str) -> bool {
    after_proxy_prefix(name).is_some() || COLLIDER_HINTS.iter().chain(&PROXY_HINTS).any(|hint| has_hint(name, hint))
}

/// For a proxy, the names that its mesh may have, the likeliest first. Any other name gives none.
pub(super) fn proxied_names(name: &str) -> Vec<String> {
    if let Some(mesh) = after_proxy_prefix(name) {
        // `UCX_Rock_01` is the proxy of `Rock_01`, or one of those of `Rock`.
        let original = without_copy_number(mesh);
        let stem = without_number(original, '_');
        return vec![mesh.into(), [stem, &mesh[original.len()..]].concat(), original.into(), stem.into()];
    }
    let hinted = PROXY_HINTS.iter().find_map(|hint| around_hint(name, hint));
    hinted.map_or(Vec::new(), |(before, after)| vec![[before, after].concat(), before.into()])
}

/// Blender names the copies of `Crate` `Crate.001`, `Crate.002` and so on.
pub(in crate::meshes) fn without_copy_number(name: &str) -> &str {
    without_number(name, '.')
}

fn without_number(name: &str, separator: char) -> &str {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    stem.strip_suffix(separator).filter(|_| stem.len() < name.len()).unwrap_or(name)
}

fn after_proxy_prefix(name: &str) -> Option<&str> {
    PROXY_PREFIXES.iter().find_map(|prefix| after(name, prefix))
}

/// What comes before and after one of Godot's import hints. It follows a `$` anywhere, or a `-` or `_` at the end, where
/// a number may come after it.
fn around_hint<'a>(name: &'a str, hint: &str) -> Option<(&'a str, &'a str)> {
    let unnumbered = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || " ._".contains(letter));
    let last = unnumbered.rfind(['-', '_']).filter(|start| unnumbered.len() - start == 1 + hint.len());
    let mut starts = name.match_indices('$').map(|(start, _)| start).chain(last);
    starts.find_map(|start| Some((&name[..start], after(&name[start + 1..], hint)?)))
}

/// What follows a prefix in any letter case.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
