//! What globs and conventions say of one node, and what of that its children inherit.

use super::Node;
use super::conventions::{has_hint, is_collider};
use crate::Omission;

#[derive(Clone, Copy)]
pub(in crate::meshes) struct Verdict {
    /// Why the node's own triangles do not collide.
    pub(in crate::meshes) omission: Option<Omission>,
    /// It is there to be collided with, so it collides though it is hidden or hangs from a trigger.
    pub(super) is_collider: bool,
    is_included: bool,
    is_excluded: bool,
    is_navigation_mesh: bool,
    /// A convention that removes the node and its children.
    removal: Option<Omission>,
    /// A convention that keeps the node and its children from colliding, but for colliders.
    ghost: Option<Omission>,
}

impl Verdict {
    pub(super) fn root(is_included: bool) -> Self {
        Self {
            omission: None,
            is_collider: false,
            is_included,
            is_excluded: false,
            is_navigation_mesh: false,
            removal: None,
            ghost: None,
        }
    }

    /// Whether the node is no part of the level, even as a marker.
    pub(in crate::meshes) fn is_removed(&self) -> bool {
        self.removal.is_some()
    }

    pub(super) fn for_child(self, node: &Node, fits_include: bool, fits_exclude: bool) -> Self {
        let mut child = if fits_include { Self::root(true) } else { self.by_convention(node) };
        child.is_excluded = self.is_excluded || fits_exclude;
        child.omission = (child.is_excluded.then_some(Omission::Excluded))
            .or((!child.is_included).then_some(Omission::NotIncluded))
            .or(child.removal)
            .or(child.is_navigation_mesh.then_some(Omission::NavigationMesh))
            .or(child.ghost.filter(|_| !child.is_collider));
        child
    }

    fn by_convention(self, node: &Node) -> Self {
        let hints = |hint| node.names().any(|name| has_hint(name, hint));
        let is_own_collider = node.is_collider || node.names().any(is_collider);
        let shares_mesh = node.is_submesh && !is_own_collider;
        Self {
            is_collider: !node.is_trigger && (is_own_collider || shares_mesh && self.is_collider),
            is_navigation_mesh: hints("navmesh") || shares_mesh && self.is_navigation_mesh,
            removal: (self.removal)
                .or(hints("noimp").then_some(Omission::NotImported))
                .or(hints("occonly").then_some(Omission::Occluder)),
            ghost: (node.is_trigger.then_some(Omission::Trigger))
                .or(node.is_invisible.then_some(Omission::Invisible))
                .or(self.ghost),
            ..self
        }
    }
}
