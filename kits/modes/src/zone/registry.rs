//! From the entries of `zones` to a game's [`Zones`].

use glam::DVec3;
use lockstride_engine::{Fault, Faults, Name, Setup, Value, World};
use smallvec::SmallVec;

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
        let off = Value::object([("enabled", false.into())]);
        let entries =
            former.iter().zip(world.entries(REGISTRY)?).map(|(old, new)| old.cloned().unwrap_or(new.merged(&off)));
        let entries: Vec<_> = entries.chain(renumbering.lost_entries(REGISTRY).cloned()).collect();
        let old = build(world, &entries)?;
        revisit::zones_changed(world, &old);
        Ok(())
    });
    setup.condition("inZone", |_, tag| {
        let tags = [Name::new(&tag.read::<String>()?)];
        Ok(move |world: &World, entity| {
            let feet = body::row(world, entity).map(|row| body::feet(world, row));
            feet.is_ok_and(|feet| world.resource::<Zones>().depth(feet.position, &tags).is_some())
        })
    });
}

fn apply(world: &mut World, entries: &[Value]) -> Result<(), Faults> {
    let zones = build(world, entries)?;
    let shapes = zones.list[1..].iter().map(|zone| zone.shape);
    let bodies = body::table(world).layout().capacity;
    *world.resource_mut() = world.resource::<Overlaps>().anew(shapes, entries, bodies)?;
    let old = std::mem::replace(world.resource_mut(), zones);
    revisit::zones_changed(world, &old);
    Ok(())
}

fn update(world: &mut World, index: usize, entry: &Value) -> Result<bool, Faults> {
    if index == MAX_ZONES {
        return Err(too_many(entry).into());
    }
    let (keys, shape) = read(entry)?;
    let place = index + 1;
    let old_shape = world.resource::<Zones>().list.get(place).map_or(Shape::Nowhere, |old| old.shape);
    world.resource_mut::<Overlaps>().replace(index, old_shape, shape, entry)?;

    let zone = zone(world, keys, shape);
    let absent = Zone { tags: SmallVec::new(), shape: Shape::Nowhere, ..zone };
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
    let written = faults.keep_each(entries, read);
    faults.or(())?;

    let shape = body::bodies(world).water_level(world).map_or(Shape::Nowhere, Shape::Below);
    let water = Zone { id: world.intern(WATER_LEVEL), tags: [Name::new("water")][..].into(), shape, wind: DVec3::ZERO };
    let mut zones = Zones::default();
    zones.set(0, water);
    for ((keys, shape), place) in written.into_iter().zip(1..) {
        zones.set(place, zone(world, keys, shape));
    }
    Ok(zones)
}

fn read(entry: &Value) -> Result<(Keys, Shape), Faults> {
    match Keys::read(entry)? {
        (keys, _) if keys.id == WATER_LEVEL => Err(entry.at("id").fault("that id is the level's own").into()),
        read => Ok(read),
    }
}

fn too_many(extra: &Value) -> Fault {
    extra.fault(format!("a game has at most {MAX_ZONES} zones"))
}

fn zone(world: &mut World, Keys { id, tags, wind, .. }: Keys, shape: Shape) -> Zone {
    let tags = tags.iter().map(|tag| Name::new(tag)).collect();
    Zone { id: world.intern(&id), tags, shape, wind: wind.into() }
}
