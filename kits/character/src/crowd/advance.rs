//! One character's turn. If its wish meets nobody, the step has made it already.
//!
//! Otherwise it goes again from its start, in substeps no longer than its radius. Each neighbour gives a plane that has all of that
//! neighbour behind it, and the substep is the nearest to the wish that is in front of them all. The capsule solver makes it, so
//! nobody ends in a wall. Should a wall turn it into a neighbour, it is tried once more with that wall as a plane.

use glam::{DVec3, Vec3};
use lockstride_engine::{Chunk, math};
use lockstride_physics_3d::capsule::{Body, Mover, Outcome};

use super::member::{Member, RightOfWay, SLOP, Turn};
use super::planes::{Plane, Planes};
use crate::character::Capsules;
use crate::scene::Scene;
use crate::surface;

/// Past so many they get longer, and turn aside sooner than they must.
const MAX_SUBSTEPS: f32 = 64.0;
/// A shorter shift is none, in radii. Else a crowd that has jammed would creep for ever.
const STILL: f32 = 1e-4;
/// How much further down one goes that is to land, so that it does. In metres.
const LANDING: f32 = 1e-3;
/// One that comes down nearer than this to the crown of a head slips aside by as much, in its radii.
const CROWN: f32 = 0.1;

pub(super) struct Advance<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) members: &'a [Member],
    pub(super) neighbours: &'a [u32],
    pub(super) planes: &'a mut Planes,
    pub(super) row: usize,
}

/// How far a turn has got.
struct Progress {
    /// On the world's axes, as are the others.
    body: Body,
    outcome: Outcome,
    /// That of the step, less what has gone into neighbours.
    velocity: Vec3,
    /// The normal of the last wall that it met, or zero.
    wall: Vec3,
    is_hindered: bool,
}

impl<'a> Advance<'a> {
    /// Gives where its feet end.
    pub(super) fn make(mut self, start: &Body, capsules: &mut Capsules, chunk: &mut Chunk) -> DVec3 {
        let me = self.me();
        let reached = DVec3::from(capsules.position[self.row]);
        let is_short = me.wish.length_squared() <= me.radius * me.radius;
        let is_own_wish = me.push == Vec3::ZERO && reached != me.feet;
        if is_short && is_own_wish && self.others().all(|other| self.clearance(other, reached) >= 0.0) {
            return reached;
        }

        let alone = capsules.body(self.row);
        let velocity = DVec3::from(alone.velocity).as_vec3();
        let wall = if is_short { capsules.contact_normal[self.row].into() } else { Vec3::ZERO };
        let body = self.scene.with_material(*start, self.row);
        let mut progress = Progress { body, outcome: Outcome::default(), velocity, wall, is_hindered: !is_own_wish };
        let substeps = if is_short { 1.0 } else { math::min((me.wish.length() / me.radius).ceil(), MAX_SUBSTEPS) };
        let mut shift = me.wish / substeps;
        for _ in 0..substeps as u32 {
            shift = self.substep(&mut progress, shift, alone.ground.is_some(), capsules);
            progress.wall = Vec3::ZERO;
        }
        if me.push != Vec3::ZERO {
            (progress.body, progress.outcome) = self.walk(&progress.body, me.push.clamp_length_max(me.radius), false);
        }

        let Progress { mut body, outcome, .. } = progress;
        let lost = DVec3::from(body.position).distance_squared(reached) as f32;
        if !progress.is_hindered && lost < SLOP * SLOP * me.radius * me.radius {
            return reached;
        }
        // A step that ended on the ground may be rising still, if that ground has thrown it.
        if body.ground.is_some() && alone.ground.is_none() {
            progress.velocity = progress.velocity.reject_from_normalized(me.up);
        }
        body.velocity =
            if progress.velocity == velocity { alone.velocity } else { (progress.velocity + 0.0).as_dvec3().into() };
        // A wall that the step met is still its contact, unless it has been stopped far short of that.
        if outcome.bump.is_some() || lost > me.radius * me.radius {
            capsules.keep(self.row, &body, &outcome);
        } else {
            capsules.set_body(self.row, &body);
        }
        surface::keep_material(self.scene, surface::material(&body), self.row, chunk);
        body.position.into()
    }

    /// Gives what is left of the `shift` for the next substep. `ends_grounded` is what the step found.
    fn substep(&mut self, progress: &mut Progress, shift: Vec3, ends_grounded: bool, capsules: &Capsules) -> Vec3 {
        let me = self.me();
        let feet = DVec3::from(progress.body.position);
        let ground = progress.body.ground.filter(|_| ends_grounded || shift.dot(me.up) <= 0.0);
        let ground = ground.map(|ground| Vec3::from(ground.normal));
        let wanted =
            if ground.is_some() { shift.reject_from_normalized(me.up) } else { shift + self.slip(feet, shift) };
        for _ in 0..2 {
            self.gather(feet, ground, progress.wall, wanted);
            let allowed = self.allow(wanted);
            if allowed != wanted {
                progress.is_hindered = true;
                progress.velocity = self.clip(progress.velocity, allowed, capsules);
            }
            if allowed == Vec3::ZERO && (ground.is_some() || !ends_grounded) {
                break;
            }
            let sink = f32::from(ends_grounded) * LANDING;
            let (body, outcome) = self.walk(&progress.body, allowed - me.up * sink, ground.is_none());
            if self.is_free_to_go(feet, body.position.into()) {
                progress.body = body;
                progress.outcome = outcome;
                return if allowed == wanted { shift } else { allowed };
            }
            progress.is_hindered = true;
            let Some(bump) = outcome.bump else { break };
            progress.wall = bump.normal.into();
        }
        Vec3::ZERO
    }

    /// Those of a body on the `ground` are level, and allow for its slope.
    fn gather(&mut self, feet: DVec3, ground: Option<Vec3>, wall: Vec3, wanted: Vec3) {
        let me = self.me();
        let slope = ground.map_or(Vec3::ZERO, |ground| ground / math::max(ground.dot(me.up), 0.05));
        let planes = &mut self.planes.0;
        planes.clear();
        let mut add = |way: Vec3, depth: f32, row: Option<u32>| {
            let way = way - slope * way.dot(me.up);
            let length = way.length();
            if length > 1e-5 {
                planes.push(Plane { normal: way / length, offset: depth / length, row });
            }
        };
        add(wall, math::min(wall.dot(wanted), 0.0), None);
        for &row in self.neighbours {
            let other = &self.members[row as usize];
            let apart = me.way_from(other, feet);
            let distance = apart.length();
            let depth = me.radius + other.radius - distance;
            let depth = match me.right_of_way(other, apart) {
                RightOfWay::Mine => math::min(depth - me.squeeze(other), 0.0),
                RightOfWay::Theirs => math::min(depth, me.squeeze(other)),
                RightOfWay::Neither => math::min(depth, 0.0),
            };
            add(apart, depth * distance, Some(row));
        }
    }

    /// One that has no room to back off only goes no deeper.
    fn allow(&mut self, wanted: Vec3) -> Vec3 {
        let radius = self.me().radius;
        let reach = wanted.length() / 2.0 + super::member::SQUEEZE * radius;
        let within_reach = |shift: Vec3| wanted / 2.0 + (shift - wanted / 2.0).clamp_length_max(reach);
        let allowed = match self.planes.nearest(wanted) {
            Some(shift) if shift.distance_squared(wanted / 2.0) <= reach * reach => shift,
            best => {
                self.planes.0.iter_mut().for_each(|plane| plane.offset = math::min(plane.offset, 0.0));
                self.planes.nearest(best.map_or(wanted, within_reach)).unwrap_or(Vec3::ZERO)
            }
        };
        let least = STILL * radius;
        if allowed != wanted && allowed.length_squared() < least * least { Vec3::ZERO } else { allowed }
    }

    /// What is left of a velocity once it gains on none of those that a shift ends against.
    fn clip(&mut self, velocity: Vec3, shift: Vec3, capsules: &Capsules) -> Vec3 {
        let touch = STILL * self.me().radius;
        self.planes.0.retain_mut(|plane| {
            let is_touching = plane.depth(shift) > -touch;
            let mover = plane.row.map(|row| row as usize).filter(|row| self.members[*row].turn == Turn::Over);
            let theirs = mover.map_or(Vec3::ZERO, |row| DVec3::from(capsules.velocity[row]).as_vec3());
            plane.offset = math::min(plane.normal.dot(theirs), 0.0);
            is_touching
        });
        let clipped = self.planes.nearest(velocity).unwrap_or(Vec3::ZERO);
        if clipped.length_squared() < 1e-6 { Vec3::ZERO } else { clipped }
    }

    /// Nobody keeps their balance on a head.
    fn slip(&self, feet: DVec3, shift: Vec3) -> Vec3 {
        let me = self.me();
        let crown = CROWN * me.radius;
        let slip = self.others().find_map(|other| {
            let apart = me.way_from(other, feet);
            let height = apart.dot(me.up);
            let lands = height > 0.0 && height + shift.dot(me.up) < me.radius + other.radius;
            (lands && apart.length_squared() - height * height < crown * crown).then(|| me.aside(other, apart) * crown)
        });
        slip.unwrap_or(Vec3::ZERO)
    }

    #[inline(never)]
    fn walk(&self, body: &Body, shift: Vec3, may_leave_ground: bool) -> (Body, Outcome) {
        let mover: Mover = self.scene.figures.mover(self.row, self.me().height);
        let frame = mover.frame();
        let mut moved = body.to_local(frame);
        let mut shift = frame.to_local(shift.as_dvec3());
        if !may_leave_ground && moved.ground.is_some() {
            shift[1] = 0.0;
        }
        let mut outcome = mover.walk(self.scene.geometry, &mut moved, shift);
        outcome.bump = outcome.bump.map(|bump| bump.to_world(frame));
        (moved.to_world(frame, body.position), outcome)
    }

    /// Whether a move ends no deeper in anybody than it may.
    fn is_free_to_go(&self, from: DVec3, to: DVec3) -> bool {
        let me = self.me();
        self.others().all(|other| {
            let after = me.way_from(other, to);
            let span = me.radius + other.radius;
            let touch = span * (1.0 - SLOP / 2.0);
            after.length_squared() >= touch * touch || {
                let before = me.way_from(other, from);
                let is_mine = me.right_of_way(other, before) == RightOfWay::Mine;
                let least = if is_mine { touch - me.squeeze(other) } else { touch };
                after.length() >= math::min(least, before.length() - STILL * me.radius)
            }
        })
    }

    /// It is negative if the two overlap.
    #[inline(always)]
    fn clearance(&self, other: &Member, feet: DVec3) -> f32 {
        let span = (self.me().radius + other.radius) * (1.0 - STILL);
        self.me().way_from(other, feet).length_squared() - span * span
    }

    #[inline(always)]
    fn me(&self) -> &'a Member {
        &self.members[self.row]
    }

    #[inline(always)]
    fn others(&self) -> impl Iterator<Item = &'a Member> + use<'a> {
        let members = self.members;
        self.neighbours.iter().map(move |row| &members[*row as usize])
    }
}
