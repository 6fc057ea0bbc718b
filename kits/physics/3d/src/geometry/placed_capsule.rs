//! The narrow phase of two capsules that lie any way.

use glam::DVec3;
use lockstride_engine::{Entity, math};
use lockstride_spatial::layers::Layer;

use super::{Capsule, Contact, Hit};

/// A gap that is narrower than this is a touch, in metres.
const TOUCH: f64 = 1e-7;
/// Each round at least halves the way to a capsule that is only grazed.
const MAX_ROUNDS: usize = 64;

/// A capsule in the world. With no radius and no height it is a point.
#[derive(Clone, Copy, Debug)]
pub struct PlacedCapsule {
    /// Of its axis.
    ends: [DVec3; 2],
    /// In metres.
    pub radius: f64,
    /// Whose it is.
    pub entity: Entity,
}

impl PlacedCapsule {
    /// `up` has length 1.
    #[inline]
    pub fn new(entity: Entity, Capsule { radius, height }: Capsule, feet: [f64; 3], up: [f64; 3]) -> Self {
        let heights = [radius, math::max(height - radius, radius)];
        Self { ends: heights.map(|height| DVec3::from(feet) + DVec3::from(up) * height), radius, entity }
    }

    /// The shortest way from another's axis to its own.
    #[inline]
    pub fn way_from(&self, other: &Self) -> [f64; 3] {
        let [mine, theirs] = closest_points(self.ends, other.ends);
        (mine - theirs).into()
    }

    /// From its feet to its top.
    #[inline]
    pub(super) fn length(&self) -> f64 {
        self.ends[0].distance(self.ends[1]) + 2.0 * self.radius
    }

    /// The least and the greatest corner of the box around it.
    #[inline]
    pub(crate) fn bounds(&self) -> [DVec3; 2] {
        let [a, b] = self.ends;
        [a.min(b) - self.radius, a.max(b) + self.radius]
    }

    /// Where another reaches into it, if that does.
    pub(super) fn overlap(&self, other: &Self) -> Option<Contact> {
        Some(self.contact(DVec3::ZERO, other)).filter(|contact| contact.depth > TOUCH)
    }

    /// Where it runs into another, unless it starts in that. The time of impact is by conservative advancement, as for a
    /// triangle.
    pub(super) fn cast(&self, direction: DVec3, reach: f64, other: &Self) -> Option<Hit> {
        let mut distance = 0.0;
        for round in 0..MAX_ROUNDS {
            let [mine, theirs] = closest_points(self.ends.map(|end| end + direction * distance), other.ends);
            let apart = mine.distance(theirs);
            let gap = apart - self.radius - other.radius;
            let closing = (theirs - mine).dot(direction) / apart;
            if round == 0 && gap < -TOUCH || closing < 1e-9 {
                return None;
            } else if gap < TOUCH {
                break;
            }
            distance = Some(distance + gap / closing).filter(|distance| *distance <= reach)?;
        }
        let Contact { point, normal, surface, entity, material, layer, .. } = self.contact(direction * distance, other);
        Some(Hit { distance, point, normal, surface, entity, material, layer })
    }

    fn contact(&self, shift: DVec3, other: &Self) -> Contact {
        let [mine, theirs] = closest_points(self.ends.map(|end| end + shift), other.ends);
        let across = || (other.ends[1] - other.ends[0]).normalize_or(DVec3::Y).any_orthonormal_vector();
        let way = (mine - theirs).try_normalize().unwrap_or_else(across);
        let normal = (way.as_vec3() + 0.0).into();
        Contact {
            depth: self.radius + other.radius - mine.distance(theirs),
            point: (theirs + way * other.radius).into(),
            normal,
            surface: normal,
            entity: other.entity,
            material: 0,
            layer: Layer::NONE,
        }
    }
}

/// On each of two line segments, either of which may be a point.
#[inline]
fn closest_points([a, b]: [DVec3; 2], [c, d]: [DVec3; 2]) -> [DVec3; 2] {
    let nearest_on = |from: DVec3, along: DVec3, point: DVec3| {
        let squared = along.length_squared();
        if squared > 0.0 { from + along * math::clamp((point - from).dot(along) / squared, 0.0, 1.0) } else { from }
    };
    let first = b - a;
    let second = d - c;
    let normal = first.cross(second);
    // Where the two lines are nearest is only a first guess, so for parallel ones any will do.
    let squared = normal.length_squared();
    let share = if squared > 1e-18 { (c - a).cross(second).dot(normal) / squared } else { 0.0 };
    let theirs = nearest_on(c, second, a + first * math::clamp(share, 0.0, 1.0));
    [nearest_on(a, first, theirs), theirs]
}
