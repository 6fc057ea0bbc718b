//! Zones: tagged boxes and spheres, which hold a character whose feet are in them.

mod grid;
mod shape;
mod survey;

use glam::DVec3;
use lockstride_engine::{Faults, Name, Setup, Value, World};
use lockstride_physics::Geometry;
use smallvec::SmallVec;

use crate::character::POSITION;
use crate::sense;
use grid::Grid;
pub(crate) use shape::{Keys, Shape};
use survey::Extent;
pub(crate) use survey::{Survey, tag_bits};

pub(crate) const REGISTRY: &str = Zones::REGISTRY;
/// The id of the zone that a level's `waterLevel` makes.
const WATER_LEVEL: &str = "waterLevel";
const MAX_ZONES: usize = 1 << 20;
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

    pub(crate) fn has_tag(&self, tag: Name) -> bool {
        self.list.iter().any(|zone| zone.tags.contains(&tag))
    }

    #[inline]
    pub(crate) fn depth_among(&self, near: &[u32], point: DVec3, tags: &[Name]) -> Option<f64> {
        let top_at = |point: DVec3| {
            let tagged =
                near.iter().map(|index| self.get(*index)).filter(|zone| zone.tags.iter().any(|it| tags.contains(it)));
            tagged.filter(|zone| zone.shape.holds(point)).map(|zone| zone.shape.top(point)).max_by(f64::total_cmp)
        };
        let mut top = top_at(point)?;
        while let Some(higher) = top_at(point.with_y(top)).filter(|higher| *higher > top + 1e-6) {
            top = higher;
        }
        Some(top - point.y)
    }
}

pub(crate) fn setup(setup: &mut Setup) {
    setup.resource(Zones::default());
    setup.registry(REGISTRY, apply);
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
    let old = std::mem::replace(world.resource_mut(), zones);
    sense::zones_changed(world, &old);
    Ok(())
}

fn build(world: &mut World, entries: &[Value]) -> Result<Zones, Faults> {
    if let Some(extra) = entries.get(MAX_ZONES) {
        return Err(extra.fault(format!("a game has at most {MAX_ZONES} zones")).into());
    }
    let mut faults = Faults::default();
    let written = faults.keep_each(entries, |entry| match Keys::read(entry)? {
        (keys, _) if keys.id == WATER_LEVEL => Err(entry.at("id").fault("that id is the level's own").into()),
        read => Ok::<_, Faults>(read),
    });
    faults.or(())?;

    let water = world.resource::<Geometry>().water_level().map_or(Shape::Nowhere, Shape::Below);
    let mut list = vec![Zone {
        id: world.intern(WATER_LEVEL),
        tags: [Name::new("water")][..].into(),
        shape: water,
        wind: DVec3::ZERO,
    }];
    list.extend(written.into_iter().map(|(Keys { id, tags, wind, .. }, shape)| Zone {
        wind: wind.into(),
        id: world.intern(&id),
        tags: tags.iter().map(|tag| Name::new(tag)).collect(),
        shape,
    }));
    let grid = Grid::new(list.iter().map(|zone| zone.shape.bounds()));
    let extents = list.iter().map(Extent::new).collect();
    Ok(Zones { list, extents, grid })
}
