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
        let Candidates { world, positions, heights, .. } = *candidates;
        let zones = world.resource::<Zones>();
        candidates.mark(|row| {
            let feet = DVec3::from(positions[row]);
            let reach = f64::from(heights[row]);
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
        let normal = wall.map(|face| level(face.normal)).or_else(|| rungs.free_side(actor, way));
        normal.inspect(|normal| state.direction = (*normal).into()).is_some()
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
        // The first tops may be those of rungs.
        let tops = || Edge::all(actor, feet, normal, 0.05..0.6 * actor.capsule.height);
        if let Some(edge) = (intent.x > 0.3).then(|| tops()?.find(|edge| edge.has_room(actor, feet))).flatten() {
            edge.keep_in(&mut actor.state);
            mantle::begin(&mut actor.state, feet, self.mantle_time);
            mantle::step(actor, self.mantle_time);
        } else if is_on_floor && intent.x <= 0.0 {
            actor.let_go(DVec3::ZERO);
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
    let pull = wall.map_or_else(
        || -normal * math::clamp(rungs.gap(actor, normal), -PULL * dt, PULL * dt),
        |face| face.pull(dt).with_y(0.0),
    );
    actor.body.velocity = velocity.into();
    actor.slide(velocity * dt + pull);
}

/// The zone of a ladder, in a character's frame.
struct Rungs {
    center: DVec3,
    /// From there to the middles of two of its sides, the nearer first.
    sides: [DVec3; 2],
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
        let mut sides = DVec3::AXES.map(|axis| DVec3::from(frame.to_local(axis * (max - min) / 2.0)));
        let half_height = sides.iter().map(|side| side.y.abs()).sum::<f64>();
        let steepness = |index: usize| sides[index].normalize_or_zero().y.abs();
        let top_side = (0..3).max_by(|a, b| steepness(*a).total_cmp(&steepness(*b)))?;
        sides.swap(top_side, 2);
        let [a, b] = [sides[0], sides[1]].map(|side| side.with_y(0.0));
        let sides = if a.length() <= b.length() { [a, b] } else { [b, a] };
        Some(Self { center, sides, bottom: center.y - half_height, top: center.y + half_height })
    }

    /// The normal of the side that a character goes for along a `way`, unless the ladder has a wall to go for instead.
    fn free_side(&self, actor: &Actor, way: DVec3) -> Option<DVec3> {
        let [depth, width] = self.sides;
        let is_flat = depth.length() < 0.8 * width.length();
        let [along, across] = if is_flat || way.dot(level(depth)).abs() >= way.dot(level(width)).abs() {
            [depth, width]
        } else {
            [width, depth]
        };
        let inward = level(along) * (self.center - actor.feet()).dot(along).signum();
        let middle = self.center.with_y(actor.feet().y + actor.capsule.height / 2.0);
        let is_open = |way: DVec3, reach: f64| actor.geometry().raycast(middle.into(), way.into(), reach).is_none();
        // One who walks along a wall, past a ladder on that, goes for none. Only a flat one may have a wall near its edge.
        let spare = if is_flat { 0.02 } else { actor.capsule.radius };
        let is_free = || {
            is_open(inward, along.length() + actor.capsule.radius)
                && [across, -across].iter().all(|side| is_open(*side, across.length() + spare))
        };
        (way.dot(inward) > HEAD_ON && is_free()).then_some(-inward)
    }

    /// How far a character that has no wall within its grip is from the ladder's wall, or else from the ladder's middle.
    fn gap(&self, actor: &Actor, normal: DVec3) -> f64 {
        let to_middle = (actor.feet() - self.center).dot(normal);
        let chest = actor.feet() + DVec3::Y * (actor.capsule.height / 2.0);
        let wall = actor.geometry().raycast(chest.into(), (-normal).into(), to_middle + self.sides[1].length());
        wall.map_or(to_middle, |hit| hit.distance) - 1.01 * actor.capsule.radius
    }
}
