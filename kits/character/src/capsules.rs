//! A character's columns as the capsule mover's [`Body`], and back.

use glam::DVec3;
use lockstride_engine::{Entity, query};
use lockstride_physics_3d::capsule::{Body, Ground, Outcome};

use crate::columns::*;

query! {
    /// What the capsule mover reads and writes of a character. A kit that has claimed one queries [`Capsules`].
    pub struct CapsuleRow in Capsules {
        /// [`POSITION`].
        position: [f64; 3] = POSITION,
        /// [`VELOCITY`].
        velocity: [f64; 3] = VELOCITY,
        /// [`GROUNDED`].
        grounded: u8 = GROUNDED,
        /// [`GROUND_NORMAL`].
        ground_normal: [f32; 3] = GROUND_NORMAL,
        /// [`FOOTHOLD`].
        foothold: f32 = FOOTHOLD,
        /// [`CARRIER`].
        carrier: Entity = CARRIER,
        /// [`CRUSHED_BY`].
        crushed_by: Entity = CRUSHED_BY,
        /// [`EMBEDDED`].
        embedded: u8 = EMBEDDED,
        /// [`Body::is_displaced`].
        displaced: u8 = DISPLACED,
        /// [`CONTACT_NORMAL`].
        contact_normal: [f32; 3] = CONTACT_NORMAL,
        /// [`CONTACT_OFFSET`].
        contact_offset: [f32; 3] = CONTACT_OFFSET,
        /// [`CONTACT_SPEED`].
        contact_speed: f32 = CONTACT_SPEED,
        /// [`CONTACT_ENTITY`].
        contact_entity: Entity = CONTACT_ENTITY,
    }
}

impl Capsules<'_> {
    /// A row as a body to move.
    #[inline(always)]
    pub fn body(&self, row: usize) -> Body {
        let ground = Ground::new(self.ground_normal[row], self.foothold[row], self.carrier[row]);
        let mut body = Body::new(self.position[row]);
        (body.velocity, body.ground) = (self.velocity[row], (self.grounded[row] != 0).then_some(ground));
        body.crushed_by = self.crushed_by[row];
        body.is_displaced = self.displaced[row] != 0;
        body
    }

    /// Writes a body back, with what its move ran into.
    #[inline(always)]
    pub fn keep(&mut self, row: usize, body: &Body, outcome: &Outcome) {
        (self.position[row], self.velocity[row], self.crushed_by[row]) =
            (body.position, body.velocity, body.crushed_by);
        (self.grounded[row], self.embedded[row]) = (body.ground.is_some().into(), outcome.is_embedded.into());
        (self.ground_normal[row], self.foothold[row], self.carrier[row]) =
            body.ground.map(|ground| (ground.normal, ground.foothold, ground.entity)).unwrap_or_default();
        let offset = |point: [f64; 3]| (DVec3::from(point) - DVec3::from(body.position)).as_vec3().into();
        (self.contact_normal[row], self.contact_offset[row], self.contact_entity[row]) =
            outcome.bump.map(|bump| (bump.normal, offset(bump.point), bump.entity)).unwrap_or_default();
        self.displaced[row] = body.is_displaced.into();
        self.contact_speed[row] = outcome.bump_speed as f32;
    }
}
