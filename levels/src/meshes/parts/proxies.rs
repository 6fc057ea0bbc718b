//! The meshes that collision proxies stand in for.

use std::collections::BTreeMap;

use super::conventions::proxied_names;
use super::node::leads_to_triangles;
use super::{Node, Verdict};

/// Where a mesh is looked for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    ChildrenOf(Option<usize>),
    Anywhere,
}

/// For each node, whether a proxy that collides is named after it.
///
/// Copies of a prefab share their names, so a proxy looks at its parent and its siblings before it looks further.
pub(super) fn replaced(nodes: &[Node], verdicts: &[Verdict]) -> Vec<bool> {
    let has_triangles = leads_to_triangles(nodes);
    let solid = || nodes.iter().enumerate().filter(|(index, _)| has_triangles[*index]);
    let mut proxies = solid()
        .filter(|(index, _)| verdicts[*index].omission.is_none())
        .flat_map(|(_, node)| node.names().map(|name| (node.parent, proxied_names(name))))
        .filter(|(_, names)| !names.is_empty())
        .peekable();
    let mut replaced = vec![false; nodes.len()];
    if proxies.peek().is_none() {
        return replaced;
    }

    let mut meshes: BTreeMap<Scope, BTreeMap<&str, Vec<usize>>> = BTreeMap::new();
    for (index, node) in solid() {
        for scope in [Scope::ChildrenOf(node.parent), Scope::Anywhere] {
            node.names().for_each(|name| meshes.entry(scope).or_default().entry(name).or_default().push(index));
        }
    }
    // A list is emptied when it is first found, so many proxies of many namesakes cost their sum and not their product.
    let mut take = |scope, name: &str| meshes.get_mut(&scope)?.get_mut(name).map(std::mem::take);
    for (parent, names) in proxies {
        let names = || names.iter().filter(|name| !name.is_empty());
        let near = names().find_map(|name| match parent.filter(|parent| nodes[*parent].name == *name) {
            Some(parent) => {
                Some([vec![parent], take(Scope::ChildrenOf(Some(parent)), name).unwrap_or_default()].concat())
            }
            None => take(Scope::ChildrenOf(parent), name),
        });
        let found = near.or_else(|| names().find_map(|name| take(Scope::Anywhere, name)));
        found.into_iter().flatten().for_each(|mesh| replaced[mesh] = true);
    }
    replaced
}

/// For each node, whether it has triangles, itself or in a child that stands for it. One that has none is a group, and
/// its mesh is all that is under it.
pub(super) fn has_own_mesh(nodes: &[Node], verdicts: &[Verdict]) -> Vec<bool> {
    let mut has_mesh = vec![false; nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        has_mesh[index] |= node.triangles > 0;
        if let Some(parent) = node.parent.filter(|parent| node.is_submesh || node.name == nodes[*parent].name) {
            has_mesh[parent] |= has_mesh[index] && !verdicts[index].is_collider;
        }
    }
    has_mesh
}
