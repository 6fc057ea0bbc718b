//! Which parts of a file collide, and what `surfaces` they have.
//!
//! A reader lists its [`Node`]s. The caller's `globs` speak first, then the `conventions` in names and extensions, and
//! last the `proxies` that are left replace their meshes.

mod conventions;
mod globs;
mod node;
mod proxies;
mod surfaces;
mod verdict;

use std::path::Path;

use crate::{Error, MeshOptions, MeshPart, Omission};
pub(super) use conventions::without_copy_number;
pub(super) use node::Node;
use node::leads_to_triangles;
pub(super) use surfaces::Surfaces;
pub(super) use verdict::Verdict;

/// A verdict for each node.
pub(super) fn judge(path: &Path, nodes: &[Node], options: &MeshOptions) -> Result<Vec<Verdict>, Error> {
    let included = globs::fit_nodes(path, &[&options.include], nodes)?;
    let excluded = globs::fit_nodes(path, &[&options.exclude], nodes)?;
    let root = Verdict::root(options.include.is_empty());
    let mut verdicts: Vec<Verdict> = Vec::with_capacity(nodes.len());
    for (index, node) in nodes.iter().enumerate() {
        let parent = node.parent.map_or(root, |parent| verdicts[parent]);
        verdicts.push(parent.for_child(node, included[index] != 0, excluded[index] != 0));
    }

    let mut replaced = proxies::replaced(nodes, &verdicts);
    let has_mesh = proxies::has_own_mesh(nodes, &verdicts);
    for (index, node) in nodes.iter().enumerate() {
        let is_inherited = node.parent.is_some_and(|parent| replaced[parent] && (node.is_submesh || !has_mesh[parent]));
        replaced[index] = (replaced[index] || is_inherited) && included[index] == 0 && !verdicts[index].is_collider;
        if replaced[index] {
            verdicts[index].omission.get_or_insert(Omission::Replaced);
        }
    }
    Ok(verdicts)
}

/// The nodes that lead to triangles.
pub(super) fn list(nodes: Vec<Node>, verdicts: &[Verdict]) -> Vec<MeshPart> {
    let is_part = leads_to_triangles(&nodes);
    let mut part_of_node = Vec::with_capacity(nodes.len());
    let mut parts = Vec::new();
    for (index, Node { name, parent, triangles, .. }) in nodes.into_iter().enumerate() {
        part_of_node.push(parts.len());
        if is_part[index] {
            let parent = parent.map(|parent| part_of_node[parent]);
            parts.push(MeshPart { name, parent, triangles, omission: verdicts[index].omission });
        }
    }
    parts
}
