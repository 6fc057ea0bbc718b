//! Grinding along rails.

use glam::DVec3;
use lockstride_character::moves::{Actor, Candidates, Move, MoveSpec, MoveState};
use lockstride_engine::{Chunk, Name, math};

use crate::rails::{Rail, Rails};
use crate::settings::settings;
use crate::specs::driven;
use crate::vectors::{Vectors, approach, within_max_fall};
use crate::{input, stamina};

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
    fn spec(&self) -> MoveSpec {
        let spec = driven("grind", self.enabled)
            .with("speed", self.speed)
            .with("jumpSpeed", self.jump_speed)
            .with("accel", self.push)
            .with("drag", self.drag)
            .with_list("notFrom", &["fly", "swim", "space", "climb", "ledge", "slide", "dash", "grapple"])
            .cued("rail")
            .priority(5)
            .takes_hold()
            .sets_velocity();
        stamina::with_cost(spec, [self.stamina, 0.0, 0.0])
    }

    fn mark_candidates(&self, candidates: &mut Candidates) {
        let Candidates { world, positions, velocities, .. } = *candidates;
        let rails = world.resource::<Rails>();
        if !rails.is_empty() {
            candidates.mark(|row| (velocities[row][1] != 0.0) & rails.may_be_near(positions[row]));
        }
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        let rise = actor.velocity().y;
        (rise < 0.0 || rise > 0.0 && actor.body.ground.is_none()) && self.landing(actor).is_some()
    }

    fn start(&self, actor: &Actor, state: &mut MoveState) -> bool {
        let Some((id, length)) = self.landing(actor) else { return false };
        let Some([point, direction]) = rails(actor).get(id).map(|rail| rail.at(actor.frame(), length)) else {
            return false;
        };
        state.rail = id.to_bits();
        state.length = length;
        state.anchor = point.into();
        state.direction = direction.into();
        state.speed = actor.velocity().dot(direction);
        actor.can_grab() && actor.can_afford("grind")
    }

    fn step(&self, actor: &mut Actor, _: &mut Chunk) {
        let MoveState { rail, length, anchor, direction, speed, .. } = actor.state;
        let dt = actor.dt;
        let velocity = DVec3::from(direction) * speed;
        // A rail that was registered anew may be somewhere else.
        let rail = rails(actor)
            .get(Name::from_bits(rail))
            .filter(|it| it.at(actor.frame(), length)[0].distance(anchor.into()) < 0.01);
        let holds_on = actor.spend() && !input::presses_down(actor);
        let Some(rail) = rail.filter(|_| holds_on && actor.state.time <= self.stall + dt) else {
            return actor.let_go(velocity);
        };
        if actor.jumps() {
            return actor.let_go(velocity + DVec3::Y * actor.rates.jump_speed);
        }
        self.advance(actor, rail);
        let [point, direction] = rail.at(actor.frame(), actor.state.length);
        actor.state.anchor = point.into();
        actor.state.direction = direction.into();
        let offset = actor.feet() - DVec3::from(anchor);
        let target = point + approach(offset, DVec3::ZERO, CENTRING * dt);
        actor.body.velocity = (direction * actor.state.speed).into();
        actor.slide(target - actor.feet());

        let is_blocked = actor.feet().distance(point) > math::max(offset.length(), self.snap) + 1e-3
            || actor.velocity().length() < 0.5 * actor.state.speed.abs();
        if is_blocked {
            actor.keep_off();
            actor.finish();
        } else if !(0.0..=rail.length()).contains(&actor.state.length) {
            // The next rail may begin right here.
            actor.finish();
        } else if actor.state.speed.abs() > STALLED {
            actor.state.time = 0.0;
        }
    }

    /// It goes on from further along the rail, unless it has been taken off that.
    fn note_shift(&self, actor: &mut Actor, shift: [f64; 3]) {
        let Some(rail) = rails(actor).get(Name::from_bits(actor.state.rail)) else { return };
        let length = rail.wrap(actor.state.length + DVec3::from(shift).dot(actor.state.direction.into()));
        let [point, direction] = rail.at(actor.frame(), length);
        actor.state.length = length;
        actor.state.anchor = point.into();
        actor.state.direction = direction.into();
        if actor.feet().distance(point) > self.snap || !(0.0..=rail.length()).contains(&length) {
            actor.finish();
        }
    }

    fn facing(&self, state: &MoveState) -> Option<[f64; 3]> {
        (state.speed != 0.0).then(|| state.direction.map(|part| part * state.speed.signum()))
    }
}

impl Grind {
    fn landing(&self, actor: &Actor) -> Option<(Name, f64)> {
        rails(actor).under(actor.frame(), actor.feet(), actor.velocity() * actor.dt, self.snap)
    }

    /// The speed follows from the height that is gained or lost, so a closed rail gains no energy in any number of laps.
    fn advance(&self, actor: &mut Actor, rail: &Rail) {
        let MoveState { length: from, speed, .. } = actor.state;
        let dt = actor.dt;
        let [start, direction] = rail.at(actor.frame(), from);
        let most = within_max_fall(actor, actor.speed(), direction * speed.signum());
        let push = actor.way().dot(direction) * actor.mode.accel * dt;
        let pushed = math::clamp(speed + push, math::min(speed, -self.push_speed), math::max(speed, self.push_speed));
        let speed = pushed * libm::exp(-actor.mode.drag * dt);
        let gain = actor.rates.lift * direction.y * dt;
        let to = rail.wrap(from + math::clamp(speed + gain / 2.0, -most, most) * dt);
        let squared = speed * speed + 2.0 * actor.rates.lift * (rail.at(actor.frame(), to)[0].y - start.y);
        actor.state.length = to;
        actor.state.speed = math::min(math::max(squared, 0.0).sqrt(), most).copysign(speed + gain);
    }
}

fn rails<'a>(actor: &Actor<'a>) -> &'a Rails {
    actor.world.resource()
}
