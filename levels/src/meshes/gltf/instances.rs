//! The copies that one node makes of its mesh: one, or with `EXT_mesh_gpu_instancing` any number.

use super::accessor::{Accessor, Accessors};
use super::raw::{InstanceAttributes, Node, Whole};
use super::transform::Transform;

pub(super) struct Instances {
    pub(super) count: u32,
    parts: Option<Box<Parts>>,
}

struct Parts {
    translation: Option<Accessor<3>>,
    rotation: Option<Accessor<4>>,
    scale: Option<Accessor<3>>,
}

impl Instances {
    pub(super) fn of(node: Option<&Node>, accessors: &mut Accessors<'_>) -> Result<Self, String> {
        let Some(given) = attributes(node) else { return Ok(Self { count: 1, parts: None }) };
        let parts = Parts {
            translation: given.translation.map(|index| accessors.open(index)).transpose()?,
            rotation: given.rotation.map(|index| accessors.open(index)).transpose()?,
            scale: given.scale.map(|index| accessors.open(index)).transpose()?,
        };
        let mut counts = [count(&parts.translation), count(&parts.rotation), count(&parts.scale)].into_iter().flatten();
        let count = counts.next().unwrap_or(1);
        match counts.find(|&other| other != count) {
            Some(other) => Err(format!("one attribute has {count} instances, and another has {other}")),
            None => Ok(Self { count, parts: Some(Box::new(parts)) }),
        }
    }

    /// Where each copy is, for a node that is at `node`.
    pub(super) fn transforms(&self, node: Transform) -> impl Iterator<Item = Transform> {
        (0..self.count).map(move |n| match self.parts.as_deref() {
            None => node,
            Some(Parts { translation, rotation, scale }) => {
                node.around(&Transform::from_parts(nth(translation, n), nth(rotation, n), nth(scale, n)))
            }
        })
    }
}

/// The number of copies, going by the `count` of an accessor.
pub(super) fn claimed(node: Option<&Node>, count: impl Fn(Whole) -> u32) -> u32 {
    attributes(node).and_then(|given| given.translation.or(given.rotation).or(given.scale)).map_or(1, count)
}

fn attributes(node: Option<&Node>) -> Option<&InstanceAttributes> {
    Some(&node?.extensions.as_ref()?.instancing.as_ref()?.attributes)
}

fn count<const N: usize>(part: &Option<Accessor<N>>) -> Option<u32> {
    part.as_ref().map(|part| part.count)
}

fn nth<const N: usize>(part: &Option<Accessor<N>>, n: u32) -> Option<[f64; N]> {
    part.as_ref().map(|part| part.get(n))
}
