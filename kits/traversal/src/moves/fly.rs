//! What the flight kit adds to the preset `fly`: a take-off, stamina and a landing.

use glam::DVec3;
use lockstride_character::moves::state::STEADY;
use lockstride_character::moves::{Actor, Move, MoveSpec, MoveState};
use lockstride_engine::{Chunk, math};

use crate::settings::settings;
use crate::stages::TAKING_OFF;
use crate::vectors::Vectors;
use crate::{input, stamina, water};

/// A flier that rises more slowly than this is hovering. In m/s.
const HOVERING: f64 = 0.1;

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
    fn spec(&self) -> MoveSpec {
        let spec = MoveSpec::part_of("fly")
            .with("enabled", true)
            .with("speed", self.speed)
            .with("runSpeed", self.boost_speed)
            .with("verticalSpeed", self.climb_speed)
            .with("accel", self.accel)
            // With no input it coasts as far as braking at `accel` would take it.
            .with("drag", 2.0 * self.accel / math::max(self.speed, 1.0))
            .with_list("notFrom", &["swim", "glide", "space"]);
        let spec = stamina::with_cost(spec, [self.stamina, 0.0, self.boost_stamina]);
        match self.action.as_deref() {
            None | Some("") => spec,
            Some(button) => {
                let press = format!("action:{button}");
                spec.with_list("enter", &[&press]).with_list("exit", &[&press, "ground"])
            }
        }
    }

    fn start(&self, actor: &Actor, state: &mut MoveState) -> bool {
        state.stage = TAKING_OFF;
        actor.can_afford("fly") && !is_wet(actor)
    }

    fn step(&self, actor: &mut Actor, _: &mut Chunk) {
        input::descend_on_crouch(actor);
        let cruise = actor.cost_per_second();
        let boost = stamina::effort(actor, self.boost_stamina, self.stamina);
        actor.wish.sprint &= (boost == 0.0 || actor.spare() > 0.0) && actor.way() != DVec3::ZERO;
        let cost = if actor.wish.sprint { math::max(boost, cruise) } else { cruise };
        let is_spent = !actor.spend_at(cost) && cruise > 0.0;

        if actor.state.time >= self.take_off_time {
            actor.state.stage = STEADY;
        }
        if actor.state.stage == TAKING_OFF {
            actor.wish.least_rise = Some(self.take_off_speed);
        }
        let is_rising = actor.state.stage == TAKING_OFF || actor.wish.climb > 0.0 || actor.velocity().y > HOVERING;
        if is_spent || is_wet(actor) || !is_rising && self.is_near_ground(actor) {
            actor.finish();
        }
    }
}

impl Fly {
    fn is_near_ground(&self, actor: &Actor) -> bool {
        let geometry = actor.geometry();
        let down = DVec3::NEG_Y.into();
        // This step's descent is yet to come.
        let reach = self.landing_height - math::min(actor.velocity().y, 0.0) * actor.dt;
        let below = || geometry.cast_capsule(actor.capsule, actor.body.position, down, reach);
        actor.body.ground.is_some() || below().is_some_and(|hit| actor.solver.is_walkable(hit.normal))
    }
}

fn is_wet(actor: &Actor) -> bool {
    water::covers(actor, 0.5)
}
