//! Zones: tagged boxes and spheres, which hold a body whose feet are in them.

mod gravity;
mod grid;
mod keys;
pub(crate) mod outline;
mod overlaps;
mod raster;
pub(crate) mod registry;
mod shape;
pub(crate) mod stance;
mod survey;
pub(crate) mod up;

use glam::DVec3;
use lockstride_engine::{Name, StandardFloats};
use smallvec::SmallVec;

use gravity::Gravity;
use grid::Grid;
pub(crate) use keys::Keys;
use outline::Outline;
use raster::Raster;
use shape::ROUNDING;
pub(crate) use shape::Shape;
use survey::Extent;
pub(crate) use survey::{BATCH, Near, Survey, tag_bits};

/// Among more zones than this, a stack is sorted before it is climbed.
const FEW: usize = 32;
/// A zone must reach this much higher to go on with a stack. In metres.
const RISE: f64 = 1e-6;
/// The fewest bodies that get a raster, and the most cells that it has for each and in all.
const CROWD: usize = 64;
/// So many steps share the cost of a raster that had to be given up.
const REST: u32 = 256;
const CELLS_A_BODY: usize = 32;
const MAX_CELLS: usize = 1 << 20;

/// A game's zones, as a resource. Its points have y up, so that of a 2D game is `[x, -y, 0]`.
#[derive(Debug, Default)]
pub struct Zones {
    /// The level's water first, then one for each of its markers, and then the entries in order. A zone keeps its place for
    /// good.
    list: Vec<Zone>,
    /// For each marker, the index of the entry that lies at it.
    marked_by: Vec<Option<usize>>,
    extents: Vec<Extent>,
    grid: Grid,
    /// A 2D game with a crowd has one.
    pub(crate) raster: Option<Raster>,
    /// The steps to go without one, since zones changed more than it could follow.
    rest: u32,
    /// The places of those that have gravity, in order.
    pulling: Vec<u32>,
}

#[derive(Debug)]
pub(crate) struct Zone {
    pub(crate) id: Name,
    pub(crate) tags: SmallVec<[Name; 2]>,
    pub(crate) shape: Shape,
    wind: DVec3,
    gravity: Option<Gravity>,
}

impl Zone {
    fn pulls(&self) -> bool {
        self.gravity.is_some() && !matches!(self.shape, Shape::Nowhere)
    }

    fn is_called(&self, name: Name) -> bool {
        self.id == name || self.tags.contains(&name)
    }

    #[inline]
    fn has_any(&self, tags: &[Name]) -> bool {
        self.tags.iter().any(|tag| tags.contains(tag))
    }
}

impl Zones {
    /// The name of their registry.
    pub const REGISTRY: &str = "zones";
    /// The id or tag of those that end a level, for sensors and searches.
    pub const GOAL: Name = Name::new("goal");
    /// The same for those that a body must keep out of.
    pub const HAZARD: Name = Name::new("hazard");

    /// The ids of the zones that hold a point.
    pub fn at(&self, point: [f64; 3]) -> impl Iterator<Item = Name> {
        self.holding(point.into()).map(|zone| zone.id)
    }

    /// How far a point is under the top of the zones that have any of some tags, if it is in one. Zones that are stacked
    /// count as one.
    #[inline]
    pub fn depth(&self, point: [f64; 3], tags: &[Name]) -> Option<f64> {
        let point = DVec3::from(point);
        if let Some(depth) = self.raster.as_ref().and_then(|raster| self.depth_in_sole_zone(raster, point, tags)) {
            return Some(depth);
        }
        if self.is_empty() { None } else { self.depth_among(&self.near(point, point), point, tags) }
    }

    /// The least and the greatest corner of all the zones with a tag whose bounds touch a box.
    #[inline]
    pub fn bounds_touching(&self, corners: [[f64; 3]; 2], tag: Name) -> Option<[[f64; 3]; 2]> {
        let touched = self.each_touching(corners, tag).map(|corners| corners.map(DVec3::from));
        touched.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]).map(|corners| corners.map(DVec3::into))
    }

    /// The same for each of those zones.
    #[inline]
    pub fn each_touching(&self, corners: [[f64; 3]; 2], tag: Name) -> impl Iterator<Item = [[f64; 3]; 2]> {
        let [low, high] = corners.map(DVec3::from);
        let zones = self.near(low, high).into_iter().map(|index| self.get(index));
        let bounds = zones.filter(move |zone| zone.has_any(&[tag])).filter_map(|zone| zone.shape.bounds());
        let touched = bounds.filter(move |[min, max]| min.cmple(high).all() && max.cmpge(low).all());
        touched.map(|corners| corners.map(DVec3::into))
    }

    /// Where the line between two points first enters a zone that has one of some names as its id or as a tag: the
    /// part of the way, and the index of the name. It passes out of the zones that it starts in.
    pub fn raycast(&self, from: [f64; 3], to: [f64; 3], names: &[Name]) -> Option<(f64, usize)> {
        if self.is_empty() {
            return None;
        }
        let _floats = StandardFloats::enter();
        let from = DVec3::from(from);
        let to = DVec3::from(to);
        let mut first = None;
        self.grid.each_near([from.min(to), from.max(to)], |index| {
            let zone = self.get(index);
            let Some(name) = names.iter().position(|name| zone.is_called(*name)) else { return };
            let [enter, leave] = zone.shape.crossing(from, to);
            if 0.0 < enter && enter <= leave && first.is_none_or(|first| (enter, name) < first) {
                first = Some((enter, name));
            }
        });
        first
    }

    /// Those that have gravity or any of some tags, in order. The level's water is endless.
    pub fn outlines(&self, tags: &[Name]) -> impl Iterator<Item = Outline> {
        let zones = self.list.iter().filter(|zone| zone.pulls() || zone.has_any(tags));
        zones.filter_map(|zone| Outline::new(zone.shape, &zone.tags, zone.gravity))
    }

    /// The id and the bounds of each zone whose id or tag is a name, in order.
    pub fn called(&self, name: Name) -> impl Iterator<Item = (Name, [[f64; 3]; 2])> {
        let zones = self.list.iter().filter(move |zone| zone.is_called(name));
        zones.filter_map(|zone| Some((zone.id, zone.shape.bounds()?.map(DVec3::into))))
    }

    /// The sum of the `wind` of the zones that hold a point, in m/s.
    pub fn wind(&self, point: [f64; 3]) -> [f64; 3] {
        self.holding(point.into()).map(|zone| zone.wind).sum::<DVec3>().into()
    }

    /// The usual case of a swimmer: one zone holds the point, and no other that counts is there or at its top.
    #[inline]
    fn depth_in_sole_zone(&self, raster: &Raster, point: DVec3, tags: &[Name]) -> Option<f64> {
        let index = raster.sole_zone(point).filter(|_| tag_bits(tags) & !raster.depth_tags == 0)?;
        let zone = self.get(index);
        (zone.shape.holds(point) && zone.has_any(tags)).then_some(())?;
        let top = zone.shape.top(point);
        (raster.sole_zone(point.with_y(top)) == Some(index)).then_some(top - point.y)
    }

    fn holding(&self, point: DVec3) -> impl Iterator<Item = &Zone> {
        let zones = self.near(point, point).into_iter().map(|index| self.get(index));
        zones.filter(move |zone| zone.shape.holds(point))
    }

    /// A first look at each of a batch of moves.
    pub(crate) fn survey(&self, from: &[[f64; 3]], to: &[[f64; 3]]) -> [Survey; BATCH] {
        self.grid.survey(&self.extents, from, to)
    }

    /// The same for one move, but of the tags it knows only those in which depth counts.
    #[inline(always)]
    pub(crate) fn survey_one(&self, from: [f64; 3], to: [f64; 3]) -> Survey {
        let from = DVec3::from(from);
        let to = DVec3::from(to);
        let sole_zone = if let Some(raster) = &self.raster { raster.sole_zone_of_move(from, to) } else { None };
        match sole_zone {
            Some(zone) => Survey::of(&self.extents[zone as usize], from.min(to), from.max(to)),
            None => self.grid.survey_one(&self.extents, from, to),
        }
    }

    /// Brings the raster up to date, for so many bodies in a plane. For a few it is not worth its upkeep.
    pub(crate) fn rasterise(&mut self, bodies: usize, depth_tags: u64) {
        self.raster.take_if(|raster| raster.depth_tags != depth_tags);
        self.rest = self.rest.saturating_sub(1);
        let is_due = self.raster.is_none() && self.rest == 0;
        if is_due && bodies >= CROWD && !self.is_empty() && !self.grid.has_endless() {
            self.raster = Some(Raster::new(&self.extents, depth_tags, (CELLS_A_BODY * bodies).min(MAX_CELLS)));
        }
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

    /// Whether no zone holds anything.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.grid.is_empty()
    }

    pub(crate) fn tags(&self) -> impl Iterator<Item = Name> {
        self.list.iter().flat_map(|zone| zone.tags.iter().copied())
    }

    #[inline]
    pub(crate) fn depth_among(&self, near: &[u32], point: DVec3, tags: &[Name]) -> Option<f64> {
        let tagged = near.iter().map(|index| self.get(*index)).filter(|zone| zone.has_any(tags));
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
        match self.pulling.binary_search(&(index as u32)) {
            Err(place) if zone.pulls() => self.pulling.insert(place, index as u32),
            Ok(place) if !zone.pulls() => _ = self.pulling.remove(place),
            _ => {}
        }
        self.grid.remove(index as u32);
        if let Some(bounds) = zone.shape.bounds() {
            self.grid.insert(index as u32, bounds);
        }
        let extent = Extent::new(zone.shape, &zone.tags);
        if self.raster.take_if(|raster| !raster.repaint(index, &extent)).is_some() {
            self.rest = REST;
        }
        if index < self.list.len() {
            self.extents[index] = extent;
            return Some(std::mem::replace(&mut self.list[index], zone));
        }
        self.extents.push(extent);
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
    let with_bottom = |(index, shape): (usize, Shape)| Some((shape.bounds()?[0].y - ROUNDING, index, shape));
    let mut ahead: Vec<_> = above.enumerate().filter_map(with_bottom).collect();
    ahead.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let mut around = Vec::new();
    loop {
        while let Some((.., shape)) = ahead.pop_if(|(bottom, ..)| *bottom <= point.y) {
            around.push(shape);
        }
        around.retain(|shape| shape.top(point) > point.y + RISE);
        let Some(higher) = highest_top(around.iter().copied(), point) else { return point.y };
        point.y = higher;
    }
}
