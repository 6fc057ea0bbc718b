//! Ray casts, capsule casts and overlaps.

use fearless_simd::Level;
use glam::{DVec3, Vec3};
use lockstride_engine::{Entity, Error, StandardFloats, math};
use lockstride_spatial::layers::Layer;
use serde::Serialize;

use super::scratch::Scratch;
use super::{Cast, ContactPoint, Geometry, Hull, Instances, Region, View};
use crate::Frame;

/// The longest cast, in metres.
pub(super) const MAX_REACH: f64 = 1e8;

/// A capsule that stands on its feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// In metres.
    pub radius: f64,
    /// From the feet to the top. Less than twice the radius counts as that.
    pub height: f64,
}

/// Where a cast first meets a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// How far the cast went.
    pub distance: f64,
    /// The point on the triangle.
    pub point: [f64; 3],
    /// From there toward the caster. Where a capsule meets an edge, it is not the triangle's own.
    pub normal: [f32; 3],
    /// The triangle's own normal, on the side that was met.
    pub surface: [f32; 3],
    /// The piece, platform or character, or [`Entity::NONE`] for the level.
    pub entity: Entity,
    /// The index of the triangle's material among the game's.
    pub material: u8,
    /// The triangle's layer.
    pub layer: Layer,
}

/// A triangle that reaches into a capsule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Contact {
    /// How far it reaches in. It is at most the radius.
    pub depth: f64,
    /// The point on the triangle.
    pub point: [f64; 3],
    /// From there toward the capsule's axis.
    pub normal: [f32; 3],
    /// The triangle's own normal, on the capsule's side.
    pub surface: [f32; 3],
    /// The piece, platform or character, or [`Entity::NONE`] for the level.
    pub entity: Entity,
    /// The index of the triangle's material among the game's.
    pub material: u8,
    /// The triangle's layer.
    pub layer: Layer,
}

impl Capsule {
    /// Whether the services would take it for a query.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless its radius is from 0.001 to 1,000, and its height from twice that to 10,000.
    pub fn check(self) -> Result<(), Error> {
        let Self { radius, height } = self;
        if (0.001..=1000.0).contains(&radius) && (2.0 * radius..=10_000.0).contains(&height) {
            return Ok(());
        }
        let rule = "a capsule's radius must be from 0.001 to 1000, and its height from twice that to 10000";
        Err(Error::Invalid(format!("{rule}, not {radius} and {height}")))
    }

    fn hull(self) -> Hull {
        Hull::new(self.radius as f32, self.height as f32)
    }
}

impl Hit {
    /// One that was found on the axes of a frame, on the world's.
    #[must_use]
    #[inline]
    pub fn to_world(self, frame: &Frame) -> Self {
        let [normal, surface] = [self.normal, self.surface].map(|way| frame.normal_to_world(way));
        Self { point: frame.to_world(self.point), normal, surface, ..self }
    }
}

impl Contact {
    /// One that was found on the axes of a frame, on the world's.
    #[must_use]
    #[inline]
    pub fn to_world(self, frame: &Frame) -> Self {
        let [normal, surface] = [self.normal, self.surface].map(|way| frame.normal_to_world(way));
        Self { point: frame.to_world(self.point), normal, surface, ..self }
    }

    pub(crate) fn new(contact: &ContactPoint, origin: DVec3) -> Self {
        let surface = if contact.surface.dot(contact.normal) < 0.0 { -contact.surface } else { contact.surface };
        // Adding zero turns -0.0 into 0.0, which reads better.
        let [normal, surface] = [contact.normal, surface].map(|way| (way + 0.0).into());
        Self {
            depth: contact.depth.into(),
            point: (origin + contact.point.as_dvec3()).into(),
            normal,
            surface,
            entity: contact.entity,
            material: contact.tag.material,
            layer: contact.tag.layer,
        }
    }
}

/// The queries of its whole [`view`](Self::view).
impl Geometry {
    /// See [`View::raycast`].
    pub fn raycast(&self, origin: [f64; 3], direction: [f64; 3], reach: f64) -> Option<Hit> {
        self.view().raycast(origin, direction, reach)
    }

    /// See [`View::cast_capsule`].
    pub fn cast_capsule(&self, capsule: Capsule, feet: [f64; 3], direction: [f64; 3], reach: f64) -> Option<Hit> {
        self.view().cast_capsule(capsule, feet, direction, reach)
    }

    /// See [`View::overlap`].
    pub fn overlap(&self, capsule: Capsule, feet: [f64; 3], contacts: &mut Vec<Contact>) {
        self.view().overlap(capsule, feet, contacts);
    }

    /// Whether any platform may have been in a box in the last step. The box is given by its least and its greatest corner.
    #[inline]
    pub fn has_platforms_in(&self, corners: [[f64; 3]; 2]) -> bool {
        let _floats = StandardFloats::enter();
        self.platforms.touch(self.simd, corners.map(|corner| DVec3::from(corner).as_vec3()))
    }
}

impl Instances {
    /// Whether the box of any touches this one.
    #[inline]
    pub(crate) fn touch(&self, simd: Level, corners: [Vec3; 2]) -> bool {
        !self.list().is_empty()
            && Scratch::with(|scratch| !self.bvh().touching(simd, corners, &mut scratch.search).is_empty())
    }
}

/// A direction may have any length but zero. A query with a number that is not finite finds nothing.
impl View<'_> {
    /// The first triangle on a ray, within `reach`.
    pub fn raycast(&self, origin: [f64; 3], direction: [f64; 3], reach: f64) -> Option<Hit> {
        self.hit(None, origin, direction, reach)
    }

    /// The first triangle that a capsule runs into, within `reach`. One that it touches at the start counts only if it
    /// moves further in.
    pub fn cast_capsule(&self, capsule: Capsule, feet: [f64; 3], direction: [f64; 3], reach: f64) -> Option<Hit> {
        self.hit(Some(capsule.hull()), feet, direction, reach)
    }

    /// Fills `contacts` with what reaches into a capsule, deepest first. A flat surface gives one contact, however many
    /// triangles it has.
    pub fn overlap(&self, capsule: Capsule, feet: [f64; 3], contacts: &mut Vec<Contact>) {
        let _floats = StandardFloats::enter();
        let hull = capsule.hull();
        let origin = DVec3::from(feet);
        contacts.clear();
        Scratch::with(|Scratch { nearby, contacts: found, .. }| {
            nearby.gather(self, &Region { origin, radius: hull.radius, bottom: 0.0, top: hull.height() });
            nearby.contacts(hull, Vec3::ZERO, 1e-5, None, None, found);
            ContactPoint::keep_distinct(found, 64);
            contacts.extend(found.iter().map(|contact| Contact::new(contact, origin)));
        });
    }

    fn hit(&self, hull: Option<Hull>, origin: [f64; 3], direction: [f64; 3], reach: f64) -> Option<Hit> {
        let _floats = StandardFloats::enter();
        let origin = DVec3::from(origin);
        let direction = DVec3::from(direction).try_normalize()?;
        let reach = (origin.is_finite() && reach >= 0.0).then(|| math::min(reach, MAX_REACH))?;
        let impact = self.cast(&Cast { origin, direction, reach, hull })?;
        let Contact { point, normal, surface, entity, material, layer, .. } =
            Contact::new(&impact.contact, origin + direction * impact.distance);
        Some(Hit { distance: impact.distance, point, normal, surface, entity, material, layer })
    }
}
