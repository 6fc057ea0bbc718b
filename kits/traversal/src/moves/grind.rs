//! Grinding along rails.

use glam::DVec3;
use lockstride_character::character::JUMP;
use lockstride_engine::{Name, math};

use super::{Drowned, Id, Move, Spec};
use crate::actor::{Actor, GRAVITY, approach};
use crate::hold::Hold;
use crate::rails::{Rail, Rails};
use crate::settings::settings;

/// How fast feet that came down beside it move on to it, in m/s.
const CENTRING: f64 = 6.0;
/// Slower than this, in m/s, a character is stalled.
const STALLED: f64 = 0.3;

settings! {
    /// Coming down on one of `data.rails`. Gravity sets the pace, `jump` leaps off, and `move_down` or `crouch` drops.
    struct Grind {
        /// The top speed, in m/s.
        speed = 30.0,
        /// How far beside a rail feet still land on it, in metres.
        snap = 0.4,
        /// How hard the move input pushes along the rail, in m/s².
        push = 6.0,
        /// The speed past which it pushes no more, in m/s.
        push_speed = 4.0,
        /// How fast speed dies away, in 1/s.
        drag = 0.0,
        /// How fast a leap rises, in m/s.
        jump_speed = 5.0,
        /// The seconds at a standstill after which it falls off.
        stall = 1.0,
        /// What a second costs.
        stamina = 0.0,
        ;
        /// Whether the move is on.
        enabled: bool = true,
    }
}

impl Move for Grind {
    fn id(&self) -> Id {
        Id::Grind
    }

    fn spec(&self) -> Spec {
        Spec {
            is_enabled: self.enabled,
            speeds: [self.speed; 2],
            falls: true,
            from: &["walk", "glide"],
            reason: "rail",
        }
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        let rise = actor.velocity().y;
        (rise < 0.0 || rise > 0.0 && actor.body.ground.is_none()) && self.landing(actor).is_some()
    }

    fn start(&self, actor: &Actor) -> Option<Hold> {
        (actor.reserve.regrab == 0.0 && actor.can_afford(self.stamina)).then_some(())?;
        let (id, length) = self.landing(actor)?;
        let [point, direction] = rails(actor).get(id)?.at(length);
        let (anchor, speed) = (point.into(), actor.velocity().dot(direction));
        Some(Hold { rail: id.to_bits(), length, speed, anchor, direction: direction.into(), ..Hold::default() })
    }

    fn step(&self, actor: &mut Actor, _: &mut dyn FnMut(Drowned)) {
        let (Hold { rail, length, anchor, direction, speed, .. }, dt) = (actor.hold, actor.scene.dt);
        let velocity = DVec3::from(direction) * speed;
        // A rail that was registered anew may be somewhere else.
        let rail = rails(actor).get(Name::from_bits(rail)).filter(|it| it.at(length)[0].distance(anchor.into()) < 0.01);
        let holds_on = actor.spend(self.stamina) && actor.pressed & actor.scene.buttons.down == 0;
        let Some(rail) = rail.filter(|_| holds_on && actor.hold.time <= self.stall + dt) else {
            return actor.let_go(velocity);
        };
        if actor.pressed & JUMP != 0 {
            return actor.let_go(velocity + DVec3::Y * self.jump_speed);
        }
        self.advance(actor, rail);
        let [point, direction] = rail.at(actor.hold.length);
        (actor.hold.anchor, actor.hold.direction) = (point.into(), direction.into());
        let offset = actor.feet() - DVec3::from(anchor);
        let target = point + approach(offset, DVec3::ZERO, CENTRING * dt);
        actor.body.velocity = (direction * actor.hold.speed).into();
        actor.slide(target - actor.feet());

        let is_blocked = actor.feet().distance(point) > math::max(offset.length(), self.snap) + 1e-3
            || actor.velocity().length() < 0.5 * actor.hold.speed.abs();
        if is_blocked {
            actor.keep_off();
            actor.finish();
        } else if !(0.0..=rail.length()).contains(&actor.hold.length) {
            // The next rail may begin right here.
            actor.finish();
        } else if actor.hold.speed.abs() > STALLED {
            actor.hold.time = 0.0;
        }
    }
}

impl Grind {
    fn landing(&self, actor: &Actor) -> Option<(Name, f64)> {
        rails(actor).under(actor.feet(), actor.velocity() * actor.scene.dt, self.snap)
    }

    /// The speed follows from the height that is gained or lost, so a closed rail gains no energy in any number of laps.
    fn advance(&self, actor: &mut Actor, rail: &Rail) {
        let (Hold { length: from, speed, .. }, dt, most) = (actor.hold, actor.scene.dt, actor.mode.speed);
        let [start, direction] = rail.at(from);
        let push = actor.way.dot(direction) * self.push * dt;
        let pushed = math::clamp(speed + push, math::min(speed, -self.push_speed), math::max(speed, self.push_speed));
        let (speed, gain) = (pushed * libm::exp(-self.drag * dt), -GRAVITY * direction.y * dt);
        let to = from + math::clamp(speed + gain / 2.0, -most, most) * dt;
        let to = if rail.is_closed { to.rem_euclid(rail.length()) } else { to };
        let squared = speed * speed + 2.0 * GRAVITY * (start.y - rail.at(to)[0].y);
        actor.hold.length = to;
        actor.hold.speed = math::min(math::max(squared, 0.0).sqrt(), most).copysign(speed + gain);
    }
}

fn rails<'a>(actor: &Actor<'a>) -> &'a Rails {
    actor.scene.world.resource()
}
