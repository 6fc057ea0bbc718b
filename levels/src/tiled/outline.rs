//! The geometry of objects, in pixels.

use super::raw;
use crate::layer::{Affine, Form};

/// An object's outline, turned about its position.
pub(super) struct Outline<'a> {
    sort: Sort<'a>,
    position: [f64; 2],
    /// From the position to the top left corner, before turning. Only tile objects have one.
    pub(super) corner: [f64; 2],
    pub(super) size: [f64; 2],
    /// Degrees, clockwise.
    rotation: f64,
}

#[derive(Clone, Copy)]
enum Sort<'a> {
    /// Also tile objects.
    Rectangle,
    Text,
    Point,
    Ellipse,
    Capsule,
    Polygon(&'a [raw::Point]),
    Polyline(&'a [raw::Point]),
}

impl<'a> Sort<'a> {
    /// The sort that an object states. A rectangle states none.
    fn of(object: &'a raw::Object) -> Option<Sort<'a>> {
        (object.polygon.as_deref().map(Sort::Polygon))
            .or(object.polyline.as_deref().map(Sort::Polyline))
            .or(raw::is_set(object.point).then_some(Sort::Point))
            .or(raw::is_set(object.ellipse).then_some(Sort::Ellipse))
            .or(raw::is_set(object.capsule).then_some(Sort::Capsule))
            .or(object.text.map(|_| Sort::Text))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) min: [f64; 2],
    pub(super) max: [f64; 2],
}

impl Bounds {
    fn include(self, point: [f64; 2]) -> Bounds {
        Bounds {
            min: [0, 1].map(|axis| if point[axis] < self.min[axis] { point[axis] } else { self.min[axis] }),
            max: [0, 1].map(|axis| if point[axis] > self.max[axis] { point[axis] } else { self.max[axis] }),
        }
    }
}

impl<'a> Outline<'a> {
    /// What the object leaves out is taken from its template, which is the object itself if it has none.
    pub(super) fn of(object: &'a raw::Object, template: &'a raw::Object) -> Outline<'a> {
        let stated = |length: Option<raw::Number>| length.filter(|length| length.0 != 0.0);
        Outline {
            sort: Sort::of(object).or(Sort::of(template)).unwrap_or(Sort::Rectangle),
            position: raw::pair(object.x, object.y, 0.0),
            corner: [0.0; 2],
            size: raw::pair(stated(object.width).or(template.width), stated(object.height).or(template.height), 0.0),
            rotation: object.rotation.or(template.rotation).map_or(0.0, |degrees| degrees.0),
        }
    }

    pub(super) fn bounds(&self) -> Bounds {
        let (sin, cos) = sin_cos(self.rotation);
        let [a, b] = self.size.map(|length| length.abs() / 2.0);
        match self.sort {
            Sort::Ellipse => self.about_centre([libm::hypot(a * cos, b * sin), libm::hypot(a * sin, b * cos)]),
            Sort::Capsule => {
                let radius = if a < b { a } else { b };
                let reach = |along: f64, across: f64| (a - radius) * along.abs() + (b - radius) * across.abs() + radius;
                self.about_centre([reach(cos, sin), reach(sin, cos)])
            }
            _ => {
                let corners = self.corners();
                let start = corners.first().copied().unwrap_or(self.position);
                corners.into_iter().fold(Bounds { min: start, max: start }, Bounds::include)
            }
        }
    }

    /// What it collides by, before its [placement](Outline::placement). Points and text have nothing, and nor has a
    /// rectangle of no size, which was the point of Tiled before 1.1.
    pub(super) fn form(&self) -> Option<Form> {
        let [a, b] = self.size.map(|length| length.abs() / 2.0);
        let points = || self.points().iter().map(|point| raw::pair(point.x, point.y, 0.0)).collect();
        match self.sort {
            Sort::Point | Sort::Text => None,
            Sort::Polygon(corners) | Sort::Polyline(corners) if corners.len() < 2 => None,
            Sort::Polygon(_) => Some(Form::Polygon(points())),
            Sort::Polyline(_) => Some(Form::Polyline(points())),
            _ if self.size == [0.0; 2] => None,
            Sort::Rectangle => Some(Form::Rectangle(self.size)),
            Sort::Ellipse => Some(Form::Ellipse(self.size)),
            Sort::Capsule => Some(Form::Capsule { size: self.size, radius: if a < b { a } else { b } }),
        }
    }

    /// Those of a polygon or a polyline.
    pub(super) fn points(&self) -> &'a [raw::Point] {
        match self.sort {
            Sort::Polygon(points) | Sort::Polyline(points) => points,
            _ => &[],
        }
    }

    pub(super) fn placed_points(&self) -> impl Iterator<Item = [f64; 2]> {
        let placement = self.placement();
        self.points().iter().map(move |point| placement.apply(raw::pair(point.x, point.y, 0.0)))
    }

    fn corners(&self) -> Vec<[f64; 2]> {
        let [width, height] = self.size;
        match self.sort {
            Sort::Point | Sort::Polygon(_) | Sort::Polyline(_) => self.placed_points().collect(),
            _ => [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(|corner| self.place(corner)).into(),
        }
    }

    fn about_centre(&self, reach: [f64; 2]) -> Bounds {
        let [x, y] = self.place(self.size.map(|length| length / 2.0));
        Bounds { min: [x - reach[0], y - reach[1]], max: [x + reach[0], y + reach[1]] }
    }

    /// From the outline's own space to its layer's.
    pub(super) fn placement(&self) -> Affine {
        Affine::IDENTITY.moved(self.corner).then(self.turn())
    }

    /// As by the placement, but the corner is added before turning, so that a tile object's anchor stays exact.
    fn place(&self, point: [f64; 2]) -> [f64; 2] {
        self.turn().apply([point[0] + self.corner[0], point[1] + self.corner[1]])
    }

    fn turn(&self) -> Affine {
        let (sin, cos) = sin_cos(self.rotation);
        Affine { x: [cos, sin], y: [-sin, cos], origin: self.position }
    }
}

/// Exact at quarter turns, so that an object turned on the grid stays on it.
fn sin_cos(degrees: f64) -> (f64, f64) {
    match degrees.rem_euclid(360.0) {
        0.0 => (0.0, 1.0),
        90.0 => (1.0, 0.0),
        180.0 => (0.0, -1.0),
        270.0 => (-1.0, 0.0),
        other => libm::sincos(other.to_radians()),
    }
}
