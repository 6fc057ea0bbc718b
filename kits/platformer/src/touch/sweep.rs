//! The narrow phase: when in a step two boxes meet, and with which sides.

use lockstride_engine::math::min;

use crate::corners::{Corners, gaps, union};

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
