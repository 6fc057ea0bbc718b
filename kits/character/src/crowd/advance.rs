//! One character's turn. If its wish meets nobody, the step has made it already.
//!
//! Otherwise it goes again from its start, in substeps no longer than its radius. Each neighbour gives a plane that has all of that
//! neighbour behind it, and the substep is the nearest to the wish that is in front of them all. The capsule solver makes it, so
//! nobody ends in a wall. Should a wall turn it into a neighbour, it is tried again with that wall as a plane, and then shorter.

use glam::{DVec3, Vec3};
use lockstride_engine::{Chunk, math};
use lockstride_physics_3d::Contact;
use lockstride_physics_3d::capsule::{Body, Outcome};

use super::member::{Member, SLOP, SQUEEZE, Turn};
use super::planes::{Plane, Planes};
use crate::character::Capsules;
use crate::scene::Scene;
use crate::step::jolt;
use crate::surface;

/// Past so many they get longer, and turn aside sooner than they must.
const MAX_SUBSTEPS: f32 = 64.0;
/// The most tries at one substep.
const MAX_TRIES: usize = 4;
/// A lesser distance is rounding, in grains.
const ROUNDING: f32 = 2e-4;
/// One on the ground that is left with less than this part of its shift stands still. Else a queue would buckle slowly, and a
/// throng creep for ever.
const FRICTION: f32 = 0.05;
/// How much further down one goes that is to land, so that it does. In metres.
const LANDING: f32 = 1e-3;
/// One that comes down nearer than this to the crown of a head slips aside by as much, in its radii.
const CROWN: f32 = 0.1;

pub(super) struct Advance<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) me: &'a Member,
    pub(super) row: usize,
    pub(super) members: &'a [Member],
    pub(super) neighbours: &'a [u32],
    pub(super) planes: &'a mut Planes,
}

/// How far a turn has got, on the world's axes.
struct Progress {
    body: Body,
    /// The last wall that it met.
    bump: Option<Contact>,
    /// That of the step, less what has gone into neighbours.
    velocity: Vec3,
    is_hindered: bool,
}

impl<'a> Advance<'a> {
    /// Gives where its feet end.
    #[inline]
    pub(super) fn make(mut self, start: &Body, capsules: &mut Capsules, chunk: &mut Chunk) -> DVec3 {
        let me = self.me;
        let reached = me.feet + me.wish.as_dvec3();
        let is_short = me.wish.length_squared() <= me.radius * me.radius;
        let is_pushed = (me.push != Vec3::ZERO) | me.is_shoved;
        let is_blocked = self.others().fold(false, |any, other| any | me.is_within(other, reached, ROUNDING));
        if is_short & !is_pushed & !is_blocked {
            return reached;
        }
        if me.is_on_floor & is_short
            && let Some(end) = self.cross_floor(capsules)
        {
            return end;
        }
        self.retrace(start, [is_short, is_pushed], capsules, chunk);
        capsules.position[self.row].into()
    }

    /// The way of most, which needs no solver. It gives nothing if there is more than a level floor where it would end.
    #[inline]
    fn cross_floor(&mut self, capsules: &mut Capsules) -> Option<DVec3> {
        let Self { scene, me, row, .. } = *self;
        let allowed =
            if me.wish == Vec3::ZERO { me.wish } else { self.allow(me.feet, Some(Vec3::Y), Vec3::ZERO, me.wish) };
        let end = me.feet + (allowed + me.push).with_y(0.0).as_dvec3();
        if end != me.feet && !scene.figures.mover(row, me.height).is_on_open_floor(scene.geometry, end.into()) {
            return None;
        }
        capsules.position[row] = end.into();
        if allowed != me.wish {
            let left = if allowed == Vec3::ZERO { allowed } else { self.clip(me.velocity, allowed) };
            capsules.velocity[row] = (left.with_y(0.0) + 0.0).as_dvec3().into();
        }
        Some(end)
    }

    #[inline(never)]
    fn retrace(&mut self, start: &Body, [is_short, is_pushed]: [bool; 2], capsules: &mut Capsules, chunk: &mut Chunk) {
        let me = self.me;
        let alone = capsules.body(self.row);
        let mut progress = Progress { body: *start, bump: None, velocity: me.velocity, is_hindered: is_pushed };
        let ends_grounded = alone.ground.is_some();
        let (substeps, wall) = if is_short {
            (1.0, capsules.contact_normal[self.row].into())
        } else {
            (math::min((me.wish.length() / me.radius).ceil(), MAX_SUBSTEPS), Vec3::ZERO)
        };
        let mut shift = me.wish / substeps;
        for _ in 0..substeps as u32 {
            if shift != Vec3::ZERO {
                shift = self.substep(&mut progress, shift, wall, ends_grounded);
            }
        }
        if me.wish == Vec3::ZERO {
            progress.body = self.scene.lazy.with_material(alone, self.row);
        }
        if me.push != Vec3::ZERO {
            self.walk(&mut progress.body, me.push, false);
        }

        let lost = DVec3::from(progress.body.position).distance_squared(alone.position.into()) as f32;
        if !progress.is_hindered && lost < SLOP * SLOP * me.grain() * me.grain() {
            return;
        }
        // A wall that the step met is still its contact, unless it has been stopped far short of that.
        let has_new_contact = progress.bump.is_some() || lost > me.radius * me.radius;
        self.keep(&mut progress, [start, &alone], has_new_contact, capsules, chunk);
    }

    /// Writes over what the step has left, which went from `start` to `alone`.
    #[inline]
    fn keep(
        &self,
        Progress { body, bump, velocity, .. }: &mut Progress,
        [start, alone]: [&Body; 2],
        has_new_contact: bool,
        capsules: &mut Capsules,
        chunk: &mut Chunk,
    ) {
        let Self { scene, row, .. } = *self;
        // If the step ended on the ground too, any rise is a throw.
        if body.ground.is_some() && alone.ground.is_none() {
            *velocity = velocity.reject_from_normalized(self.me.up);
        }
        let is_as_fast = *velocity == self.me.velocity;
        body.velocity = if is_as_fast { alone.velocity } else { (*velocity + 0.0).as_dvec3().into() };
        if has_new_contact {
            let mut outcome = Outcome::default();
            outcome.bump = *bump;
            outcome.bump_speed = bump.map_or(0.0, |bump| math::max(-velocity.dot(bump.normal.into()), 0.0).into());
            capsules.keep(row, body, &outcome);
        } else {
            capsules.set_body(row, body);
        }
        surface::keep_material(scene, surface::material(body), row, chunk);

        let is_level = body.position[1] == alone.position[1] && scene.figures.is_upright(row);
        if !is_level && scene.minds_jolts(row) && !self.me.is_firm {
            let frame = &scene.figures.frame(row);
            let rise = self.me.wish.dot(self.me.up).into();
            let [old, new] = [alone, body].map(|end| jolt::measure(&start.to_local(frame), &end.to_local(frame), rise));
            if new != old {
                jolt::amend(scene, new - old, row, chunk);
            }
        }
    }

    /// Gives what is left of the `shift` for the next substep. The `wall` and `ends_grounded` are what the step found.
    #[inline]
    fn substep(&mut self, progress: &mut Progress, shift: Vec3, wall: Vec3, ends_grounded: bool) -> Vec3 {
        let me = self.me;
        let feet = DVec3::from(progress.body.position);
        let ground = progress.body.ground.filter(|_| ends_grounded || shift.dot(me.up) <= 0.0);
        let ground = ground.map(|ground| Vec3::from(ground.normal));
        let wanted =
            if ground.is_some() { shift.reject_from_normalized(me.up) } else { shift + self.slip(feet, shift) };
        let sink = me.up * if ends_grounded && ground.is_none() { LANDING } else { 0.0 };
        let mut allowed = self.allow(feet, ground, wall, wanted);
        for attempt in 0..MAX_TRIES {
            if allowed == Vec3::ZERO && sink == Vec3::ZERO {
                break;
            }
            let mut body = progress.body;
            let bump = self.walk(&mut body, allowed - sink, ground.is_none());
            let made = (DVec3::from(body.position) - feet).as_vec3();
            let is_as_asked = made.distance_squared(allowed) < ROUNDING * ROUNDING * me.grain() * me.grain();
            if self.is_in_reach(body.position.into()) && (is_as_asked || self.is_free_to_go(feet, body.position.into()))
            {
                progress.body = body;
                progress.bump = bump.or(progress.bump);
                if allowed == wanted {
                    return shift;
                }
                progress.is_hindered = true;
                progress.velocity = self.clip(progress.velocity, allowed);
                return allowed;
            }
            allowed = match bump.filter(|_| attempt == 0) {
                Some(bump) => self.allow(feet, ground, bump.normal.into(), wanted),
                None => allowed / 2.0,
            };
        }
        progress.is_hindered |= wanted != Vec3::ZERO;
        progress.velocity = if ground.is_some() { me.up * progress.velocity.dot(me.up) } else { Vec3::ZERO };
        Vec3::ZERO
    }

    /// The nearest shift to the `wanted` one that goes into nobody, and backs off from those with right of way.
    fn allow(&mut self, feet: DVec3, ground: Option<Vec3>, wall: Vec3, wanted: Vec3) -> Vec3 {
        let grain = self.me.grain();
        self.gather(feet, ground, wall, wanted);
        let retreat =
            self.planes.0.iter().fold(Vec3::ZERO, |sum, plane| sum + plane.normal * math::max(plane.offset, 0.0));
        let is_pressed = retreat.length_squared() > SLOP * SLOP * grain * grain;
        let half = wanted.length() / 2.0;
        let reach = half + SQUEEZE * grain;
        let best = self.planes.nearest(wanted).filter(|shift| shift.distance_squared(wanted / 2.0) <= reach * reach);
        // With too little room it takes what there is, and so presses on those behind it in turn.
        let allowed = best.unwrap_or_else(|| {
            self.planes.0.iter_mut().for_each(|plane| plane.offset = math::min(plane.offset, 0.0));
            let rise = wanted.project_onto_normalized(self.me.up);
            let target = if is_pressed { retreat.clamp_length_max(SQUEEZE * grain) + rise } else { wanted };
            self.planes.nearest(target).unwrap_or(Vec3::ZERO)
        });
        let least =
            if ground.is_some() & !is_pressed { FRICTION * math::min(2.0 * half, grain) } else { ROUNDING * grain };
        if (allowed.length_squared() < least * least) & (allowed != wanted) { Vec3::ZERO } else { allowed }
    }

    /// The planes of a body on the `ground` are level, and allow for its slope.
    #[inline]
    fn gather(&mut self, feet: DVec3, ground: Option<Vec3>, wall: Vec3, wanted: Vec3) {
        let me = self.me;
        let planes = &mut self.planes.0;
        planes.clear();
        let mut add = |mut normal: Vec3, mut offset: f32, owner: Option<u32>| {
            let rise = normal.dot(me.up);
            if let Some(ground) = ground.filter(|_| rise != 0.0) {
                normal -= ground * (rise / math::max(ground.dot(me.up), 0.05));
                let length = math::max(normal.length(), 1e-4);
                normal /= length;
                offset /= length;
            }
            planes.push(Plane { normal, offset, owner });
        };
        if wall != Vec3::ZERO {
            add(wall, math::min(wall.dot(wanted), 0.0), None);
        }
        for &index in self.neighbours {
            let other = &self.members[index as usize];
            let apart = me.way_from(other, feet);
            let distance = apart.length();
            let depth = me.radius + other.radius - distance;
            let [spared, most] = me.right_of_way(other, apart).map(|has| f32::from(u8::from(has)) * me.squeeze(other));
            add(apart * (1.0 / math::max(distance, 1e-9)), math::min(depth - spared, most), Some(index));
        }
    }

    /// What is left of a velocity once it gains on none of those that a shift ends against.
    fn clip(&mut self, velocity: Vec3, shift: Vec3) -> Vec3 {
        let touch = ROUNDING * self.me.grain();
        let rate = 1.0 / self.scene.dt as f32;
        self.planes.0.retain_mut(|plane| {
            let is_touching = plane.depth(shift) > -touch;
            let other = plane.owner.map(|index| &self.members[index as usize]).filter(|other| other.turn == Turn::Over);
            plane.offset = other.map_or(0.0, |other| math::min(plane.normal.dot(other.wish) * rate, 0.0));
            is_touching
        });
        self.planes.nearest(velocity).unwrap_or(Vec3::ZERO)
    }

    /// Nobody keeps their balance on a head.
    #[inline(never)]
    fn slip(&self, feet: DVec3, shift: Vec3) -> Vec3 {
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

    /// Gives the wall that it meets.
    #[inline(never)]
    fn walk(&self, body: &mut Body, shift: Vec3, may_leave_ground: bool) -> Option<Contact> {
        let Self { scene, row, .. } = *self;
        let me = self.me;
        let mover = scene.figures.mover(row, me.height);
        let is_held_down = !may_leave_ground && body.ground.is_some();
        let frame = mover.frame();
        let mut moved = body.to_local(frame);
        let [x, y, z] = frame.to_local(shift.as_dvec3());
        let outcome = mover.walk(scene.geometry, &mut moved, [x, if is_held_down { 0.0 } else { y }, z]);
        *body = moved.to_world(frame, body.position);
        outcome.bump.map(|bump| bump.to_world(frame))
    }

    /// Whether the broad phase has found all that it can touch in a place. Walls may have led it elsewhere.
    fn is_in_reach(&self, feet: DVec3) -> bool {
        let me = self.me;
        let stray = ((feet - me.feet).as_vec3() - me.wish / 2.0).reject_from_normalized(me.up);
        stray.length() <= me.reach + SLOP * me.grain()
    }

    /// Whether a move ends no deeper in anybody than it may.
    #[inline(never)]
    fn is_free_to_go(&self, from: DVec3, to: DVec3) -> bool {
        let me = self.me;
        self.others().all(|other| {
            let before = me.way_from(other, from);
            let squeeze = if me.right_of_way(other, before)[0] { SQUEEZE } else { 0.0 };
            !me.is_within(other, to, squeeze + SLOP / 2.0)
                || me.way_from(other, to).length_squared() >= before.length_squared()
        })
    }

    #[inline(always)]
    fn others(&self) -> impl Iterator<Item = &'a Member> + use<'a> {
        let members = self.members;
        self.neighbours.iter().map(move |index| &members[*index as usize])
    }
}
