//! The cells of the level that a pass has been to. A cell is new again in another mode, or once the level has changed.

use std::collections::BTreeMap;

use lockstride_engine::{World, math};
use rstar::Envelope;

use crate::course::{Aabb, Course};
use crate::key_map::KeyMap;
use crate::keys::mix;
use crate::kinds::{Point, Uses};

pub(crate) struct Region {
    cell: [i32; 3],
    /// Around the positions of its states.
    bounds: Aabb,
    /// How many states it has had.
    pub(crate) visits: u32,
    /// From its first state to the nearest goal, or 0 if there is none.
    pub(crate) gap: f64,
    pub(crate) uses: Uses,
    /// Whether a marker that was untouched at its first visit may be touched in it.
    has_markers: bool,
}

pub(crate) struct Regions {
    all: Vec<Region>,
    pub(crate) numbers: KeyMap,
    /// The least gap to a goal, and where that was.
    pub(crate) nearest: Option<(f64, Point)>,
    /// For each marker. It is empty unless they are watched.
    pub(crate) is_touched: Vec<bool>,
}

impl Regions {
    pub(crate) fn new(course: &Course) -> Self {
        let is_touched = vec![false; course.markers.len()];
        Self { all: Vec::new(), numbers: KeyMap::default(), nearest: None, is_touched }
    }

    /// Counts a state.
    #[inline]
    pub(crate) fn visit(&mut self, world: &World, course: &Course, position: Point, guise: u64) -> &Region {
        let cell = course.cell_at(position);
        let key = cell.iter().fold(mix(0, guise), |key, part| mix(key, *part as u64));
        let number = self.numbers.number(key, self.all.len() as u32) as usize;
        if number == self.all.len() {
            let gap = course.goals.gap(position).unwrap_or(0.0);
            let uses = course.kind.uses_near(world, position);
            let [least, most] = [0.0, 1.0].map(|side| cell.map(|part| (f64::from(part) + side) * course.cell));
            let mut markers = course.markers_at(Aabb::from_corners(least, most));
            let has_markers = markers.any(|marker| !self.is_touched[marker]);
            self.all.push(Region { cell, bounds: Aabb::from_point(position), visits: 0, gap, uses, has_markers });
        }
        let region = &mut self.all[number];
        region.visits += 1;
        if region.has_markers {
            course.markers_at(Aabb::from_point(position)).for_each(|marker| self.is_touched[marker] = true);
        }
        let is_further = !region.bounds.contains_point(&position);
        if is_further {
            region.bounds.merge(&Aabb::from_point(position));
        }
        let least = self.nearest.map_or(f64::INFINITY, |(gap, _)| gap);
        if (is_further || region.visits == 1)
            && math::max(region.gap - 2.0 * course.cell, 0.0) < least
            && let Some(gap) = course.goals.gap(position).filter(|gap| *gap < least)
        {
            self.nearest = Some((gap, position));
        }
        region
    }

    /// Widens the bounds of each cell by those of its regions.
    pub(crate) fn add_cells_to(&self, cells: &mut BTreeMap<[i32; 3], Aabb>) {
        self.all.iter().for_each(|region| cells.entry(region.cell).or_insert(region.bounds).merge(&region.bounds));
    }

    /// But for its map.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.all[..])
    }
}
