//! A way from one region to another that is not walked.

use glam::DVec3;
use serde::Serialize;

use super::spot::RegionId;
use crate::body::digest;

/// How a link is taken.
// Columns hold the number of the variant, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum LinkKind {
    /// By walking off an edge, or over a crack.
    Drop,
    /// By a jump at walking speed.
    Jump,
    /// By a jump at a sprint.
    Leap,
    /// By a jump straight up, and a step aside at its top.
    Hop,
    /// Down through a one-way tile.
    Sink,
    /// Up or down a ladder.
    Ladder,
}

impl LinkKind {
    pub(crate) const ALL: [Self; 6] = [Self::Drop, Self::Jump, Self::Leap, Self::Hop, Self::Sink, Self::Ladder];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Link {
    pub(crate) kind: LinkKind,
    /// Where a body sets out, from rest.
    pub(crate) from: DVec3,
    /// Where it jumps, or takes hold.
    pub(crate) takeoff: DVec3,
    pub(crate) to: DVec3,
}

impl Link {
    /// It is the same for all that take off at one place.
    pub(crate) fn digest(&self) -> u64 {
        digest(self.takeoff.to_array().map(f64::to_bits))
    }
}

/// A link in its graph.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) link: Link,
    pub(crate) from: RegionId,
    pub(crate) to: RegionId,
    pub(crate) cost: f64,
}
