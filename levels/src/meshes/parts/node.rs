/// A glTF node, or an OBJ object or group. In a list, each comes after its parent.
#[derive(Default)]
pub(in crate::meshes) struct Node {
    pub(in crate::meshes) name: String,
    pub(in crate::meshes) parent: Option<usize>,
    pub(in crate::meshes) triangles: u64,
    /// Its triangles are a share of its parent's mesh, so what is said of that mesh holds for them.
    pub(in crate::meshes) is_submesh: bool,
    /// Each word of its name is a name too.
    pub(in crate::meshes) has_several_names: bool,
    pub(in crate::meshes) is_trigger: bool,
    pub(in crate::meshes) is_collider: bool,
    pub(in crate::meshes) is_invisible: bool,
}

impl Node {
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let words = self.has_several_names.then(|| self.name.split_whitespace());
        [self.name.as_str()].into_iter().chain(words.into_iter().flatten())
    }
}

pub(super) fn leads_to_triangles(nodes: &[Node]) -> Vec<bool> {
    let mut leads = vec![false; nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        leads[index] |= node.triangles > 0;
        if let Some(parent) = node.parent {
            leads[parent] |= leads[index];
        }
    }
    leads
}
