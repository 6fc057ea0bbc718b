//! The cells of the level that a pass has been to. A cell is new again in another mode, or once the level has changed.

use std::collections::BTreeMap;

use lockstride_engine::math;
use rstar::Envelope;

use crate::course::{Aabb, Course, Point};
use crate::graph::{KeyMap, bytes_of_map};
use crate::keys::mix;

pub(crate) struct Region {
    pub(crate) cell: [i32; 3],
    /// Around the positions of its states.
    pub(crate) bounds: Aabb,
    /// How many states it has had.
    pub(crate) visits: u32,
    /// From its first state to the nearest goal, or 0 if there is none.
    pub(crate) gap: f64,
}

#[derive(Default)]
pub(crate) struct Regions {
    pub(crate) all: Vec<Region>,
    numbers: KeyMap,
    /// The least gap to a goal, and where that was.
    pub(crate) nearest: Option<(f64, Point)>,
}

impl Regions {
    /// Counts a state, and gives the number of its region.
    #[inline]
    pub(crate) fn visit(&mut self, course: &Course, side: f64, position: Point, guise: u64) -> u32 {
        let cell = position.map(|part| floor(part / side));
        let key = cell.iter().fold(guise, |key, part| mix(key, *part as u64));
        let number = *self.numbers.entry(key).or_insert_with(|| {
            let gap = course.gap(position).unwrap_or(0.0);
            self.all.push(Region { cell, bounds: Aabb::from_point(position), visits: 0, gap });
            self.all.len() as u32 - 1
        });
        let region = &mut self.all[number as usize];
        region.visits += 1;
        let is_further = !region.bounds.contains_point(&position);
        if is_further {
            region.bounds.merge(&Aabb::from_point(position));
        }
        let least = self.nearest.map_or(f64::INFINITY, |(gap, _)| gap);
        if (is_further || region.visits == 1)
            && math::max(region.gap - 2.0 * side, 0.0) < least
            && let Some(gap) = course.gap(position).filter(|gap| *gap < least)
        {
            self.nearest = Some((gap, position));
        }
        number
    }

    /// Widens the bounds of each cell by those of its regions.
    pub(crate) fn add_cells_to(&self, cells: &mut BTreeMap<[i32; 3], Aabb>) {
        self.all.iter().for_each(|region| cells.entry(region.cell).or_insert(region.bounds).merge(&region.bounds));
    }

    pub(crate) fn bytes(&self) -> usize {
        self.all.capacity() * size_of::<Region>() + bytes_of_map(&self.numbers)
    }
}

/// With no call into the maths library.
#[inline(always)]
fn floor(number: f64) -> i32 {
    let whole = number as i32;
    whole.saturating_sub((f64::from(whole) > number).into())
}
