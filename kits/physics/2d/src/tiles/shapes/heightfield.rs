//! The usual move among shapes, for one body or a vector of them.
//!
//! Mostly each column under a body has one straight, walkable top, and no shape is near its head. The ground is then a
//! height for each x, and the move has a closed form. Every path tries this first, and takes the
//! [full solver](crate::tiles::solver) only where it does not hold, so all of them give the same bits.

use super::Surface;
use crate::rect::{SKIN, X, Y};
use crate::tiles::{Limits, Windows};
use lockstride_spatial::lanes::Lanes;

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
    pub(crate) is_valid: L::Mask,
    pub(crate) position: [L; 2],
    pub(crate) wall: L::Mask,
    pub(crate) floor: L::Mask,
    pub(crate) ceiling: L::Mask,
}

/// The most columns that a stride can touch.
pub(crate) const MAX_COLUMNS: usize = Windows::MAX_SIZE as usize + 2;

/// How some bodies read the ground.
#[derive(Clone, Copy)]
pub(crate) struct Heightfield<L: Lanes> {
    /// How many columns a stride can touch at running speed.
    pub(crate) columns: L,
    /// At least that of every lane. Looking at more changes nothing.
    pub(crate) most_columns: usize,
    /// As [`Limits`] has them.
    pub(crate) max_slope: L,
    pub(crate) step_height: L,
    /// Nothing if no lane is.
    pub(crate) is_swept: Option<L::Mask>,
}

impl Heightfield<f64> {
    /// `reach` is the body's width and one step of its run together.
    #[inline]
    pub(crate) fn new(reach: f64, Limits { max_slope, step_height }: Limits, is_swept: bool) -> Self {
        let most_columns = ((reach - SKIN) as usize).min(MAX_COLUMNS - 2) + 2;
        Self { columns: most_columns as f64, most_columns, max_slope, step_height, is_swept: is_swept.then_some(true) }
    }
}

impl<L: Lanes> Heightfield<L> {
    /// `surface` gives those in the row of the body's head, from the leftmost column of its stride on.
    #[inline(always)]
    pub(crate) fn step(self, stride: &Stride<L>, surface: impl Fn(usize) -> Surface<L>) -> Outcome<L> {
        let Stride { position: [x, y], size: [width, height], shift, is_walking } = *stride;
        let zero = x.all(0.0);
        let touch = x.all(TOUCH);
        let step_height = self.step_height + touch;
        let row = y.floor();
        let feet = y + height;
        let span = Span::new(x, width, shift[X]);
        let ground = self.survey(&span, row, surface);

        // In x, a slope lifts the feet, and a walker also steps up.
        let highest_sill = L::select(is_walking, ground.at_flush - step_height, feet.at_most(ground.at_flush) - touch);
        let wall = ground.sill.below(highest_sill);
        let rest = L::select(wall, ground.at_flush, ground.at_end) - height;
        // A walker leaves the ground at a ledge's lip, if nothing that it passes over can be within a step of that.
        let lip = ground.lip - height;
        let drops = is_walking & rest.above(lip + step_height + shift[X].abs() * self.max_slope);
        let keeps_to_the_ground = is_walking & !drops;
        let lifted = L::select(keeps_to_the_ground, rest, y.at_most(rest));

        // In y, the lift counts toward a rise, so that a jump from a slope is no higher than one from the flat.
        let free = L::select(drops, lip.at_least(y + shift[Y]), y + shift[Y]);
        let touches = keeps_to_the_ground | !free.below(rest);
        let ceiling = ground.has_lid & free.below(row) & !wall;
        let end = L::select(ceiling, row, L::select(touches, rest, free));

        let longest = x.all(Windows::MAX_MOVE);
        let is_short = !shift[X].abs().above(width.at_most(longest))
            & !shift[Y].abs().above(longest)
            & span.last.below(span.first + self.columns);
        let starts_right = !feet.above(ground.at_start + touch) & !(is_walking & feet.below(ground.at_start - touch));
        let highest = end.at_most(lifted).at_most(ground.at_flush - height);
        let has_headroom = !highest.below(L::select(ground.has_roof, row, row - x.all(1.0)));
        let is_sure_wall = ground.wall_bottom.above(lifted + x.all(1e-6)) & !ground.leaves_a_column;
        let may_drop = keeps_to_the_ground & ground.lip.below(x.all(NO_GROUND)) & rest.above(y + touch);
        let is_sure = !may_drop & (!wall | is_sure_wall);
        let mut is_valid = is_short & starts_right & has_headroom & !ground.is_too_steep & is_sure;
        if let Some(is_swept) = self.is_swept {
            // The straight line may meet a corner that a move by axis passes, or the other way round.
            let is_low = feet.at_least(free + height).above(ground.at_start.at_most(ground.at_end));
            let is_high = ground.has_roof & free.below(row);
            is_valid = is_valid & (!is_swept | is_walking | !span.changes() | !(is_low | is_high));
        }
        let position = [L::select(wall, span.flush, span.wanted), end];
        Outcome { is_valid, position, wall, floor: touches & shift[Y].above(zero), ceiling }
    }

    #[inline(always)]
    fn survey(self, span: &Span<L>, row: L, surface: impl Fn(usize) -> Surface<L>) -> Ground<L> {
        let Span { start, wanted, flush, width, from, to, first, .. } = *span;
        let zero = row.all(0.0);
        let one = row.all(1.0);
        let none = row.all(NO_GROUND);
        let no = one.below(zero);
        let mut ground = Ground {
            at_start: none,
            at_flush: none,
            at_end: none,
            sill: none,
            wall_bottom: -none,
            lip: none,
            is_too_steep: no,
            leaves_a_column: no,
            has_roof: no,
            has_lid: no,
        };
        let mut joint = zero;
        for index in 0..self.most_columns {
            let Surface { depth, top, slope, is_wall, has_roof, has_lid } = surface(index);
            let column = first + row.all(index as f64);
            let left = row + depth + top;
            let right = left + slope;
            let was_under = !column.below(from[0]) & !column.above(from[1]);
            let is_under = !column.below(to[0]) & !column.above(to[1]);

            // The box touches with its uphill corner, or with its bottom once that corner is past the column.
            let corner = L::select(slope.below(zero), width, zero) - column;
            let under = |x: L| left + slope * (x + corner).at_least(zero).at_most(one);
            ground.at_start.set_if(was_under, under(start).at_most(ground.at_start));
            ground.at_flush.set_if(was_under, under(flush).at_most(ground.at_flush));
            ground.at_end.set_if(is_under, under(wanted).at_most(ground.at_end));
            ground.sill.set_if(is_under & !was_under, L::select(wanted.above(start), left, right));
            ground.wall_bottom.set_if(is_under & !was_under & is_wall, row + depth + one);

            let is_steep = slope.abs().above(self.max_slope);
            ground.is_too_steep = ground.is_too_steep | (was_under | is_under) & is_steep;
            ground.has_roof = ground.has_roof | (was_under | is_under) & has_roof;
            ground.has_lid = ground.has_lid | is_under & has_lid;
            if index > 0 {
                // The body's trailing edge passes the joint at this column's left.
                let passes =
                    column.above(from[0]) & !column.above(to[0]) | column.above(to[1]) & !column.above(from[1]);
                let is_uneven = (left - joint).abs().above(self.step_height + row.all(TOUCH));
                ground.leaves_a_column = ground.leaves_a_column | passes;
                ground.lip.set_if(passes & is_uneven, L::select(wanted.above(start), joint, left));
            }
            joint = right;
        }
        ground
    }
}

/// The move in x, and the columns that it touches.
struct Span<L> {
    start: L,
    wanted: L,
    /// Where the body would rest against the column that it enters. If it enters none, this is its start.
    flush: L,
    width: L,
    /// The first and last columns under the body at its start, and where it wants to be.
    from: [L; 2],
    to: [L; 2],
    first: L,
    last: L,
}

impl<L: Lanes> Span<L> {
    #[inline(always)]
    fn new(start: L, width: L, shift: L) -> Self {
        let wanted = start + shift;
        let skin = start.all(SKIN);
        let from = [start.floor(), (start + width - skin).floor()];
        let to = [wanted.floor(), (wanted + width - skin).floor()];
        // As in `TileGrid::slide`, to the sign of a zero.
        let own = from[0] + start.all(0.0);
        let flush =
            L::select(to[1].above(from[1]), (to[1] - width).at_least(own), L::select(to[0].below(own), own, start));
        Self { start, wanted, flush, width, from, to, first: from[0].at_most(to[0]), last: from[1].at_least(to[1]) }
    }

    /// Whether it enters a column or leaves one.
    #[inline(always)]
    fn changes(&self) -> L::Mask {
        self.first.below(self.from[0].at_least(self.to[0])) | self.last.above(self.from[1].at_most(self.to[1]))
    }
}

/// What lies under and over a [`Span`].
struct Ground<L: Lanes> {
    /// The y of the highest point under the body, at each of its three places.
    at_start: L,
    at_flush: L,
    at_end: L,
    /// The y of the ground at the near side of the column that it enters, and how far down that is surely solid.
    sill: L,
    wall_bottom: L,
    /// The y of the ground at the far side of the column that it leaves, if the joint there is more than a step.
    lip: L,
    is_too_steep: L::Mask,
    leaves_a_column: L::Mask,
    has_roof: L::Mask,
    has_lid: L::Mask,
}
