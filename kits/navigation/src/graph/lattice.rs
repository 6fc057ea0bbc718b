//! Where feet can stand, at the points of one tile.
//!
//! The level is sampled in configuration space. Each obstacle bars a [`Span`] of heights to feet at a point, with the whole
//! body taken into account, so nothing needs eroding afterwards. The top of a stack of spans is a [`Floor`] if it holds.

use std::ops::Range;

use lockstride_engine::math;

/// The points along a side of a tile.
pub(crate) const SIDE: usize = 64;
/// Spans that overlap by less leave room between them. In metres.
pub(crate) const CLEARANCE: f64 = 1e-4;

/// How an obstacle holds feet that come down on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Footing {
    /// At an angle past the limit: a slope, a wall, or an edge that the foot has yet to roll on to.
    #[default]
    Steep,
    /// Walkable ground that is beside the body's middle, and not under it: the next stair, or the brink of a drop.
    Edge,
    Firm,
    Hazard,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    /// `z * SIDE + x`.
    pub(crate) point: u16,
    pub(crate) bottom: f64,
    /// The height of feet that rest on it.
    pub(crate) top: f64,
    /// The height of what they touch there, from which steps are measured.
    pub(crate) support: f64,
    /// How far that is from the body's middle, in radii.
    pub(crate) aside: f32,
    pub(crate) footing: Footing,
    pub(crate) material: u8,
    /// Whether it holds only feet from above.
    pub(crate) is_one_way: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Floor {
    pub(crate) point: u16,
    pub(crate) height: f64,
    pub(crate) support: f64,
    /// Of a metre.
    pub(crate) cost: f32,
    pub(crate) is_one_way: bool,
}

impl Floor {
    /// Whether a body walks from here to a floor at the next point, and back.
    #[inline]
    pub(crate) fn joins(&self, other: &Self, stride_height: f64) -> bool {
        (self.support - other.support).abs() <= stride_height
    }
}

/// The floors of a tile, point by point, and at each from the lowest up.
pub(crate) struct Lattice {
    pub(crate) floors: Vec<Floor>,
    /// Where those of each point begin.
    starts: Vec<u32>,
}

impl Lattice {
    /// The order of the spans does not matter. A floor may be `overhang` above the firm ground under it. `costs` are by
    /// material, and infinite for one that is no floor.
    pub(crate) fn new(spans: &[Span], overhang: f64, costs: &[f32]) -> Self {
        let mut spans = by_point(spans);
        let mut floors = Vec::with_capacity(SIDE * SIDE);
        for column in spans.chunk_by_mut(|a, b| a.point == b.point) {
            column.sort_unstable_by(|a, b| a.bottom.total_cmp(&b.bottom));
            let mut rest = &*column;
            while !rest.is_empty() {
                let (stack, above) = rest.split_at(stack_len(rest));
                floors.extend(floor_on(stack, overhang, costs));
                rest = above;
            }
        }
        Self { starts: starts(floors.iter().map(|floor| floor.point)), floors }
    }

    /// The indexes of the floors at a point.
    #[inline]
    pub(crate) fn at(&self, point: usize) -> Range<usize> {
        self.starts[point] as usize..self.starts[point + 1] as usize
    }
}

/// For each point and one more, how many of some come before it.
fn starts(points: impl Iterator<Item = u16>) -> Vec<u32> {
    let mut starts = vec![0; SIDE * SIDE + 1];
    points.for_each(|point| starts[usize::from(point) + 1] += 1);
    (1..starts.len()).for_each(|point| starts[point] += starts[point - 1]);
    starts
}

/// A counting sort.
fn by_point(spans: &[Span]) -> Vec<Span> {
    let mut next = starts(spans.iter().map(|span| span.point));
    let mut sorted = spans.to_vec();
    for span in spans {
        let place = &mut next[usize::from(span.point)];
        sorted[*place as usize] = *span;
        *place += 1;
    }
    sorted
}

/// How many of the first spans overlap.
fn stack_len(spans: &[Span]) -> usize {
    let mut top = spans[0].top;
    for (index, span) in spans.iter().enumerate().skip(1) {
        if span.bottom > top - CLEARANCE {
            return index;
        }
        top = math::max(top, span.top);
    }
    spans.len()
}

fn floor_on(stack: &[Span], overhang: f64, costs: &[f32]) -> Option<Floor> {
    let rank = |span: &Span| (span.top, span.footing, span.support, span.material);
    let top = stack.iter().reduce(|best, span| if rank(span) > rank(best) { span } else { best })?;
    let cost = costs[usize::from(top.material)];
    let holds = match top.footing {
        Footing::Firm => true,
        Footing::Edge | Footing::Steep => top.support <= highest_tread(stack, top, overhang) + overhang,
        Footing::Hazard => false,
    };
    let is_one_way = stack.iter().all(|span| span.is_one_way);
    (holds && cost.is_finite()).then_some(Floor {
        point: top.point,
        height: top.top,
        support: top.support,
        cost,
        is_one_way,
    })
}

/// The highest firm ground, or the stair after that. On steep stairs a round foot rests on the one after next, at the `top`.
///
/// A stair counts only if a foot is on it before it meets the top. From the side of a flight it meets both at once.
fn highest_tread(stack: &[Span], top: &Span, overhang: f64) -> f64 {
    let highest = |counts: &dyn Fn(&Span) -> bool| {
        stack
            .iter()
            .filter(|span| counts(span))
            .fold(f64::NEG_INFINITY, |highest, span| math::max(highest, span.support))
    };
    let firm = highest(&|span| span.footing == Footing::Firm);
    let is_next =
        |span: &Span| span.footing == Footing::Edge && span.support <= firm + overhang && span.aside + 0.3 <= top.aside;
    math::max(firm, highest(&is_next))
}
