//! Turns each character's frame toward its [up](crate::up).
//!
//! The goal is the frame that it would have if nothing held it back, and it follows gravity at once. The capsule follows the
//! goal at the kit's `upSpeed`, as far as there is room. One that stands turns about its feet, so that it keeps its place. Any other
//! turns about the centre of its round foot, which it takes no room to do.

use std::hint::select_unpredictable;

use glam::DVec3;
use lockstride_engine::{Chunk, Context, World, math};
use lockstride_modes::{Modes, Up, Zones};
use lockstride_physics_3d::capsule::{Body, Mover, Outcome};
use lockstride_physics_3d::{Frame, Geometry};

use crate::character::*;
use crate::figures::Figures;
use crate::intent::Inputs;
use crate::up::{self, Bearing, Bearings};

const CHUNK_ROWS: usize = 1024;
/// The most times that a capsule makes room in a step, which only a very thin one needs.
const MAX_SWINGS: usize = 64;
/// A lesser turn is none, in radians.
const ALIGNED: f64 = 1e-9;
/// An up that has changed by more than this in a step is that of another zone, in radians.
const MAX_BEND: f64 = 0.2;
/// The ways that a blocked capsule leans instead: the cosine and the sine of 30, 60 and 90 degrees to either side.
const DETOURS: [[f64; 2]; 6] = [[0.866, 0.5], [0.866, -0.5], [0.5, 0.866], [0.5, -0.866], [0.0, 1.0], [0.0, -1.0]];

/// Says whether anybody may have turned. `is_asleep` says that all the lazy columns are dormant.
pub(super) fn run(cx: &mut Context, is_asleep: bool) -> bool {
    let has_gravity = cx.resource::<Zones>().has_gravity();
    if !has_gravity && (is_asleep || are_all_upright(cx)) && !is_any_written(&cx[KIND][UP]) {
        return false;
    }
    cx.parallel(KIND, CHUNK_ROWS, (Capsules::query(), Bearings::query()), |(mut capsules, mut bearings), chunk| {
        turn_rows(&mut capsules, &mut bearings, chunk);
    });
    are_all_upright(cx);
    true
}

/// It also lets the columns sleep that nobody uses.
fn are_all_upright(cx: &mut Context) -> bool {
    let table = &mut cx[KIND];
    table.let_sleep(FRAME) & table.let_sleep(GOAL_FRAME) & table.let_sleep(OWN_UP)
}

fn is_any_written(ups: &[[f32; 3]]) -> bool {
    const UPRIGHT: [[f32; 3]; 8] = [[0.0, 1.0, 0.0]; 8];
    let differs = |block: &[[f32; 3]]| {
        let parts = block.as_flattened().iter().zip(UPRIGHT.as_flattened());
        parts.fold(0, |any, (part, upright)| any | part.to_bits() ^ upright.to_bits())
    };
    let (blocks, rest) = ups.as_chunks::<8>();
    blocks.iter().fold(differs(rest), |any, block| any | differs(block)) != 0
}

fn turn_rows(capsules: &mut Capsules, bearings: &mut Bearings, chunk: &Chunk) {
    let turner = Turner::new(chunk.world());
    for (local, row) in chunk.rows().enumerate() {
        if !turner.bend(capsules, bearings, local, row) {
            turner.turn(capsules, bearings, local, row);
        }
    }
}

/// What every character's turn reads.
struct Turner<'a> {
    world: &'a World,
    figures: Figures<'a>,
    zones: &'a Zones,
    modes: &'a Modes,
    /// The radians of one step.
    most: f64,
    inputs: Inputs<'a>,
    heights: &'a [f32],
    headrooms: &'a [u8],
}

/// In each function, `local` is the character's place in the slices and `row` in the table.
impl<'a> Turner<'a> {
    fn new(world: &'a World) -> Self {
        let table = &world[KIND];
        let figures = Figures::upright(world);
        Self {
            world,
            zones: world.resource(),
            modes: world.resource(),
            most: figures.config.up_speed.to_radians() * world.dt(),
            inputs: Inputs::of(table),
            heights: &table[HEIGHT],
            headrooms: &table[HAS_HEADROOM],
            figures,
        }
    }

    /// The usual cases: one that has its up already, and one whose up bends so little that its last step has shown room for that.
    /// It says whether the character is one of those.
    #[inline(always)]
    fn bend(&self, capsules: &mut Capsules, bearings: &mut Bearings, local: usize, row: usize) -> bool {
        let former = Frame::new(bearings.frame[local]);
        if bearings.goal[local] != [0.0; 4] || bearings.up[local] != up::column_up(&former) {
            return false;
        }
        let pull = self.pull(capsules, local, row, &former);
        let to = pull.map_or_else(|| up::direction(bearings.own_up[local]), |up| up.direction);
        let bend = DVec3::from(to).distance(former.up().into());
        if bend < ALIGNED {
            return true;
        }
        let has_walked = self.inputs.claimants[row] == 0 && !self.modes.rates(self.inputs.mode[row]).is_driven_by_kit;
        let is_slight = bend <= self.most && bend * f64::from(self.heights[row]) <= f64::from(Outcome::HEADROOM);
        if !(is_slight && has_walked && self.headrooms[row] != 0 && pull.is_some_and(|up| up.is_radial)) {
            return false;
        }

        let (frame, _) = former.toward(to, f64::INFINITY, 0.0);
        let pivot = self.pivot(capsules, local, row, to);
        capsules.position[local] = swung(capsules.position[local], pivot, &former, &frame);
        capsules.velocity[local] = frame.to_world(former.velocity_to_local(capsules.velocity[local]));
        bearings.frame[local] = up::column_frame(&frame);
        bearings.up[local] = up::column_up(&frame);
        true
    }

    #[inline(never)]
    fn turn(&self, capsules: &mut Capsules, bearings: &mut Bearings, local: usize, row: usize) {
        let mut bearing = bearings.get(local);
        let former = Frame::new(bearing.frame);
        let old_goal = if bearing.goal == [0.0; 4] { former } else { Frame::new(bearing.goal) };
        let is_written = bearing.adopt_written_up(&former);
        let pull = self.pull(capsules, local, row, &former).filter(|_| !is_written);
        let to = pull.map_or_else(|| up::direction(bearing.own_up), |up| up.direction);
        // To the very opposite it rolls about the way that it steers, or the same input would take it back out of the zone.
        let yaw = self.inputs.yaw_of_heading(row);
        let (goal, _) = old_goal.toward(to, f64::INFINITY, yaw);
        let mut frame = goal;
        if goal != former {
            let pivot = self.pivot(capsules, local, row, to);
            let turn = Turn { goal, most: if is_written { f64::INFINITY } else { self.most }, pivot };
            let mut body = capsules.body(local);
            let mover = self.figures.mover(row, self.heights[row]).in_frame(former);
            frame = turn.swing(mover, self.world.resource(), &mut body, yaw);

            // Round a planet a velocity bends with the ground, or a jump would go into orbit. A new pull leaves it alone.
            let is_bend =
                pull.is_some_and(|up| up.is_radial) && DVec3::from(to).distance(old_goal.up().into()) < MAX_BEND;
            if pivot == 0.0 {
                body.velocity = frame.to_world(former.velocity_to_local(body.velocity));
            } else if is_bend {
                body.velocity = goal.to_world(old_goal.velocity_to_local(body.velocity));
            }
            capsules.set_body(local, &body);
        }
        bearings.set(local, Bearing::new(&frame, &goal, bearing.own_up));
    }

    /// It is looked up at a point that a turn leaves where it is, so that none takes it out of a zone and undoes itself.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn pull(&self, capsules: &Capsules, local: usize, row: usize, frame: &Frame) -> Option<Up> {
        let on_ground = DVec3::from(capsules.ground_normal[local].map(f64::from)) * up::PROBE;
        let in_air = DVec3::from(frame.up()) * self.figures.size(row).radius;
        let offset = select_unpredictable(capsules.grounded[local] != 0, on_ground, in_air);
        self.zones.up_at((DVec3::from(capsules.position[local]) + offset).into())
    }

    /// The height of the point that it turns about, which is 0 if its ground is walkable under the new up.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn pivot(&self, capsules: &Capsules, local: usize, row: usize, up: [f64; 3]) -> f64 {
        let flatness = DVec3::from(capsules.ground_normal[local].map(f64::from)).dot(up.into());
        let stands = self.figures.usual_mover.is_walkable([0.0, flatness as f32, 0.0]);
        select_unpredictable(stands, 0.0, self.figures.size(row).radius)
    }
}

/// Where feet are after a turn about a point at a height over them.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn swung(feet: [f64; 3], pivot: f64, from: &Frame, to: &Frame) -> [f64; 3] {
    (DVec3::from(feet) + (DVec3::from(from.up()) - DVec3::from(to.up())) * pivot).into()
}

/// What one character is to turn in a step.
struct Turn {
    goal: Frame,
    /// In radians.
    most: f64,
    /// The height over the feet of the point that it turns about.
    pivot: f64,
}

impl Turn {
    /// Turns a body of the world as far as there is room, and gives its frame then. To the very opposite it rolls about `yaw`.
    fn swing(&self, mut mover: Mover, geometry: &Geometry, body: &mut Body, yaw: f32) -> Frame {
        let mut left = self.most;
        for _ in 0..MAX_SWINGS {
            let from = *mover.frame();
            let angle = math::min(left, mover.max_turn());
            let (direct, has_arrived) = from.toward(self.goal.up(), angle, yaw);
            let mut frames = [direct].into_iter().chain(self.detours(&from, &direct, angle));
            let Some(frame) = frames.find(|frame| self.lean(&mover, frame, geometry, body)) else { break };
            mover = mover.in_frame(frame);
            if has_arrived && frame == direct {
                // After a detour it faces another way than the goal does.
                return frame.twisted_toward(&self.goal, self.most).0;
            }
            left -= angle;
            if left <= 0.0 {
                break;
            }
        }
        *mover.frame()
    }

    /// Other ways of getting nearer to the goal, as in a corridor that is too narrow to roll over in.
    fn detours(&self, from: &Frame, direct: &Frame, angle: f64) -> impl Iterator<Item = Frame> {
        let up = DVec3::from(from.up());
        let goal = DVec3::from(self.goal.up());
        let aside = up.cross(direct.up().into()).normalize_or_zero();
        let ahead = aside.cross(up);
        let ways = DETOURS.iter().filter_map(move |[cos, sin]| (ahead * cos + aside * sin).try_normalize());
        let frames = ways.map(move |way| from.toward(way.into(), angle, 0.0).0);
        frames.filter(move |frame| goal.dot(frame.up().into()) > goal.dot(up))
    }

    /// Puts a body into another frame than its mover's, if there is room.
    fn lean(&self, mover: &Mover, frame: &Frame, geometry: &Geometry, body: &mut Body) -> bool {
        let feet = swung(body.position, self.pivot, mover.frame(), frame);
        let mut turned = *body;
        turned.position = frame.to_local(feet);
        let has_room = mover.in_frame(*frame).make_room(geometry, &mut turned);
        if has_room {
            body.position = turned.to_world(frame, feet).position;
            body.ground = body.ground.filter(|ground| frame.normal_to_local(ground.normal)[1] > 0.0);
        }
        has_room
    }
}
