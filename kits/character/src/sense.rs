//! What a character has come upon: zones, and the triggers that the start of the next step decides on.
//!
//! Nothing records which zones hold it. Each edge follows from where it was when it was last looked at, and where it is.

use std::collections::BTreeSet;

use glam::DVec3;
use lockstride_engine::{Chunk, Context, Name, World, query};
use smallvec::SmallVec;

use crate::character::{DISPLACED, FIRED, GROUNDED, KIND, MODE, POSITION, SENSED_AT, SENSES, WANTED, ZoneCrossed};
use crate::mode::{Entry, MAX_MODES, Modes, WALK};
use crate::zone::{BATCH, Near, Zones};

// The bits of `SENSES`.
const PLACED: u8 = 1;
const STOOD: u8 = 2;
pub(crate) const AT_RIM: u8 = 4;

// The bits of `FIRED`.
pub(crate) const LANDED: u8 = 1;
pub(crate) const LEFT_VOLUME: u8 = 2;

/// Feet that float at a surface are that deep, whatever the rounding. In metres.
const AFLOAT: f64 = 1e-6;
/// How much shallower they must stand for the mode to end.
const ASHORE: f64 = 1e-3;

/// The passes right through a zone that one step reports, shared evenly among the characters.
const MAX_PASSES: usize = 1 << 20;
/// The share of each, however many there are.
const LEAST_PASSES: usize = 256;

query! {
    pub(crate) struct Sense in Senses {
        at: [f64; 3] = SENSED_AT,
        bits: u8 = SENSES,
        fired: u8 = FIRED,
        wanted: u32 = WANTED,
        displaced: u8 = DISPLACED,
    }
}

/// For each: the part of the way, whether it leads in, and the zone.
type Edges = SmallVec<[(f64, bool, u32); 8]>;

/// The depth that was last found at one moment. Many modes may name the same volumes, and each look climbs a stack of zones.
#[derive(Default)]
struct LastDepth {
    tags: SmallVec<[Name; 4]>,
    depth: Option<f64>,
}

/// A character among zones, at one moment.
#[derive(Clone, Copy)]
struct Moment<'a> {
    zones: &'a Zones,
    near: &'a [u32],
    feet: DVec3,
    is_grounded: bool,
}

/// Runs after every character has moved.
pub(crate) fn run(cx: &mut Context) {
    cx.parallel(KIND, 1024, Senses::query(), |mut senses, chunk| {
        let (world, rows) = (chunk.world(), chunk.rows());
        let (table, zones, modes) = (&world[KIND], world.resource::<Zones>(), world.resource::<Modes>());
        let (positions, grounded, current) =
            (&table[POSITION][rows.clone()], &table[GROUNDED][rows.clone()], &table[MODE][rows]);
        for first in (0..positions.len()).step_by(BATCH).take_while(|_| !zones.is_empty()) {
            let batch = first..positions.len().min(first + BATCH);
            let surveys = zones.survey(&senses.at[batch.clone()], &positions[batch.clone()]);
            for (row, survey) in batch.zip(&surveys) {
                let (is_grounded, mode) = (grounded[row] != 0, current[row]);
                let minds_depth = survey.tags & modes.depth_tags[mode as usize][usize::from(is_grounded)] != 0;
                if survey.may_cross | minds_depth {
                    senses.follow(row, (positions[row].into(), is_grounded), mode, minds_depth, chunk);
                }
            }
        }
        for (row, (feet, is_grounded)) in positions.iter().zip(grounded).enumerate() {
            let is_grounded = *is_grounded != 0;
            senses.fired[row] |= u8::from(is_grounded & (senses.bits[row] & STOOD == 0)) * LANDED;
            (senses.at[row], senses.bits[row]) =
                (*feet, senses.bits[row] & AT_RIM | PLACED | (u8::from(is_grounded) * STOOD));
        }
    });
}

impl Senses<'_> {
    /// Follows a character along its last move. `minds_depth` is whether a mode could change with no edge crossed.
    fn follow(
        &mut self,
        row: usize,
        (feet, is_grounded): (DVec3, bool),
        mode: u32,
        minds_depth: bool,
        chunk: &mut Chunk,
    ) {
        let (zones, from) = (chunk.world().resource::<Zones>(), DVec3::from(self.at[row]));
        let near = zones.near(from, feet);
        let before = Moment { zones, near: &near, feet: from, is_grounded: self.bits[row] & STOOD != 0 };
        let (now, entity) = (Moment { feet, is_grounded, ..before }, chunk.entities()[row]);
        let world = chunk.world();
        let most_passes = || (MAX_PASSES / world[KIND].len()).max(LEAST_PASSES);
        let has_crossed = before.cross_to(now, most_passes, |event| chunk.emit(entity, event));
        if has_crossed || minds_depth {
            self.note(row, Some(before), now, mode, chunk.world().resource());
        }
    }

    /// Whether a character has been spawned or teleported since it was last looked at.
    #[inline]
    pub(crate) fn is_out_of_date(&self, row: usize, feet: [f64; 3]) -> bool {
        (self.at[row] != feet) | (self.bits[row] & PLACED == 0)
    }

    /// Brings such a character to its new place, through none of the zones between.
    #[cold]
    pub(crate) fn catch_up(&mut self, row: usize, feet: [f64; 3], mode: u32, chunk: &mut Chunk) {
        let (zones, from, feet) = (chunk.world().resource::<Zones>(), DVec3::from(self.at[row]), DVec3::from(feet));
        let (old, new, entity) = (zones.near(from, from), zones.near(feet, feet), chunk.entities()[row]);
        let before = Moment { zones, near: &old, feet: from, is_grounded: self.bits[row] & STOOD != 0 };
        let (before, now) = ((self.bits[row] & PLACED != 0).then_some(before), Moment { near: &new, feet, ..before });
        Moment::jump(before, now, |event| chunk.emit(entity, event));
        self.note(row, before, now, mode, chunk.world().resource());
        (self.at[row], self.bits[row]) = (feet.into(), self.bits[row] | PLACED);
        self.displaced[row] = 1;
    }

    fn note(&mut self, row: usize, before: Option<Moment>, now: Moment, mode: u32, modes: &Modes) {
        let mut sense = self.get(row);
        sense.note(before, now, mode, modes);
        self.set(row, sense);
    }
}

impl Sense {
    /// Keeps the volume triggers that fire between two moments.
    fn note(&mut self, before: Option<Moment>, now: Moment, mode: u32, modes: &Modes) {
        let current = modes.entry(mode);
        if before.is_some_and(|before| before.keeps(current)) && !now.keeps(current) {
            self.fired |= LEFT_VOLUME;
        }
        let mut last_depth = LastDepth::default();
        self.want(now, mode, modes, |_, entry| before.is_none_or(|before| !before.starts(entry, &mut last_depth)));
    }

    fn want(&mut self, now: Moment, mode: u32, modes: &Modes, mut is_new: impl FnMut(u32, &Entry) -> bool) {
        let mut last_depth = LastDepth::default();
        let from = if self.fired & LEFT_VOLUME == 0 { mode } else { WALK };
        let tags = now.zones().flat_map(|index| &now.zones.get(index).tags);
        // Many zones may name one mode, and each try looks at them all.
        let mut tried = None;
        let mut is_untried = |index: u32| {
            let word = &mut tried.get_or_insert([0_u64; MAX_MODES / 64])[index as usize / 64];
            let bit = 1 << (index % 64);
            std::mem::replace(word, *word | bit) & bit == 0
        };
        for &index in tags.filter_map(|tag| modes.by_volume.get(tag)).flatten() {
            let (entry, is_first) = (modes.entry(index), self.wanted == 0 || index < self.wanted - 1);
            let is_candidate = is_first && index != from && entry.is_open_from(from) && is_untried(index);
            if is_candidate && now.starts(entry, &mut last_depth) && is_new(index, entry) {
                self.wanted = index + 1;
            }
        }
    }
}

impl Moment<'_> {
    fn zones(self) -> impl Iterator<Item = u32> {
        self.near.iter().copied().filter(move |index| self.holds(*index))
    }

    fn holds(self, index: u32) -> bool {
        self.zones.try_get(index).is_some_and(|zone| zone.shape.holds(self.feet))
    }

    /// Whether the feet are deep enough in one of the volumes that start a mode.
    fn starts(self, entry: &Entry, last: &mut LastDepth) -> bool {
        if last.tags[..] != entry.enter.volumes[..] {
            last.tags = entry.enter.volumes[..].into();
            last.depth = self.zones.depth_among(self.near, self.feet, &last.tags);
        }
        last.depth.is_some_and(|depth| depth >= entry.mode.surface - AFLOAT)
    }

    /// Whether they are in one of those whose leaving ends it, and not standing in its shallows.
    fn keeps(self, entry: &Entry) -> bool {
        let depth = self.zones.depth_among(self.near, self.feet, &entry.exit.volumes);
        depth.is_some_and(|depth| !self.is_grounded || depth >= entry.mode.surface - ASHORE)
    }

    /// Reports the edges on the straight way to another moment in order, and says whether there were any.
    #[inline]
    fn cross_to(self, now: Self, most_passes: impl Fn() -> usize, mut report: impl FnMut(ZoneCrossed)) -> bool {
        let mut edges = Edges::new();
        for &index in self.near {
            let shape = self.zones.get(index).shape;
            let (was_in, is_in) = (shape.holds(self.feet), shape.holds(now.feet));
            if !(was_in & is_in) {
                let [enter, leave] = shape.crossing(self.feet, now.feet);
                let is_through = !was_in && !is_in && enter < leave;
                edges.extend((is_in || is_through).then_some((enter, true, index)));
                edges.extend((was_in || is_through).then_some((leave, false, index)));
            }
        }
        edges.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        if edges.len() > 2 * LEAST_PASSES {
            self.keep_first_passes(now, most_passes(), &mut edges);
        }
        edges.iter().for_each(|&(_, entered, index)| report(ZoneCrossed { zone: self.zones.get(index).id, entered }));
        !edges.is_empty()
    }

    /// Drops both edges of each further zone that holds neither end of the way. The edges are in order.
    #[cold]
    fn keep_first_passes(self, now: Self, most: usize, edges: &mut Edges) {
        let mut passed = BTreeSet::new();
        edges.retain(|&mut (_, entered, index)| {
            let is_pass = !self.holds(index) && !now.holds(index);
            !is_pass || if entered { passed.len() < most && passed.insert(index) } else { passed.contains(&index) }
        });
    }

    /// Reports the zones that hold it at only one of two moments: those left, and then those entered.
    fn jump(before: Option<Self>, now: Self, mut report: impl FnMut(ZoneCrossed)) {
        if let Some(before) = before {
            let left = before.zones().filter(|index| !now.holds(*index));
            left.for_each(|index| report(ZoneCrossed { zone: before.zones.get(index).id, entered: false }));
        }
        let entered = now.zones().filter(|index| !before.is_some_and(|before| before.holds(*index)));
        entered.for_each(|index| report(ZoneCrossed { zone: now.zones.get(index).id, entered: true }));
    }
}

/// A zone that appears around a character, or moves off it, is entered or left like any other.
pub(crate) fn zones_changed(world: &mut World, old: &Zones) {
    revisit(
        world,
        |_| true,
        |world, sense, now, mode, events| {
            let near = old.near(now.feet, now.feet);
            let before = Some(Moment { zones: old, near: &near, ..now });
            Moment::jump(before, now, |event| events.push(event));
            sense.note(before, now, mode, world.resource());
        },
    );
}

/// The same for one zone. The list has it as it was at `old`, which no search finds, and as it is at `new`.
pub(crate) fn zone_changed(world: &mut World, old: u32, new: u32) {
    let shapes = [old, new].map(|index| world.resource::<Zones>().get(index).shape);
    let is_affected = |feet| shapes.iter().any(|shape| shape.may_be_over(feet));
    revisit(world, is_affected, |world, sense, now, mode, events| {
        let near: Near = now.near.iter().copied().filter(|index| *index != new).chain([old]).collect();
        let before = Moment { near: &near, ..now };
        if before.holds(old) != now.holds(new) {
            events.push(ZoneCrossed { zone: now.zones.get(new).id, entered: now.holds(new) });
        }
        sense.note(Some(before), now, mode, world.resource());
    });
}

/// A mode that is enabled while a character is in its volume starts.
pub(crate) fn modes_changed(world: &mut World, was_off: impl Fn(u32) -> bool) {
    let was_off = |index: u32, _: &Entry| was_off(index);
    revisit(world, |_| true, |world, sense, now, mode, _| sense.want(now, mode, world.resource(), was_off));
}

/// After a patch of the level, whose water may have been anywhere before.
pub(crate) fn water_changed(world: &mut World) {
    const WATER: Name = Name::new("water");
    revisit(
        world,
        |_| true,
        |world, sense, now, mode, _| {
            let modes = world.resource::<Modes>();
            if modes.entry(mode).exit.volumes.contains(&WATER) && !now.keeps(modes.entry(mode)) {
                sense.fired |= LEFT_VOLUME;
            }
            sense.want(now, mode, modes, |_, entry| entry.enter.volumes.contains(&WATER));
        },
    );
}

fn revisit(
    world: &mut World,
    is_affected: impl Fn(DVec3) -> bool,
    visit: impl Fn(&World, &mut Sense, Moment, u32, &mut Vec<ZoneCrossed>),
) {
    let mut events = Vec::new();
    let mut next = 0;
    while let Some(ahead) = world[KIND][SENSED_AT][next..].iter().position(|feet| is_affected((*feet).into())) {
        let row = next + ahead;
        next = row + 1;
        let mut sense = world[KIND].query(Senses::query()).get(row);
        let (zones, table, feet) = (world.resource::<Zones>(), &world[KIND], DVec3::from(sense.at));
        let (near, mode, entity) = (zones.near(feet, feet), table[MODE][row], table.entities()[row]);
        if sense.bits & PLACED != 0 {
            let now = Moment { zones, near: &near, feet, is_grounded: sense.bits & STOOD != 0 };
            visit(world, &mut sense, now, mode, &mut events);
            world[KIND].query(Senses::query()).set(row, sense);
            events.drain(..).for_each(|event| world.emit(entity, event));
        }
    }
}
