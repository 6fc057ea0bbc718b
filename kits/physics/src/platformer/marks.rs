//! Hazards and goals, along the whole of a body's way.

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
pub(super) fn find(collider: &Collider, tiles: &TileGrid, flags: u32) -> Option<(Marks, u32)> {
    let (marks, &Collider { before, rect: end, way: [a, b, c, d], .. }) = (tiles.marks.as_ref()?, collider);
    // A mover's face may have ended the move short of where tiles alone would have.
    let (top, bottom) = (math::min(c[Y], end.min[Y]), math::max(c[Y], end.min[Y]));
    let (elbow, pushed, ended) = ([[d[X], math::clamp(d[Y], top, bottom)]], [before.min, a, b, c], [end.min]);
    let corners =
        pushed.iter().chain(if collider.bends.is_empty() { &elbow[..] } else { &collider.bends }).chain(&ended);
    let Bounds { min, max } = corners.clone().fold(Bounds::of(before), |all, &min| all.including(Rect { min, ..end }));
    let around = Fit::Exact.cells(Rect { min, size: [X, Y].map(|axis| max[axis] - min[axis] + 1e-6) });
    marks.any(around).then(|| along(corners, end, tiles, flags))
}

fn along<'a>(
    corners: impl Iterator<Item = &'a [f64; 2]> + Clone,
    end: Rect,
    tiles: &TileGrid,
    flags: u32,
) -> (Marks, u32) {
    let is_inside = |tile| tiles.among(Fit::Skin.cells(end), &[tile]).next().is_some() || tiles.is_in_shape(end, tile);
    let inside = SORTS.iter().filter(|(tile, _)| is_inside(*tile)).map(|(_, flag)| flag).sum();
    let [hazard, goal] = SORTS.map(|(tile, flag)| {
        (flags & flag == 0).then_some(())?;
        corners.clone().zip(corners.clone().skip(1)).enumerate().find_map(|(leg, (from, to))| {
            let (start, delta) = (Rect { min: *from, ..end }, [X, Y].map(|axis| to[axis] - from[axis]));
            tiles.first_impact(start, delta, Fit::Skin, &[tile]).map(|hit| (leg as f64 + hit.t, (tile, hit.tile)))
        })
    });
    let is_goal_first = matches!((hazard, goal), (Some(hazard), Some(goal)) if goal.0 < hazard.0);
    let in_order = if is_goal_first { [goal, hazard] } else { [hazard, goal] };
    (in_order.map(|found| found.map(|(_, mark)| mark)), inside)
}
