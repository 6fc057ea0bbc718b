//! Bodies that stand still while the zones or the modes around them change.

use glam::DVec3;
use lockstride_engine::{Name, World};

use crate::body::{table, table_mut};
use crate::columns::{LEFT_VOLUME, MODE, PLACED, SENSED_AT, SENSES, STOOD};
use crate::events::ZoneCrossed;
use crate::mode::{Entry, Modes};
use crate::moment::Moment;
use crate::sense::{Sense, Senses};
use crate::zone::stance::Stance;
use crate::zone::{Near, Zones};

/// A zone that appears around a body, or moves off it, is entered or left like any other.
pub(crate) fn zones_changed(world: &mut World, old: &Zones) {
    revisit(world, |_| true, &|world, sense, now, mode, events| {
        let near = old.near(now.feet, now.feet);
        let before = Some(Moment { zones: old, near: &near, ..now });
        Moment::jump(before, now, |event| events.push(event));
        sense.note(before, now, mode, world.resource());
    });
}

/// The same for one zone. The list has it as it was at `old`, which no search finds, and as it is at `new`.
pub(crate) fn zone_changed(world: &mut World, old: u32, new: u32) {
    let shapes = [old, new].map(|index| world.resource::<Zones>().get(index).shape);
    let is_affected = |feet| shapes.iter().any(|shape| shape.may_be_over(feet));
    revisit(world, is_affected, &|world, sense, now, mode, events| {
        let near: Near = now.near.iter().copied().filter(|index| *index != new).chain([old]).collect();
        let before = Moment { near: &near, ..now };
        if before.holds(old) != now.holds(new) {
            events.push(ZoneCrossed { zone: now.zones.get(new).id, entered: now.holds(new) });
        }
        sense.note(Some(before), now, mode, world.resource());
    });
}

/// A mode that is enabled while a body is in its volume starts.
pub(crate) fn modes_changed(world: &mut World, was_off: impl Fn(u32) -> bool) {
    let was_off = |index: u32, _: &Entry| was_off(index);
    revisit(world, |_| true, &|world, sense, now, mode, _| sense.want(now, mode, world.resource(), was_off));
}

/// Starts and ends the modes of water after a patch of the level, whose water may have been anywhere before.
pub fn water_changed(world: &mut World) {
    const WATER: Name = Name::new("water");
    revisit(world, |_| true, &|world, sense, now, mode, _| {
        let modes = world.resource::<Modes>();
        if modes.entry(mode).exit.volumes.contains(&WATER) && !now.keeps(modes.entry(mode)) {
            sense.fired |= LEFT_VOLUME;
        }
        sense.want(now, mode, modes, |_, entry| entry.enter.volumes.contains(&WATER));
    });
}

/// Starts or ends the mode of the volume around a body whose [scale](Stance::scale) was another until now.
pub fn size_changed(world: &mut World, row: usize, old_scale: f64) {
    revisit_row(world, row, &mut Vec::new(), &|world, sense, now, mode, _| {
        sense.note(Some(Moment { scale: old_scale, ..now }), now, mode, world.resource());
    });
}

type Visit<'a> = &'a dyn Fn(&World, &mut Sense, Moment, u32, &mut Vec<ZoneCrossed>);

fn revisit(world: &mut World, is_affected: impl Fn(DVec3) -> bool, visit: Visit) {
    if table(world).is_dormant(SENSES) {
        return;
    }
    let mut events = Vec::new();
    let mut next = 0;
    while let Some(ahead) = table(world)[SENSED_AT][next..].iter().position(|feet| is_affected((*feet).into())) {
        revisit_row(world, next + ahead, &mut events, visit);
        next += ahead + 1;
    }
}

/// `events` is empty, and only lends its memory.
fn revisit_row(world: &mut World, row: usize, events: &mut Vec<ZoneCrossed>, visit: Visit) {
    let mut sense = table_mut(world).query(Senses::query()).get(row);
    let zones = world.resource::<Zones>();
    let feet = DVec3::from(sense.at);
    let near = zones.near(feet, feet);
    let mode = table(world)[MODE][row];
    let entity = table(world).entities()[row];
    if sense.bits & PLACED != 0 {
        let now = Moment::new(zones, &near, Stance::of(world, row, sense.at), sense.bits & STOOD != 0);
        visit(world, &mut sense, now, mode, events);
        table_mut(world).query(Senses::query()).set(row, sense);
        events.drain(..).for_each(|event| world.emit(entity, event));
    }
}
