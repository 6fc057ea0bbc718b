//! Hazards and goals, along the whole of a body's way.

use std::ops::Range;

use lockstride_engine::math;
use lockstride_levels::Tile;

use super::collide::Collider;
use super::{IN_GOAL, IN_HAZARD};
use crate::TileGrid;
use crate::rect::{Bounds, Rect, X, Y};
use crate::tiles::Fit;

/// The first hazard and the first goal that a body met, in the order in which it did.
pub(super) type Marks = [Option<(Tile, [i64; 2])>; 2];

const SORTS: [(Tile, u32); 2] = [(Tile::Hazard, IN_HAZARD), (Tile::Goal, IN_GOAL)];

/// What is news to a body that had these flags, and the flags for what it ends in. Nothing if there are none near.
#[inline(always)]
pub(super) fn find<const SHAPES: bool>(
    collider: &Collider<SHAPES>,
    tiles: &TileGrid,
    flags: u32,
) -> Option<(Marks, u32)> {
    let marks = tiles.marks.as_ref()?;
    let &Collider { before, rect: end, way: [a, b, c, d], .. } = collider;
    // A mover's face may have ended the move short of where tiles alone would have.
    let top = math::min(c[Y], end.min[Y]);
    let bottom = math::max(c[Y], end.min[Y]);
    let elbow = [[d[X], math::clamp(d[Y], top, bottom)]];
    let pushed = [before.min, a, b, c];
    let ended = [end.min];
    let corners = pushed
        .iter()
        .chain(if SHAPES && !collider.bends.is_empty() { &collider.bends[..] } else { &elbow })
        .chain(&ended);
    let Bounds { min, max } = corners.clone().fold(Bounds::of(before), |all, &min| all.including(Rect { min, ..end }));
    let around = Fit::Exact.cells(Rect { min, size: [X, Y].map(|axis| max[axis] - min[axis] + 1e-6) });
    marks.any(around.clone()).then(|| along(corners, around, end, tiles, flags))
}

fn along<'a>(
    corners: impl Iterator<Item = &'a [f64; 2]> + Clone,
    around: [Range<i64>; 2],
    end: Rect,
    tiles: &TileGrid,
    flags: u32,
) -> (Marks, u32) {
    let mut inside = 0;
    let [hazard, goal] = SORTS.map(|(tile, flag)| {
        tiles.has_any(&around, tile).then_some(())?;
        if tiles.among(Fit::Skin.cells(end), &[tile]).next().is_some() || tiles.is_in_shape(end, tile) {
            inside |= flag;
        }
        (flags & flag == 0).then_some(())?;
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
    (in_order.map(|found| found.map(|(_, mark)| mark)), inside)
}
