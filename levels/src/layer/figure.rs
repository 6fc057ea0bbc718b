//! Shapes as an editor has them. They become [`Shape`]s only if they collide, and at the size at which they do.

use std::f64::consts::FRAC_PI_2;

use super::Label;
use crate::{Error, MAX_CORNERS, Shape};

/// The furthest that a chord strays from its curve, in tiles.
const MAX_SAGITTA: f64 = 0.005;

/// A corner this near a line of the grid is on it, in tiles. Tiled writes six digits, so a shape that was drawn to a
/// cell's edge can miss it, and would leave a gap there or a sliver in the next cell.
const SNAP: f64 = 1e-3;

/// An object's outline, or one of a tile's collision shapes.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub(crate) form: Form,
    pub(crate) transform: Affine,
    /// What a tile's shape is marked with, apart from the tile.
    pub(crate) label: Label,
}

/// Those with a size reach from zero to it.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Rectangle([f64; 2]),
    Ellipse([f64; 2]),
    Capsule { size: [f64; 2], radius: f64 },
    Polygon(Vec<[f64; 2]>),
    Polyline(Vec<[f64; 2]>),
}

impl Form {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Form::Rectangle(_) => "rectangle",
            Form::Ellipse(_) => "ellipse",
            Form::Capsule { .. } => "capsule",
            Form::Polygon(_) => "polygon",
            Form::Polyline(_) => "polyline",
        }
    }

    pub(crate) fn to_shape(&self, to_tiles: Affine) -> Result<Shape, Error> {
        let place = |corner: &[f64; 2]| to_tiles.apply(*corner).map(snapped);
        match *self {
            Form::Rectangle([width, height]) => {
                Shape::polygon([[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].iter().map(place))
            }
            Form::Ellipse(size) => rounded(size, size.map(|side| side.abs() / 2.0), to_tiles),
            Form::Capsule { size, radius } => rounded(size, [radius; 2], to_tiles),
            Form::Polygon(ref corners) => Shape::polygon(corners.iter().map(place)),
            Form::Polyline(ref corners) => Shape::polyline(corners.iter().map(place)),
        }
    }
}

fn snapped(tiles: f64) -> f64 {
    if (tiles - tiles.round()).abs() < SNAP { tiles.round() } else { tiles }
}

/// A rectangle whose corners are quarters of an ellipse. Each quarter has a corner at both ends, so that the polygon
/// reaches as far as the curve along its axes.
fn rounded(size: [f64; 2], radii: [f64; 2], to_tiles: Affine) -> Result<Shape, Error> {
    let reach = [to_tiles.x.map(|part| part * radii[0]), to_tiles.y.map(|part| part * radii[1])];
    // No radius is longer than this, and a chord over the angle a strays by less than radius * a² / 8.
    let radius = reach.as_flattened().iter().map(|part| part * part).sum::<f64>().sqrt();
    let chords = ((FRAC_PI_2 * (radius / (8.0 * MAX_SAGITTA)).sqrt()).ceil() as usize).clamp(1, MAX_CORNERS / 4 - 1);
    let sines: Vec<_> = (0..=chords).map(|step| libm::sin(FRAC_PI_2 * step as f64 / chords as f64)).collect();
    let mut corners = Vec::new();
    for sign in [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]] {
        for step in 0..=chords {
            let step = if sign[0] == sign[1] { step } else { chords - step };
            let unit = [sines[chords - step], sines[step]];
            let from_centre = |axis: usize| size[axis].abs() / 2.0 - radii[axis] + radii[axis] * unit[axis];
            corners.push(to_tiles.apply([0, 1].map(|axis| size[axis] / 2.0 + sign[axis] * from_centre(axis))));
        }
    }
    corners.dedup();
    Shape::polygon(corners)
}

/// An affine transform of the plane: where it takes the two unit vectors, and zero.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Affine {
    pub(crate) x: [f64; 2],
    pub(crate) y: [f64; 2],
    pub(crate) origin: [f64; 2],
}

impl Affine {
    pub(crate) const IDENTITY: Affine = Affine::scaling([1.0; 2]);
    pub(crate) const TRANSPOSE: Affine = Affine { x: [0.0, 1.0], y: [1.0, 0.0], origin: [0.0; 2] };

    pub(crate) const fn scaling([x, y]: [f64; 2]) -> Affine {
        Affine { x: [x, 0.0], y: [0.0, y], origin: [0.0; 2] }
    }

    /// Flips the unit square about its centre.
    pub(crate) fn flipped_square(flips: Affine) -> Affine {
        Affine::IDENTITY.moved([-0.5; 2]).then(flips).moved([0.5; 2])
    }

    pub(crate) fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.origin[axis] + (x * self.x[axis] + y * self.y[axis]))
    }

    pub(crate) fn then(self, next: Affine) -> Affine {
        let linear = Affine { origin: [0.0; 2], ..next };
        Affine { x: linear.apply(self.x), y: linear.apply(self.y), origin: next.apply(self.origin) }
    }

    pub(crate) fn moved(self, by: [f64; 2]) -> Affine {
        Affine { origin: [0, 1].map(|axis| self.origin[axis] + by[axis]), ..self }
    }

    pub(crate) fn scaled(self, by: [f64; 2]) -> Affine {
        self.then(Affine::scaling(by))
    }

    pub(crate) fn divided(self, by: [f64; 2]) -> Affine {
        let [x, y, origin] = [self.x, self.y, self.origin].map(|point| [point[0] / by[0], point[1] / by[1]]);
        Affine { x, y, origin }
    }

    /// Whether the two differ only by rounding.
    pub(crate) fn is_near(self, other: Affine) -> bool {
        let [own, other] = [self, other].map(|affine| [affine.x, affine.y, affine.origin]);
        own.as_flattened().iter().zip(other.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-9)
    }
}
