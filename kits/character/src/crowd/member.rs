//! One character of a crowd, and the rules between two.

use glam::{DVec3, Vec3};
use lockstride_engine::{Entity, Name, Random, math};
use lockstride_physics_3d::{Capsule, Frame, PlacedCapsule};

/// The tolerances are in grains. A character's grain is its radius, up to so many metres.
const GRAIN: f32 = 0.3;
/// A lesser overlap is a touch. That is at most 3 mm.
pub(super) const SLOP: f32 = 0.01;
/// How far one with right of way presses into another. That is at most 2.4 cm.
pub(super) const SQUEEZE: f32 = 0.08;
/// The cosine of the angle between two headings past which they meet head-on, and neither presses on the other.
const HEAD_ON: f32 = -0.5;
/// Two whose headings add up to less than this have no way in common.
const COMMON_WAY: f32 = 0.05;
/// The cosine of 8 degrees. One that heads for another's middle to within that does not slide round it.
const QUEUE: f32 = 0.99;
/// The cosine of 30 degrees. A shift that is further off the middle is a knock or a turn, and does slide.
const GLANCE: f32 = 0.866;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Turn {
    /// It has neither a wish nor a push.
    #[default]
    Standing,
    Due,
    Waiting,
    Over,
}

/// Its vectors are on the world's axes.
#[derive(Default)]
pub(super) struct Member {
    /// Where it began, until its turn is over.
    pub(super) feet: DVec3,
    pub(super) entity: Entity,
    pub(super) radius: f32,
    pub(super) height: f32,
    pub(super) up: Vec3,
    /// The shift that it would make alone, and after its turn the one that it has made.
    pub(super) wish: Vec3,
    /// How far from the middle of that it can end.
    pub(super) reach: f32,
    /// That of the step.
    pub(super) velocity: Vec3,
    /// Its move input.
    pub(super) heading: Vec3,
    /// The shift that takes it out of those that it overlaps.
    pub(super) push: Vec3,
    /// Whether it gives way to nobody, since the level or a kit holds it.
    pub(super) is_firm: bool,
    /// Whether its step was a short one along a level floor, and changed nothing but its place and its velocity.
    pub(super) is_on_floor: bool,
    /// Whether its wish is another's doing, and so none that the step has made.
    pub(super) is_shoved: bool,
    /// In the last tick.
    pub(super) was_pushed: bool,
    /// How many it overlaps, up to 255.
    pub(super) overlaps: u8,
    pub(super) turn: Turn,
    /// Its turn to [hand on](super::heap::relay) a push of the level.
    pub(super) relay: Turn,
}

impl Member {
    #[inline(never)]
    pub(super) fn tilt(&mut self, frame: &Frame) {
        self.up = DVec3::from(frame.up()).as_vec3();
        self.is_on_floor = false;
        self.heading = frame.normal_to_world(self.heading.into()).into();
    }

    /// Whether it is the same capsule in the same place.
    #[inline(always)]
    pub(super) fn coincides(&self, other: &Self) -> bool {
        (self.feet == other.feet) & (self.up == other.up) & ([self.radius, self.height] == [other.radius, other.height])
    }

    #[inline(always)]
    pub(super) fn grain(&self) -> f32 {
        math::min(self.radius, GRAIN)
    }

    #[inline(always)]
    pub(super) fn end_turn(&mut self, feet: DVec3) {
        self.wish = (feet - self.feet).as_vec3();
        self.feet = feet;
        self.turn = Turn::Over;
    }

    /// Whether another is ahead of it, and has yet to move.
    #[inline(always)]
    pub(super) fn waits_for(&self, other: &Self) -> bool {
        (other.turn == Turn::Due) & (self.wish.dot((other.feet - self.feet).as_vec3()) > 0.0)
    }

    /// The shortest way from another's axis to its own, if its feet were at a place.
    #[inline(always)]
    pub(super) fn way_from(&self, other: &Self, feet: DVec3) -> Vec3 {
        if (self.up.y != 1.0) | (other.up.y != 1.0) {
            return self.tilted_way_from(other, feet);
        }
        let apart = (feet - other.feet).as_vec3();
        let span = self.radius + other.radius;
        apart.with_y(math::max(apart.y + span - other.height, 0.0) + math::min(apart.y + self.height - span, 0.0))
    }

    #[inline(never)]
    fn tilted_way_from(&self, other: &Self, feet: DVec3) -> Vec3 {
        let [mine, theirs] = [(self, feet), (other, other.feet)].map(|(it, feet)| {
            let capsule = Capsule { radius: it.radius.into(), height: it.height.into() };
            PlacedCapsule::new(it.entity, capsule, feet.into(), it.up.as_dvec3().into())
        });
        DVec3::from(mine.way_from(&theirs)).as_vec3()
    }

    /// Whether it has right of way, and whether the other has. `apart` is the way from that.
    ///
    /// Of two that steer much the same way, it is with the one that is ahead along their headings. So none who block
    /// each other are equals, and an arch has no keystone.
    ///
    /// Of two that meet head-on, that one takes it only if they are [wedged](Self::is_wedged) at its `wall`.
    #[inline(always)]
    pub(super) fn right_of_way(&self, other: &Self, apart: Vec3, wall: Vec3) -> [bool; 2] {
        let agreement = self.heading.dot(other.heading);
        let lengths = self.heading.length_squared() * other.heading.length_squared();
        let are_companions = agreement * agreement.abs() > -(HEAD_ON * HEAD_ON) * lengths;
        let lead = apart.dot(self.heading + other.heading);
        let is_ahead = (lead > 1e-5) | (lead >= -1e-5) & (self.entity < other.entity);
        let has_leader = are_companions || lengths > 0.0 && self.is_wedged(other, apart, wall);
        [has_leader & is_ahead, has_leader & !is_ahead]
    }

    /// Whether a wall bars the way that two have in common and turns it into the other, as the jamb of a door does.
    #[inline(never)]
    fn is_wedged(&self, other: &Self, apart: Vec3, wall: Vec3) -> bool {
        let way = self.heading + other.heading;
        let lean = math::max(wall.dot(way), wall.dot(other.heading));
        let is_at_jamb = lean < -COMMON_WAY / 2.0 && wall.dot(apart) < -1e-3 * self.radius;
        // Only right of way takes one so deep. So it lasts while that presses on, though it has left the jamb.
        let is_pressing =
            self.radius + other.radius - apart.length() > 0.75 * SLOP * math::min(self.grain(), other.radius);
        way.length_squared() > COMMON_WAY * COMMON_WAY && (is_at_jamb || is_pressing)
    }

    /// Whether it walks at the middle of one who does not come toward it. `normal` is the direction from that.
    #[inline(always)]
    pub(super) fn queues_behind(&self, other: &Self, normal: Vec3, shift: Vec3) -> bool {
        let is_within = |way: Vec3, cosine: f32| {
            let along = -normal.dot(way);
            along * along.abs() > cosine * cosine * way.length_squared()
        };
        is_within(self.heading, QUEUE) & is_within(shift, GLANCE) & (self.heading.dot(other.heading) >= 0.0)
    }

    /// How deep one with right of way may go.
    #[inline(always)]
    pub(super) fn squeeze(&self, other: &Self) -> f32 {
        SQUEEZE * math::min(self.grain(), other.radius)
    }

    /// Whether the two are to be pushed apart. That begins when they are deeper in each other than any move leaves
    /// them, and goes on until they only touch.
    #[inline(always)]
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.is_within(other, self.feet, if self.was_pushed | other.was_pushed { SLOP } else { SLOP + SQUEEZE })
    }

    /// Whether its feet at a place would be more than so many grains deep in another.
    #[inline(always)]
    pub(super) fn is_within(&self, other: &Self, feet: DVec3, depth: f32) -> bool {
        let distance = self.radius + other.radius - depth * math::min(self.grain(), other.radius);
        self.way_from(other, feet).length_squared() < distance * distance
    }

    /// Its share of the way out of one that it overlaps, of which a part `give` is made in a tick. The thinner gives
    /// way more.
    pub(super) fn push_from(&self, other: &Self, give: f32) -> Vec3 {
        let apart = self.way_from(other, self.feet);
        let [mine, theirs] = [self.radius, other.radius].map(|radius| radius * radius);
        let share = match [self.is_firm, other.is_firm] {
            [true, false] => 0.0,
            [false, true] => math::min(2.0 * give, 1.0),
            _ => give * theirs / (mine + theirs),
        };
        self.aside(other, apart) * ((self.radius + other.radius - apart.length()) * share)
    }

    /// The level direction away from another. Two on one axis go opposite ways, which their entities pick.
    pub(super) fn aside(&self, other: &Self, apart: Vec3) -> Vec3 {
        let level = apart.reject_from_normalized(self.up);
        if level.length_squared() > 1e-12 {
            return level.normalize();
        }
        let [first, second] = [self.entity.min(other.entity), self.entity.max(other.entity)];
        let dice = Random::new(0, first.to_bits(), const { Name::new("character.crowd") }).unit(second);
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * dice);
        let (across, along) = self.up.any_orthonormal_pair();
        (across * cos as f32 + along * sin as f32) * if self.entity == first { 1.0 } else { -1.0 }
    }

    /// The shift, of at most `most`, that takes one who stands out of the way of its wish.
    #[inline(never)]
    pub(super) fn shove(&self, other: &Self, most: f32) -> Vec3 {
        let apart = other.way_from(self, other.feet);
        let away = other.aside(self, apart);
        let depth = self.wish.dot(away) + self.radius + other.radius - apart.length();
        if depth > 0.0 && !other.is_firm { away * math::min(depth, most) } else { Vec3::ZERO }
    }
}
