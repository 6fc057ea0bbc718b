//! Swimming, on the surface and under it.

use glam::DVec3;
use lockstride_character::character::SPRINT;
use lockstride_engine::{Setup, math, record};

use super::{Id, Move, Spec};
use crate::actor::{Actor, approach};
use crate::hold::{DROWNING, Hold, STEADY};
use crate::settings::settings;

/// How much shallower than where it began a swim ends, so that none flickers. In metres.
const ASHORE: f64 = 0.05;

record! {
    /// A swimmer's stamina ran out. It swims on, and the game decides what follows.
    #[non_exhaustive]
    pub struct Drowned = "character.drowned" {}
}

settings! {
    /// In zones with the tag `water`. `jump` rises, and `move_down` or `crouch` dives.
    struct Swim {
        /// In m/s.
        speed = 2.2,
        /// The same while `sprint` is held and there is stamina.
        sprint_speed = 4.5,
        /// Up and down, in m/s.
        vertical_speed = 2.0,
        /// How fast it drifts up with no input, in m/s.
        buoyancy = 1.0,
        /// Toward the asked velocity, in m/s².
        accel = 8.0,
        /// How fast the water takes speed beyond that away, in 1/s. Too little lets a dive go on to the bottom.
        drag = 3.0,
        /// How deep the feet must be for it to start, in metres.
        depth = 1.1,
        /// How deep they float, in metres. It is at least `depth`.
        float_depth = 1.3,
        /// What a second costs.
        stamina = 3.0,
        /// The same while sprinting.
        sprint_stamina = 18.0,
        ;
        /// Whether the move is on.
        enabled: bool = true,
    }
}

impl Move for Swim {
    fn id(&self) -> Id {
        Id::Swim
    }

    fn spec(&self) -> Spec {
        let speeds = [self.speed, self.sprint_speed];
        Spec { is_enabled: self.enabled, speeds, falls: false, from: &[], reason: "volume:water" }
    }

    fn setup(&self, setup: &mut Setup) {
        setup.event::<Drowned>();
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        // One who is getting out is still deep enough to swim.
        let is_getting_out = actor.is_in(Id::Climb) || actor.is_in(Id::Ledge) || actor.is_in(Id::Grapple);
        let least = if is_getting_out { math::max(actor.capsule.height, self.depth) } else { self.depth };
        actor.scene.depth(actor.body.position).is_some_and(|depth| depth >= least)
    }

    fn start(&self, actor: &Actor) -> Option<Hold> {
        actor.scene.depth(actor.body.position).map(|_| Hold::default())
    }

    fn step(&self, actor: &mut Actor, emit: &mut dyn FnMut(Drowned)) {
        let (velocity, dt) = (actor.velocity(), actor.scene.dt);
        let Some(depth) = actor.scene.depth(actor.body.position).filter(|depth| *depth >= self.depth - ASHORE) else {
            return actor.fall(velocity);
        };
        let sprints = actor.held & SPRINT != 0 && actor.way != DVec3::ZERO && actor.hold.stage != DROWNING;
        let stage =
            if actor.spend(if sprints { self.sprint_stamina } else { self.stamina }) { STEADY } else { DROWNING };
        if std::mem::replace(&mut actor.hold.stage, stage) != stage && stage == DROWNING {
            emit(Drowned {});
        }
        let steer = |from: DVec3, to: DVec3| approach(from, to, (self.accel + self.drag * from.distance(to)) * dt);
        let flat =
            steer(velocity.with_y(0.0), actor.way * if sprints { actor.mode.run_speed } else { actor.mode.speed });
        let asked = if actor.rise() == 0.0 { self.buoyancy } else { actor.rise() * self.vertical_speed };
        // It rises no further than where it floats, and from above that it sinks back.
        let room = depth - math::max(self.float_depth, self.depth);
        let fastest = room * if room > 0.0 { 1.0 / dt } else { math::min(5.0, 1.0 / dt) };
        let rise = actor.mode.brake_fall(steer(DVec3::Y * velocity.y, DVec3::Y * asked).y, dt);
        actor.go(flat.with_y(math::min(rise, fastest)));
    }
}

impl Actor<'_> {
    /// Whether its head is too deep for it to take hold of a wall.
    pub(crate) fn is_under_water(&self) -> bool {
        self.scene.depth(self.body.position).is_some_and(|depth| depth > 0.9 * self.capsule.height)
    }
}
