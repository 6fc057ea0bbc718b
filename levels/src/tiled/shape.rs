//! The geometry of objects, in pixels.

use super::raw;

/// An object's outline, turned about its position.
pub(super) struct Shape<'a> {
    pub(super) outline: Outline<'a>,
    pub(super) position: [f64; 2],
    /// From the position to the top left corner, before turning. Only tile objects have one.
    pub(super) corner: [f64; 2],
    pub(super) size: [f64; 2],
    /// Degrees, clockwise.
    pub(super) rotation: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Outline<'a> {
    /// Also text and tile objects.
    Rectangle,
    Point,
    Ellipse,
    Capsule,
    Polygon(&'a [raw::Point]),
    Polyline(&'a [raw::Point]),
}

impl<'a> Outline<'a> {
    /// The outline that an object states. A rectangle states none.
    fn of(object: &'a raw::Object) -> Option<Outline<'a>> {
        (object.polygon.as_deref().map(Outline::Polygon))
            .or(object.polyline.as_deref().map(Outline::Polyline))
            .or(raw::is_set(object.point).then_some(Outline::Point))
            .or(raw::is_set(object.ellipse).then_some(Outline::Ellipse))
            .or(raw::is_set(object.capsule).then_some(Outline::Capsule))
    }

    pub(super) fn points(self) -> &'a [raw::Point] {
        match self {
            Outline::Polygon(points) | Outline::Polyline(points) => points,
            _ => &[],
        }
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

impl<'a> Shape<'a> {
    /// The shape of an object, with what it leaves out taken from its template.
    pub(super) fn of(object: &'a raw::Object, template: Option<&'a raw::Object>) -> Shape<'a> {
        let template = template.unwrap_or(object);
        let stated = |length: Option<raw::Number>| length.filter(|length| length.0 != 0.0);
        Shape {
            outline: Outline::of(object).or(Outline::of(template)).unwrap_or(Outline::Rectangle),
            position: raw::pair(object.x, object.y, 0.0),
            corner: [0.0; 2],
            size: raw::pair(stated(object.width).or(template.width), stated(object.height).or(template.height), 0.0),
            rotation: object.rotation.or(template.rotation).map_or(0.0, |degrees| degrees.0),
        }
    }

    pub(super) fn bounds(&self) -> Bounds {
        let (sin, cos) = sin_cos(self.rotation);
        let [a, b] = self.size.map(|length| length.abs() / 2.0);
        match self.outline {
            Outline::Ellipse => self.about_centre([libm::hypot(a * cos, b * sin), libm::hypot(a * sin, b * cos)]),
            Outline::Capsule => {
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

    /// The area of a rectangle or polygon. Nothing else could fill a cell.
    pub(super) fn straight_edged_area(&self) -> Option<f64> {
        let corners = matches!(self.outline, Outline::Rectangle | Outline::Polygon(_)).then(|| self.corners())?;
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        Some(edges.map(|(from, to)| from[0] * to[1] - to[0] * from[1]).sum::<f64>().abs() / 2.0)
    }

    fn corners(&self) -> Vec<[f64; 2]> {
        let ([width, height], place) = (self.size, self.placement());
        match self.outline {
            Outline::Point => Vec::new(),
            Outline::Polygon(points) | Outline::Polyline(points) => {
                points.iter().map(|point| place(raw::pair(point.x, point.y, 0.0))).collect()
            }
            _ => [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(place).into(),
        }
    }

    fn about_centre(&self, reach: [f64; 2]) -> Bounds {
        let [x, y] = self.placement()(self.size.map(|length| length / 2.0));
        Bounds { min: [x - reach[0], y - reach[1]], max: [x + reach[0], y + reach[1]] }
    }

    /// From the shape's own space to its layer's.
    fn placement(&self) -> impl Fn([f64; 2]) -> [f64; 2] {
        let (sin, cos) = sin_cos(self.rotation);
        move |point| {
            let [x, y] = [point[0] + self.corner[0], point[1] + self.corner[1]];
            [self.position[0] + (x * cos - y * sin), self.position[1] + (x * sin + y * cos)]
        }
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
