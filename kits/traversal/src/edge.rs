//! Finding the top of a wall, and whether there is room on it.

use std::ops::Range;

use glam::DVec3;
use lockstride_character::moves::{Actor, MoveState};
use lockstride_engine::{Entity, math};

use crate::vectors::level;
use crate::wall::{self, Face};

/// How far behind a face its top is looked for: for a thin wall, a bevel, and a wall that leans back. In metres at
/// the usual size.
const INSETS: [f64; 4] = [0.005, 0.08, 0.25, 0.5];
/// The same for a bank that slopes out of water.
const BANK_INSETS: [f64; 4] = [0.9, 1.3, 1.7, 2.1];
/// The room that hands need over a ledge.
const HANDS: f64 = 0.05;
/// How far above the top a mantle takes the feet, and how far past the hands.
const CLEARANCE: f64 = 0.03;

/// A top that a character can hold.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    /// The wall below it.
    pub(crate) face: Face,
    /// Where the hands go.
    pub(crate) point: DVec3,
    pub(crate) entity: Entity,
}

impl Edge {
    /// One at the nearest wall, at a height over the feet.
    pub(crate) fn find(actor: &Actor, feet: DVec3, last: DVec3, heights: Range<f64>) -> Option<Self> {
        Self::all(actor, feet, last, heights)?.next()
    }

    /// Those at ever greater depths behind that wall's face.
    pub(crate) fn all(
        actor: &Actor,
        feet: DVec3,
        last: DVec3,
        heights: Range<f64>,
    ) -> Option<impl Iterator<Item = Self>> {
        let face = wall::survey(actor, feet, last, |face| face.normal.y > -0.9 && face.normal.dot(last) > -0.5).face?;
        // A swimmer with no stamina cannot climb, so it reaches as far back as its bank leans.
        let lean = if actor.is_in("swim") { face.normal.y / face.normal.with_y(0.0).length() } else { 0.0 };
        let far = BANK_INSETS.iter().filter(move |inset| **inset < INSETS[3] + lean * heights.end / actor.scale);
        let tops = INSETS.iter().chain(far).flat_map(move |inset| {
            let above = (face.point - level(face.normal) * (inset * actor.scale)).with_y(feet.y + heights.end);
            floors(actor, above, feet.y + heights.start)
        });
        Some(tops.filter(move |(point, _)| is_in_sight(actor, feet, *point)).map(move |(point, entity)| Self {
            face,
            point,
            entity,
        }))
    }

    pub(crate) fn is_climbable(&self, actor: &Actor) -> bool {
        wall::is_climbable(actor, self.entity, self.point, DVec3::Y)
    }

    pub(crate) fn keep_in(&self, state: &mut MoveState) {
        state.direction = self.face.normal.into();
        state.anchor = self.point.into();
        state.surface = self.entity;
    }

    /// Whether a character can go straight up from here, and then straight on to it.
    pub(crate) fn has_room(&self, actor: &Actor, feet: DVec3) -> bool {
        let is_free = |from: DVec3, way: DVec3, reach: f64| {
            let hit = actor.geometry().cast_capsule(actor.capsule, from.into(), way.into(), reach);
            hit.is_none_or(|hit| actor.solver.is_walkable(hit.normal))
        };
        let inward = -level(self.face.normal);
        let [rise, run] = way_over(feet, self.point, self.face.normal);
        is_free(feet, DVec3::Y, rise) && is_free(feet + DVec3::Y * rise, inward, run)
    }
}

/// How far feet have yet to go up, and then inward, to be over the hands.
pub(crate) fn way_over(feet: DVec3, hands: DVec3, normal: DVec3) -> [f64; 2] {
    [hands.y - feet.y, (feet - hands).dot(level(normal))].map(|way| math::max(way + CLEARANCE, 0.0))
}

/// The first few walkable surfaces under a point. A ray passes through a solid's inside, so some are in one.
fn floors(actor: &Actor, mut from: DVec3, lowest: f64) -> impl Iterator<Item = (DVec3, Entity)> {
    let hits = std::iter::from_fn(move || {
        let hit = actor.geometry().raycast(from.into(), DVec3::NEG_Y.into(), from.y - lowest)?;
        from.y = hit.point[1] - HANDS;
        Some(hit)
    });
    hits.take(3).filter(|hit| actor.solver.is_walkable(hit.normal)).map(|hit| (hit.point.into(), hit.entity))
}

/// Whether hands can get to a point: up from the character's middle, and then across.
fn is_in_sight(actor: &Actor, feet: DVec3, point: DVec3) -> bool {
    let is_free =
        |from: DVec3, to: DVec3| actor.geometry().raycast(from.into(), (to - from).into(), from.distance(to)).is_none();
    let middle = feet + DVec3::Y * (actor.capsule.height / 2.0);
    let hands = point + DVec3::Y * HANDS;
    is_free(feet.with_y(hands.y), hands) && is_free(middle, feet.with_y(hands.y))
}
