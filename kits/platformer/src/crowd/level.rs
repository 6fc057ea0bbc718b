//! What the crowd asks of the level and of a body's columns.

use lockstride_engine::math::max;
use lockstride_engine::{BUTTONS, Entity, World};
use lockstride_modes::columns::MODE;
use lockstride_physics_2d::box_solver::{BoxSolver, Outcome, Request, Scene};
use lockstride_physics_2d::mover;
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::layers::Ignores;

use super::member::Member;
use crate::columns::*;
use crate::gait::{PROBE, VERTICAL};
use crate::profile::{Profile, Profiles};
use crate::report::request_after;
use crate::wish::{Stick, with_tilt};

/// A column that is dormant is an empty slice.
pub(super) struct Level<'a> {
    pub(super) world: &'a World,
    pub(super) entities: &'a [Entity],
    /// After the usual step.
    pub(super) flags: &'a [u32],
    pub(super) has_movers: bool,
    /// Whether any profile has a `crowdPush`.
    pub(super) has_pushes: bool,
    scene: Scene<'a>,
    profiles: &'a Profiles,
    ignores: &'a [[u64; Ignores::MAX]],
    modes: &'a [u32],
    move_x: &'a [f32],
    move_y: &'a [f32],
    buttons: &'a [u64],
    used_up: &'a [u8],
}

impl<'a> Level<'a> {
    pub(super) fn of(world: &'a World) -> Self {
        let table = &world[KIND];
        let profiles = world.resource::<Profiles>();
        Self {
            world,
            entities: table.entities(),
            flags: &table[FLAGS],
            has_movers: !world[mover::KIND].is_empty(),
            has_pushes: profiles.iter().any(|profile| profile.tuning.crowd_push > 0.0),
            scene: Scene::of(world),
            profiles,
            ignores: table.if_awake(IGNORES),
            modes: table.if_awake(MODE),
            move_x: &table[MOVE_X],
            move_y: table.if_awake(MOVE_Y),
            buttons: &table[BUTTONS],
            used_up: &table[USED_UP],
        }
    }

    pub(super) fn profile(&self, member: &Member) -> &'a Profile {
        self.profiles.get(member.profile)
    }

    pub(super) fn solver(&self, member: &Member) -> BoxSolver<'a> {
        let ignores = self.ignores.get(member.row as usize).filter(|list| list[0] != 0);
        let scene = ignores.map_or(self.scene, |list| self.scene.ignoring(list));
        BoxSolver::new(scene, self.profile(member).solver(member.flags))
    }

    pub(super) fn is_vertical(&self, member: &Member) -> bool {
        let mode = self.modes.get(member.row as usize).copied().unwrap_or_default();
        self.profile(member).gaits(self.world)[mode as usize].is(VERTICAL)
    }

    /// The way that it steers, with y down.
    pub(super) fn steering(&self, member: &Member) -> [f64; 2] {
        let row = member.row as usize;
        let stick = Stick::of(self.move_x[row], self.move_y(row), self.buttons[row], true, self.is_vertical(member));
        [stick.across, -stick.up]
    }

    /// Where movers alone would leave it.
    pub(super) fn origin(&self, member: &Member) -> Option<[f64; 2]> {
        let solver = self.solver(member);
        Some(self.carry(member, &solver, self.request(member, &solver)?))
    }

    /// Makes its step again from the start, with a move of its own that would end at `target`. One that `walks` follows
    /// the ground, whatever the y of that. It is `None` if the body is embedded.
    pub(super) fn retrace(&self, member: &Member, target: [f64; 2], walks: bool) -> Option<Outcome> {
        let solver = self.solver(member);
        let mut request = self.request(member, &solver)?;
        let origin = self.carry(member, &solver, request);
        let [x, y] = [X, Y].map(|axis| target[axis] - origin[axis]);
        request.velocity = [x, if walks { max(y, 0.0) + PROBE } else { y }].map(|way| way * self.world.tick_rate());
        request.snaps_to_ground = walks;
        Some(solver.solve(&request))
    }

    fn carry(&self, member: &Member, solver: &BoxSolver, mut request: Request) -> [f64; 2] {
        if !self.has_movers {
            return request.position;
        }
        // A ghost picks up only a body that does not rise.
        request.velocity[Y] = if member.fall < 0.0 { -f64::EPSILON } else { 0.0 };
        solver.solve(&request).position
    }

    fn request(&self, member: &Member, solver: &BoxSolver) -> Option<Request> {
        let start = member.start;
        let row = member.row as usize;
        let pressed = with_tilt(self.buttons[row], self.move_y(row)) & !u64::from(self.used_up[row]);
        let drops = pressed & MOVE_DOWN != 0 && self.profile(member).tuning.drop_through;
        let mut request = request_after(start.flags, solver.depenetrate(start.position)?, [0.0; 2], start.carrier);
        request.meets_one_way = !drops && member.flags & CLIMBING == 0;
        Some(request)
    }

    fn move_y(&self, row: usize) -> f32 {
        self.move_y.get(row).copied().unwrap_or_default()
    }
}
