//! What a document says of each node that bears on whether it collides.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::raw::{self, Document, Whole, parsed};
use super::scene::Placement;
use super::{instances, primitive};
use crate::meshes::parts::Node;

/// A node with no name takes its mesh's, up to this many bytes: any number of nodes can share one mesh.
const MAX_BORROWED_NAME: usize = 256;

#[derive(Deserialize)]
struct Visibility {
    visible: bool,
}

/// What the physics extensions have in common.
#[derive(Deserialize)]
struct Body {
    collider: Option<IgnoredAny>,
    trigger: Option<IgnoredAny>,
    /// How the early `OMI_physics_body` tells a trigger.
    #[serde(rename = "type")]
    sort: Option<String>,
}

/// The counts of triangles are those that the JSON claims, so that no buffer is opened for what will not collide.
pub(super) fn describe(document: &Document, placements: &[Placement<'_>]) -> Vec<Node> {
    let count = |accessor: Whole| document.accessors.get(accessor.index()).map_or(0, |accessor| accessor.count.0);
    let claimed = |mesh: &raw::Mesh| mesh.primitives.iter().map(|it| u64::from(primitive::claimed(it, count))).sum();
    let mesh_triangles: Vec<u64> = document.meshes.iter().map(claimed).collect();

    let describe = |placement: &Placement<'_>| {
        let node = placement.node.map(|(_, node)| node);
        let own_name = node.and_then(|node| node.name.as_deref()).filter(|name| !name.is_empty());
        let mesh_name = placement.mesh.and_then(|mesh| document.meshes[mesh].name.as_deref());
        let triangles = placement.mesh.map_or(0, |mesh| mesh_triangles[mesh]);
        Node {
            name: own_name.or(mesh_name.filter(|name| name.len() <= MAX_BORROWED_NAME)).unwrap_or_default().into(),
            parent: placement.parent,
            triangles: triangles.saturating_mul(instances::claimed(node, count).into()),
            // Optimisers move a node's mesh into a child with no name.
            is_submesh: own_name.is_none(),
            ..node.and_then(|node| node.extensions.as_deref()).map(by_extensions).unwrap_or_default()
        }
    };
    placements.iter().map(describe).collect()
}

fn by_extensions(extensions: &raw::NodeExtensions) -> Node {
    let bodies = [&extensions.khronos_body, &extensions.microsoft_body, &extensions.omi_body];
    let bodies: Vec<Body> = bodies.into_iter().filter_map(parsed).collect();
    let is_collider = bodies.iter().any(|body| body.collider.is_some());
    let has_trigger = bodies.iter().any(|body| body.trigger.is_some() || body.sort.as_deref() == Some("trigger"));
    Node {
        is_collider,
        is_trigger: has_trigger && !is_collider,
        is_invisible: parsed(&extensions.visibility).is_some_and(|Visibility { visible }| !visible),
        ..Node::default()
    }
}
