//! Turns each character's frame toward its [up](crate::up).
//!
//! The goal is the frame that it would have if nothing held it back, and it follows gravity at once. The capsule follows the
//! goal at the kit's `upSpeed`, as far as there is room. One that stands turns about its feet, so that it keeps its place. Any other
//! turns about the centre of its round foot, which it takes no room to do.

use glam::DVec3;
use lockstride_engine::{Chunk, Context, math};
use lockstride_modes::{Modes, Zones};
use lockstride_physics_3d::capsule::{Body, Mover, Outcome};
use lockstride_physics_3d::{Frame, Geometry};

use crate::character::*;
use crate::figures::Figures;
use crate::up::{self, Bearing, Bearings};

const CHUNK_ROWS: usize = 1024;
/// The most times that a capsule makes room in a step, which only a very thin one needs.
const MAX_SWINGS: usize = 64;
/// An up that has changed by more than this in a step is that of another zone, in radians.
const MAX_BEND: f64 = 0.2;
/// The ways that a blocked capsule leans instead: the cosine and the sine of 30, 60 and 90 degrees to either side.
const DETOURS: [[f64; 2]; 6] = [[0.866, 0.5], [0.866, -0.5], [0.5, 0.866], [0.5, -0.866], [0.0, 1.0], [0.0, -1.0]];

/// Says whether anybody may have turned.
pub(super) fn run(cx: &mut Context) -> bool {
    let has_gravity = cx.resource::<Zones>().has_gravity();
    if !has_gravity && are_all_upright(cx) && !is_any_written(&cx[KIND][UP]) {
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
    table.are_all_dormant() || table.let_sleep(FRAME) & table.let_sleep(GOAL_FRAME) & table.let_sleep(OWN_UP)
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
    let world = chunk.world();
    let table = &world[KIND];
    let figures = Figures::upright(world);
    let zones = world.resource::<Zones>();
    let modes = world.resource::<Modes>();
    let most = figures.config.up_speed.to_radians() * world.dt();
    let [heights, looks] = [HEIGHT, LOOK_YAW].map(|column| &table[column]);
    let headrooms = &table[HAS_HEADROOM];
    let current = &table[MODE];
    let claimants = &table[CLAIMANT];
    for (local, row) in chunk.rows().enumerate() {
        let mut bearing = bearings.get(local);
        let former = Frame::new(bearing.frame);
        let old_goal = if bearing.goal == [0.0; 4] { former } else { Frame::new(bearing.goal) };
        let is_written = bearing.adopt_written_up(&former);
        let radius = figures.size(row).radius;
        let feet = DVec3::from(capsules.position[local]);

        // A turn leaves this point where it is, so none takes it out of a zone and undoes itself.
        let ground_normal = DVec3::from(capsules.ground_normal[local].map(f64::from));
        let probe = feet
            + if ground_normal == DVec3::ZERO { DVec3::from(former.up()) * radius } else { ground_normal * up::PROBE };
        let pull = if is_written { None } else { zones.up_at(probe.into()) };
        let to = pull.map_or_else(|| up::direction(bearing.own_up), |up| up.direction);
        let (goal, _) = old_goal.toward(to, f64::INFINITY, looks[row]);
        let mut frame = goal;
        if goal != former {
            let stands = figures.usual_mover.is_walkable(goal.normal_to_local(capsules.ground_normal[local]));
            let turn = Turn {
                goal,
                most: if is_written { f64::INFINITY } else { most },
                pivot: if stands { 0.0 } else { radius },
            };
            let bend = DVec3::from(to).distance(old_goal.up().into());
            let has_walked = claimants[row] == 0 && !modes.rates(current[row]).is_driven_by_kit;
            let is_slight =
                bend <= most && bend * (f64::from(heights[row]) - radius - turn.pivot) <= f64::from(Outcome::HEADROOM);
            if old_goal == former && is_slight && has_walked && headrooms[row] != 0 {
                capsules.position[local] = turn.feet(feet, &former, &goal).into();
            } else {
                let mut body = capsules.body(local);
                frame = turn.swing(
                    figures.mover(row, heights[row]).in_frame(former),
                    world.resource(),
                    &mut body,
                    looks[row],
                );
                capsules.set_body(local, &body);
            }

            // Round a planet a velocity bends with the ground, or a jump would go into orbit. A new pull leaves it alone.
            let velocity = &mut capsules.velocity[local];
            if stands {
                *velocity = frame.to_world(former.velocity_to_local(*velocity));
            } else if pull.is_some_and(|up| up.is_radial) && bend < MAX_BEND {
                *velocity = goal.to_world(old_goal.velocity_to_local(*velocity));
            }
        }
        bearings.set(local, Bearing::new(&frame, &goal, bearing.own_up));
    }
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
    #[inline]
    fn feet(&self, feet: DVec3, from: &Frame, to: &Frame) -> DVec3 {
        feet + (DVec3::from(from.up()) - DVec3::from(to.up())) * self.pivot
    }

    /// Turns a body of the world as far as there is room, and gives its frame then. To the very opposite it rolls about `yaw`.
    #[inline(never)]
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
        let feet: [f64; 3] = self.feet(body.position.into(), mover.frame(), frame).into();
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
