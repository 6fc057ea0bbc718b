//! What a body has come upon: zones, and the triggers that the start of the next step decides on.
//!
//! Nothing records which zones hold it. Each edge follows from where it was when it was last looked at, and where it is.

use glam::DVec3;
use lockstride_engine::{Chunk, Context, World, query};

use crate::body::{self, BodyKind, Feet};
use crate::columns::*;
use crate::mode::{Entry, Modes};
use crate::moment::{LastDepth, Moment};
use crate::zone::{BATCH, Zones};

const CHUNK_ROWS: usize = 1024;

query! {
    pub(crate) struct Sense in Senses {
        at: [f64; 3] = SENSED_AT,
        bits: u8 = SENSES,
        fired: u8 = FIRED,
        wanted: u32 = WANTED,
    }
}

/// Whether a game of a [lazy](BodyKind::is_lazy) kind has no zone, and no mode but `walk`. Nothing is then sensed or
/// decided, and its controller need not keep the [held buttons](BodyKind::held_buttons).
#[inline]
pub fn is_idle(world: &World) -> bool {
    body::bodies(world).is_lazy() && world.resource::<Modes>().is_only_walk() && world.resource::<Zones>().is_empty()
}

/// Finds the zones and the landings of the last move.
pub(crate) fn find_zones(cx: &mut Context) {
    let bodies = body::bodies(cx);
    cx.parallel(bodies.name(), CHUNK_ROWS, Senses::query(), |senses, chunk| report_rows(bodies, senses, chunk));
}

fn report_rows(bodies: &dyn BodyKind, mut senses: Senses, chunk: &mut Chunk) {
    let world = chunk.world();
    let rows = chunk.rows();
    let table = &world[bodies.name()];
    let zones = world.resource::<Zones>();
    let modes = world.resource::<Modes>();
    let current = &table[MODE][rows.clone()];
    let mut feet = [Feet::default(); BATCH];
    for first in (0..rows.len()).step_by(BATCH) {
        let batch = first..rows.len().min(first + BATCH);
        bodies.read_feet(world, rows.start + batch.start..rows.start + batch.end, &mut feet[..batch.len()]);
        if !zones.is_empty() {
            let surveys = zones.survey(&senses.at[batch.clone()], &feet.map(|feet| feet.position)[..batch.len()]);
            for ((row, feet), survey) in batch.clone().zip(&feet).zip(&surveys) {
                let mode = current[row];
                let minds_depth = survey.tags & modes.depth_tags[mode as usize][usize::from(feet.is_grounded)] != 0;
                if survey.may_cross | minds_depth | (senses.bits[row] & HOPPING != 0) {
                    senses.follow(row, *feet, mode, minds_depth, chunk);
                }
            }
        }
        let senses = senses.slice(batch);
        for (row, &Feet { position, is_grounded }) in feet[..senses.at.len()].iter().enumerate() {
            senses.fired[row] |= u8::from(is_grounded & (senses.bits[row] & STOOD == 0)) * LANDED;
            senses.at[row] = position;
            senses.bits[row] = senses.bits[row] & (AT_RIM | HOPPING) | PLACED | (u8::from(is_grounded) * STOOD);
        }
    }
}

impl Senses<'_> {
    /// Follows a body along its last move. `minds_depth` is whether a mode could change with no edge crossed.
    fn follow(
        &mut self,
        row: usize,
        Feet { position, is_grounded }: Feet,
        mode: u32,
        minds_depth: bool,
        chunk: &mut Chunk,
    ) {
        let zones = chunk.world().resource::<Zones>();
        let from = DVec3::from(self.at[row]);
        let feet = DVec3::from(position);
        let near = zones.near(from, feet);
        let before = Moment { zones, near: &near, feet: from, is_grounded: self.bits[row] & STOOD != 0 };
        let now = Moment { feet, is_grounded, ..before };
        let entity = chunk.entities()[row];
        let world = chunk.world();
        let has_crossed = before.cross_to(now, || body::table(world).len(), |event| chunk.emit(entity, event));
        if has_crossed || minds_depth {
            self.note(row, Some(before), now, mode, chunk.world().resource());
        }
        // A hop that has come to its top without getting out, as under a ceiling, would never enter the volume anew.
        if self.bits[row] & HOPPING != 0 && feet.y <= from.y {
            self.bits[row] &= !HOPPING;
            self.note(row, None, now, mode, chunk.world().resource());
        }
    }

    /// Whether a body has been spawned or teleported since it was last looked at.
    #[inline]
    pub(crate) fn is_out_of_date(&self, row: usize, feet: [f64; 3]) -> bool {
        let [x, y, z] = self.at[row];
        (x != feet[0]) | (y != feet[1]) | (z != feet[2]) | (self.bits[row] & PLACED == 0)
    }

    /// Brings such a body to its new place, through none of the zones between.
    #[cold]
    pub(crate) fn catch_up(&mut self, row: usize, feet: [f64; 3], mode: u32, chunk: &mut Chunk) {
        let zones = chunk.world().resource::<Zones>();
        let from = DVec3::from(self.at[row]);
        let feet = DVec3::from(feet);
        let old = zones.near(from, from);
        let new = zones.near(feet, feet);
        let entity = chunk.entities()[row];
        let before = Moment { zones, near: &old, feet: from, is_grounded: self.bits[row] & STOOD != 0 };
        let now = Moment { near: &new, feet, ..before };
        let before = (self.bits[row] & PLACED != 0).then_some(before);
        Moment::jump(before, now, |event| chunk.emit(entity, event));
        self.note(row, before, now, mode, chunk.world().resource());
        self.at[row] = feet.into();
        self.bits[row] |= PLACED;
    }

    fn note(&mut self, row: usize, before: Option<Moment>, now: Moment, mode: u32, modes: &Modes) {
        let mut sense = self.get(row);
        sense.note(before, now, mode, modes);
        self.set(row, sense);
    }
}

impl Sense {
    /// Keeps the volume triggers that fire between two moments.
    pub(crate) fn note(&mut self, before: Option<Moment>, now: Moment, mode: u32, modes: &Modes) {
        let current = modes.entry(mode);
        if before.is_some_and(|before| before.keeps(current)) && !now.keeps(current) {
            self.fired |= LEFT_VOLUME;
        }
        let mut last_depth = LastDepth::default();
        self.want(now, mode, modes, |_, entry| before.is_none_or(|before| !before.starts(entry, &mut last_depth)));
    }

    /// Keeps the first mode that a volume starts now, of those that `is_new` lets through.
    pub(crate) fn want(&mut self, now: Moment, mode: u32, modes: &Modes, mut is_new: impl FnMut(u32, &Entry) -> bool) {
        let is_first = |index: u32| self.wanted == 0 || index < self.wanted - 1;
        let accepts = |index, entry: &Entry| is_first(index) && modes.can_enter(mode, index) && is_new(index, entry);
        self.wanted = now.first_mode(modes, accepts).map_or(self.wanted, |index| index + 1);
    }
}
