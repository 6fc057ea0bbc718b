//! Plain 3D vectors, so that the checker borrows no maths from what it checks.

use std::ops::{Add, Mul, Sub};

/// A point or a direction, in metres with y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "the fields are the axes")]
pub struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// One metre up.
pub const UP: Vector = Vector { x: 0.0, y: 1.0, z: 0.0 };

impl Vector {
    /// The scalar product.
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The vector product.
    pub fn cross(self, Self { x, y, z }: Self) -> Self {
        Self { x: self.y * z - self.z * y, y: self.z * x - self.x * z, z: self.x * y - self.y * x }
    }

    /// How long it is.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Its direction, or zero if it has none.
    pub fn unit(self) -> Self {
        if self.length() > 0.0 { self * (1.0 / self.length()) } else { self }
    }

    /// Its horizontal part.
    pub fn flat(self) -> Self {
        Self { y: 0.0, ..self }
    }

    /// Whether it holds no NaN and no infinity.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }

    /// Turned by the x, y, z and w of a quaternion of length 1.
    pub fn rotated(self, [x, y, z, w]: [f64; 4]) -> Self {
        let axis = Self { x, y, z };
        self + axis.cross(axis.cross(self) + self * w) * 2.0
    }

    /// Turned about x, then y, then z, by so many radians anticlockwise.
    pub fn turned(self, angles: [f64; 3]) -> Self {
        let mut point: [f64; 3] = self.into();
        for (axis, angle) in angles.into_iter().enumerate() {
            let (sin, cos) = libm::sincos(angle);
            let a = (axis + 1) % 3;
            let b = (axis + 2) % 3;
            (point[a], point[b]) = (point[a] * cos - point[b] * sin, point[a] * sin + point[b] * cos);
        }
        point.into()
    }
}

impl From<[f64; 3]> for Vector {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vector> for [f64; 3] {
    fn from(Vector { x, y, z }: Vector) -> Self {
        [x, y, z]
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, Self { x, y, z }: Self) -> Self {
        Self { x: self.x + x, y: self.y + y, z: self.z + z }
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, Self { x, y, z }: Self) -> Self {
        Self { x: self.x - x, y: self.y - y, z: self.z - z }
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}
