//! Whether a point is inside something, by the winding number along rays.

use glam::DVec3;
use lockstride_engine::{Entity, StandardFloats};

use super::{Cast, Instance, View};

/// Further than any two things are apart, in metres.
const ENDLESS: f64 = 1e8;
/// Steep, so that they soon leave a level, and askew, so that round numbers do not put them on a seam.
const RAYS: [DVec3; 3] =
    [DVec3::new(0.2371, 0.9613, 0.1409), DVec3::new(-0.2693, 0.9521, 0.1451), DVec3::new(0.0733, 0.9647, -0.2531)];

impl View<'_> {
    pub(crate) fn is_in_solid(&self, point: DVec3) -> bool {
        self.filter.admits(Entity::NONE) && self.contains(&self.geometry.level, point) || self.is_in_instance(point)
    }

    /// Whether a point is inside a box, or inside a piece or a platform that is closed. Other triangles have no inside.
    pub fn is_solid_at(&self, point: [f64; 3]) -> bool {
        let _floats = StandardFloats::enter();
        self.is_in_solid(point.into())
    }

    /// The same, but for the level.
    pub(crate) fn is_in_instance(&self, point: DVec3) -> bool {
        let mut is_inside = false;
        self.each_on_the_way(&Cast { reach: 0.0, ..ray(point, DVec3::Y) }, &mut |instance, reach| {
            is_inside |= instance.entity != Entity::NONE && self.contains(instance, point);
            reach
        });
        is_inside
    }

    /// Whether a point seems to be inside a closed surface of any sort: a ray up, and one of two to the sides, leave
    /// more than they enter. One ray would be fooled by any loose sheet.
    pub(crate) fn encloses(&self, origin: DVec3) -> bool {
        let leaves = |direction| self.leaves(origin, direction);
        leaves(DVec3::Y) && (leaves(DVec3::new(0.6, 0.0, 0.8)) || leaves(DVec3::new(-0.8, 0.0, -0.6)))
            || self.is_in_solid(origin)
    }

    /// Whether a ray goes out through more surfaces than it goes in through.
    pub(crate) fn leaves(&self, origin: DVec3, direction: DVec3) -> bool {
        let cast = ray(origin, direction);
        let mut exits = 0;
        self.each_on_the_way(&cast, &mut |instance, reach| {
            exits += cast.exits(self, instance, |leaf| leaf.used);
            reach
        });
        exits > 0
    }

    /// Whether a ray meets anything, however far.
    pub(crate) fn meets(&self, origin: DVec3, direction: DVec3) -> bool {
        self.cast(&ray(origin, direction)).is_some()
    }

    /// Whether the way from a point crosses anything but what that is inside, and the `touched`, which are in order.
    pub(crate) fn is_walled_off(&self, point: DVec3, shift: DVec3, touched: &[Entity]) -> bool {
        let Some(direction) = shift.try_normalize() else { return false };
        let way = Cast { reach: shift.length(), ..ray(point, direction) };
        let mut is_walled_off = false;
        self.each_on_the_way(&way, &mut |instance, reach| {
            let mut impact = None;
            if touched.binary_search(&instance.entity).is_err() {
                way.against(self, instance, way.reach, &mut impact);
            }
            is_walled_off |= impact.is_some() && !self.contains(instance, point);
            reach
        });
        is_walled_off
    }

    /// A ray through a seam counts two triangles for one, so it takes two rays that agree.
    fn contains(&self, instance: &Instance, point: DVec3) -> bool {
        let leaves = |index: usize| ray(point, RAYS[index].normalize()).exits(self, instance, |leaf| leaf.solid) > 0;
        instance.shape.has_solids && if leaves(0) { leaves(1) || leaves(2) } else { leaves(1) && leaves(2) }
    }
}

fn ray(origin: DVec3, direction: DVec3) -> Cast {
    Cast { origin, direction, reach: ENDLESS, hull: None }
}
