//! What happens to a craft near a well: it is swallowed, and its energy is put right.

use lockstride_engine::{Chunk, Entity};
use smallvec::SmallVec;

use super::columns::Swallowed;
use super::scene::{MAX_LISTED, Scene};
use crate::circle::{Point, dot, length};
use crate::gravity::{Attractor, Field, Flight};
use crate::travel::MARGIN;
use crate::{Circle, Wrap};

/// Reports the wells that have moved or grown over a craft since the last step.
pub(super) fn report_overtaken(scene: &Scene, point: Point, craft: Entity, chunk: &mut Chunk) {
    for (at, former) in &scene.former_wells {
        if scene.wells[*at].holds(point) && !Attractor::new(former, 0.0, &scene.seams).holds(point) {
            chunk.emit(craft, Swallowed { well: scene.well_ids[*at] });
        }
    }
}

/// Reports the wells that a leg enters, in the order in which it does.
pub(super) fn report_leg(scene: &Scene, from: Point, to: Point, craft: Entity, chunk: &mut Chunk) {
    let wells = scene.wells.iter().enumerate().filter(|(_, it)| it.well.radius > 0.0);
    let mut entries = SmallVec::<[_; MAX_LISTED]>::new();
    entries.extend(wells.filter_map(|(at, well)| Some((well.entry(from, to)?, at))));
    entries.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    entries.iter().for_each(|(_, at)| chunk.emit(craft, Swallowed { well: scene.well_ids[*at] }));
}

pub(super) fn report_jump(scene: &Scene, from: Point, to: Point, craft: Entity, chunk: &mut Chunk) {
    for (well, id) in scene.wells.iter().zip(&scene.well_ids) {
        if well.holds(to) && !well.holds(from) {
            chunk.emit(craft, Swallowed { well: *id });
        }
    }
}

/// The velocity of a craft that set out at `launch` and is now `moved`, with no energy that the step made up.
pub(super) fn corrected(field: &Field, seams: &Wrap, before: Flight, launch: Point, moved: &Circle) -> Point {
    let after = Flight { position: moved.position, velocity: moved.velocity };
    if !field.is_near(before.position, 0.0) && !field.is_near(after.position, 0.0) {
        return after.velocity;
    }
    let speed_change = dot(after.velocity, after.velocity) - dot(launch, launch);
    let has_jumped = seams.distance(before.position, after.position) > length(launch) * field.dt + MARGIN;
    if has_jumped || speed_change > 0.0 {
        // A box or a depenetration has done work on it.
        after.velocity
    } else if speed_change < 0.0 {
        field.limit(before, after)
    } else {
        field.conserve(before, after)
    }
}
