//! Ledges: hanging from one, going along it, and getting up on to it.

use glam::DVec3;
use lockstride_character::character::JUMP;
use lockstride_engine::math;

use super::{Drowned, Id, Move, Spec};
use crate::actor::{Actor, level};
use crate::edge::{Edge, way_over};
use crate::hold::{Hold, MANTLING};
use crate::settings::settings;
use crate::wall;

/// A character that rises faster than this is left to finish its jump. In m/s.
const RISING: f64 = 1.0;
/// How fast it settles to the height at which it hangs, in m/s.
const SETTLING: f64 = 3.0;
/// An edge that is this much lower than that is too low to hang from. In metres.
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
    fn id(&self) -> Id {
        Id::Ledge
    }

    fn spec(&self) -> Spec {
        let from = &["walk", "climb", "swim", "glide", "slide"];
        Spec { is_enabled: self.enabled, speeds: [self.speed; 2], falls: false, from, reason: "edge" }
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        let (normal, _) = wall::at_hand(actor);
        if actor.is_in(Id::Climb) {
            actor.hold.intent[0] > 0.3
        } else if actor.is_in(Id::Swim) || actor.is_in(Id::Slide) {
            wall::pushes_into(actor, normal)
        } else {
            let is_aloft = actor.body.ground.is_none() && actor.velocity().y <= RISING;
            is_aloft && normal != DVec3::ZERO && normal.y > -0.9 && actor.way.dot(normal) <= 0.0
        }
    }

    fn start(&self, actor: &Actor) -> Option<Hold> {
        (actor.reserve.regrab == 0.0 && !actor.is_under_water()).then_some(())?;
        let ((normal, entity), is_climbing) = (wall::at_hand(actor), actor.is_in(Id::Climb));
        let feet = actor.feet() + actor.carry(entity, actor.feet());
        let edge = Edge::find(actor, feet, normal, 0.05..if is_climbing { self.hang } else { self.reach })?;
        let mut hold = Hold { intent: actor.hold.intent, heading: actor.hold.heading, ..Hold::default() };
        keep(&mut hold, &edge);
        let is_afloat = actor.scene.depth(feet.into()).is_some_and(|depth| depth > LOW);
        if !is_climbing && !is_afloat && edge.point.y - feet.y >= self.hang - LOW {
            return actor.can_afford(self.stamina).then_some(hold);
        }
        self.begin_mantle(&mut hold, feet);
        ((is_climbing || wall::pushes_into(actor, normal)) && edge.has_room(actor, feet)).then_some(hold)
    }

    fn step(&self, actor: &mut Actor, _: &mut dyn FnMut(Drowned)) {
        if actor.hold.stage == MANTLING {
            return self.mantle(actor);
        }
        let has_stamina = actor.spend(self.stamina);
        let Some(edge) = self.find(actor).filter(|_| has_stamina) else { return actor.let_go(DVec3::ZERO) };
        keep(&mut actor.hold, &edge);
        let (intent, feet) = (wall::intent(actor, edge.face.normal), actor.feet());
        let wants_up = actor.pressed & JUMP != 0 || intent.x > 0.5 && actor.hold.time >= self.delay;
        if intent.x < -0.5 || actor.pressed & actor.scene.buttons.down != 0 {
            actor.let_go(DVec3::ZERO);
        } else if wants_up && edge.has_room(actor, feet) {
            self.begin_mantle(&mut actor.hold, feet);
            self.mantle(actor);
        } else {
            self.hang(actor, &edge, intent.y);
        }
    }
}

impl Ledge {
    /// The edge that it hangs from may slope, so this looks a little higher than a grab does.
    fn find(&self, actor: &Actor) -> Option<Edge> {
        let highest = math::max(self.reach, self.hang) + 0.2;
        Edge::find(actor, actor.feet(), actor.hold.direction.into(), (self.hang - 2.0 * LOW)..highest)
    }

    /// It stops where the ledge does.
    fn hang(&self, actor: &mut Actor, edge: &Edge, right: f64) {
        let (dt, height) = (actor.scene.dt, edge.point.y - self.hang - actor.feet().y);
        actor.body.velocity = [0.0; 3];
        actor.slide(DVec3::Y * math::clamp(height, -SETTLING * dt, SETTLING * dt) + edge.face.pull(dt).with_y(0.0));
        if actor.body.ground.is_some() {
            return actor.let_go(DVec3::ZERO);
        }
        if right != 0.0 {
            let (start, along) = (actor.body, edge.face.axes()[1] * (right * actor.mode.speed));
            actor.body.velocity = along.into();
            actor.slide(along * dt);
            wall::turn_to_obstacle(actor);
            if self.find(actor).is_none() {
                (actor.body, actor.hold.direction) = (start, edge.face.normal.into());
            }
        }
    }

    fn begin_mantle(&self, hold: &mut Hold, feet: DVec3) {
        let [rise, run] = way_over(feet, hold.anchor.into(), hold.direction.into());
        (hold.stage, hold.time, hold.speed) = (MANTLING, 0.0, (rise + run) / math::max(self.mantle_time, 1e-3));
    }

    /// It ends on time even if something has got in the way.
    fn mantle(&self, actor: &mut Actor) {
        let (dt, normal) = (actor.scene.dt, DVec3::from(actor.hold.direction));
        let ([rise, run], stride) = (way_over(actor.feet(), actor.hold.anchor.into(), normal), actor.hold.speed * dt);
        let up = math::min(rise, stride);
        let shifts = [DVec3::Y * up, -level(normal) * math::min(run, stride - up)];
        actor.body.velocity = ((shifts[0] + shifts[1]) / dt).into();
        shifts.into_iter().filter(|shift| *shift != DVec3::ZERO).for_each(|shift| actor.slide(shift));
        if rise + run <= stride + 1e-4 {
            actor.body.velocity = [0.0; 3];
            actor.walk(DVec3::NEG_Y * 0.1);
            actor.finish();
        } else if actor.hold.time > self.mantle_time + 0.1 {
            actor.let_go(DVec3::ZERO);
        }
    }
}

fn keep(hold: &mut Hold, edge: &Edge) {
    (hold.direction, hold.anchor, hold.surface) = (edge.face.normal.into(), edge.point.into(), edge.entity);
}
