//! Zones: tagged boxes and spheres, which hold a character whose feet are in them.

mod grid;
mod overlaps;
mod shape;
mod survey;

use glam::DVec3;
use lockstride_engine::{Fault, Faults, Name, Setup, Value, World};
use lockstride_physics_3d::Geometry;
use smallvec::SmallVec;

use crate::character::{KIND, POSITION};
use crate::sense;
use grid::Grid;
use overlaps::Overlaps;
use shape::ROUNDING;
pub(crate) use shape::{Keys, Shape};
use survey::Extent;
pub(crate) use survey::{Survey, tag_bits};

pub(crate) const REGISTRY: &str = Zones::REGISTRY;
/// The id of the zone that a level's `waterLevel` makes.
const WATER_LEVEL: &str = "waterLevel";
const MAX_ZONES: usize = 1 << 20;
/// Among more zones than this, a stack is sorted before it is climbed.
const FEW: usize = 32;
/// A zone must reach this much higher to go on with a stack. In metres.
const RISE: f64 = 1e-6;
/// The most moves in one survey.
pub(crate) const BATCH: usize = 64;

/// A game's zones, as a resource.
#[derive(Debug, Default)]
pub struct Zones {
    /// The level's water first, and then the entries in order. A zone keeps its place for good.
    list: Vec<Zone>,
    extents: Vec<Extent>,
    grid: Grid,
}

#[derive(Debug)]
pub(crate) struct Zone {
    pub(crate) id: Name,
    pub(crate) tags: SmallVec<[Name; 2]>,
    pub(crate) shape: Shape,
    wind: DVec3,
}

/// Places in the list, in order.
pub(crate) type Near = SmallVec<[u32; 32]>;

impl Zones {
    /// The name of their registry.
    pub const REGISTRY: &str = "zones";

    /// The ids of the zones that hold a point.
    pub fn at(&self, point: [f64; 3]) -> impl Iterator<Item = Name> {
        self.holding(point.into()).map(|zone| zone.id)
    }

    /// How far a point is under the top of the zones that have any of some tags, if it is in one. Zones that are stacked
    /// count as one.
    #[inline]
    pub fn depth(&self, point: [f64; 3], tags: &[Name]) -> Option<f64> {
        let point = DVec3::from(point);
        if self.is_empty() { None } else { self.depth_among(&self.near(point, point), point, tags) }
    }

    /// Sets the mark of each point that a zone with a tag holds, and maybe of a few more. For a crowd, this is a much cheaper
    /// first look than [`depth`](Self::depth).
    #[doc(hidden)]
    pub fn mark_near(&self, marks: &mut [bool], points: &[[f64; 3]], tag: Name) {
        if self.is_empty() {
            return;
        }
        for (marks, points) in marks.chunks_mut(BATCH).zip(points.chunks(BATCH)) {
            let surveys = marks.iter_mut().zip(self.survey(points, points));
            surveys.for_each(|(mark, survey)| *mark |= survey.may_cross | (survey.tags & tag_bits(&[tag]) != 0));
        }
    }

    /// The sum of the `wind` of the zones that hold a point, in m/s.
    pub fn wind(&self, point: [f64; 3]) -> [f64; 3] {
        self.holding(point.into()).map(|zone| zone.wind).sum::<DVec3>().into()
    }

    fn holding(&self, point: DVec3) -> impl Iterator<Item = &Zone> {
        let zones = self.near(point, point).into_iter().map(|index| self.get(index));
        zones.filter(move |zone| zone.shape.holds(point))
    }

    /// A first look at each of a batch of moves.
    pub(crate) fn survey(&self, from: &[[f64; 3]], to: &[[f64; 3]]) -> [Survey; BATCH] {
        self.grid.survey(&self.extents, from, to)
    }

    /// At least the zones that the line between two points touches.
    #[inline]
    pub(crate) fn near(&self, from: DVec3, to: DVec3) -> Near {
        self.grid.near([from.min(to), from.max(to)])
    }

    #[inline]
    pub(crate) fn get(&self, index: u32) -> &Zone {
        &self.list[index as usize]
    }

    pub(crate) fn try_get(&self, index: u32) -> Option<&Zone> {
        self.list.get(index as usize)
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.grid.is_empty()
    }

    pub(crate) fn tags(&self) -> impl Iterator<Item = Name> {
        self.list.iter().flat_map(|zone| zone.tags.iter().copied())
    }

    #[inline]
    pub(crate) fn depth_among(&self, near: &[u32], point: DVec3, tags: &[Name]) -> Option<f64> {
        let tagged =
            near.iter().map(|index| self.get(*index)).filter(|zone| zone.tags.iter().any(|it| tags.contains(it)));
        let shapes = tagged.map(|zone| zone.shape);
        let mut top = highest_top(shapes.clone(), point)?;
        if near.len() > FEW {
            return Some(climb_sorted(shapes, point.with_y(top)) - point.y);
        }
        while let Some(higher) = highest_top(shapes.clone(), point.with_y(top)).filter(|higher| *higher > top + RISE) {
            top = higher;
        }
        Some(top - point.y)
    }

    /// Puts a zone at a place of the list or at its end, and returns the one that was there.
    fn set(&mut self, index: usize, zone: Zone) -> Option<Zone> {
        self.grid.remove(index as u32);
        if let Some(bounds) = zone.shape.bounds() {
            self.grid.insert(index as u32, bounds);
        }
        if index < self.list.len() {
            self.extents[index] = Extent::new(&zone);
            return Some(std::mem::replace(&mut self.list[index], zone));
        }
        self.extents.push(Extent::new(&zone));
        self.list.push(zone);
        None
    }
}

/// Of the shapes that hold a point.
#[inline]
fn highest_top(shapes: impl Iterator<Item = Shape>, point: DVec3) -> Option<f64> {
    shapes.filter(|shape| shape.holds(point)).map(|shape| shape.top(point)).max_by(f64::total_cmp)
}

/// The top of a stack, as [`Zones::depth_among`] climbs to it, but with a look only at the shapes around each step.
#[cold]
fn climb_sorted(shapes: impl Iterator<Item = Shape>, mut point: DVec3) -> f64 {
    let above = shapes.filter(|shape| shape.may_be_over(point) && shape.top(point) > point.y + RISE);
    let mut ahead: Vec<_> = above.filter_map(|shape| Some((shape.bounds()?[0].y - ROUNDING, shape))).collect();
    ahead.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut around = Vec::new();
    loop {
        while let Some((_, shape)) = ahead.pop_if(|(bottom, _)| *bottom <= point.y) {
            around.push(shape);
        }
        around.retain(|shape| shape.top(point) > point.y + RISE);
        let Some(higher) = highest_top(around.iter().copied(), point) else { return point.y };
        point.y = higher;
    }
}

impl Zone {
    fn new(world: &mut World, Keys { id, tags, wind, .. }: Keys, shape: Shape) -> Self {
        let tags = tags.iter().map(|tag| Name::new(tag)).collect();
        Self { id: world.intern(&id), tags, shape, wind: wind.into() }
    }
}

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
        sense::zones_changed(world, &old);
        Ok(())
    });
    setup.condition("inZone", |_, tag| {
        let tags = [Name::new(&tag.read::<String>()?)];
        Ok(move |world: &World, entity| {
            world.get(entity, POSITION).is_ok_and(|feet| world.resource::<Zones>().depth(feet, &tags).is_some())
        })
    });
}

fn apply(world: &mut World, entries: &[Value]) -> Result<(), Faults> {
    let zones = build(world, entries)?;
    let shapes = zones.list[1..].iter().map(|zone| zone.shape);
    let characters = world[KIND].layout().capacity;
    *world.resource_mut() = world.resource::<Overlaps>().anew(shapes, entries, characters)?;
    let old = std::mem::replace(world.resource_mut(), zones);
    sense::zones_changed(world, &old);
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

    let zone = Zone::new(world, keys, shape);
    let absent = Zone { tags: SmallVec::new(), shape: Shape::Nowhere, ..zone };
    let zones = world.resource_mut::<Zones>();
    let old = zones.set(place, zone).unwrap_or(absent);
    // The old one stays at the end of the list for as long as it takes to compare the two.
    let old_place = zones.list.len();
    zones.list.push(old);
    sense::zone_changed(world, old_place as u32, place as u32);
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

    let shape = world.resource::<Geometry>().water_level().map_or(Shape::Nowhere, Shape::Below);
    let water = Zone { id: world.intern(WATER_LEVEL), tags: [Name::new("water")][..].into(), shape, wind: DVec3::ZERO };
    let mut zones = Zones::default();
    zones.set(0, water);
    for ((keys, shape), place) in written.into_iter().zip(1..) {
        zones.set(place, Zone::new(world, keys, shape));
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
