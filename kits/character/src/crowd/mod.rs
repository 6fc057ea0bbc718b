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
use lockstride_engine::{Chunk, Context, Entity, Setup, math};
use lockstride_physics_3d::capsule::Body;

use crate::character::{Capsules, HEIGHT, KIND};
use crate::columns::{CROWD_PUSH, crowd_columns};
use crate::lazy::LazyColumns;
use crate::scene::Scene;
use advance::Advance;
use broad_phase::BroadPhase;
use member::{Member, SQUEEZE, Turn};
use planes::Planes;

/// The part of its last push that one in a heap goes on with. With none, a heap takes as long to spread as heat would.
const MOMENTUM: f32 = 0.9;
/// The ticks from one sorting of the members to the next.
const RENUMBERING: u64 = 16;

#[derive(Default)]
struct Crowd {
    /// Each row's body before its own move.
    starts: Vec<Body>,
    /// Each row's place in `members`, which changes no result.
    indexes: Vec<u32>,
    members: Vec<Member>,
    broad_phase: BroadPhase,
    /// The members that wait for their turn, each for those after it.
    waiting: Vec<u32>,
    planes: Planes,
    /// Whether the broad phase has found the `members` apart and still. It changes no result.
    was_at_rest: bool,
}

pub(crate) fn setup(setup: &mut Setup) {
    setup.columns(KIND, crowd_columns());
    setup.resource(Mutex::new(Crowd::default()));
}

/// Comes before any character moves.
pub(crate) fn begin(cx: &mut Context) {
    with_crowd(cx, &|crowd, capsules, chunk| {
        let lazy = LazyColumns::of(&chunk[KIND], false);
        crowd.starts.clear();
        crowd.starts.extend((0..capsules.position.len()).map(|row| lazy.with_material(capsules.body(row), row)));
    });
}

/// Comes after they all have.
pub(crate) fn resolve(cx: &mut Context) {
    if cx[KIND].is_empty() {
        return;
    }
    with_crowd(cx, &|crowd, capsules, chunk| {
        let scene = &Scene::new(chunk.world());
        let is_unchanged = crowd.enrol(scene, capsules);
        // Nobody moves, and these very capsules have been found apart.
        if is_unchanged && crowd.was_at_rest {
            return;
        }
        crowd.broad_phase.find(&crowd.members, scene.config.radius, scene.config.crowd_shove > 0.0);
        crowd.was_at_rest = is_unchanged && crowd.broad_phase.overlaps().is_empty();
        crowd.spread(scene);
        crowd.take_turns(scene, capsules, chunk);
        if scene.world.tick().is_multiple_of(RENUMBERING) {
            crowd.renumber();
        }
    });
    cx.with_resource(|world, crowd: &mut Mutex<Crowd>| {
        let crowd = crowd.get_mut().unwrap_or_else(PoisonError::into_inner);
        let table = &mut world[KIND];
        if !(table.let_sleep(CROWD_PUSH) && crowd.broad_phase.overlaps().is_empty()) {
            let pushes = &mut table[CROWD_PUSH];
            crowd.members.iter().for_each(|member| pushes[member.row as usize] = member.push.into());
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
    /// It says whether they are as the last call left them, and none has a wish or has been pushed.
    #[inline(never)]
    fn enrol(&mut self, scene: &Scene, capsules: &Capsules) -> bool {
        let heights = &scene.table[HEIGHT];
        let entities = scene.table.entities();
        let pushes = scene.table.if_awake(CROWD_PUSH);
        let is_level_moving = scene.has_platforms || scene.geometry.has_arrivals();
        let shove = (scene.config.crowd_shove * scene.dt) as f32;
        let mut is_unchanged = self.members.len() == entities.len();
        if !is_unchanged {
            self.members.resize_with(entities.len(), Member::default);
            self.indexes.clear();
            self.indexes.extend(0..entities.len() as u32);
        }
        for (row, (start, index)) in self.starts.iter_mut().zip(&self.indexes).enumerate() {
            let end = capsules.get(row);
            // A move has put it somewhere, past whoever is between.
            if (end.displaced != 0) & (end.crushed_by == Entity::NONE) {
                *start = end.body();
            }
            let is_forced = (is_level_moving | start.is_displaced)
                && start.position != end.position
                && yield_to_level(scene, row, heights[row], start);
            let is_lent =
                (scene.inputs.claimants[row] != 0) | scene.modes.rates(scene.inputs.mode[row]).is_driven_by_kit;
            let wish = (DVec3::from(end.position) - DVec3::from(start.position)).as_vec3();
            let heading = scene.inputs.heading(row);
            let is_on_floor = start.ground.is_some_and(|ground| {
                ([ground.normal, end.ground_normal, end.contact_normal] == [[0.0, 1.0, 0.0], [0.0, 1.0, 0.0], [0.0; 3]])
                    & ((ground.entity == end.carrier) & (ground.material == scene.lazy.material(row)))
                    & ((wish.y == 0.0) & (end.velocity[1] == 0.0) & !start.is_displaced)
            });
            let mut member = Member {
                feet: start.position.into(),
                entity: entities[row],
                row: row as u32,
                radius: scene.figures.size(row).radius as f32,
                height: heights[row],
                up: Vec3::Y,
                wish,
                reach: math::max(wish.length() / 2.0, shove),
                velocity: DVec3::from(end.velocity).as_vec3(),
                heading: DVec3::new(heading.x, 0.0, heading.y).as_vec3(),
                push: Vec3::ZERO,
                is_firm: is_forced | is_lent | (end.embedded != 0),
                is_on_floor,
                is_shoved: false,
                was_pushed: pushes.get(row).is_some_and(|push| *push != [0.0; 3]),
                overlaps: 0,
                turn: if wish == Vec3::ZERO { Turn::Standing } else { Turn::Due },
            };
            member.reach += SQUEEZE * member.grain();
            if !scene.figures.is_upright(row) {
                member.tilt(&scene.figures.frame(row));
            }
            let former = &mut self.members[*index as usize];
            is_unchanged =
                is_unchanged && member.turn == Turn::Standing && !member.was_pushed && member.coincides(former);
            *former = member;
        }
        is_unchanged
    }

    /// Gives a push to those that overlap already, as they do in a heap.
    fn spread(&mut self, scene: &Scene) {
        let give = math::min(scene.config.crowd_stiffness * scene.dt, 1.0) as f32;
        for &[first, second] in self.broad_phase.overlaps() {
            for [me, other] in [[first, second], [second, first]].map(|pair| pair.map(|index| index as usize)) {
                let push = self.members[me].push_from(&self.members[other], give);
                let member = &mut self.members[me];
                member.push += push;
                member.overlaps = member.overlaps.saturating_add(1);
            }
        }
        if self.broad_phase.overlaps().is_empty() {
            return;
        }
        let last = &scene.table[CROWD_PUSH];
        for member in &mut self.members {
            let momentum = if member.overlaps > 1 && !member.is_firm { MOMENTUM } else { 0.0 };
            let push = member.push + Vec3::from(last[member.row as usize]) * momentum;
            member.push = push.clamp_length_max(member.radius) + 0.0;
            if push != Vec3::ZERO {
                member.turn = Turn::Due;
            }
        }
    }

    /// A depth-first search, in which a character's turn comes after those of all in its way that are not waiting themselves.
    #[inline(never)]
    fn take_turns(&mut self, scene: &Scene, capsules: &mut Capsules, chunk: &mut Chunk) {
        let Self { starts, members, broad_phase, waiting, planes, .. } = self;
        let shove = (scene.config.crowd_shove * scene.dt) as f32;
        // Each is listed at most once for each of its neighbours.
        waiting.resize(waiting.len().max(broad_phase.room() + 2), 0);
        for first in broad_phase.order() {
            waiting[0] = first;
            let mut len = usize::from(members[first as usize].turn == Turn::Due);
            while let Some(&index) = waiting[..len].last() {
                let neighbours = broad_phase.neighbours(index);
                let index = index as usize;
                if members[index].turn == Turn::Due {
                    members[index].turn = Turn::Waiting;
                    if shove > 0.0 {
                        shove_aside(members, index, neighbours, shove);
                    }
                    let top = len;
                    for &other in neighbours {
                        waiting[len] = other;
                        len += usize::from(members[index].waits_for(&members[other as usize]));
                    }
                    if len > top {
                        continue;
                    }
                }
                len -= 1;
                let me = &members[index];
                if me.turn == Turn::Waiting {
                    let row = me.row as usize;
                    let feet =
                        Advance { scene, me, row, members, neighbours, planes }.make(&starts[row], capsules, chunk);
                    members[index].end_turn(feet);
                }
            }
        }
    }

    /// Keeps neighbours near each other in memory, from the next tick on.
    fn renumber(&mut self) {
        for (old, new) in self.broad_phase.in_sweep_order().zip(0..) {
            self.indexes[self.members[old].row as usize] = new;
        }
    }
}

/// Gives those that stand in the way of one a wish to get out of it, by at most `most`.
#[inline(never)]
fn shove_aside(members: &mut [Member], index: usize, neighbours: &[u32], most: f32) {
    for other in neighbours.iter().map(|other| *other as usize) {
        let wish = members[index].shove(&members[other], most);
        if members[other].turn == Turn::Standing && wish != Vec3::ZERO {
            members[other].wish = wish;
            members[other].is_shoved = true;
            members[other].turn = Turn::Due;
        }
    }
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
