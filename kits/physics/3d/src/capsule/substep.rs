//! The length of a substep, and what it can reach. The solver and a batch must agree on these to the bit.

use glam::{DVec3, Vec3};
use lockstride_engine::math;

use super::tolerances::ROUNDING;
use super::{Ground, Mover, Outcome};
use crate::geometry::Region;

impl Mover {
    #[inline(always)]
    pub(super) fn is_one_substep(&self, shift: DVec3) -> bool {
        let max_length = f64::from(self.max_substep);
        shift.length_squared() <= max_length * max_length
    }

    /// Whether a shift begins with a cast. A walker flies only at absurd speeds, since it would cross holes that it should
    /// fall into.
    pub(super) fn is_long(&self, shift: DVec3, is_grounded: bool) -> bool {
        let substeps = if is_grounded { 64.0 } else { 3.0 };
        shift.length() > substeps * f64::from(self.max_substep)
    }

    /// Takes out of a shift the first of the equal substeps that it is cut into.
    pub(super) fn take_even_substep(&self, remaining: &mut DVec3) -> Vec3 {
        let shift = *remaining / math::max((remaining.length() / f64::from(self.max_substep)).ceil(), 1.0);
        *remaining -= shift;
        shift.as_vec3()
    }

    /// Around all that the capsule can touch with its feet within `reach` of their axis, from `below` to `above`.
    #[inline(always)]
    pub(super) fn region(&self, origin: DVec3, reach: f32, below: f32, above: f32) -> Region {
        const MARGIN: f32 = Outcome::HEADROOM;
        let radius = self.hull.radius + 1.5 * reach + MARGIN;
        Region { origin, radius, bottom: below - MARGIN, top: self.hull.height() + above + MARGIN }
    }

    /// Around all that a walker's substep can touch or stand on.
    #[inline(always)]
    pub(super) fn walk_region(&self, origin: DVec3, ground: Option<Ground>, length: f32) -> Region {
        let rise = length * math::max(self.tan_max_slope, 1.0);
        let Some(ground) = ground else { return self.region(origin, length, -1.5 * length, 1.5 * rise) };
        let [below, above] = ground.riser_margins(self);
        let below = math::min(ground.foothold - self.snap - below, -rise);
        let above = math::max(ground.foothold + self.step_height + above, rise);
        self.region(origin, length, below, above)
    }
}

/// Where a move across ends. Standing still must not turn rounding into motion.
#[inline(always)]
pub(super) fn without_noise(from: Vec3, at: Vec3) -> Vec3 {
    let noise = if (at.x == from.x) & (at.z == from.z) { 10.0 * ROUNDING } else { 0.1 * ROUNDING };
    if (at.y - from.y).abs() < noise { at.with_y(from.y) } else { at }
}
