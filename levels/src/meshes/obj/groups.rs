//! Objects and groups as nodes. Each run of faces is one, and a group is a child of the object that it is in.

use crate::meshes::parts::Node;

#[derive(Default)]
pub(super) struct Groups {
    pub(super) nodes: Vec<Node>,
    /// The line of each node's first face.
    pub(super) first_lines: Vec<usize>,
    /// The node of the object that is open.
    object: Option<usize>,
    /// Names that wait for a face, so that statements alone cost no memory.
    next_object: Option<String>,
    next_group: Option<String>,
}

impl Groups {
    pub(super) fn start_object(&mut self, name: &str) {
        self.next_object = Some(name.into());
        // A group ends with its object, even if it had no face.
        self.next_group = None;
    }

    pub(super) fn start_group(&mut self, name: &str) {
        self.next_group = Some(name.into());
    }

    pub(super) fn add_face(&mut self, line: usize, triangles: u64) {
        if let Some(name) = self.next_object.take() {
            self.object = Some(self.nodes.len());
            self.push(line, Node { name, ..Node::default() });
        }
        let group = self.next_group.take().or_else(|| self.nodes.is_empty().then(String::new));
        // Exporters repeat the name of a group for each material.
        let is_open = |name: &String| self.nodes.last().is_some_and(|last| last.name == *name);
        if let Some(name) = group.filter(|name| !is_open(name)) {
            let has_several_names = name.contains(char::is_whitespace);
            self.push(line, Node { name, parent: self.object, is_submesh: true, has_several_names, ..Node::default() });
        }
        if let Some(node) = self.nodes.last_mut() {
            node.triangles += triangles;
        }
    }

    fn push(&mut self, line: usize, node: Node) {
        self.nodes.push(node);
        self.first_lines.push(line);
    }
}
