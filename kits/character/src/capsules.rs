//! A character's columns as the capsule mover's [`Body`], and back.

use glam::DVec3;
use lockstride_engine::{Entity, query};
use lockstride_physics_3d::capsule::{Body, Ground, Outcome};
use lockstride_physics_3d::{Contact, Frame};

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

impl CapsuleRow {
    #[inline(always)]
    pub(crate) fn body(&self) -> Body {
        let mut body = Body::new(self.position);
        body.velocity = self.velocity;
        body.ground = (self.grounded != 0).then_some(Ground::new(self.ground_normal, self.foothold, self.carrier));
        body.crushed_by = self.crushed_by;
        body.is_displaced = self.displaced != 0;
        body
    }
}

impl Capsules<'_> {
    /// A row as a body to move. A mover with another up needs it [in its frame](Body::to_local).
    #[inline(always)]
    pub fn body(&self, row: usize) -> Body {
        self.get(row).body()
    }

    /// Writes a body back, with what its move ran into.
    #[inline(always)]
    pub fn keep(&mut self, row: usize, body: &Body, outcome: &Outcome) {
        self.set_body(row, body);
        self.embedded[row] = outcome.is_embedded.into();
        let offset = |bump: Contact| (DVec3::from(bump.point) - DVec3::from(body.position)).as_vec3().into();
        self.contact_normal[row] = outcome.bump.map_or([0.0; 3], |bump| bump.normal);
        self.contact_offset[row] = outcome.bump.map_or([0.0; 3], offset);
        self.contact_entity[row] = outcome.bump.map_or(Entity::NONE, |bump| bump.entity);
        self.contact_speed[row] = outcome.bump_speed as f32;
    }

    /// The same for a body that was moved in a frame.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn keep_from(&mut self, frame: &Frame, row: usize, body: &Body, outcome: &Outcome) {
        if frame.is_upright() {
            return self.keep(row, body, outcome);
        }
        let mut outcome = *outcome;
        outcome.bump = outcome.bump.map(|bump| bump.to_world(frame));
        self.keep(row, &body.to_world(frame, self.position[row]), &outcome);
    }

    #[inline(always)]
    pub(crate) fn set_body(&mut self, row: usize, body: &Body) {
        self.position[row] = body.position;
        self.velocity[row] = body.velocity;
        self.grounded[row] = body.ground.is_some().into();
        let ground = body.ground.unwrap_or(Ground::new([0.0; 3], 0.0, Entity::NONE));
        self.ground_normal[row] = ground.normal;
        self.foothold[row] = ground.foothold;
        self.carrier[row] = ground.entity;
        self.crushed_by[row] = body.crushed_by;
        self.displaced[row] = body.is_displaced.into();
    }
}
