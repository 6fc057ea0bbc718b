//! The depth field.

use lockstride_engine::math::clamp;
use serde::Serialize;

use crate::OptionError;
use crate::circle::{Point, along, between};
use crate::options::{MAX, count, within};

const MAX_PLANES: usize = 1024;

/// Planes that recede toward a point. Plane 0 is the nearest, and is drawn as it is.
///
/// A plane may be fractional, for something on its way between two. One that the field lacks counts as the nearest
/// that it has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Depth {
    planes: u32,
    vanishing_point: Point,
    scale_loss: f64,
    brightness_loss: f64,
}

/// How to draw a point of a plane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Projection {
    /// Where it is on the screen.
    pub position: [f64; 2],
    /// From 1 down to 0.
    pub scale: f64,
    /// From 1 down to 0.
    pub brightness: f64,
}

impl Depth {
    /// A field in which each plane loses these shares of the scale and the brightness of the one before it.
    ///
    /// # Errors
    /// If there are not from 1 to 1,024 planes, a loss is not from 0 to 1, or the point is beyond 1e9.
    pub fn new(
        planes: u32,
        vanishing_point: [f64; 2],
        scale_loss: f64,
        brightness_loss: f64,
    ) -> Result<Self, OptionError> {
        count("planes", planes as usize, MAX_PLANES)?;
        within("vanishingPoint", &vanishing_point, -MAX, MAX)?;
        within("scaleLoss", &[scale_loss], 0.0, 1.0)?;
        within("brightnessLoss", &[brightness_loss], 0.0, 1.0)?;
        Ok(Self { planes, vanishing_point, scale_loss, brightness_loss })
    }

    /// How many planes it has.
    pub fn planes(&self) -> u32 {
        self.planes
    }

    /// The point that they converge on.
    pub fn vanishing_point(&self) -> [f64; 2] {
        self.vanishing_point
    }

    /// How to draw a point of a plane.
    pub fn project(&self, point: [f64; 2], plane: f64) -> Projection {
        let [scale, brightness] =
            [self.scale_loss, self.brightness_loss].map(|it| libm::pow(1.0 - it, self.held(plane)));
        Projection { position: along(point, between(point, self.vanishing_point), 1.0 - scale), scale, brightness }
    }

    /// Whether two depths round to one plane.
    pub fn same_plane(&self, a: f64, b: f64) -> bool {
        self.held(a).round() == self.held(b).round()
    }

    fn held(&self, plane: f64) -> f64 {
        clamp(plane, 0.0, f64::from(self.planes - 1))
    }
}
