//! Sliding down slopes that are too steep to stand on.

use glam::DVec3;
use lockstride_character::character::JUMP;
use lockstride_engine::math;

use super::{Drowned, Id, Move, Spec};
use crate::actor::{Actor, GRAVITY, capped, level};
use crate::hold::Hold;
use crate::settings::settings;
use crate::wall::{self, Face};

/// How near a slope must be for a slide to start, in metres.
const TOUCHING: f64 = 0.02;

settings! {
    /// On a slope that is too steep to stand on. Input steers across it, and `jump` leaps off.
    struct Slide {
        /// The top speed, in m/s.
        speed = 12.0,
        /// A steeper face is a wall, down which a character falls. In degrees.
        max_slope = 80.0,
        /// Across the slope, in m/s².
        steer = 8.0,
        /// How fast a leap leaves the slope, in m/s.
        jump_speed = 4.0,
        ;
        /// Whether the move is on.
        enabled: bool = true,
    }
}

/// Whether something has held up the last step of a fall.
#[inline]
pub(crate) fn is_deflected(before: [f64; 3], feet: [f64; 3], rise: f64, dt: f64, sag: f64) -> bool {
    (rise < 0.0) & (feet[1] - before[1] > rise * dt + sag + 1e-4)
}

impl Move for Slide {
    fn id(&self) -> Id {
        Id::Slide
    }

    fn spec(&self) -> Spec {
        let from = &["walk", "glide"];
        Spec { is_enabled: self.enabled, speeds: [self.speed; 2], falls: true, from, reason: "slope" }
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        let rise = actor.velocity().y;
        let is_at_slope = rise < 0.0 && actor.touch.y > 0.01;
        is_at_slope || is_deflected(actor.reserve.last, actor.body.position, rise, actor.scene.dt, actor.scene.sag)
    }

    fn start(&self, actor: &Actor) -> Option<Hold> {
        // Rolling off the rim of a box is no slide.
        let face = self.slope(actor).filter(|face| !face.is_edge && face.gap < TOUCHING)?;
        Some(Hold { direction: face.normal.into(), surface: face.entity, ..Hold::default() })
    }

    fn step(&self, actor: &mut Actor, _: &mut dyn FnMut(Drowned)) {
        let (velocity, dt) = (actor.velocity(), actor.scene.dt);
        let Some(face) = self.slope(actor) else { return actor.fall(velocity) };
        (actor.hold.direction, actor.hold.surface) = (face.normal.into(), face.entity);
        let along = |velocity: DVec3| velocity - face.normal * math::min(velocity.dot(face.normal), 0.0);
        if actor.pressed & JUMP != 0 {
            return actor.let_go(along(velocity) + face.normal * self.jump_speed);
        }
        let across = DVec3::Y.cross(level(face.normal));
        let pushed = velocity + (across * (actor.way.dot(across) * self.steer) - DVec3::Y * GRAVITY) * dt;
        let velocity = capped(if face.gap < TOUCHING { along(pushed) } else { pushed }, actor.mode.speed);
        actor.body.velocity = velocity.into();
        actor.slide(velocity * dt);
        // Only a walker is held by a wedge, and only its fall lands on the floor itself.
        if actor.body.ground.is_some() || actor.velocity().length() < 0.5 * velocity.length() {
            actor.walk(DVec3::NEG_Y * TOUCHING);
        }
        if actor.body.ground.is_some() {
            actor.finish();
        }
    }
}

impl Slide {
    fn slope(&self, actor: &Actor) -> Option<Face> {
        let least = libm::cos(math::min(self.max_slope, 89.0).to_radians());
        wall::survey(actor, actor.feet(), actor.hold.direction.into(), |face| face.normal.y >= least).face
    }
}
