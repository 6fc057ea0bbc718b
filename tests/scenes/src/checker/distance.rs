//! Segments against triangles, by trying every pair of features.

use lockstride::math::clamp;

use crate::vector::Vector;

pub(super) type Segment = [Vector; 2];
pub(super) type Corners = [Vector; 3];

/// Twice the area, along the normal.
pub(super) fn area([a, b, c]: Corners) -> Vector {
    (b - a).cross(c - a)
}

/// The shortest way from a triangle to a segment.
pub(super) fn gap(triangle: Corners, segment: Segment) -> Vector {
    if pierces(segment, triangle) {
        return Vector::default();
    }
    let normal = area(triangle).unit();
    let over_face = segment.into_iter().filter(|end| covers(triangle, *end));
    let from_face = over_face.map(|end| normal * normal.dot(end - triangle[0]));
    let from_edges = edges(triangle).map(|edge| segment_gap(edge, segment));
    shortest(from_face.chain(from_edges))
}

/// Whether two triangles cut each other. Those in one plane do not.
pub(super) fn cut(one: Corners, other: Corners) -> bool {
    edges(one).iter().any(|edge| pierces(*edge, other)) || edges(other).iter().any(|edge| pierces(*edge, one))
}

fn edges([a, b, c]: Corners) -> [Segment; 3] {
    [[a, b], [b, c], [c, a]]
}

fn pierces([from, to]: Segment, triangle: Corners) -> bool {
    let [before, after] = [from, to].map(|end| area(triangle).dot(end - triangle[0]));
    before * after <= 0.0 && before != after && covers(triangle, from + (to - from) * (before / (before - after)))
}

/// Whether a point lies straight over or under a triangle, edges included.
fn covers(triangle: Corners, point: Vector) -> bool {
    edges(triangle).iter().all(|&[a, b]| (b - a).cross(point - a).dot(area(triangle)) >= 0.0)
}

/// The shortest way from one segment to another starts or ends at an end, or else is square to both.
fn segment_gap(one @ [a, b]: Segment, other @ [c, d]: Segment) -> Vector {
    let square = (b - a).cross(d - c);
    let crossing = along(one, (c - a).cross(d - c).dot(square) / square.dot(square));
    let from_one = [a, b, crossing].map(|point| nearest(other, point) - point);
    shortest(from_one.into_iter().chain(other.map(|end| end - nearest(one, end))))
}

fn nearest(segment @ [a, b]: Segment, point: Vector) -> Vector {
    along(segment, (point - a).dot(b - a) / (b - a).dot(b - a))
}

/// The NaN of parallel or empty segments gives the start.
fn along([a, b]: Segment, share: f64) -> Vector {
    a + (b - a) * clamp(share, 0.0, 1.0)
}

fn shortest(ways: impl Iterator<Item = Vector>) -> Vector {
    ways.min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b))).expect("there is always an edge")
}
