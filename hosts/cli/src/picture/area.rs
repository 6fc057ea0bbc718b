//! Rectangles on the plane of a picture.

pub(super) type Point = [f64; 2];

/// Further out than this is drawn as if it were here, so that no sum overflows and a pixel still has a size.
const FAR: f64 = 1e12;

/// A place in a level: from the side in 2D, and from above in 3D.
pub(super) fn flatten(place: &[f64]) -> Point {
    match *place {
        [x, y] | [x, _, y] => [x, y],
        _ => [0.0; 2],
    }
}

/// The middle of a body of some size, through which lines go. In 2D its position is a corner.
pub(super) fn middle(position: &[f64], size: Point) -> Point {
    let [x, y] = flatten(position);
    if position.len() == 2 { [x + size[0] / 2.0, y + size[1] / 2.0] } else { [x, y] }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Area {
    pub(super) min: Point,
    pub(super) max: Point,
}

impl Area {
    pub(super) fn new(min: Point, size: Point) -> Self {
        let near = |point: Point| point.map(|part| part.clamp(-FAR, FAR));
        Self { min: near(min), max: near([min[0] + size[0], min[1] + size[1]]) }
    }

    /// The smallest area that holds the points, if there are any.
    pub(super) fn around(points: impl Iterator<Item = Point>) -> Option<Self> {
        points.map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    pub(super) fn size(self) -> Point {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }

    pub(super) fn longest_side(self) -> f64 {
        self.size()[0].max(self.size()[1])
    }

    pub(super) fn centre(self) -> Point {
        [0, 1].map(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    /// Round it, and back to the first.
    pub(super) fn rim(self) -> [Point; 5] {
        let Self { min, max } = self;
        [min, [max[0], min[1]], max, [min[0], max[1]], min]
    }

    pub(super) fn grown(self, margin: f64) -> Self {
        Self { min: self.min.map(|part| part - margin), max: self.max.map(|part| part + margin) }
    }

    pub(super) fn union(self, other: Self) -> Self {
        let min = [0, 1].map(|axis| self.min[axis].min(other.min[axis]));
        Self { min, max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])) }
    }

    /// This area pressed into another.
    pub(super) fn within(self, limit: Self) -> Self {
        let pressed = |point: Point| [0, 1].map(|axis| point[axis].max(limit.min[axis]).min(limit.max[axis]));
        Self { min: pressed(self.min), max: pressed(self.max) }
    }

    /// The part of a line that is inside.
    pub(super) fn clip(self, from: Point, to: Point) -> Option<[Point; 2]> {
        let mut enter = 0.0_f64;
        let mut leave = 1.0_f64;
        for axis in 0..2 {
            let run = to[axis] - from[axis];
            if run != 0.0 {
                let [a, b] = [self.min[axis], self.max[axis]].map(|edge| (edge - from[axis]) / run);
                enter = enter.max(a.min(b));
                leave = leave.min(a.max(b));
            } else if !(self.min[axis]..=self.max[axis]).contains(&from[axis]) {
                return None;
            }
        }
        (enter <= leave).then(|| [enter, leave].map(|t| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * t)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_cut_where_it_leaves_and_dropped_if_it_misses() {
        let area = Area::new([0.0, 0.0], [4.0, 4.0]);
        assert_eq!(area.clip([1.0, 1.0], [2.0, 3.0]), Some([[1.0, 1.0], [2.0, 3.0]]));
        assert_eq!(area.clip([-4.0, 0.0], [12.0, 4.0]), Some([[0.0, 1.0], [4.0, 2.0]]));
        assert_eq!(area.clip([5.0, 0.0], [5.0, 4.0]), None);
        assert_eq!(area.clip([3.0, -3.0], [7.0, 1.0]), None);
    }
}
