//! Ladders: zones with the tag `ladder`, against a wall or standing free.

use glam::{DVec2, DVec3};
use lockstride_character::moves::{Actor, Candidates, Move, MoveSpec, MoveState};
use lockstride_engine::{Chunk, Name, math};
use lockstride_modes::Zones;

use crate::edge::Edge;
use crate::settings::settings;
use crate::specs::driven;
use crate::stages::MANTLING;
use crate::vectors::{Vectors, level};
use crate::wall::{self, Face, Survey};
use crate::{input, mantle};

const TAG: Name = Name::new("ladder");
/// The cosine of the widest angle from straight at a ladder that counts as going for it: 60 degrees.
const HEAD_ON: f64 = 0.5;
/// How fast it closes in on a ladder that stands free, in m/s.
const PULL: f64 = 3.0;

settings! {
    /// In a zone with the tag `ladder`. Input into it climbs, away from it descends, and along it steps off sideways.
    struct Ladder {
        /// Up and down, in m/s.
        speed = 2.5,
        /// How fast `jump` leaves it, both away and upward, in m/s.
        jump_speed = 4.0,
        /// The seconds that it takes to get off at the top.
        mantle_time = 0.5,
    }
}

impl Move for Ladder {
    fn spec(&self) -> MoveSpec {
        driven("ladder", true)
            .with("speed", self.speed)
            .with("jumpSpeed", self.jump_speed)
            .with("gravity", 0.0)
            .with("buoyancy", 0.0)
            .with_list("notFrom", &["fly", "space"])
            .cued("ladder")
            .priority(25)
            .clings()
    }

    fn mark_candidates(&self, candidates: &mut Candidates) {
        let Candidates { world, positions, .. } = *candidates;
        let zones = world.resource::<Zones>();
        let reach = candidates.greatest_height();
        candidates.mark(|row| {
            let feet = DVec3::from(positions[row]);
            zones.bounds_touching([(feet - reach).into(), (feet + reach).into()], TAG).is_some()
        });
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        actor.way() != DVec3::ZERO && Rungs::at(actor, actor.feet()).is_some()
    }

    fn start(&self, actor: &Actor, state: &mut MoveState) -> bool {
        let feet = actor.feet();
        let Some(rungs) = Rungs::at(actor, feet).filter(|_| actor.can_grab()) else { return false };
        let is_grounded = actor.body.ground.is_some();
        // From the floor at its top, the way on to it is over the edge.
        if is_grounded
            && rungs.bottom < feet.y - actor.capsule.height / 2.0
            && rungs.top < feet.y + actor.capsule.height
        {
            return false;
        }
        let way = level(actor.way());
        let is_chosen = |face: &Face| {
            let away = way.dot(level(face.normal));
            let is_over_the_edge = !is_grounded && face.is_edge && face.normal.y > 0.1;
            away < -HEAD_ON || away > HEAD_ON && is_over_the_edge
        };
        let wall = wall::survey(actor, feet, -way, is_chosen).face;
        let goes_for_it = || way.dot(level(rungs.center - feet)) > HEAD_ON && rungs.stands_free(actor);
        state.direction = wall.map_or(-way, |face| level(face.normal)).into();
        wall.is_some() || goes_for_it()
    }

    fn step(&self, actor: &mut Actor, _: &mut Chunk) {
        if actor.state.stage == MANTLING {
            return mantle::step(actor, self.mantle_time);
        }
        let feet = actor.feet();
        let normal = DVec3::from(actor.state.direction);
        let Some(rungs) = Rungs::at(actor, feet).filter(|_| !input::presses_down(actor)) else {
            return actor.let_go(DVec3::ZERO);
        };
        if actor.jumps() {
            return actor.let_go((normal + DVec3::Y) * actor.rates.jump_speed);
        }
        let intent = wall::intent(actor, normal);
        let Survey { face, is_on_floor } = wall::survey(actor, feet, normal, |face| face.normal.dot(normal) > HEAD_ON);
        let top = (intent.x > 0.3).then(|| Edge::find(actor, feet, normal, 0.05..0.6 * actor.capsule.height)).flatten();
        if let Some(edge) = top.filter(|edge| edge.has_room(actor, feet)) {
            edge.keep_in(&mut actor.state);
            mantle::begin(&mut actor.state, feet, self.mantle_time);
            mantle::step(actor, self.mantle_time);
        } else if is_on_floor && intent.x <= 0.0 {
            actor.fall(DVec3::ZERO);
        } else {
            go(actor, &rungs, face, intent);
        }
    }

    fn facing(&self, state: &MoveState) -> Option<[f64; 3]> {
        Some(state.direction.map(|part| -part))
    }
}

/// `intent` is up and to the right.
fn go(actor: &mut Actor, rungs: &Rungs, wall: Option<Face>, intent: DVec2) {
    let dt = actor.dt;
    let feet = actor.feet();
    let normal = DVec3::from(actor.state.direction);
    // An input that is mostly up or down is only that, or no long ladder could be climbed with a stick.
    let intent =
        if intent.x.abs() > HEAD_ON * intent.length() { DVec2::X * intent.length().copysign(intent.x) } else { intent };
    let room = math::max(rungs.top - actor.capsule.height / 4.0 - feet.y, 0.0);
    let rise = math::min(intent.x * actor.speed(), room / dt);
    let velocity = DVec3::Y * rise + DVec3::Y.cross(normal) * (intent.y * actor.speed() / 2.0);
    let gap = (feet - rungs.center).dot(normal) - actor.capsule.radius;
    let pull = wall.map_or(-normal * math::clamp(gap, 0.0, PULL * dt), |face| face.pull(dt).with_y(0.0));
    actor.body.velocity = velocity.into();
    actor.slide(velocity * dt + pull);
}

/// The zone of a ladder, in a character's frame.
struct Rungs {
    center: DVec3,
    /// From there to its furthest side, on the level.
    half_width: f64,
    bottom: f64,
    top: f64,
}

impl Rungs {
    /// The one that the capsule touches, or all but does.
    fn at(actor: &Actor, feet: DVec3) -> Option<Self> {
        let frame = actor.frame();
        let radius = actor.capsule.radius;
        let ends = [radius, actor.capsule.height - radius].map(|height| frame.to_world(feet + DVec3::Y * height));
        let [foot, neck] = ends.map(DVec3::from);
        let corners = [foot.min(neck) - 1.05 * radius, foot.max(neck) + 1.05 * radius];
        let [min, max] = actor.zones.bounds_touching(corners.map(DVec3::into), TAG)?.map(DVec3::from);
        let center = DVec3::from(frame.to_local(min.midpoint(max)));
        let half =
            DVec3::AXES.map(|axis| DVec3::from(frame.to_local(axis * (max - min) / 2.0)).abs()).iter().sum::<DVec3>();
        Some(Self { center, half_width: math::max(half.x, half.z), bottom: center.y - half.y, top: center.y + half.y })
    }

    /// Whether it has no wall beside it, at the height of a character's middle.
    fn stands_free(&self, actor: &Actor) -> bool {
        let from = self.center.with_y(actor.feet().y + actor.capsule.height / 2.0);
        let reach = self.half_width + actor.capsule.radius;
        let ways = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z];
        ways.iter().all(|way| actor.geometry().raycast(from.into(), way.to_array(), reach).is_none())
    }
}
