//! Climbing: up, down and along any steep face.

use glam::{DVec2, DVec3};
use lockstride_character::moves::state::STEADY;
use lockstride_character::moves::{Actor, Candidates, Move, MoveSpec, MoveState};
use lockstride_engine::{Chunk, math};

use crate::edge::Edge;
use crate::settings::settings;
use crate::specs::driven;
use crate::stages::LEAPING;
use crate::vectors::{Vectors, level};
use crate::wall::{self, Face, Survey};
use crate::{input, stamina, water};

settings! {
    /// Pushing into a steep face. Input into it climbs, away from it descends, and along it goes sideways.
    struct Climb {
        /// Along the face, in m/s.
        speed = 1.6,
        /// A face must be steeper than this for a climb to start on land, in degrees. A flatter one that is not walkable
        /// costs no stamina, and a climb starts at it from water.
        min_slope = 55.0,
        /// How far past upright a face may lean out, in degrees. Near 90, characters get under ceilings and stall there.
        overhang = 45.0,
        /// What a second costs.
        stamina = 8.0,
        /// How far a press of `jump` leaps along the face, in metres.
        jump_distance = 2.0,
        /// How fast that goes, in m/s.
        jump_speed = 6.0,
        /// What it costs.
        jump_stamina = 20.0,
        /// How fast `jump` with the input away from the face leaves it, in m/s.
        wall_jump = 5.0,
        /// How fast that jump rises, in m/s.
        wall_jump_lift = 5.0,
        ;
        /// Whether the move is on.
        enabled: bool = true,
        /// A button that must be held for a climb to start. It is added if the game lacks it.
        action: Option<String> = None,
    }
}

impl Move for Climb {
    fn spec(&self) -> MoveSpec {
        let spec = driven("climb", self.enabled)
            .with("speed", self.speed)
            .with("jumpSpeed", self.jump_speed)
            .with("gravity", 0.0)
            .with("buoyancy", 0.0)
            .with_list("notFrom", &["fly", "space", "dash", "grapple", "grind"])
            .cued("wall")
            .priority(10)
            .clings();
        stamina::with_cost(spec, [self.stamina, 0.0, self.jump_stamina])
    }

    fn mark_candidates(&self, candidates: &mut Candidates) {
        candidates.mark_touching();
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        let (normal, _) = wall::at_hand(actor);
        wall::pushes_into(actor, normal) && self.action.as_ref().is_none_or(|button| actor.holds(button))
    }

    fn start(&self, actor: &Actor, state: &mut MoveState) -> bool {
        if !actor.can_grab() || water::is_submerged(actor) {
            return false;
        }
        let (normal, entity) = wall::at_hand(actor);
        let Some(face) = self.survey(actor, actor.feet_on(entity), normal).face else { return false };
        if actor.is_in("ledge") {
            // It climbs on only past a sill that it hangs from, and cannot get on to.
            let sill = Edge { face, point: actor.state.anchor.into(), entity };
            if actor.state.stage != STEADY || actor.state.time == 0.0 || sill.has_room(actor, actor.feet()) {
                return false;
            }
        }
        face.keep_in(state);
        // Out of water there is no other way up a bank that cannot be walked.
        let is_shore = || water::depth(actor, actor.feet()).is_some();
        if self.is_steep(&face) { actor.can_afford("climb") } else { is_shore() }
    }

    fn step(&self, actor: &mut Actor, _: &mut Chunk) {
        let Survey { face, is_on_floor } = self.survey(actor, actor.feet(), actor.state.direction.into());
        let has_stamina = face.is_some_and(|face| !self.is_steep(&face)) || actor.spend();
        let Some(face) = face.filter(|_| has_stamina && !input::presses_down(actor)) else {
            return actor.let_go(DVec3::ZERO);
        };
        face.keep_in(&mut actor.state);
        if actor.state.stage != LEAPING {
            let intent = wall::intent(actor, face.normal);
            if actor.jumps() && intent.x < -0.3 {
                return actor.let_go(level(face.normal) * self.wall_jump + DVec3::Y * self.wall_jump_lift);
            } else if actor.jumps() && actor.spare() >= self.leap_price(actor) {
                self.leap(actor, intent);
            } else if is_on_floor && intent.x <= 0.0 {
                return actor.fall(DVec3::ZERO);
            } else {
                return self.go(actor, &face, intent * actor.speed());
            }
        }
        let stride = math::min(actor.rates.jump_speed * actor.dt, actor.state.length);
        actor.state.length -= stride;
        if actor.state.length <= 0.0 || stride == 0.0 {
            actor.state.stage = STEADY;
        }
        self.go(actor, &face, DVec2::from(actor.state.intent.map(f64::from)) * (stride / actor.dt));
    }

    fn facing(&self, state: &MoveState) -> Option<[f64; 3]> {
        Some(state.direction.map(|part| -part))
    }
}

impl Climb {
    /// The margin keeps a face of just that slope out, however its corners were rounded.
    fn is_steep(&self, face: &Face) -> bool {
        face.normal.y < libm::cos(math::min(self.min_slope + 0.01, 89.0).to_radians())
    }

    fn survey(&self, actor: &Actor, feet: DVec3, last: DVec3) -> Survey {
        let overhang = -libm::sin(math::min(self.overhang + 0.01, 85.0).to_radians());
        wall::survey(actor, feet, last, |face| {
            // An upright face touches the whole side, and the chest stands for that.
            let is_upright = !face.is_edge && face.normal.y.abs() < 0.01;
            let spot = if is_upright { face.point.with_y(feet.y + actor.capsule.height / 2.0) } else { face.point };
            // The head rolls round the lip of a sill, which leans out further than a face may.
            face.normal.y >= if face.is_edge { -0.95 } else { overhang }
                && wall::is_climbable(actor, face.entity, spot, face.normal)
        })
    }

    fn leap_price(&self, actor: &Actor) -> f64 {
        stamina::effort(actor, self.jump_stamina, self.stamina)
    }

    fn leap(&self, actor: &mut Actor, intent: DVec2) {
        actor.pay(self.leap_price(actor));
        let way = intent.with_x(math::max(intent.x, 0.0)).try_normalize().unwrap_or(DVec2::X);
        actor.state.stage = LEAPING;
        actor.state.length = self.jump_distance;
        actor.state.intent = way.as_vec2().into();
    }

    /// `velocity` is up and to the right. Only a descent may leave the last hold behind.
    fn go(&self, actor: &mut Actor, face: &Face, velocity: DVec2) {
        let [up, right] = face.axes();
        let start = actor.body;
        let dt = actor.dt;
        let along = up * velocity.x + right * velocity.y;
        actor.body.velocity = along.into();
        actor.slide(along * dt + face.pull(dt));
        wall::turn_to_obstacle(actor);
        if velocity != DVec2::ZERO && velocity.x >= -0.1 {
            let ahead = self.survey(actor, actor.feet(), face.normal);
            if ahead.face.is_none() && !ahead.is_on_floor {
                actor.body = start;
                actor.state.direction = face.normal.into();
                actor.body.velocity = [0.0; 3];
            }
        }
    }
}
