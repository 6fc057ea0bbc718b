//! From the entries of `zones` to a game's [`Zones`].

use glam::DVec3;
use lockstride_engine::{Fault, Faults, Name, Setup, Value, World};
use smallvec::SmallVec;

use super::keys::{self, Places};
use super::overlaps::Overlaps;
use super::{Keys, Shape, Zone, Zones};
use crate::{body, revisit};

const REGISTRY: &str = Zones::REGISTRY;
/// The id of the zone that a level's `waterLevel` makes.
const WATER_LEVEL: &str = "waterLevel";
const MAX_ZONES: usize = 1 << 20;

pub(crate) fn setup(setup: &mut Setup) {
    setup.resource(Zones::default());
    setup.resource(Overlaps::default());
    setup.registry(REGISTRY, apply);
    setup.on_register(REGISTRY, update);
    setup.on_load(|world, renumbering| {
        let Some(former) = renumbering.former_entries(REGISTRY) else { return Ok(()) };
        // The level may have lost a marker.
        let is_sound = |entry: &Value| read(world, entry).is_ok();
        let off = Value::object([("enabled", false.into())]);
        let mut entries = Vec::new();
        for (old, new) in former.iter().zip(world.entries(REGISTRY)?) {
            entries.push(old.filter(|old| is_sound(old)).cloned().unwrap_or(new.merged(&off)));
        }
        entries.extend(renumbering.lost_entries(REGISTRY).filter(|old| is_sound(old)).cloned());
        let old = build(world, &entries)?;
        revisit::zones_changed(world, &old);
        Ok(())
    });
    setup.condition("inZone", |_, tag| {
        let tags = [Name::new(&tag.read::<String>()?)];
        Ok(move |world: &World, entity| {
            let feet = body::row(world, entity).map(|row| body::feet(world, row));
            feet.is_ok_and(|(feet, _)| world.resource::<Zones>().depth(feet, &tags).is_some())
        })
    });
}

fn apply(world: &mut World, entries: &[Value]) -> Result<(), Faults> {
    let zones = build(world, entries)?;
    let shapes = zones.list[1..].iter().map(|zone| zone.shape);
    let bodies = body::table(world).layout().capacity;
    let at_markers = zones.marked_by.iter().map(|index| index.map(|index| entries[index].clone()).unwrap_or_default());
    let blamed = Vec::from_iter(at_markers.chain(entries.iter().cloned()));
    *world.resource_mut() = world.resource::<Overlaps>().anew(shapes, &blamed, bodies)?;
    let old = std::mem::replace(world.resource_mut(), zones);
    revisit::zones_changed(world, &old);
    Ok(())
}

fn update(world: &mut World, index: usize, entry: &Value) -> Result<bool, Faults> {
    if index == MAX_ZONES {
        return Err(too_many(entry).into());
    }
    let (keys, Places { own: shape, at_markers }) = read(world, entry)?;
    let marked_by = &world.resource::<Zones>().marked_by;
    if !at_markers.is_empty() || marked_by.contains(&Some(index)) {
        return Ok(false);
    }
    let place = 1 + marked_by.len() + index;
    let old_shape = world.resource::<Zones>().list.get(place).map_or(Shape::Nowhere, |old| old.shape);
    world.resource_mut::<Overlaps>().replace(place - 1, old_shape, shape, entry)?;

    let zone = zone(world, &keys, shape);
    let absent = absent(&zone);
    let zones = world.resource_mut::<Zones>();
    let old = zones.set(place, zone).unwrap_or(absent);
    // The old one stays at the end of the list for as long as it takes to compare the two.
    let old_place = zones.list.len();
    zones.list.push(old);
    revisit::zone_changed(world, old_place as u32, place as u32);
    world.resource_mut::<Zones>().list.pop();
    Ok(true)
}

fn build(world: &mut World, entries: &[Value]) -> Result<Zones, Faults> {
    if let Some(extra) = entries.get(MAX_ZONES) {
        return Err(too_many(extra).into());
    }
    let mut faults = Faults::default();
    let mut marked_by = vec![None; keys::marker_count(world)];
    let written = faults.keep_each(entries.iter().enumerate(), |(index, entry)| {
        let (keys, places) = read(world, entry)?;
        match places.at_markers.iter().find_map(|(marker, _)| marked_by[*marker].replace(index)) {
            Some(other) => Err(taken(entry, &entries[other]).into()),
            None => Ok::<_, Faults>((keys, places)),
        }
    });
    faults.or(())?;

    let shape = body::bodies(world).water_level(world).map_or(Shape::Nowhere, Shape::Below);
    let water = Zone {
        id: world.intern(WATER_LEVEL),
        tags: [Name::new("water")][..].into(),
        shape,
        wind: DVec3::ZERO,
        gravity: None,
    };
    let mut zones = Zones::default();
    (0..=marked_by.len()).for_each(|place| _ = zones.set(place, absent(&water)));
    zones.set(0, water);
    for (keys, Places { own, at_markers }) in written {
        zones.set(zones.list.len(), zone(world, &keys, own));
        at_markers.into_iter().for_each(|(marker, shape)| _ = zones.set(1 + marker, zone(world, &keys, shape)));
    }
    Ok(Zones { marked_by, ..zones })
}

fn read(world: &World, entry: &Value) -> Result<(Keys, Places), Faults> {
    match Keys::read(world, entry)? {
        (keys, _) if keys.id == WATER_LEVEL => Err(entry.at("id").fault("that id is the level's own").into()),
        read => Ok(read),
    }
}

fn taken(entry: &Value, other: &Value) -> Fault {
    let other = other.at("id").as_str().unwrap_or_default();
    entry.at("marker").fault(format!("the zone `{other}` lies at this marker already; give that one more `tags`"))
}

fn too_many(extra: &Value) -> Fault {
    extra.fault(format!("a game has at most {MAX_ZONES} zones"))
}

fn zone(world: &mut World, keys: &Keys, shape: Shape) -> Zone {
    let tags = keys.tags.iter().map(|tag| Name::new(tag)).collect();
    Zone { id: world.intern(&keys.id), tags, shape, wind: keys.wind(), gravity: keys.gravity() }
}

fn absent(zone: &Zone) -> Zone {
    Zone { tags: SmallVec::new(), shape: Shape::Nowhere, ..*zone }
}
