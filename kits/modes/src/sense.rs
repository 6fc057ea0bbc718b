//! What a body has come upon: zones, and the triggers that the start of the next step decides on.
//!
//! Nothing records which zones hold it. Each edge follows from where it was when it was last looked at, and where it is.

use fearless_simd::{Simd, dispatch};
use glam::DVec3;
use lockstride_engine::{Cell, Chunk, Column, Context, Table, World, query};
use lockstride_spatial::lanes;
use lockstride_spatial::marks::marked;

use crate::body::{self, BodyKind, Feet};
use crate::columns::*;
use crate::events::ZoneCrossed;
use crate::mode::{Entry, Modes};
use crate::moment::{LastDepth, Moment};
use crate::zone::stance::Stance;
use crate::zone::{BATCH, Survey, Zones};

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

/// What was sensed before modes went idle would be stale when they wake.
pub(crate) fn forget(world: &mut World) {
    fn clear<T: Cell + Default>(table: &mut Table, column: Column<T>) {
        if !table.let_sleep(column) {
            table[column].fill(T::default());
        }
    }
    let held = body::bodies(world).held_buttons();
    let table = body::table_mut(world);
    clear(table, held);
    clear(table, SENSED_AT);
    clear(table, SENSES);
    clear(table, FIRED);
    clear(table, WANTED);
}

/// Finds the zones and the landings of the last move.
pub(crate) fn find_zones(cx: &mut Context) {
    let bodies = body::bodies(cx);
    if bodies.dimensions() == 2 {
        let count = body::table(cx).len();
        let depth_tags = cx.resource::<Modes>().all_depth_tags;
        cx.resource_mut::<Zones>().rasterise(count, depth_tags);
    }
    cx.parallel(bodies.name(), CHUNK_ROWS, Senses::query(), |senses, chunk| {
        let level = lanes::level(chunk.simd()).unwrap_or(lanes::portable());
        dispatch!(level, simd => report_rows(simd, bodies, senses, chunk));
    });
}

#[inline(always)]
fn report_rows<S: Simd>(simd: S, bodies: &dyn BodyKind, mut senses: Senses, chunk: &mut Chunk) {
    let world = chunk.world();
    let rows = chunk.rows();
    let table = &world[bodies.name()];
    let zones = world.resource::<Zones>();
    let modes = world.resource::<Modes>();
    let current = &table[MODE][rows.clone()];
    let mut feet = Feet::NONE;
    for first in (0..rows.len()).step_by(BATCH) {
        let batch = first..rows.len().min(first + BATCH);
        bodies.read_feet(world, rows.start + batch.start..rows.start + batch.end, &mut feet);
        let mut senses = senses.slice(batch.clone());
        let current = &current[batch];
        let depth_tags =
            |place: usize| modes.depth_tags[current[place] as usize][usize::from(feet.are_grounded[place])];
        let ends = &feet.positions[..current.len()];

        if !zones.is_empty() {
            let surveys = zones.raster.is_none().then(|| zones.survey(senses.at, ends));
            let minds = |place: usize, survey: Survey| survey.may_cross | (survey.tags & depth_tags(place) != 0);
            let mut suspects = [false; BATCH];
            if let Some(raster) = &zones.raster {
                suspects = raster.find_suspects(simd, senses.at, &feet.positions);
                suspects[ends.len()..].fill(false);
            }
            for (place, survey) in surveys.iter().flatten().take(ends.len()).enumerate() {
                suspects[place] = minds(place, *survey);
            }
            suspects.iter_mut().zip(&*senses.bits).for_each(|(is_suspect, bits)| *is_suspect |= bits & HOPPING != 0);

            for place in marked(&suspects) {
                // A closure would be compiled without the vector instructions.
                let survey =
                    if let Some(all) = &surveys { all[place] } else { zones.survey_one(senses.at[place], ends[place]) };
                if minds(place, survey) | (senses.bits[place] & HOPPING != 0) {
                    let minds_depth = survey.tags & depth_tags(place) != 0;
                    senses.follow(place, &feet, current[place], minds_depth, first + place, chunk);
                }
            }
        }

        senses.at.copy_from_slice(ends);
        for ((fired, bits), is_grounded) in senses.fired.iter_mut().zip(senses.bits).zip(feet.are_grounded) {
            *fired |= u8::from(is_grounded & (*bits & STOOD == 0)) * LANDED;
            *bits = *bits & (AT_RIM | HOPPING) | PLACED | (u8::from(is_grounded) * STOOD);
        }
    }
}

impl Senses<'_> {
    /// Marks those of a batch who have a trigger waiting, or are [out of date](Self::is_out_of_date).
    #[inline(always)]
    pub(crate) fn stirred(&self, feet: &Feet) -> [bool; BATCH] {
        let mut marks = [false; BATCH];
        for (((mark, fired), wanted), bits) in marks.iter_mut().zip(&*self.fired).zip(&*self.wanted).zip(&*self.bits) {
            *mark = (*fired != 0) | (*wanted != 0) | (bits & PLACED == 0);
        }
        let numbers = self.at.as_flattened().iter().zip(feet.positions.as_flattened());
        if numbers.fold(0, |any, (then, now)| any | then.to_bits() ^ now.to_bits()) != 0 {
            (0..self.at.len()).for_each(|place| marks[place] |= self.is_out_of_date(place, feet.positions[place]));
        }
        marks
    }

    /// Follows a body along its last move. `minds_depth` is whether a mode could change with no edge crossed. `row` is its place in
    /// the batch, and `in_chunk` in the chunk.
    #[inline(never)]
    fn follow(&mut self, row: usize, feet: &Feet, mode: u32, minds_depth: bool, in_chunk: usize, chunk: &mut Chunk) {
        let entity = chunk.entities()[in_chunk];
        let stance = Stance::of(chunk, chunk.rows().start + in_chunk, self.at[row]);
        let position = feet.positions[row];
        let is_grounded = feet.are_grounded[row];
        let zones = chunk.world().resource::<Zones>();
        let from = DVec3::from(self.at[row]);
        let feet = DVec3::from(position);
        let near = zones.near(from, feet);
        let before = Moment::new(zones, &near, stance, self.bits[row] & STOOD != 0);
        let now = Moment { feet, is_grounded, ..before };
        let world = chunk.world();
        let mut has_left = false;
        let mut has_entered = false;
        let report = |event: ZoneCrossed| {
            *(if event.entered { &mut has_entered } else { &mut has_left }) = true;
            chunk.emit(entity, event);
        };
        before.cross_to(now, || body::table(world).len(), report);
        if has_entered || minds_depth {
            self.note(row, Some(before), now, mode, world.resource());
        } else if has_left {
            // No mode starts on the way out.
            self.fired[row] |= u8::from(before.leaves(now, world.resource::<Modes>().entry(mode))) * LEFT_VOLUME;
        }
        // A hop that has come to its top without getting out, as under a ceiling, would never enter the volume anew.
        if self.bits[row] & HOPPING != 0 && (feet - from).dot(now.up) <= 0.0 {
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
        let stance = Stance::of(chunk, chunk.rows().start + row, self.at[row]);
        let before = Moment::new(zones, &old, stance, self.bits[row] & STOOD != 0);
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
        if before.is_some_and(|before| before.leaves(now, modes.entry(mode))) {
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
