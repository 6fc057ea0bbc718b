//! Places in a graph.

use glam::DVec3;

/// Which slot a tile has depends on the edits that came before, so no result may depend on the order of two of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RegionId {
    pub(crate) tile: u32,
    pub(crate) index: u32,
}

/// A point on the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub(crate) region: RegionId,
    pub(crate) at: DVec3,
}
