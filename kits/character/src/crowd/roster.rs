//! From the columns to the members of a crowd.

use glam::{DVec3, Vec3};
use lockstride_engine::{Entity, Table, math};
use lockstride_physics_3d::capsule::Body;

use super::member::{Member, SQUEEZE, Turn};
use crate::character::{Capsules, HEIGHT};
use crate::columns::CROWD_PUSH;
use crate::lazy::LazyColumns;
use crate::scene::Scene;

/// In row order.
#[derive(Default)]
pub(super) struct Roster {
    /// Each body before its own move.
    pub(super) starts: Vec<Body>,
    pub(super) members: Vec<Member>,
    /// The rows that the level has pushed in this tick, and by what shift.
    pub(super) forced: Vec<(u32, Vec3)>,
}

impl Roster {
    pub(super) fn note_starts(&mut self, table: &Table, capsules: &Capsules) {
        let lazy = LazyColumns::of(table, false);
        self.starts.clear();
        self.starts.extend((0..table.len()).map(|row| lazy.with_material(capsules.body(row), row)));
    }

    /// It says whether they are as the last call left them, and none has a wish or has been pushed.
    #[inline(never)]
    pub(super) fn enrol(&mut self, scene: &Scene, capsules: &Capsules) -> bool {
        let heights = &scene.table[HEIGHT];
        let entities = scene.table.entities();
        let pushes = scene.table.if_awake(CROWD_PUSH);
        let is_level_moving = scene.has_platforms || scene.geometry.has_arrivals();
        let shove = (scene.config.crowd_shove * scene.dt) as f32;
        let mut is_unchanged = self.members.len() == entities.len();
        self.members.resize_with(entities.len(), Member::default);
        self.forced.clear();
        self.forced.reserve(entities.len());
        for (row, (start, former)) in self.starts.iter_mut().zip(&mut self.members).enumerate() {
            let end = capsules.get(row);
            let is_forced = (is_level_moving | start.is_displaced)
                && start.position != end.position
                && yield_to_level(scene, row, heights[row], start, &mut self.forced);
            // Nothing is taken back from one that a move has put somewhere, nor from one whose start is in a solid.
            let is_crushed = end.crushed_by != Entity::NONE;
            if (start.is_displaced | (end.displaced != 0)) & !is_crushed
                | (end.embedded != 0)
                | (start.crushed_by != end.crushed_by)
            {
                *start = end.body();
            }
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
                velocity: DVec3::from(end.velocity).as_vec3(),
                heading: DVec3::new(heading.x, 0.0, heading.y).as_vec3(),
                push: Vec3::ZERO,
                is_firm: is_forced | is_lent | (end.embedded != 0),
                is_on_floor,
                is_shoved: false,
                was_pushed: pushes.get(row).is_some_and(|push| *push != [0.0; 3]),
                overlaps: 0,
                relay: Turn::Standing,
                turn: if wish == Vec3::ZERO { Turn::Standing } else { Turn::Due },
            };
            member.reach += SQUEEZE * member.grain();
            if !scene.figures.is_upright(row) {
                member.tilt(&scene.figures.frame(row));
            }
            is_unchanged =
                is_unchanged && member.turn == Turn::Standing && !member.was_pushed && member.coincides(former);
            *former = member;
        }
        // Any may have such a shift handed to it.
        if let Some(most) = self.forced.iter().map(|(_, shift)| shift.length()).reduce(math::max) {
            self.members.iter_mut().for_each(|member| member.reach += math::min(most, 2.0 * member.radius));
        }
        is_unchanged && self.forced.is_empty()
    }
}

/// Platforms and solids move a body whoever is in the way, so that part of its step is no wish. It says whether they
/// pushed it, and if so lists it as `forced`.
#[inline(never)]
fn yield_to_level(scene: &Scene, row: usize, height: f32, start: &mut Body, forced: &mut Vec<(u32, Vec3)>) -> bool {
    let mover = scene.figures.mover(row, height);
    let mut body = start.to_local(mover.frame());
    let before = DVec3::from(body.position);
    let ride = mover.ride(scene.geometry, &mut body);
    if body.is_displaced || scene.geometry.has_arrivals() {
        mover.depenetrate(scene.geometry, &mut body);
    }
    *start = body.to_world(mover.frame(), start.position);
    let pushed = DVec3::from(body.position) - before - DVec3::from(ride.carry);
    let is_forced = pushed.with_y(0.0).length_squared() > 1e-6;
    if is_forced {
        forced.push((row as u32, mover.frame().normal_to_world(pushed.with_y(0.0).as_vec3().into()).into()));
    }
    is_forced
}
