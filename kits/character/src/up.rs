//! Which way is up for a character, and how its frame follows that.
//!
//! It is against the gravity of the zones, and outside those the character's own, which a host may set. A character that is put
//! somewhere has that up at once. Any other turns to it after its move, in `step::turn`.

use glam::DVec3;
use lockstride_engine::{Context, Entity, Table, World, query};
use lockstride_modes::Zones;
use lockstride_physics_3d::Frame;

use crate::character::*;
use crate::figures::Figures;

/// How far off its ground a character's gravity is looked up, so that a zone which ends there does not count. In metres.
pub(crate) const PROBE: f64 = 0.01;
pub(crate) const NO_LENGTH: &str = "`up` must be a direction, and not zero";

query! {
    pub(crate) struct Bearing in Bearings {
        up: [f32; 3] = UP,
        own_up: [f32; 3] = OWN_UP,
        frame: [f64; 4] = FRAME,
        goal: [f64; 4] = GOAL_FRAME,
    }
}

impl Bearing {
    /// `goal` is the frame that it is to have.
    #[inline]
    pub(crate) fn new(frame: &Frame, goal: &Frame, own_up: [f32; 3]) -> Self {
        Self {
            up: column_up(frame),
            own_up,
            frame: column_frame(frame),
            goal: if frame == goal { [0.0; 4] } else { goal.rotation() },
        }
    }

    /// Makes an up that a host has written its own, and says whether there was one.
    #[inline]
    pub(crate) fn adopt_written_up(&mut self, frame: &Frame) -> bool {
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

#[inline]
pub(crate) fn direction(own_up: [f32; 3]) -> [f64; 3] {
    if own_up == [0.0; 3] { DVec3::Y } else { DVec3::from(own_up.map(f64::from)).normalize_or(DVec3::Y) }.into()
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn column_frame(frame: &Frame) -> [f64; 4] {
    if frame.is_upright() { [0.0; 4] } else { frame.rotation() }
}

/// Rounding is left out, so that a host reads whole numbers on a wall or a ceiling.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn column_up(frame: &Frame) -> [f32; 3] {
    frame.up().map(|part| if part.abs() < 1e-12 { 0.0 } else { part as f32 })
}

/// The frame of a character that is put at a point. It keeps its heading, unless that brings it back upright.
pub(crate) fn frame_at(zones: &Zones, feet: [f64; 3], own_up: [f32; 3], former: &Frame) -> Frame {
    match zones.up_at(feet).map_or_else(|| direction(own_up), |up| up.direction) {
        up @ [0.0, 1.0, 0.0] if former.up() != up => Frame::UPRIGHT,
        up => former.toward(up, f64::INFINITY, 0.0).0,
    }
}

/// Before the move: stands up those that have been spawned or teleported.
pub(crate) fn place_all(cx: &mut Context) {
    let mut first = 0;
    while let Some(row) = next_displaced(&cx[KIND], first) {
        // Others are displaced too, though nobody has put them anywhere.
        if cx[KIND][DISPLACED][row] == 1 && cx[KIND][EMBEDDED][row] == 0 && cx[KIND][CRUSHED_BY][row] == Entity::NONE {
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
    let zones = world.resource::<Zones>();
    if !zones.has_gravity() && table[UP][row] == [0.0, 1.0, 0.0] && table.are_all_dormant() {
        return;
    }
    let mut bearing = Bearings::read(table, row);
    let former = Frame::new(bearing.frame);
    let feet = table[POSITION][row];
    let is_written = bearing.adopt_written_up(&former);
    let mover = Figures::of(world).mover(row, table[HEIGHT][row]);
    let fits = |frame: &Frame| mover.in_frame(*frame).fits(world.resource(), frame.to_local(feet));
    let above = (DVec3::from(feet) + DVec3::from(former.up()) * PROBE).into();
    // A zone that ends at its feet counts only if there is no room outside that, as for one that is put on a ceiling.
    let is_clear = zones.up_at(above).is_none() && (zones.up_at(feet).is_none() || fits(&former));
    let goal = frame_at(zones, if is_clear { above } else { feet }, bearing.own_up, &former);
    if goal == former && !is_written && bearing.goal == [0.0; 4] {
        return;
    }
    // One that was put on a floor which is a wall to it turns by and by, and is not pushed out of that floor.
    let is_far = DVec3::from(goal.up()).dot(former.up().into()) < 0.9;
    let frame = if is_far && !fits(&goal) && fits(&former) { former } else { goal };
    world[KIND].query(Bearings::query()).set(row, Bearing::new(&frame, &goal, bearing.own_up));
}

/// Gives a character whose up is y the world's axes again, whatever its ways round planets have made of them.
pub(crate) fn untwist(table: &mut Table, row: usize) {
    if Frame::new(table[FRAME][row]).up() == [0.0, 1.0, 0.0] && table[GOAL_FRAME][row] == [0.0; 4] {
        table.put(FRAME, row, [0.0; 4]);
    }
}
