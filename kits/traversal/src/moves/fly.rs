//! Flight: a take-off, level cruising, and a landing.

use glam::DVec3;
use lockstride_character::character::SPRINT;
use lockstride_engine::math;

use super::{Drowned, Id, Move, Spec};
use crate::actor::{Actor, approach};
use crate::hold::{Hold, STEADY, TAKING_OFF};
use crate::settings::settings;

settings! {
    /// A press of `jump` in the air takes off. Then `jump` climbs, `move_down` or `crouch` descends, and `sprint` boosts.
    struct Fly {
        /// The cruising speed, in m/s.
        speed = 12.0,
        /// The same while `sprint` is held.
        boost_speed = 28.0,
        /// Up and down, in m/s.
        climb_speed = 7.0,
        /// Toward the asked velocity, in m/s².
        accel = 30.0,
        /// How fast the take-off rises, in m/s.
        take_off_speed = 4.0,
        /// The seconds that it lasts. If that does not clear `landingHeight`, a flight from the ground ends at once.
        take_off_time = 0.25,
        /// Within so many metres of walkable ground, a flier that is not rising lands.
        landing_height = 0.6,
        /// What a second costs.
        stamina = 0.0,
        /// The same while boosting.
        boost_stamina = 0.0,
        ;
        /// Whether the move is on.
        enabled: bool = true,
        /// A button that takes off in place of `jump`, from the ground too, and ends the flight when pressed again. It is
        /// added if the game lacks it.
        action: Option<String> = None,
    }
}

impl Move for Fly {
    fn id(&self) -> Id {
        Id::Fly
    }

    fn spec(&self) -> Spec {
        let speeds = [self.speed, self.boost_speed];
        let reason = if self.action.is_some() { "action" } else { "air" };
        Spec { is_enabled: self.enabled, speeds, falls: false, from: &["walk"], reason }
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        if self.action.is_some() { actor.pressed & actor.scene.buttons.chosen != 0 } else { actor.jumps_in_air() }
    }

    fn start(&self, actor: &Actor) -> Option<Hold> {
        (actor.can_afford(self.stamina) && !is_wet(actor)).then(|| Hold { stage: TAKING_OFF, ..Hold::default() })
    }

    fn step(&self, actor: &mut Actor, _: &mut dyn FnMut(Drowned)) {
        let (velocity, dt) = (actor.velocity(), actor.scene.dt);
        let can_boost = self.boost_stamina == 0.0 || actor.reserve.stamina > 0.0;
        let boosts = actor.held & SPRINT != 0 && actor.way != DVec3::ZERO && can_boost;
        let cost = if boosts { math::max(self.boost_stamina, self.stamina) } else { self.stamina };
        let is_spent = !actor.spend(cost) && self.stamina > 0.0;
        if is_spent || actor.pressed & actor.scene.buttons.chosen != 0 || is_wet(actor) {
            return actor.fall(velocity);
        }
        if actor.hold.time >= self.take_off_time {
            actor.hold.stage = STEADY;
        }
        let asked = actor.way * if boosts { actor.mode.run_speed } else { actor.mode.speed };
        let rise =
            math::clamp(actor.rise() * self.climb_speed, velocity.y - self.accel * dt, velocity.y + self.accel * dt);
        let rise = if actor.hold.stage == TAKING_OFF { math::max(rise, self.take_off_speed) } else { rise };
        actor.go(approach(velocity.with_y(0.0), asked, self.accel * dt).with_y(rise));
        if actor.hold.stage == STEADY && rise <= 0.0 && self.is_near_ground(actor) {
            actor.finish();
        }
    }
}

impl Fly {
    fn is_near_ground(&self, actor: &Actor) -> bool {
        let (geometry, down) = (actor.scene.geometry, DVec3::NEG_Y.into());
        let below = || geometry.cast_capsule(actor.capsule, actor.body.position, down, self.landing_height);
        actor.body.ground.is_some() || below().is_some_and(|hit| actor.mover.is_walkable(hit.normal))
    }
}

/// No other kit can take the capsule from a flier, so it gives way to swimming by itself.
fn is_wet(actor: &Actor) -> bool {
    actor.scene.depth(actor.body.position).is_some_and(|depth| depth > actor.capsule.height / 2.0)
}
