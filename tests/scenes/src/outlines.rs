//! A checker for 2D shapes. It works on them as they were drawn, and shares no code with the solver.

/// A polygon or a polyline, in tiles.
#[derive(Clone, Debug)]
pub struct Outline {
    /// In order.
    pub corners: Vec<[f64; 2]>,
    /// Whether it is a polygon.
    pub is_closed: bool,
}

impl Outline {
    /// Whether a box reaches into it by more than `depth`.
    pub fn cuts(&self, position: [f64; 2], size: [f64; 2], depth: f64) -> bool {
        let low = position.map(|side| side + depth);
        let high = [0, 1].map(|axis| position[axis] + size[axis] - depth);
        self.edges().any(|edge| crosses(edge, low, high)) || self.holds(low)
    }

    /// Whether a point is inside, by the even-odd rule.
    pub fn holds(&self, [x, y]: [f64; 2]) -> bool {
        let is_left =
            |[a, b]: &[[f64; 2]; 2]| (a[1] > y) != (b[1] > y) && a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) < x;
        self.is_closed && self.edges().filter(is_left).count() % 2 == 1
    }

    /// The part of a ray at which it first crosses an edge.
    pub fn crossing(&self, origin: [f64; 2], delta: [f64; 2]) -> Option<f64> {
        let cross = |a: [f64; 2], b: [f64; 2]| a[0] * b[1] - a[1] * b[0];
        let times = self.edges().filter_map(|[a, b]| {
            let edge = [b[0] - a[0], b[1] - a[1]];
            let to_edge = [a[0] - origin[0], a[1] - origin[1]];
            let [t, along] = [edge, delta].map(|other| cross(to_edge, other) / cross(delta, edge));
            ((0.0..=1.0).contains(&t) && (0.0..=1.0).contains(&along)).then_some(t)
        });
        times.min_by(f64::total_cmp)
    }

    fn edges(&self) -> impl Iterator<Item = [[f64; 2]; 2]> {
        let count = self.corners.len();
        (0..count - usize::from(!self.is_closed)).map(move |n| [self.corners[n], self.corners[(n + 1) % count]])
    }
}

/// Whether a segment has a point in a box.
fn crosses([a, b]: [[f64; 2]; 2], low: [f64; 2], high: [f64; 2]) -> bool {
    let is_apart =
        |axis: usize| a[axis] < low[axis] && b[axis] < low[axis] || a[axis] > high[axis] && b[axis] > high[axis];
    let sides = [low, [low[0], high[1]], high, [high[0], low[1]]]
        .map(|[x, y]| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
    !is_apart(0) && !is_apart(1) && sides.iter().any(|side| *side <= 0.0) && sides.iter().any(|side| *side >= 0.0)
}
