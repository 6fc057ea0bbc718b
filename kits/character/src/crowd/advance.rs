//! One character's turn. If its wish meets nobody, the step has made it already.
//!
//! Otherwise it goes again from its start, in substeps no longer than its radius, as far as its neighbours
//! [allow](super::allowance). The capsule solver makes each, so nobody ends in a wall. Should a wall turn it into a
//! neighbour, it is tried again with that wall as a plane, and then shorter.

use glam::{DVec3, Vec3};
use lockstride_engine::{Chunk, Entity, math};
use lockstride_physics_3d::Contact;
use lockstride_physics_3d::capsule::{Body, Outcome};

use super::allowance::{Allowance, ROUNDING};
use super::member::{Member, SLOP};
use crate::character::{COYOTE, Capsules, Landed};
use crate::scene::Scene;
use crate::step::jolt;
use crate::surface;

/// Past so many they get longer, and turn aside sooner than they must.
const MAX_SUBSTEPS: f32 = 64.0;
/// The most tries at one substep.
const MAX_TRIES: usize = 4;
/// How much further down one goes that is to land, so that it does. In metres.
const LANDING: f32 = 1e-3;

pub(super) struct Advance<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) me: &'a Member,
    pub(super) row: usize,
    pub(super) allowance: Allowance<'a>,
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

impl Advance<'_> {
    /// Gives where its feet end.
    #[inline]
    pub(super) fn make(mut self, start: &Body, capsules: &mut Capsules, chunk: &mut Chunk) -> DVec3 {
        let me = self.me;
        let reached = me.feet + me.wish.as_dvec3();
        let is_short = me.wish.length_squared() <= me.radius * me.radius;
        let is_pushed = (me.push != Vec3::ZERO) | me.is_shoved;
        if is_short & !is_pushed && !self.allowance.is_blocked(reached) {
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
        let allowed = if me.wish == Vec3::ZERO {
            me.wish
        } else {
            self.allowance.allow(me.feet, Some(Vec3::Y), Vec3::ZERO, me.wish)
        };
        // No further, or a thin wall would fit between its two places.
        let shift =
            Some((allowed + me.push).with_y(0.0)).filter(|it| it.length_squared() < 3.0 * me.radius * me.radius)?;
        let end = me.feet + shift.as_dvec3();
        if end != me.feet && !scene.figures.mover(row, me.height).is_on_open_floor(scene.geometry, end.into()) {
            return None;
        }
        capsules.position[row] = end.into();
        if allowed != me.wish {
            let left = if allowed == Vec3::ZERO { allowed } else { self.allowance.clip(me.velocity, allowed) };
            capsules.velocity[row] = (left.with_y(0.0) + 0.0).as_dvec3().into();
        }
        Some(end)
    }

    #[inline(never)]
    fn retrace(&mut self, start: &Body, [is_short, is_pushed]: [bool; 2], capsules: &mut Capsules, chunk: &mut Chunk) {
        let me = self.me;
        let alone = capsules.body(self.row);
        if capsules.embedded[self.row] != 0 {
            return;
        }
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
            self.give_way(&mut progress.body);
        }

        let lost = DVec3::from(progress.body.position).distance_squared(alone.position.into()) as f32;
        let is_embedded = progress.body.is_displaced && progress.body.crushed_by == Entity::NONE;
        if is_embedded || !progress.is_hindered && lost < SLOP * SLOP * me.grain() * me.grain() {
            return;
        }
        // A wall that the step met is still its contact, unless it has been stopped far short of that.
        let has_new_contact = progress.bump.is_some() || lost > me.radius * me.radius;
        self.keep(&mut progress, [start, &alone], has_new_contact, capsules, chunk);
    }

    /// Makes its push. What a wall takes of that is turned along it, or two abreast in a corridor would never part.
    #[inline(never)]
    fn give_way(&self, body: &mut Body) {
        let me = self.me;
        let before = DVec3::from(body.position);
        let Some(wall) = self.walk(body, me.push, false) else { return };
        let made = (DVec3::from(body.position) - before).as_vec3();
        let lost = me.push.length() - made.reject_from_normalized(me.up).length();
        // With no lean each keeps the wall on the same hand, so two at facing walls go opposite ways.
        let along = me.up.cross(wall.normal.into()).normalize_or_zero();
        let leans_back = along.dot(me.push) < -1e-3 * me.push.length();
        if lost > ROUNDING * me.grain() {
            self.walk(body, along * if leans_back { -lost } else { lost }, false);
        }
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
        if start.ground.is_none() && body.ground.is_some() != alone.ground.is_some() {
            self.amend_landing(start, body.ground.is_some(), velocity, chunk);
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

    /// For one that was in the air, and `has_landed` only if its step had not.
    #[cold]
    fn amend_landing(&self, start: &Body, has_landed: bool, velocity: &mut Vec3, chunk: &mut Chunk) {
        let me = self.me;
        if !has_landed {
            // The ground that it never reached has not ended its fall, and gives it no jump.
            let rise = DVec3::from(start.velocity).as_vec3().dot(me.up);
            *velocity = velocity.reject_from_normalized(me.up) + me.up * rise;
            chunk.set(me.entity, COYOTE, 0.0);
        } else if !me.is_firm {
            chunk.emit(me.entity, Landed { speed: math::max(-me.velocity.dot(me.up), 0.0).into() });
        }
    }

    /// Gives what is left of the `shift` for the next substep. The `wall` and `ends_grounded` are what the step found.
    #[inline]
    fn substep(&mut self, progress: &mut Progress, shift: Vec3, mut wall: Vec3, ends_grounded: bool) -> Vec3 {
        let me = self.me;
        let feet = DVec3::from(progress.body.position);
        let ground = progress.body.ground.filter(|_| ends_grounded || shift.dot(me.up) <= 0.0);
        let ground = ground.map(|ground| Vec3::from(ground.normal));
        let wanted = if ground.is_some() {
            shift.reject_from_normalized(me.up)
        } else {
            shift + self.allowance.slip(feet, shift)
        };
        let sink = me.up * if ends_grounded && ground.is_none() { LANDING } else { 0.0 };
        let mut allowed = self.allowance.allow(feet, ground, wall, wanted);
        for attempt in 0..MAX_TRIES {
            if allowed == Vec3::ZERO && sink == Vec3::ZERO {
                break;
            }
            let mut body = progress.body;
            let bump = self.walk(&mut body, allowed - sink, ground.is_none());
            let made = (DVec3::from(body.position) - feet).as_vec3();
            let is_as_asked = made.distance_squared(allowed) < ROUNDING * ROUNDING * me.grain() * me.grain();
            if self.is_in_reach(body.position.into())
                && (is_as_asked || self.allowance.is_free_to_go(feet, body.position.into(), wall))
            {
                progress.body = body;
                progress.bump = bump.or(progress.bump);
                if allowed == wanted {
                    return shift;
                }
                progress.is_hindered = true;
                progress.velocity = self.allowance.clip(progress.velocity, allowed);
                return allowed;
            }
            allowed = match bump.filter(|_| attempt == 0) {
                Some(bump) => {
                    wall = bump.normal.into();
                    self.allowance.allow(feet, ground, wall, wanted)
                }
                None => allowed / 2.0,
            };
        }
        progress.is_hindered |= wanted != Vec3::ZERO;
        progress.velocity = if ground.is_some() { me.up * progress.velocity.dot(me.up) } else { Vec3::ZERO };
        Vec3::ZERO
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
}
