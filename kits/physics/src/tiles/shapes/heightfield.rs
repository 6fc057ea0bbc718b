//! The usual move among shapes, for one body or a vector of them.
//!
//! Mostly each column under a body has one straight, walkable top, and nothing is near its head. The ground is then a
//! height for each x, and the move has a closed form. Every path tries this first, and takes the
//! [full solver](crate::tiles::solver) only where it does not hold, so all of them give the same bits.

use super::Surface;
use crate::lanes::Lanes;
use crate::rect::{SKIN, X, Y};
use crate::tiles::{Limits, Windows};

/// How far feet may be from the ground and still be on it. It is within the slop of every obstacle.
const TOUCH: f64 = 2.0 * SKIN;
const NO_GROUND: f64 = 1e30;

/// A body and the move that it wants.
pub(crate) struct Stride<L: Lanes> {
    pub(crate) position: [L; 2],
    pub(crate) size: [L; 2],
    pub(crate) shift: [L; 2],
    /// It was on the ground, and does not rise.
    pub(crate) is_walking: L::Mask,
}

pub(crate) struct Outcome<L: Lanes> {
    /// The rest means nothing without this.
    pub(crate) holds: L::Mask,
    pub(crate) position: [L; 2],
    pub(crate) wall: L::Mask,
    pub(crate) floor: L::Mask,
}

/// How the bodies of one profile read the ground.
#[derive(Clone, Copy)]
pub(crate) struct Terrain {
    /// How many columns a stride can touch at running speed.
    pub(crate) columns: usize,
    pub(crate) limits: Limits,
    pub(crate) is_swept: bool,
}

impl Terrain {
    pub(crate) const MAX_COLUMNS: usize = Windows::MAX_SIZE as usize + 2;

    /// `reach` is the body's width and one step of its run together.
    pub(crate) fn new(reach: f64, limits: Limits, is_swept: bool) -> Self {
        Self { columns: ((reach - SKIN) as usize).min(Self::MAX_COLUMNS - 2) + 2, limits, is_swept }
    }

    /// `surface` gives those in the row of the body's head, from the leftmost column of its stride on.
    #[inline(always)]
    pub(crate) fn step<L: Lanes>(self, stride: &Stride<L>, surface: impl Fn(usize) -> Surface<L>) -> Outcome<L> {
        let Stride { position: [x, y], size: [width, height], shift, is_walking } = *stride;
        let [zero, one, skin, touch, no_ground] = [0.0, 1.0, SKIN, TOUCH, NO_GROUND].map(|value| x.all(value));
        let step_height = x.all(self.limits.step_height) + touch;
        let row = y.floor();

        // The first and last columns under the body, at the start and at the end.
        let wanted = x + shift[X];
        let is_rightward = shift[X].above(zero);
        let from = [x.floor(), (x + width - skin).floor()];
        let to = [wanted.floor(), (wanted + width - skin).floor()];
        let (first, last) = (from[0].at_most(to[0]), from[1].at_least(to[1]));
        // Where it would rest against the column that it enters.
        let flush = L::select(is_rightward, (to[1] - width).at_least(from[0]), from[0]) + zero;

        let (mut under_start, mut under_flush, mut under_end) = (no_ground, no_ground, no_ground);
        let (mut sill, mut wall_bottom) = (no_ground, -no_ground);
        let mut is_too_steep = zero.above(one);
        let (mut leaves_a_ledge, mut has_roof) = (is_too_steep, is_too_steep);
        let mut joint = zero;
        for index in 0..self.columns {
            let Surface { depth, top, slope, is_wall, has_roof: is_roofed } = surface(index);
            let column = first + x.all(index as f64);
            let top = row + depth + top;
            let corner = L::select(slope.below(zero), width, zero) - column;
            let under = |x: L| top + slope * (x + corner).at_least(zero).at_most(one);
            let was_under = !column.below(from[0]) & !column.above(from[1]);
            let is_under = !column.below(to[0]) & !column.above(to[1]);
            under_start.set_if(was_under, under(x).at_most(under_start));
            under_flush.set_if(was_under, under(flush).at_most(under_flush));
            under_end.set_if(is_under, under(wanted).at_most(under_end));
            sill.set_if(is_under & !was_under, L::select(is_rightward, top, top + slope));
            wall_bottom.set_if(is_under & !was_under & is_wall, row + depth + one);
            has_roof = has_roof | (was_under | is_under) & is_roofed;
            is_too_steep = is_too_steep | (was_under | is_under) & slope.abs().above(x.all(self.limits.max_slope));

            // The body's trailing edge passes the joint at this column's left.
            let passes = column.above(from[0]) & !column.above(to[0]) | column.above(to[1]) & !column.above(from[1]);
            leaves_a_ledge = leaves_a_ledge | passes & (top - joint).abs().above(step_height);
            joint = top + slope;
        }

        // In x, a slope lifts the feet, and a walker also steps up.
        let feet = y + height;
        let wall = sill.below(L::select(is_walking, under_flush - step_height, feet.at_most(under_flush) - touch));
        let rest = L::select(wall, under_flush, under_end) - height;
        // In y, the lift counts toward a rise, so that a jump from a slope is no higher than one from the flat.
        let free = y + shift[Y];
        let touches = is_walking | !free.below(rest);
        let end = L::select(touches, rest, free);

        let highest = y.at_most(end).at_most(L::select(sill.below(no_ground), under_flush - height, y));
        let fits = !shift[X].abs().above(width.at_most(x.all(Windows::MAX_MOVE)))
            & !shift[Y].abs().above(x.all(Windows::MAX_MOVE))
            & last.below(first + x.all(self.columns as f64));
        let has_headroom = !highest.below(L::select(has_roof, row, row - one));
        let starts_right = !feet.above(under_start + touch) & !(is_walking & feet.below(under_start - touch));
        let is_sure_wall = wall_bottom.above(L::select(is_walking, rest, y.at_most(rest)) + x.all(1e-6));
        let mut fails = is_too_steep | is_walking & leaves_a_ledge | wall & !is_sure_wall;
        if self.is_swept {
            // The straight line may meet a corner that a move by axis passes, or the other way round.
            let changes_column = first.below(from[0].at_least(to[0])) | last.above(from[1].at_most(to[1]));
            let is_low = feet.at_least(free + height).above(under_start.at_most(under_end));
            fails = fails | !is_walking & changes_column & is_low;
        }
        Outcome {
            holds: fits & has_headroom & starts_right & !fails,
            position: [L::select(wall, flush, wanted), end],
            wall,
            floor: touches & shift[Y].above(zero),
        }
    }
}
