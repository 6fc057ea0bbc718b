//! Rays, overlaps and sweeps against loose boxes, such as bodies and movers.

use std::cell::RefCell;

use lockstride_engine::Entity;
use lockstride_levels::Tile;

use super::shapes::Obstacle;
use crate::rect::{Rect, X, Y};

/// It gets the number and the box of each that is found, and answers the part of the move that is still of interest.
pub type BoxVisitor<'a> = &'a mut dyn FnMut(usize, Rect) -> f64;

/// The broad phase of some numbered boxes. It shows a visitor each that is near the way of a box which moves by a
/// delta, once or more and in any order, up to a part of that move.
///
/// Of two that are met at one time, that with the lesser number comes first.
#[derive(Clone, Copy)]
pub struct BoxSearch<'a>(pub Search<'a>);

type Search<'a> = &'a dyn Fn(Rect, [f64; 2], f64, BoxVisitor);

/// Where a ray or a moving box meets one of the boxes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoxHit {
    /// The part of the move, from 0 to 1.
    pub t: f64,
    /// Where the ray's end or the box's corner is then.
    pub position: [f64; 2],
    /// Out of the side that is met.
    pub normal: [f64; 2],
    /// That of the box that is met.
    pub number: usize,
    pub(crate) rect: Rect,
    /// That of the normal.
    pub(crate) axis: usize,
}

impl BoxSearch<'_> {
    /// The numbers of those that a box overlaps, in order.
    pub fn overlap(self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        self.all(rect, [0.0; 2], &|other| rect.overlaps(other).then_some((0.0, X))).map(|(_, number, _)| number)
    }

    /// The first on a ray, up to the part `until` of it, other than those that `origin` is inside.
    pub fn raycast(self, origin: [f64; 2], delta: [f64; 2], until: f64) -> Option<BoxHit> {
        if !origin.iter().chain(&delta).all(|number| number.is_finite()) {
            return None;
        }
        self.first(Rect { min: origin, size: [0.0; 2] }, delta, until, &|other| other.time_of_impact(origin, delta))
    }

    /// The first that a moving box runs into, other than those that it starts in.
    pub(crate) fn cast(self, start: Rect, delta: [f64; 2]) -> Option<BoxHit> {
        self.first(start, delta, 1.0, &|other| impact(start, delta, other))
    }

    /// All of those.
    pub(crate) fn sweep(self, start: Rect, delta: [f64; 2]) -> Met {
        self.all(start, delta, &|other| impact(start, delta, other))
    }

    fn first(self, start: Rect, delta: [f64; 2], mut until: f64, impact: Impact) -> Option<BoxHit> {
        let mut first: Option<BoxHit> = None;
        self.0(start, delta, until, &mut |number, rect| {
            if let Some((t, axis)) = impact(rect)
                && first.map_or(t <= until, |first| (t, number) < (first.t, first.number))
            {
                let position = [X, Y].map(|axis| start.min[axis] + delta[axis] * t);
                let mut normal = [0.0; 2];
                normal[axis] = -delta[axis].signum();
                first = Some(BoxHit { t, position, normal, number, rect, axis });
                until = t;
            }
            until
        });
        first
    }

    fn all(self, start: Rect, delta: [f64; 2], impact: Impact) -> Met {
        let mut met = SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(|| Vec::with_capacity(1024));
        self.0(start, delta, 1.0, &mut |number, rect| {
            // The bits of a time sort as the time does.
            met.extend(impact(rect).map(|(t, axis)| [(t + 0.0).to_bits(), (2 * number + axis) as u64]));
            1.0
        });
        met.sort_unstable();
        met.dedup();
        met.reverse();
        Met(met)
    }
}

/// When a box is met, and on which axis.
type Impact<'a> = &'a dyn Fn(Rect) -> Option<(f64, usize)>;

/// When a box touches another on its way in.
fn impact(start: Rect, delta: [f64; 2], other: Rect) -> Option<(f64, usize)> {
    let (t, normal) = Obstacle::of_box(other, Tile::Solid, Entity::NONE).impact(start, delta)?;
    // One that starts inside has no normal.
    Some((t, normal.iter().position(|part| *part != 0.0)?))
}

thread_local! {
    /// Empty lists, which are kept so that no query allocates.
    static SPARE: RefCell<Vec<Vec<[u64; 2]>>> = const { RefCell::new(Vec::new()) };
}

/// The time, the number and the axis of each box that is met, in order.
pub(crate) struct Met(Vec<[u64; 2]>);

impl Iterator for Met {
    type Item = (f64, usize, usize);

    fn next(&mut self) -> Option<Self::Item> {
        self.0.pop().map(|[t, side]| (f64::from_bits(t), side as usize / 2, side as usize % 2))
    }
}

impl Drop for Met {
    fn drop(&mut self) {
        self.0.clear();
        // A thread that is ending has no use for it.
        _ = SPARE.try_with(|spare| spare.borrow_mut().push(std::mem::take(&mut self.0)));
    }
}
