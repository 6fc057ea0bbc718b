//! The planes that keep a shift or a velocity out of the neighbours, and the nearest one that is in front of them all.

use glam::Vec3;
use lockstride_engine::math;

/// In front of it are the points whose dot product with `normal` is at least `offset`.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    /// Of length 1.
    pub(super) normal: Vec3,
    pub(super) offset: f32,
    /// The row of its member, or none for a wall.
    pub(super) owner: Option<u32>,
    /// Whether what goes into it is stopped, and does not slide along it.
    pub(super) grips: bool,
}

impl Plane {
    /// How far a point is behind it.
    #[inline(always)]
    pub(super) fn depth(&self, point: Vec3) -> f32 {
        self.offset - self.normal.dot(point)
    }
}

pub(super) struct Planes(pub(super) Vec<Plane>);

impl Default for Planes {
    fn default() -> Self {
        Self(Vec::with_capacity(256))
    }
}

impl Planes {
    /// Shortens a way, so that it ends at the first plane that grips.
    #[inline]
    pub(super) fn grip(&self, way: Vec3) -> Vec3 {
        self.0.iter().fold(way, |way, plane| {
            let [along, limit] = [plane.normal.dot(way), math::min(plane.offset, 0.0)];
            if plane.grips & (along < limit) { way * (limit / along) } else { way }
        })
    }

    /// By Seidel's incremental method, as the capsule solver does for walls. It is `None` if they leave no room.
    pub(super) fn nearest(&self, target: Vec3) -> Option<Vec3> {
        let tolerance = 1e-6 * (1.0 + target.abs().max_element());
        let mut best = target;
        for (i, first) in self.0.iter().enumerate() {
            if first.depth(best) <= tolerance {
                continue;
            }
            let on_plane = target + first.normal * first.depth(target);
            best = on_plane;
            for (j, second) in self.0[..i].iter().enumerate() {
                if second.depth(best) <= tolerance {
                    continue;
                }
                let crease = first.normal.cross(second.normal);
                let sine_squared = Some(crease.length_squared()).filter(|it| *it > 1e-8)?;
                best = on_plane + crease.cross(first.normal) * (second.depth(on_plane) / sine_squared);
                let mut sense = 0.0;
                for third in &self.0[..j] {
                    if third.depth(best) > tolerance {
                        sense = Some(third.normal.dot(crease)).filter(|it| it.abs() > 1e-4 && it * sense >= 0.0)?;
                        best += crease * (third.depth(best) / sense);
                    }
                }
            }
        }
        Some(best)
    }
}
