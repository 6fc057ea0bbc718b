//! Ledges: hanging from one, going along it, and getting up on to it.

use glam::DVec3;
use lockstride_character::moves::{Actor, Candidates, Move, MoveSpec, MoveState};
use lockstride_engine::{Chunk, math};

use crate::edge::Edge;
use crate::settings::settings;
use crate::specs::driven;
use crate::stages::MANTLING;
use crate::vectors::Vectors;
use crate::wall;
use crate::{input, mantle, stamina, water};

/// A character that rises faster than this is left to finish its jump. In m/s.
const RISING: f64 = 1.0;
/// How fast it settles to the height at which it hangs, in m/s.
const SETTLING: f64 = 3.0;
/// An edge that is this much lower than that is too low to hang from. In metres at the usual size.
const LOW: f64 = 0.4;

settings! {
    /// An edge at a wall that a character touches. Input along it shimmies, into it or `jump` mantles, and away drops.
    struct Ledge {
        /// Along the edge, in m/s.
        speed = 1.0,
        /// The highest edge that it grabs, over its feet, in metres.
        reach = 2.1,
        /// How far below the edge its feet hang, in metres. Above the capsule's height less its radius, it swings in
        /// under thin slabs.
        hang = 1.5,
        /// How long it hangs before input into the wall mantles, in seconds. At 0, a jump with the input held never hangs.
        delay = 0.2,
        /// The seconds that a mantle takes.
        mantle_time = 0.6,
        /// What a second of hanging costs.
        stamina = 0.0,
        ;
        /// Whether the move is on.
        enabled: bool = true,
    }
}

impl Move for Ledge {
    fn spec(&self) -> MoveSpec {
        let spec = driven("ledge", self.enabled)
            .with("speed", self.speed)
            .with("gravity", 0.0)
            .with("buoyancy", 0.0)
            .with_list("notFrom", &["fly", "space", "dash", "grapple", "grind"])
            .cued("edge")
            .priority(20)
            .clings();
        stamina::with_cost(spec, [self.stamina, 0.0, 0.0])
    }

    fn mark_candidates(&self, candidates: &mut Candidates) {
        candidates.mark_touching();
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        let (normal, _) = wall::at_hand(actor);
        if actor.is_in("climb") {
            actor.state.intent[0] > 0.3
        } else if actor.is_in("swim") || actor.is_in("slide") {
            wall::pushes_into(actor, normal)
        } else {
            let is_aloft = actor.body.ground.is_none() && actor.velocity().y <= RISING;
            is_aloft && normal != DVec3::ZERO && normal.y > -0.9 && actor.way().dot(normal) <= 0.0
        }
    }

    fn start(&self, actor: &Actor, state: &mut MoveState) -> bool {
        if !actor.can_grab() || water::is_submerged(actor) {
            return false;
        }
        let (normal, entity) = wall::at_hand(actor);
        let feet = actor.feet_on(entity);
        let is_climbing = actor.is_in("climb");
        let highest = if is_climbing { self.hang } else { self.reach };
        let edge = Edge::find(actor, feet, normal, 0.05..highest * actor.scale);
        let Some(edge) = edge.filter(|edge| edge.is_climbable(actor)) else { return false };
        edge.keep_in(state);
        state.intent = actor.state.intent;
        state.heading = actor.state.heading;

        let is_afloat = water::depth(actor, feet).is_some_and(|depth| depth > LOW * actor.scale);
        if !is_climbing && !is_afloat && edge.point.y - feet.y >= (self.hang - LOW) * actor.scale {
            return actor.can_afford("ledge");
        }
        mantle::begin(state, feet, self.mantle_time);
        (is_climbing || wall::pushes_into(actor, normal)) && edge.has_room(actor, feet)
    }

    fn step(&self, actor: &mut Actor, _: &mut Chunk) {
        if actor.state.stage == MANTLING {
            return mantle::step(actor, self.mantle_time);
        }
        let has_stamina = actor.spend();
        let Some(edge) = self.find(actor).filter(|_| has_stamina) else { return actor.let_go(DVec3::ZERO) };
        edge.keep_in(&mut actor.state);
        let intent = wall::intent(actor, edge.face.normal);
        let feet = actor.feet();
        let wants_up = actor.jumps() || intent.x > 0.5 && actor.state.time >= self.delay;
        if intent.x < -0.5 || input::presses_down(actor) {
            actor.let_go(DVec3::ZERO);
        } else if wants_up && edge.has_room(actor, feet) {
            mantle::begin(&mut actor.state, feet, self.mantle_time);
            mantle::step(actor, self.mantle_time);
        } else {
            self.hang(actor, &edge, intent.y);
        }
    }

    fn facing(&self, state: &MoveState) -> Option<[f64; 3]> {
        Some(state.direction.map(|part| -part))
    }
}

impl Ledge {
    /// The edge that it hangs from may slope, so this looks a little higher than a grab does.
    fn find(&self, actor: &Actor) -> Option<Edge> {
        let highest = math::max(self.reach, self.hang) + 0.2;
        let heights = (self.hang - 2.0 * LOW) * actor.scale..highest * actor.scale;
        Edge::find(actor, actor.feet(), actor.state.direction.into(), heights).filter(|edge| edge.is_climbable(actor))
    }

    /// It stops where the ledge does.
    fn hang(&self, actor: &mut Actor, edge: &Edge, right: f64) {
        let dt = actor.dt;
        let height = edge.point.y - self.hang * actor.scale - actor.feet().y;
        actor.body.velocity = [0.0; 3];
        actor.slide(DVec3::Y * math::clamp(height, -SETTLING * dt, SETTLING * dt) + edge.face.pull(dt).with_y(0.0));
        if actor.body.ground.is_some() {
            return actor.let_go(DVec3::ZERO);
        }
        if right != 0.0 {
            let start = actor.body;
            let along = edge.face.axes()[1] * (right * actor.speed());
            actor.body.velocity = along.into();
            actor.slide(along * dt);
            wall::turn_to_obstacle(actor);
            if self.find(actor).is_none() {
                actor.body = start;
                actor.state.direction = edge.face.normal.into();
            }
        }
    }
}
