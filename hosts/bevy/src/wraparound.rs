//! Moves that wrap around the edges of an arena.

use std::ops::Range;

use lockstride::World;
use lockstride::arena::{Edge, Playfield, Rule};

/// For x and for y, the span of each playfield that wraps on that axis.
#[derive(Default)]
pub(crate) struct WrappingSpans([Vec<Range<f64>>; 2]);

/// A move that left a span by one end and came in by the other.
#[derive(Clone, Debug)]
pub(crate) struct Crossing {
    span: Range<f64>,
    /// The true length of the move, with its sign.
    travel: f64,
}

impl WrappingSpans {
    pub(crate) fn of(world: &World) -> Self {
        let mut spans = Self::default();
        for field in Playfield::all(world) {
            let (origin, size, wraps) = match field {
                Playfield::Wrap(wrap) => (wrap.origin(), wrap.size(), [true; 2]),
                Playfield::Bounds(bounds) => {
                    let ends = [[Edge::Left, Edge::Right], [Edge::Top, Edge::Bottom]];
                    let wraps = ends.map(|edges| edges.iter().any(|edge| bounds.rule(*edge) == Rule::Wrap));
                    (bounds.origin(), bounds.size(), wraps)
                }
                _ => continue,
            };
            for axis in (0..2).filter(|axis| wraps[*axis]) {
                spans.0[axis].push(origin[axis]..origin[axis] + size[axis]);
            }
        }
        spans
    }

    /// The crossing, if any, that makes a move most like the `expected` one. A craft does not show which playfields it
    /// is in, but only its own explains its velocity.
    pub(crate) fn crossing(&self, axis: usize, from: f64, to: f64, expected: f64) -> Option<Crossing> {
        let spans = self.0[axis].iter().filter(|span| (span.start..=span.end).contains(&to));
        let crossings = spans.filter_map(|span| {
            let size = span.end - span.start;
            let laps = ((expected - (to - from)) / size).round();
            (laps != 0.0).then(|| Crossing { span: span.clone(), travel: to - from + laps * size })
        });
        crossings.min_by(|a, b| (a.travel - expected).abs().total_cmp(&(b.travel - expected).abs()))
    }
}

impl Crossing {
    /// The place at a fraction of the move that ends at `to`.
    pub(crate) fn at(&self, to: f64, fraction: f64) -> f64 {
        let Range { start, end } = self.span;
        start + (to - self.travel * (1.0 - fraction) - start).rem_euclid(end - start)
    }
}
