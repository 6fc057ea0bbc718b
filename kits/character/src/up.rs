//! Which way is up for a character, and how its frame follows that.
//!
//! It is against the gravity of the zones, and outside those the character's own, which a host may set. A character that is put
//! somewhere has that up at once. Any other turns to it after its move, about the centre of its round foot, which leaves the
//! foot where it stands.

use glam::DVec3;
use lockstride_engine::{Chunk, Context, Entity, Table, World, math, query};
use lockstride_modes::{Modes, Zones};
use lockstride_physics_3d::capsule::{Body, Mover, Outcome};
use lockstride_physics_3d::{Frame, Geometry};

use crate::character::*;
use crate::figures::Figures;

/// In [`UP`], for a frame that is upright.
pub(crate) const Y: [f32; 3] = [0.0, 1.0, 0.0];
pub(crate) const NO_LENGTH: &str = "`up` must be a direction, and not zero";

const CHUNK_ROWS: usize = 1024;
/// The most that a head swings before the capsule is pushed out of what it has met, in radii.
const MAX_SWING: f64 = 0.4;
/// The most such swings in a step, which only a very thin capsule needs.
const MAX_SWINGS: usize = 64;

query! {
    struct Bearing in Bearings {
        up: [f32; 3] = UP,
        own_up: [f32; 3] = OWN_UP,
        frame: [f64; 4] = FRAME,
    }
}

impl Bearing {
    fn new(frame: &Frame, own_up: [f32; 3]) -> Self {
        Self { up: column_up(frame), own_up, frame: if frame.is_upright() { [0.0; 4] } else { frame.rotation() } }
    }

    /// Makes an up that a host has written its own, and says whether there was one.
    #[inline]
    fn adopt_written_up(&mut self, frame: &Frame) -> bool {
        let is_written = self.up != column_up(frame);
        if is_written {
            self.own_up = own_up(self.up.map(f64::from)).unwrap_or_default();
        }
        is_written
    }
}

/// The cell of [`OWN_UP`] for a direction of any length but zero.
pub(crate) fn own_up(way: [f64; 3]) -> Option<[f32; 3]> {
    let up = DVec3::from(way).try_normalize()?;
    Some(if up == DVec3::Y { [0.0; 3] } else { (up.as_vec3() + 0.0).into() })
}

fn direction(own_up: [f32; 3]) -> [f64; 3] {
    DVec3::from(own_up.map(f64::from)).normalize_or(DVec3::Y).into()
}

/// Rounding is left out, so that a host reads whole numbers on a wall or a ceiling.
#[inline]
fn column_up(frame: &Frame) -> [f32; 3] {
    frame.up().map(|part| if part.abs() < 1e-12 { 0.0 } else { part as f32 })
}

/// The frame of a character that is put at a point. It keeps its heading, unless it is back upright.
pub(crate) fn frame_at(zones: &Zones, feet: [f64; 3], own_up: [f32; 3], former: &Frame) -> Frame {
    match zones.up_at(feet).unwrap_or_else(|| direction(own_up)) {
        [0.0, 1.0, 0.0] => Frame::UPRIGHT,
        up => former.toward(up, f64::INFINITY, 0.0).0,
    }
}

/// Before the move: stands up those that have been spawned or teleported.
pub(crate) fn place_all(cx: &mut Context) {
    let mut first = 0;
    while let Some(row) = next_displaced(&cx[KIND], first) {
        // These stay displaced, though nobody has put them anywhere.
        if cx[KIND][EMBEDDED][row] == 0 && cx[KIND][CRUSHED_BY][row] == Entity::NONE {
            place(cx, row);
        }
        first = row + 1;
    }
}

fn next_displaced(table: &Table, first: usize) -> Option<usize> {
    let displaced = &table[DISPLACED][first..];
    // With no early exit from a block, that is vector code.
    let block = displaced.chunks(64).position(|block| block.iter().fold(0, |any, it| any | it) != 0)?;
    displaced[64 * block..].iter().position(|it| *it != 0).map(|ahead| first + 64 * block + ahead)
}

pub(crate) fn place(world: &mut World, row: usize) {
    let table = &world[KIND];
    let mut bearing = Bearings::read(table, row);
    let former = Frame::new(bearing.frame);
    let feet = table[POSITION][row];
    let is_written = bearing.adopt_written_up(&former);
    let frame = frame_at(world.resource(), feet, bearing.own_up, &former);
    if frame == former && !is_written {
        return;
    }
    // One that was put on a floor which is a wall to it turns by and by, and is not pushed out of that floor.
    let mover = Figures::of(world).mover(row, table[HEIGHT][row]);
    let fits = |frame: &Frame| mover.in_frame(*frame).fits(world.resource(), frame.to_local(feet));
    let is_sunk = |frame: &Frame| !fits(frame) && DVec3::from(frame.up()).dot(former.up().into()) < 0.9;
    let frame = if is_sunk(&frame) && fits(&former) { former } else { frame };
    world[KIND].query(Bearings::query()).set(row, Bearing::new(&frame, bearing.own_up));
}

/// After the move. It says whether anybody may have turned.
pub(crate) fn turn_all(cx: &mut Context) -> bool {
    let has_gravity = cx.resource::<Zones>().has_gravity();
    let table = &mut cx[KIND];
    let are_upright = table.are_all_dormant() || table.let_sleep(FRAME) & table.let_sleep(OWN_UP);
    if !has_gravity && are_upright && !is_any_written(&table[UP]) {
        return false;
    }
    cx.parallel(KIND, CHUNK_ROWS, (Capsules::query(), Bearings::query()), |(mut capsules, mut bearings), chunk| {
        turn_rows(&mut capsules, &mut bearings, chunk);
    });
    cx[KIND].let_sleep(FRAME);
    cx[KIND].let_sleep(OWN_UP);
    true
}

fn is_any_written(ups: &[[f32; 3]]) -> bool {
    const UPRIGHT: [[f32; 3]; 8] = [Y; 8];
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
        let is_written = bearing.adopt_written_up(&former);
        let radius = figures.size(row).radius;
        let pivot = DVec3::from(capsules.position[local]) + DVec3::from(former.up()) * radius;
        let pull = if is_written { None } else { zones.up_at(pivot.into()) };
        let turn = Turn {
            to: pull.unwrap_or_else(|| direction(bearing.own_up)),
            most: if is_written { f64::INFINITY } else { most },
            yaw: looks[row],
            radius,
            neck: f64::from(heights[row]) - 2.0 * radius,
        };
        let (mut frame, mut has_arrived) = former.toward(turn.to, turn.most, turn.yaw);
        if frame != former {
            let swing = DVec3::from(frame.up()).distance(former.up().into()) * turn.neck;
            let has_walked = claimants[row] == 0 && !modes.rates(current[row]).is_driven_by_kit;
            if has_walked && headrooms[row] != 0 && swing <= f64::from(Outcome::HEADROOM) {
                capsules.position[local] = (pivot - DVec3::from(frame.up()) * radius).into();
            } else {
                let mover = figures.mover(row, heights[row]).in_frame(former);
                let mut body = capsules.body(local);
                (frame, has_arrived) = turn.swing(mover, world.resource(), &mut body);
                capsules.set_body(local, &body);
            }
            // Round a planet, a velocity bends with the ground, or a jump would go into orbit. A new pull leaves it alone.
            if capsules.grounded[local] != 0 || has_arrived && !is_written {
                capsules.velocity[local] = frame.to_world(former.velocity_to_local(capsules.velocity[local]));
            }
        }
        bearings.set(local, Bearing::new(&frame, bearing.own_up));
    }
}

/// What one character is to turn in a step.
struct Turn {
    to: [f64; 3],
    /// In radians.
    most: f64,
    /// The heading about which it rolls to the very opposite.
    yaw: f32,
    radius: f64,
    /// The length of the capsule's axis.
    neck: f64,
}

impl Turn {
    /// Turns a body of the world as far as there is room. It gives the frame then, and whether that is all the way.
    #[inline(never)]
    fn swing(&self, mut mover: Mover, geometry: &Geometry, body: &mut Body) -> (Frame, bool) {
        let step = MAX_SWING * self.radius / math::max(self.neck, self.radius);
        let mut left = self.most;
        for _ in 0..MAX_SWINGS {
            let (frame, has_arrived) = mover.frame().toward(self.to, math::min(left, step), self.yaw);
            let mut turned = *body;
            let lift = DVec3::from(mover.frame().up()) - DVec3::from(frame.up());
            let feet = DVec3::from(body.position) + lift * self.radius;
            turned.position = frame.to_local(feet);
            if !mover.in_frame(frame).make_room(geometry, &mut turned) {
                break;
            }
            mover = mover.in_frame(frame);
            body.position = frame.to_world(turned.position);
            body.ground = body.ground.filter(|ground| frame.normal_to_local(ground.normal)[1] > 0.0);
            left -= step;
            if has_arrived || left <= 0.0 {
                return (frame, has_arrived);
            }
        }
        (*mover.frame(), false)
    }
}
