use lockstride_spatial::layers::Layer;
use serde::{Deserialize, Serialize};

/// What a triangle has beside its corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tag {
    /// An index among the game's materials.
    pub(crate) material: u8,
    pub(crate) layer: Layer,
}
