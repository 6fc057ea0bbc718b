//! The cells of the level that a pass has been to. A cell is new again in another mode, or once the level has changed.

use std::collections::BTreeMap;

use lockstride_engine::{World, math};
use rstar::Envelope;

use crate::course::{Aabb, Course, Point};
use crate::key_map::KeyMap;
use crate::keys::mix;
use crate::kinds::Uses;

pub(crate) struct Region {
    cell: [i32; 3],
    /// Around the positions of its states.
    bounds: Aabb,
    /// How many states it has had.
    pub(crate) visits: u32,
    /// From its first state to the nearest goal, or 0 if there is none.
    pub(crate) gap: f64,
    pub(crate) uses: Uses,
}

#[derive(Default)]
pub(crate) struct Regions {
    all: Vec<Region>,
    numbers: KeyMap,
    /// The least gap to a goal, and where that was.
    pub(crate) nearest: Option<(f64, Point)>,
}

impl Regions {
    /// Counts a state.
    #[inline]
    pub(crate) fn visit(&mut self, world: &World, course: &Course, position: Point, guise: u64) -> &Region {
        let cell = course.cell_at(position);
        let key = cell.iter().fold(guise, |key, part| mix(key, *part as u64));
        let number = self.numbers.number(key, self.all.len() as u32) as usize;
        if number == self.all.len() {
            let gap = course.gap(position).unwrap_or(0.0);
            let uses = course.kind.uses_near(world, position);
            self.all.push(Region { cell, bounds: Aabb::from_point(position), visits: 0, gap, uses });
        }
        let region = &mut self.all[number];
        region.visits += 1;
        let is_further = !region.bounds.contains_point(&position);
        if is_further {
            region.bounds.merge(&Aabb::from_point(position));
        }
        let least = self.nearest.map_or(f64::INFINITY, |(gap, _)| gap);
        if (is_further || region.visits == 1)
            && math::max(region.gap - 2.0 * course.cell, 0.0) < least
            && let Some(gap) = course.gap(position).filter(|gap| *gap < least)
        {
            self.nearest = Some((gap, position));
        }
        region
    }

    /// Widens the bounds of each cell by those of its regions.
    pub(crate) fn add_cells_to(&self, cells: &mut BTreeMap<[i32; 3], Aabb>) {
        self.all.iter().for_each(|region| cells.entry(region.cell).or_insert(region.bounds).merge(&region.bounds));
    }

    pub(crate) fn bytes(&self) -> usize {
        self.all.capacity() * size_of::<Region>() + self.numbers.bytes()
    }
}
