//! The trapezoidal decomposition of a shape, by a sweep from left to right.
//!
//! Between the x of two corners, the edges that span that slab are sorted from the top down and paired off. A pair that
//! goes on through the next slab stays one trapezoid.

use super::order::sorted;
use super::{Effort, Shape};
use crate::Error;

/// Edges that cross by less than this, or this near a slab's side, are taken not to.
const TOLERANCE: f64 = 1e-9;

/// An edge that is not vertical, from left to right.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    from: [f64; 2],
    to: [f64; 2],
    pub(super) slope: f64,
}

impl Segment {
    fn between(a: [f64; 2], b: [f64; 2]) -> Segment {
        let [from, to] = if a[0] < b[0] { [a, b] } else { [b, a] };
        Segment { from, to, slope: (to[1] - from[1]) / (to[0] - from[0]) + 0.0 }
    }

    fn level(point: [f64; 2]) -> Segment {
        Segment { from: point, to: point, slope: 0.0 }
    }

    pub(super) fn y_at(&self, x: f64) -> f64 {
        if x == self.to[0] { self.to[1] } else { self.from[1] + self.slope * (x - self.from[0]) }
    }

    /// Not finite for a level one.
    pub(super) fn x_at(&self, y: f64) -> f64 {
        if y == self.to[1] && self.slope != 0.0 { self.to[0] } else { self.from[0] + (y - self.from[1]) / self.slope }
    }
}

/// A trapezoid of any size, in the shape's own space.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) top: Segment,
    pub(super) bottom: Segment,
}

pub(super) fn bands(shape: &Shape, effort: &mut Effort) -> Result<Vec<Band>, Error> {
    effort.spend(Effort::PART * shape.corners.len() as u64)?;
    let has_width = shape.edges().any(|[from, to]| from[0] != to[0]);
    if shape.is_closed && has_width {
        return fill(shape, effort);
    }
    Ok(shape.edges().filter(|[from, to]| from != to).map(line).collect())
}

fn line([a, b]: [[f64; 2]; 2]) -> Band {
    let [upper, lower] = if a[1] < b[1] { [a, b] } else { [b, a] };
    let [top, bottom] = if a[0] == b[0] { [upper, lower].map(Segment::level) } else { [Segment::between(a, b); 2] };
    Band { left: top.from[0], right: top.to[0], top, bottom }
}

fn fill(shape: &Shape, effort: &mut Effort) -> Result<Vec<Band>, Error> {
    let edges: Vec<_> = shape.edges().filter(|[a, b]| a[0] != b[0]).map(|[a, b]| Segment::between(a, b)).collect();
    let edges = sorted(&edges, |a, b| a.from[0].total_cmp(&b.from[0]));
    // From right to left, so that a crossing can be pushed as the next stop.
    let mut stops: Vec<_> = shape.corners.iter().map(|corner| corner[0]).collect();
    stops.sort_unstable_by(f64::total_cmp);
    stops.reverse();
    stops.dedup();

    let mut bands: Vec<Band> = Vec::new();
    // For each edge, the last band that it was the top of, and that band's bottom.
    let mut open: Vec<Option<(usize, usize)>> = vec![None; edges.len()];
    let mut active: Vec<usize> = Vec::new();
    let mut waiting = (0..edges.len()).peekable();
    while let [.., right, left] = stops[..] {
        active.retain(|edge| edges[*edge].to[0] > left);
        active.extend(std::iter::from_fn(|| waiting.next_if(|edge| edges[*edge].from[0] <= left)));
        effort.spend(Effort::PART * active.len() as u64)?;
        let middle = left.midpoint(right);
        active = sorted(&active, |a, b| edges[*a].y_at(middle).total_cmp(&edges[*b].y_at(middle)));
        if let Some(x) = active.windows(2).find_map(|pair| crossing(&edges[pair[0]], &edges[pair[1]], [left, right])) {
            stops.insert(stops.len() - 1, x);
            continue;
        }
        for &[top, bottom] in active.as_chunks().0 {
            match open[top] {
                Some((band, below)) if below == bottom && bands[band].right == left => bands[band].right = right,
                _ => {
                    open[top] = Some((bands.len(), bottom));
                    bands.push(Band { left, right, top: edges[top], bottom: edges[bottom] });
                }
            }
        }
        stops.pop();
    }
    Ok(bands)
}

/// Where two edges change places within a slab.
fn crossing(upper: &Segment, lower: &Segment, [left, right]: [f64; 2]) -> Option<f64> {
    let [first, last] = [left, right].map(|x| lower.y_at(x) - upper.y_at(x));
    let x = left + (right - left) * (first / (first - last));
    ((first < -TOLERANCE || last < -TOLERANCE) && x > left + TOLERANCE && x < right - TOLERANCE).then_some(x)
}
