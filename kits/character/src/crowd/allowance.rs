//! Where its neighbours allow a character to go.
//!
//! Each gives a plane that has all of that neighbour behind it, and the shift is the nearest to the wanted one that is
//! in front of them all.

use std::hint::select_unpredictable;

use glam::{DVec3, Vec3};
use lockstride_engine::math;

use super::member::{Member, SLOP, SQUEEZE, Turn};
use super::planes::{Plane, Planes};

/// A lesser distance is rounding, in grains.
pub(super) const ROUNDING: f32 = 2e-4;
/// One on the ground that is left with less than this part of its shift stands still, or a throng would creep for ever.
const FRICTION: f32 = 0.05;
/// One that comes down nearer than this to the crown of a head slips aside by as much, in its radii.
const CROWN: f32 = 0.1;

pub(super) struct Allowance<'a> {
    pub(super) me: &'a Member,
    pub(super) members: &'a [Member],
    pub(super) neighbours: &'a [u32],
    pub(super) planes: &'a mut Planes,
    pub(super) tick_rate: f32,
}

impl<'a> Allowance<'a> {
    /// The nearest shift to the `wanted` one that goes into nobody, and backs off from those with right of way.
    pub(super) fn allow(&mut self, feet: DVec3, ground: Option<Vec3>, wall: Vec3, wanted: Vec3) -> Vec3 {
        let grain = self.me.grain();
        self.gather(feet, ground, wall, wanted);
        let asked = wanted;
        let wanted = self.planes.grip(wanted);
        let retreat =
            self.planes.0.iter().fold(Vec3::ZERO, |sum, plane| sum + plane.normal * math::max(plane.offset, 0.0));
        let is_pressed = retreat.length_squared() > SLOP * SLOP * grain * grain;
        let half = asked.length() / 2.0;
        let reach = half + SQUEEZE * grain;
        let best = self.planes.nearest(wanted).filter(|shift| shift.distance_squared(asked / 2.0) <= reach * reach);
        // With too little room it takes what there is, and so presses on those behind it in turn.
        let allowed = best.unwrap_or_else(|| {
            self.planes.0.iter_mut().for_each(|plane| plane.offset = math::min(plane.offset, 0.0));
            let rise = wanted.project_onto_normalized(self.me.up);
            let target = if is_pressed { retreat.clamp_length_max(SQUEEZE * grain) + rise } else { wanted };
            self.planes.nearest(target).unwrap_or(Vec3::ZERO)
        });
        let least =
            if ground.is_some() & !is_pressed { FRICTION * math::min(2.0 * half, grain) } else { ROUNDING * grain };
        if (allowed.length_squared() < least * least) & (allowed != asked) { Vec3::ZERO } else { allowed }
    }

    /// The planes of a body on the `ground` are level, and allow for its slope.
    #[inline]
    fn gather(&mut self, feet: DVec3, ground: Option<Vec3>, wall: Vec3, wanted: Vec3) {
        let me = self.me;
        let planes = &mut self.planes.0;
        planes.clear();
        let mut add = |mut normal: Vec3, mut offset: f32, owner: Option<u32>, grips: bool| {
            let rise = normal.dot(me.up);
            if let Some(ground) = ground.filter(|_| rise != 0.0) {
                normal -= ground * (rise / math::max(ground.dot(me.up), 0.05));
                let length = math::max(normal.length(), 1e-4);
                normal /= length;
                offset /= length;
            }
            planes.push(Plane { normal, offset, owner, grips });
        };
        if wall != Vec3::ZERO {
            add(wall, math::min(wall.dot(wanted), 0.0), None, false);
        }
        for &row in self.neighbours {
            let other = &self.members[row as usize];
            let apart = me.way_from(other, feet);
            let distance = apart.length();
            let depth = me.radius + other.radius - distance;
            let [mine, theirs] =
                me.right_of_way(other, apart, wall).map(|has| f32::from(u8::from(has)) * me.squeeze(other));
            // It puts up with a touch, or one that fidgets would shake all who are behind it.
            let retreat = math::clamp(depth - theirs * (SLOP / SQUEEZE), 0.0, theirs);
            let normal = apart * (1.0 / math::max(distance, 1e-9));
            let grips = ground.is_some() & (mine == 0.0) & me.queues_behind(other, normal, wanted);
            add(normal, math::min(depth - mine, 0.0) + retreat, Some(row), grips);
        }
    }

    /// What is left of a velocity once it gains on none of those that a shift ends against.
    pub(super) fn clip(&mut self, velocity: Vec3, shift: Vec3) -> Vec3 {
        let touch = ROUNDING * self.me.grain();
        for plane in &mut self.planes.0 {
            let other = plane.owner.map_or(self.me, |row| &self.members[row as usize]);
            let rate = select_unpredictable(other.turn == Turn::Over, self.tick_rate, 0.0);
            let retreat = math::min(plane.normal.dot(other.wish) * rate, 0.0);
            plane.offset = select_unpredictable(plane.depth(shift) > -touch, retreat, f32::NEG_INFINITY);
        }
        let left = self.planes.nearest(self.planes.grip(velocity)).unwrap_or(Vec3::ZERO);
        // A head is no ramp.
        let up = self.me.up;
        left - up * math::max(left.dot(up) - math::max(velocity.dot(up), 0.0), 0.0)
    }

    /// Nobody keeps their balance on a head.
    #[inline(never)]
    pub(super) fn slip(&self, feet: DVec3, shift: Vec3) -> Vec3 {
        let me = self.me;
        let crown = CROWN * me.radius;
        let slip = self.others().find_map(|other| {
            let apart = me.way_from(other, feet);
            let height = apart.dot(me.up);
            let lands = height > 0.0 && height + shift.dot(me.up) < me.radius + other.radius;
            (lands && apart.length_squared() - height * height < crown * crown).then(|| me.aside(other, apart) * crown)
        });
        slip.unwrap_or(Vec3::ZERO)
    }

    /// Whether its feet at a place would be in anybody.
    #[inline]
    pub(super) fn is_blocked(&self, feet: DVec3) -> bool {
        self.others().fold(false, |any, other| any | self.me.is_within(other, feet, ROUNDING))
    }

    /// Whether a move ends no deeper in anybody than it may.
    #[inline(never)]
    pub(super) fn is_free_to_go(&self, from: DVec3, to: DVec3, wall: Vec3) -> bool {
        let me = self.me;
        self.others().all(|other| {
            let before = me.way_from(other, from);
            let squeeze = if me.right_of_way(other, before, wall)[0] { SQUEEZE } else { 0.0 };
            !me.is_within(other, to, squeeze + SLOP / 2.0)
                || me.way_from(other, to).length_squared() >= before.length_squared()
        })
    }

    #[inline(always)]
    fn others(&self) -> impl Iterator<Item = &'a Member> + use<'a> {
        let members = self.members;
        self.neighbours.iter().map(move |row| &members[*row as usize])
    }
}
