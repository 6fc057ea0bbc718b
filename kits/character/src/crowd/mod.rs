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
use crate::lazy::LazyColumns;
use crate::scene::Scene;
use advance::Advance;
use broad_phase::BroadPhase;
use member::{Member, SQUEEZE, Turn};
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
    /// It says whether they are as the last call left them, and none has a wish or has been pushed.
    #[inline(never)]
    fn enrol(&mut self, scene: &Scene, capsules: &Capsules) -> bool {
        let heights = &scene.table[HEIGHT];
        let entities = scene.table.entities();
        let pushes = scene.table.if_awake(CROWD_PUSH);
        let is_level_moving = scene.has_platforms || scene.geometry.has_arrivals();
        let shove = (scene.config.crowd_shove * scene.dt) as f32;
        let mut is_unchanged = self.members.len() == entities.len();
        self.members.resize_with(entities.len(), Member::default);
        for (row, (start, former)) in self.starts.iter_mut().zip(&mut self.members).enumerate() {
            let end = capsules.get(row);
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
                radius: scene.figures.size(row).radius as f32,
                height: heights[row],
                up: Vec3::Y,
                wish,
                reach: math::max(wish.length() / 2.0, shove),
                heading: DVec3::new(heading.x, 0.0, heading.y).as_vec3(),
                push: Vec3::ZERO,
                is_firm: is_forced | is_lent | (end.embedded != 0),
                is_on_floor,
                was_pushed: pushes.get(row).is_some_and(|push| *push != [0.0; 3]),
                overlaps: 0,
                turn: if wish == Vec3::ZERO { Turn::Standing } else { Turn::Due },
            };
            member.reach += SQUEEZE * member.grain();
            if !scene.figures.is_upright(row) {
                member.tilt(&scene.figures.frame(row));
            }
            is_unchanged &= (member.turn == Turn::Standing) & !member.was_pushed && member.coincides(former);
            *former = member;
        }
        is_unchanged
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
        // Each is listed once at most for each of its neighbours.
        waiting.resize(waiting.len().max(broad_phase.room() + 2), 0);
        for first in broad_phase.order() {
            waiting[0] = first;
            let mut len = usize::from(members[first as usize].turn == Turn::Due);
            while let Some(&row) = waiting[..len].last() {
                let neighbours = broad_phase.neighbours(row);
                let row = row as usize;
                if members[row].turn == Turn::Due {
                    members[row].turn = Turn::Waiting;
                    if shove > 0.0 {
                        shove_aside(members, row, neighbours, shove);
                    }
                    let top = len;
                    for &other in neighbours {
                        waiting[len] = other;
                        len += usize::from(members[row].waits_for(&members[other as usize]));
                    }
                    if len > top {
                        continue;
                    }
                }
                len -= 1;
                if members[row].turn == Turn::Waiting {
                    let feet = Advance { scene, members, neighbours, planes, row }.make(&starts[row], capsules, chunk);
                    let member = &mut members[row];
                    member.wish = (feet - member.feet).as_vec3();
                    member.feet = feet;
                    member.turn = Turn::Over;
                }
            }
        }
    }
}

/// Gives those that stand in the way of one a wish to get out of it, by at most `most`.
#[inline(never)]
fn shove_aside(members: &mut [Member], row: usize, neighbours: &[u32], most: f32) {
    for other in neighbours.iter().map(|other| *other as usize) {
        let wish = members[row].shove(&members[other], most);
        if members[other].turn == Turn::Standing && wish != Vec3::ZERO {
            members[other].wish = wish;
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
