//! Gliding, in still air or on the wind.

use glam::DVec3;
use lockstride_character::character::JUMP;
use lockstride_engine::math;

use super::{Drowned, Id, Move, Spec};
use crate::actor::{Actor, GRAVITY, approach};
use crate::hold::Hold;
use crate::settings::settings;

settings! {
    /// A press of `jump` in the air opens it, and another closes it.
    struct Glide {
        /// Through the air, in m/s.
        speed = 6.0,
        /// How fast it sinks through the air, in m/s.
        sink = 1.6,
        /// The least height over what is below at which it opens, in metres. Below a jump's height, hopping opens it.
        min_height = 2.5,
        /// Toward the asked velocity, in m/s². The wind takes hold as fast.
        accel = 12.0,
        /// How fast speed dies away with no input, in 1/s.
        drag = 0.5,
        /// What a second costs.
        stamina = 3.0,
        ;
        /// Whether the move is on.
        enabled: bool = true,
    }
}

impl Move for Glide {
    fn id(&self) -> Id {
        Id::Glide
    }

    fn spec(&self) -> Spec {
        Spec { is_enabled: self.enabled, speeds: [self.speed; 2], falls: true, from: &["walk"], reason: "air" }
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        actor.jumps_in_air()
    }

    fn start(&self, actor: &Actor) -> Option<Hold> {
        let below = || actor.scene.geometry.raycast(actor.body.position, DVec3::NEG_Y.into(), self.min_height - 1e-4);
        (actor.body.ground.is_none() && actor.can_afford(self.stamina) && below().is_none()).then(Hold::default)
    }

    fn step(&self, actor: &mut Actor, _: &mut dyn FnMut(Drowned)) {
        let (velocity, dt) = (actor.velocity(), actor.scene.dt);
        if !actor.spend(self.stamina) || actor.pressed & JUMP != 0 {
            return actor.fall(velocity);
        }
        let wind = DVec3::from(actor.scene.zones.wind(actor.body.position));
        let (flat, breeze) = (velocity.with_y(0.0), wind.with_y(0.0));
        let flat = if actor.way == DVec3::ZERO && breeze == DVec3::ZERO {
            flat * libm::exp(-self.drag * dt)
        } else {
            approach(flat, breeze + actor.way * actor.mode.speed, self.accel * dt)
        };
        // A fall is caught at once, and an updraught lifts it from there.
        let lifted = math::min(math::max(velocity.y, -self.sink) + self.accel * dt, wind.y - self.sink);
        actor.go(flat.with_y(math::max(velocity.y - GRAVITY * dt, lifted)));
        if actor.body.ground.is_some() {
            actor.finish();
        }
    }
}
