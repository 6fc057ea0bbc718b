//! Triggers, which are hazards and goals, along the whole of a body's way.

use std::ops::Range;

use lockstride_engine::math;
use lockstride_levels::Tile;

use super::collider::Collider;
use crate::TileGrid;
use crate::rect::{Bounds, Rect, X, Y};
use crate::tiles::{Fit, Sensor};

/// The first hazard and the first goal that a body met, in the order in which it did.
pub(super) type Entered = [Option<(Tile, [i64; 2])>; 2];

const SORTS: [Tile; 2] = [Tile::Hazard, Tile::Goal];
const SENSORS: [Sensor; 2] = [Sensor::Hazard, Sensor::Goal];

/// What a body has newly entered, and whether it ends in each of the [`SORTS`]. Nothing if there are none near.
#[inline(always)]
pub(super) fn find<const SHAPES: bool>(
    collider: &Collider<SHAPES>,
    was_inside: [bool; 2],
) -> Option<(Entered, [bool; 2])> {
    let tiles = collider.scene.tiles;
    tiles.sensors.has_triggers().then_some(())?;
    let &Collider { before, rect: end, way: [a, b, c, d], .. } = collider;
    // A mover's face may have ended the move short of where tiles alone would have.
    let top = math::min(c[Y], end.min[Y]);
    let bottom = math::max(c[Y], end.min[Y]);
    let elbow = [[d[X], math::clamp(d[Y], top, bottom)]];
    let pushed = [before.min, a, b, c];
    let ended = [end.min];
    let corners = pushed
        .iter()
        .chain(if SHAPES && !collider.corners.is_empty() { &collider.corners[..] } else { &elbow })
        .chain(&ended);
    let Bounds { min, max } = corners.clone().fold(Bounds::of(before), |all, &min| all.including(Rect { min, ..end }));
    let around = Fit::Exact.cells(Rect { min, size: [X, Y].map(|axis| max[axis] - min[axis] + 1e-6) });
    tiles.sensors.has_triggers_in(&around).then(|| along(corners, around, end, tiles, was_inside))
}

fn along<'a>(
    corners: impl Iterator<Item = &'a [f64; 2]> + Clone,
    around: [Range<i64>; 2],
    end: Rect,
    tiles: &TileGrid,
    was_inside: [bool; 2],
) -> (Entered, [bool; 2]) {
    let mut inside = [false; 2];
    let [hazard, goal] = [0, 1].map(|sort| {
        let tile = SORTS[sort];
        tiles.sensors[SENSORS[sort]].as_ref()?.any(around.clone()).then_some(())?;
        inside[sort] = tiles.is_in(end, tile);
        (!was_inside[sort]).then_some(())?;
        // Most legs have no length. One such stays at the end, for a body that has not moved at all.
        let legs = corners.clone().copied().zip(corners.clone().copied().skip(1)).filter(|(from, to)| from != to);
        legs.chain([(end.min, end.min)]).enumerate().find_map(|(leg, (from, to))| {
            let start = Rect { min: from, ..end };
            let delta = [X, Y].map(|axis| to[axis] - from[axis]);
            tiles.first_impact(start, delta, Fit::Skin, &[tile]).map(|hit| (leg as f64 + hit.t, (tile, hit.tile)))
        })
    });
    let is_goal_first = matches!((hazard, goal), (Some(hazard), Some(goal)) if goal.0 < hazard.0);
    let in_order = if is_goal_first { [goal, hazard] } else { [hazard, goal] };
    (in_order.map(|found| found.map(|(_, trigger)| trigger)), inside)
}
