//! Characters that are solid to each other.
//!
//! The step moves each as if it were alone, whatever its mode, its move or its layers. That is only its *wish*:
//!
//! 1. The [`broad_phase`] pairs those whose wishes can bring them together. Most have no partner, and are done.
//! 2. The others go back to where they began, and take turns. Each lets those in its way go first, so a line moves as one.
//! 3. In its turn, one makes its [`advance`] among the others where they then are. So no two ever take the same room, and all that
//!    a character can lose is its own move.
//!
//! The order of the turns follows from where they are, and on a tie from their entities.

mod advance;
mod broad_phase;
mod member;
mod planes;

use std::sync::{Mutex, PoisonError};

use glam::{DVec3, Vec3};
use lockstride_engine::{Chunk, Context, Setup, math};
use lockstride_physics_3d::capsule::Body;

use crate::character::{Capsules, HEIGHT, KIND};
use crate::columns::{CROWD_PUSH, crowd_columns};
use crate::scene::Scene;
use advance::Advance;
use broad_phase::BroadPhase;
use member::{Member, Turn};
use planes::Planes;

/// The part of its last push that one in a heap goes on with. With none, a heap takes as long to spread as heat would.
const MOMENTUM: f32 = 0.9;

/// The first two lists are in row order.
#[derive(Default)]
struct Crowd {
    /// Each body before its own move.
    starts: Vec<Body>,
    members: Vec<Member>,
    broad_phase: BroadPhase,
    /// The rows that wait for their turn, each for those after it.
    waiting: Vec<u32>,
    planes: Planes,
}

pub(crate) fn setup(setup: &mut Setup) {
    setup.columns(KIND, crowd_columns());
    setup.resource(Mutex::new(Crowd::default()));
}

/// Comes before any character moves.
pub(crate) fn begin(cx: &mut Context) {
    with_crowd(cx, &|crowd, capsules, _| {
        crowd.starts.clear();
        crowd.starts.extend((0..capsules.position.len()).map(|row| capsules.body(row)));
    });
}

/// Comes after they all have.
pub(crate) fn resolve(cx: &mut Context) {
    with_crowd(cx, &|crowd, capsules, chunk| {
        let scene = &Scene::new(chunk.world());
        crowd.enrol(scene, capsules);
        crowd.broad_phase.find(&crowd.members, scene.config.radius, scene.config.crowd_shove * scene.dt);
        crowd.spread(scene);
        crowd.take_turns(scene, capsules, chunk);
    });
    cx.with_resource(|world, crowd: &mut Mutex<Crowd>| {
        let crowd = crowd.get_mut().unwrap_or_else(PoisonError::into_inner);
        let table = &mut world[KIND];
        if !(table.let_sleep(CROWD_PUSH) && crowd.broad_phase.overlaps().is_empty()) {
            table[CROWD_PUSH].iter_mut().zip(&crowd.members).for_each(|(push, member)| *push = member.push.into());
        }
    });
}

/// The whole table is one chunk, since a turn depends on those before it.
fn with_crowd(cx: &mut Context, work: &(dyn Fn(&mut Crowd, &mut Capsules, &mut Chunk) + Sync)) {
    let rows = cx[KIND].len();
    cx.parallel(KIND, rows, Capsules::query(), |mut capsules, chunk| {
        let crowd = chunk.world().resource::<Mutex<Crowd>>();
        work(&mut crowd.lock().unwrap_or_else(PoisonError::into_inner), &mut capsules, chunk);
    });
}

impl Crowd {
    fn enrol(&mut self, scene: &Scene, capsules: &Capsules) {
        let heights = &scene.table[HEIGHT];
        let entities = scene.table.entities();
        let is_level_moving = scene.has_platforms || scene.geometry.has_arrivals();
        self.members.clear();
        self.members.extend(self.starts.iter_mut().enumerate().map(|(row, start)| {
            let end = capsules.position[row];
            let is_forced = (is_level_moving | start.is_displaced)
                && start.position != end
                && yield_to_level(scene, row, heights[row], start);
            let is_lent =
                (scene.inputs.claimants[row] != 0) | scene.modes.rates(scene.inputs.mode[row]).is_driven_by_kit;
            let wish = (DVec3::from(end) - DVec3::from(start.position)).as_vec3();
            let heading = scene.inputs.heading(row);
            let mut member = Member {
                feet: start.position.into(),
                entity: entities[row],
                radius: scene.figures.size(row).radius as f32,
                height: heights[row],
                up: Vec3::Y,
                wish,
                heading: DVec3::new(heading.x, 0.0, heading.y).as_vec3(),
                push: Vec3::ZERO,
                is_firm: is_forced | is_lent | (capsules.embedded[row] != 0),
                overlaps: 0,
                turn: Turn::Due,
            };
            if !scene.figures.is_upright(row) {
                member.tilt(&scene.figures.frame(row));
            }
            member
        }));
    }

    /// Gives a push to those that overlap already, as they do in a heap.
    fn spread(&mut self, scene: &Scene) {
        let give = math::min(scene.config.crowd_stiffness * scene.dt, 1.0) as f32;
        for &[first, second] in self.broad_phase.overlaps() {
            for [me, other] in [[first, second], [second, first]].map(|pair| pair.map(|row| row as usize)) {
                let push = self.members[me].push_from(&self.members[other], give);
                let member = &mut self.members[me];
                member.push += push;
                member.overlaps = member.overlaps.saturating_add(1);
            }
        }
        if self.broad_phase.overlaps().is_empty() {
            return;
        }
        for (member, last) in self.members.iter_mut().zip(&scene.table[CROWD_PUSH]) {
            let momentum = if member.overlaps > 1 && !member.is_firm { MOMENTUM } else { 0.0 };
            let push = member.push + Vec3::from(*last) * momentum;
            member.push = push.clamp_length_max(member.radius) + 0.0;
        }
    }

    /// A depth-first search, in which a character's turn comes after those of all in its way that are not waiting themselves.
    fn take_turns(&mut self, scene: &Scene, capsules: &mut Capsules, chunk: &mut Chunk) {
        let Self { starts, members, broad_phase, waiting, planes } = self;
        let shove = (scene.config.crowd_shove * scene.dt) as f32;
        waiting.reserve(members.len());
        for first in broad_phase.order() {
            if members[first as usize].turn == Turn::Due && members[first as usize].is_moving() {
                waiting.push(first);
            }
            while let Some(&row) = waiting.last() {
                let neighbours = broad_phase.neighbours(row);
                let row = row as usize;
                members[row].turn = Turn::Waiting;
                if let Some(ahead) = next_in_way(members, row, neighbours, shove) {
                    waiting.push(ahead);
                    continue;
                }
                waiting.pop();
                let advance = Advance { scene, members, neighbours, planes, row };
                let feet = advance.make(&starts[row], capsules, chunk);
                let member = &mut members[row];
                member.wish = (feet - member.feet).as_vec3();
                member.feet = feet;
                member.turn = Turn::Over;
            }
        }
    }
}

/// A neighbour that is to go first. One that stands is given a wish to get out of the way, by at most `shove`.
#[inline]
fn next_in_way(members: &mut [Member], row: usize, neighbours: &[u32], shove: f32) -> Option<u32> {
    neighbours.iter().copied().find(|&other| {
        let Ok([me, other]) = members.get_disjoint_mut([row, other as usize]) else { return false };
        if other.turn != Turn::Due {
            return false;
        }
        if other.is_moving() {
            return me.wish.dot(me.way_from(other, me.feet)) < 0.0;
        }
        if shove > 0.0 {
            other.wish = me.shove(other, shove);
        }
        other.is_moving()
    })
}

/// Platforms and solids move a body whoever is in the way, so that part of its step is no wish. It says whether they pushed it.
#[inline(never)]
fn yield_to_level(scene: &Scene, row: usize, height: f32, start: &mut Body) -> bool {
    let mover = scene.figures.mover(row, height);
    let mut body = start.to_local(mover.frame());
    let before = DVec3::from(body.position);
    let ride = mover.ride(scene.geometry, &mut body);
    if body.is_displaced || scene.geometry.has_arrivals() {
        mover.depenetrate(scene.geometry, &mut body);
    }
    *start = body.to_world(mover.frame(), start.position);
    let pushed = DVec3::from(body.position) - before - DVec3::from(ride.carry);
    pushed.with_y(0.0).length_squared() > 1e-6
}
