//! Which nodes and meshes a document shows, and where.

use super::fault::{Fault, label};
use super::raw::{Document, Node, Whole};
use super::transform::Transform;

/// A node of the scene, or a mesh of a document that has no nodes.
pub(super) struct Placement<'a> {
    /// With its index.
    pub(super) node: Option<(usize, &'a Node)>,
    /// The index of its parent's placement.
    pub(super) parent: Option<usize>,
    pub(super) mesh: Option<usize>,
    pub(super) transform: Transform,
}

impl Placement<'_> {
    pub(super) fn place(&self, document: &Document) -> String {
        let node = self.node.map(|(index, node)| label("node", index, &node.name));
        let mesh = self.mesh.map(|index| label("mesh", index, &document.meshes[index].name));
        node.into_iter().chain(mesh).collect()
    }
}

/// Parents come before their children, and both in the order of the file.
pub(super) fn placements(document: &Document) -> Result<Vec<Placement<'_>>, Fault> {
    if document.scenes.is_empty() && document.nodes.is_empty() {
        let alone = |mesh| Placement { node: None, parent: None, mesh: Some(mesh), transform: Transform::IDENTITY };
        return Ok((0..document.meshes.len()).map(alone).collect());
    }
    let mut walk = Walk { document, visited: vec![false; document.nodes.len()], placements: Vec::new() };
    if document.scenes.is_empty() {
        walk.all()?;
    } else {
        let index = document.scene.unwrap_or_default();
        let scene = index.of(&document.scenes, "scene").map_err(Fault::at(String::new))?;
        for &root in &scene.nodes {
            root.of(&document.nodes, "node").map_err(Fault::at(|| label("scene", index.index(), &None)))?;
            walk.tree(root.index())?;
        }
    }
    Ok(walk.placements)
}

struct Walk<'a> {
    document: &'a Document,
    visited: Vec<bool>,
    placements: Vec<Placement<'a>>,
}

impl Walk<'_> {
    /// Every node, for a document with no scenes.
    fn all(&mut self) -> Result<(), Fault> {
        let mut is_child = vec![false; self.visited.len()];
        for child in self.document.nodes.iter().flat_map(|node| &node.children) {
            is_child.get_mut(child.index()).into_iter().for_each(|is_child| *is_child = true);
        }
        (0..is_child.len()).filter(|&node| !is_child[node]).try_for_each(|root| self.tree(root))?;
        // What no root leads to is in a cycle or hangs from one, and walking it finds that out.
        (0..is_child.len()).try_for_each(|node| if self.visited[node] { Ok(()) } else { self.tree(node) })
    }

    /// Without recursion, because a chain of nodes can be as long as the file.
    fn tree(&mut self, root: usize) -> Result<(), Fault> {
        let Document { nodes, meshes, .. } = self.document;
        self.enter(root)?;
        let mut stack = vec![(root, None, Transform::IDENTITY)];
        while let Some((index, parent, outer)) = stack.pop() {
            let node = &nodes[index];
            let here = || Fault::at(|| label("node", index, &node.name));
            let transform = outer.around(&Transform::of(node).map_err(here())?);
            node.mesh.map(|mesh| mesh.of(meshes, "mesh")).transpose().map_err(here())?;
            self.placements.push(Placement {
                node: Some((index, node)),
                parent,
                mesh: node.mesh.map(Whole::index),
                // glTF places a skinned mesh by its joints alone.
                transform: if node.mesh.is_some() && node.skin.is_some() { Transform::IDENTITY } else { transform },
            });
            for child in node.children.iter().rev().copied() {
                child.of(nodes, "node").map_err(here())?;
                self.enter(child.index())?;
                stack.push((child.index(), Some(self.placements.len() - 1), transform));
            }
        }
        Ok(())
    }

    /// Besides cycles, this stops a few shared nodes from doubling the work at every level.
    fn enter(&mut self, index: usize) -> Result<(), Fault> {
        if std::mem::replace(&mut self.visited[index], true) {
            let place = label("node", index, &self.document.nodes[index].name);
            return Err(Fault { place, cause: "it is reached twice: it is in a cycle, or has two parents".into() });
        }
        Ok(())
    }
}
