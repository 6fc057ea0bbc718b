//! The narrow phase: when in a step two boxes meet, and with which sides.

use lockstride_engine::math::{max, min};
use lockstride_physics_2d::rect::{X, Y};

/// A box, by its least and greatest corners.
pub(crate) type Corners = [[f64; 2]; 2];

/// Covers the rounding of a box that rests against another, as far out as any may be. In tiles.
pub(super) const FLUSH: f64 = 1e-6;

/// In the order of [`gaps`].
#[derive(Clone, Copy)]
pub(super) enum Side {
    Bottom,
    Top,
    Left,
    Right,
}

const SIDES: [Side; 4] = [Side::Bottom, Side::Top, Side::Left, Side::Right];

/// A box during one step. Each of its sides is taken to move evenly.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) start: Corners,
    pub(super) end: Corners,
}

impl Way {
    /// Holds all that it can touch.
    pub(super) fn bounds(&self) -> Corners {
        let [least, most] = union(self.start, self.end);
        [least.map(|side| side - FLUSH), most.map(|side| side + FLUSH)]
    }

    /// The time of impact as a part of the step, and its own side. The two touch while no gap is over `reach`.
    pub(super) fn meets(&self, other: &Self, reach: f64) -> Option<(f64, Side)> {
        let before = gaps(self.start, other.start);
        let after = gaps(self.end, other.end);
        let mut entry = None;
        let mut exit = 1.0;
        for side in SIDES {
            let from = before[side as usize];
            let to = after[side as usize];
            let time = (from - reach) / (from - to);
            match (from > reach, to > reach) {
                (true, true) => return None,
                (true, false) if entry.is_none_or(|(latest, _)| time > latest) => entry = Some((time, side)),
                (false, true) => exit = min(exit, time),
                _ => {}
            }
        }
        // Two that start inside each other did not approach, and the way out that is shortest stands for that.
        let shallower = |a: Side, b: Side| if before[a as usize] > before[b as usize] { a } else { b };
        let (time, side) = entry.unwrap_or_else(|| (0.0, SIDES.into_iter().fold(Side::Bottom, shallower)));
        // A body that slides on to a mover in line with its floor or wall meets no edge.
        let slides = |side: &Side| [before, after].iter().all(|gaps| gaps[*side as usize].abs() <= FLUSH);
        (time <= exit).then(|| (time, SIDES.into_iter().find(slides).unwrap_or(side)))
    }
}

pub(crate) fn corners(position: [f64; 2], size: [f64; 2]) -> Corners {
    [position, [X, Y].map(|axis| position[axis] + size[axis])]
}

pub(crate) fn union([a_min, a_max]: Corners, [b_min, b_max]: Corners) -> Corners {
    [[X, Y].map(|axis| min(a_min[axis], b_min[axis])), [X, Y].map(|axis| max(a_max[axis], b_max[axis]))]
}

/// Whether no gap between two boxes is over `reach`.
#[inline]
pub(super) fn are_within(a: Corners, b: Corners, reach: f64) -> bool {
    gaps(a, b).iter().fold(true, |all, gap| all & (*gap <= reach))
}

/// How far `other` is beyond each side of a box.
#[inline]
fn gaps([least, most]: Corners, other: Corners) -> [f64; 4] {
    let [other_least, other_most] = other;
    [other_least[Y] - most[Y], least[Y] - other_most[Y], least[X] - other_most[X], other_least[X] - most[X]]
}
