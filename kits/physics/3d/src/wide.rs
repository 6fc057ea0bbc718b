//! Eight `f32`s at a time. The width is the same on every CPU, so the order of every sum is too.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{Simd, f32x4, f32x8, mask32x8, prelude::*};
use glam::{Mat3, Vec3};
use lockstride_spatial::marks::ones;

/// The lesser in each lane, and `b` on a tie or a NaN. Only the instructions of x86 do just that.
#[inline(always)]
pub(crate) fn min<S: Simd>(a: f32x8<S>, b: impl SimdInto<f32x8<S>, S>) -> f32x8<S> {
    let b = b.simd_into(a.simd);
    if is_x86(a.simd) { a.min(b) } else { a.simd_lt(b).select(a, b) }
}

/// The greater in each lane, and `b` on a tie or a NaN.
#[inline(always)]
pub(crate) fn max<S: Simd>(a: f32x8<S>, b: impl SimdInto<f32x8<S>, S>) -> f32x8<S> {
    let b = b.simd_into(a.simd);
    if is_x86(a.simd) { a.max(b) } else { a.simd_gt(b).select(a, b) }
}

/// NaN gives `least`.
#[inline(always)]
pub(crate) fn clamp<S: Simd>(value: f32x8<S>, least: f32, most: f32) -> f32x8<S> {
    min(max(value, least), most)
}

#[inline(always)]
fn is_x86(simd: impl Simd) -> bool {
    cfg!(any(target_arch = "x86", target_arch = "x86_64")) && !simd.level().is_fallback()
}

/// The lanes whose bits are set.
#[inline(always)]
pub(crate) fn lanes(bits: u8) -> impl Iterator<Item = usize> + Clone {
    ones(bits.into()).map(|lane| lane % 8)
}

/// The columns of four rows.
#[inline(always)]
pub(crate) fn square<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let (ac_low, ac_high) = a.interleave(c);
    let (bd_low, bd_high) = b.interleave(d);
    let (first, second) = ac_low.interleave(bd_low);
    let (third, fourth) = ac_high.interleave(bd_high);
    [first, second, third, fourth]
}

/// Four numbers of each of eight things, as four vectors with a lane for each.
#[inline(always)]
pub(crate) fn transposed<S: Simd>([a, b, c, d, e, f, g, h]: [f32x4<S>; 8]) -> [f32x8<S>; 4] {
    let low = square([a, b, c, d]);
    let high = square([e, f, g, h]);
    [low[0].combine(high[0]), low[1].combine(high[1]), low[2].combine(high[2]), low[3].combine(high[3])]
}

#[inline(always)]
pub(crate) fn bits<S: Simd>(mask: mask32x8<S>) -> u8 {
    mask.to_bitmask() as u8
}

/// Eight points or directions.
#[derive(Clone, Copy)]
pub(crate) struct Vec3x8<S: Simd> {
    pub(crate) x: f32x8<S>,
    pub(crate) y: f32x8<S>,
    pub(crate) z: f32x8<S>,
}

impl<S: Simd> Vec3x8<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, point: Vec3) -> Self {
        Self { x: f32x8::splat(simd, point.x), y: f32x8::splat(simd, point.y), z: f32x8::splat(simd, point.z) }
    }

    /// The first eight of each row.
    #[inline(always)]
    pub(crate) fn load<const N: usize>(simd: S, [x, y, z]: &[[f32; N]; 3]) -> Self {
        let x = f32x8::from_slice(simd, &x[..8]);
        let y = f32x8::from_slice(simd, &y[..8]);
        Self { x, y, z: f32x8::from_slice(simd, &z[..8]) }
    }

    #[inline(always)]
    pub(crate) fn to_rows(self) -> [[f32; 8]; 3] {
        [self.x.into(), self.y.into(), self.z.into()]
    }

    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x[lane], self.y[lane], self.z[lane])
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> f32x8<S> {
        self.dot_flat(other) + self.y * other.y
    }

    /// The dot product as seen from above.
    #[inline(always)]
    pub(crate) fn dot_flat(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.z * other.z
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Self {
        let x = self.y * other.z - self.z * other.y;
        let z = self.x * other.y - self.y * other.x;
        Self { x, y: self.cross_flat(other), z }
    }

    /// The y of the cross product.
    #[inline(always)]
    pub(crate) fn cross_flat(self, other: Self) -> f32x8<S> {
        self.z * other.x - self.x * other.z
    }

    #[inline(always)]
    pub(crate) fn select(mask: mask32x8<S>, then: Self, otherwise: Self) -> Self {
        let x = mask.select(then.x, otherwise.x);
        let y = mask.select(then.y, otherwise.y);
        Self { x, y, z: mask.select(then.z, otherwise.z) }
    }

    /// Turned about y, from +x toward -z.
    #[inline(always)]
    pub(crate) fn turned(self, [sin, cos]: [f32; 2]) -> Self {
        Self { x: self.x * cos + self.z * sin, y: self.y, z: self.z * cos - self.x * sin }
    }

    #[inline(always)]
    fn transformed(self, matrix: &Mat3) -> Self {
        let Mat3 { x_axis, y_axis, z_axis } = *matrix;
        Self {
            x: self.x * x_axis.x + self.y * y_axis.x + self.z * z_axis.x,
            y: self.x * x_axis.y + self.y * y_axis.y + self.z * z_axis.y,
            z: self.x * x_axis.z + self.y * y_axis.z + self.z * z_axis.z,
        }
    }
}

impl<S: Simd> Add for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd> Mul<f32x8<S>> for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32x8<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// One lane of three rows.
#[inline(always)]
pub(crate) fn point<const N: usize>(rows: &[[f32; N]; 3], lane: usize) -> Vec3 {
    Vec3::new(rows[0][lane], rows[1][lane], rows[2][lane])
}

/// Eight triangles. No normal points down, and the corners run anticlockwise about it.
#[derive(Clone, Copy)]
pub(crate) struct Triangles<S: Simd> {
    pub(crate) a: Vec3x8<S>,
    pub(crate) b: Vec3x8<S>,
    pub(crate) c: Vec3x8<S>,
    pub(crate) normal: Vec3x8<S>,
}

impl<S: Simd> Triangles<S> {
    #[inline(always)]
    pub(crate) fn load<const N: usize>(simd: S, [a, b, c, normal]: &[[[f32; N]; 3]; 4]) -> Self {
        let a = Vec3x8::load(simd, a);
        let b = Vec3x8::load(simd, b);
        let c = Vec3x8::load(simd, c);
        Self { a, b, c, normal: Vec3x8::load(simd, normal) }
    }

    /// As seen from another origin.
    #[inline(always)]
    pub(crate) fn from(self, origin: Vec3x8<S>) -> Self {
        Self { a: self.a - origin, b: self.b - origin, c: self.c - origin, ..self }
    }

    #[inline(always)]
    pub(crate) fn turned(self, turn: [f32; 2]) -> Self {
        let Self { a, b, c, normal } = self;
        Self { a: a.turned(turn), b: b.turned(turn), c: c.turned(turn), normal: normal.turned(turn) }
    }

    /// Turned in any way, and a bit for each that then faced down and was turned over.
    #[inline(always)]
    pub(crate) fn tilted(self, matrix: &Mat3) -> (Self, u8) {
        let a = self.a.transformed(matrix);
        let b = self.b.transformed(matrix);
        let c = self.c.transformed(matrix);
        let normal = self.normal.transformed(matrix);
        let faces_down = normal.y.simd_lt(0.0);
        let tilted = Self {
            a,
            b: Vec3x8::select(faces_down, c, b),
            c: Vec3x8::select(faces_down, b, c),
            normal: Vec3x8::select(faces_down, Vec3x8 { x: -normal.x, y: -normal.y, z: -normal.z }, normal),
        };
        (tilted, bits(faces_down))
    }

    /// Whether its box comes within `reach` of the y axis on x and z, and is not all under a height.
    #[inline(always)]
    pub(crate) fn may_touch(self, reach: f32x8<S>, bottom: f32x8<S>) -> mask32x8<S> {
        let min = self.min();
        let max = self.max();
        (min.x.simd_le(reach) & max.x.simd_ge(-reach))
            & (min.z.simd_le(reach) & max.z.simd_ge(-reach))
            & max.y.simd_ge(bottom)
    }

    /// Whether an upright cylinder about the y axis touches both its box and its plane.
    #[inline(always)]
    pub(crate) fn may_reach(self, [radius, bottom, top]: [f32x8<S>; 3]) -> mask32x8<S> {
        let Self { a, normal, .. } = self;
        let middle = (top + bottom) / 2.0;
        let half = (top - bottom) / 2.0;
        (self.may_touch(radius, bottom) & self.min().y.simd_le(top))
            & (normal.dot(a) - normal.y * middle).abs().simd_le(normal.y * half + radius)
    }

    /// The least corner of each one's bounding box.
    #[inline(always)]
    pub(crate) fn min(self) -> Vec3x8<S> {
        let Self { a, b, c, .. } = self;
        Vec3x8 { x: min(min(a.x, b.x), c.x), y: min(min(a.y, b.y), c.y), z: min(min(a.z, b.z), c.z) }
    }

    #[inline(always)]
    pub(crate) fn max(self) -> Vec3x8<S> {
        let Self { a, b, c, .. } = self;
        Vec3x8 { x: max(max(a.x, b.x), c.x), y: max(max(a.y, b.y), c.y), z: max(max(a.z, b.z), c.z) }
    }
}
