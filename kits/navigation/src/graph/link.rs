//! A way from one region to another that is not walked.

use glam::DVec3;
use serde::Serialize;

use super::spot::RegionId;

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

/// The links that take off near a point, and what they cost one walker beside their own cost.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shunned {
    pub(crate) at: DVec3,
    pub(crate) reach: f64,
    pub(crate) toll: f64,
}

impl Shunned {
    pub(crate) const NONE: Self = Self { at: DVec3::ZERO, reach: 0.0, toll: 0.0 };

    #[inline]
    pub(crate) fn toll(&self, link: &Link) -> f64 {
        if link.takeoff.distance_squared(self.at) <= self.reach * self.reach { self.toll } else { 0.0 }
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
