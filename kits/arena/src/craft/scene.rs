//! What a craft's list of playfields amounts to.

use lockstride_engine::{Error, Name, Renumbering, World};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::kit::playfields::{Playfields, REGISTRY};
use crate::{Bounds, Playfield, Well};

/// The most playfields of one craft, so that a scene needs no heap.
pub(super) const MAX_LISTED: usize = 64;

/// Every list of playfields that a craft has had, as indexes. List 0 is the empty one, and is not stored.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Lists(Vec<Vec<u32>>);

impl Lists {
    pub(super) fn get(&self, list: u32) -> &[u32] {
        list.checked_sub(1).and_then(|at| self.0.get(at as usize)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn renumber(world: &mut World, renumbering: &Renumbering) -> Result<(), Error> {
        let mut indexes = world.state_mut::<Self>().0.iter_mut().flatten();
        indexes.try_for_each(|index| renumbering.entry(REGISTRY, *index).map(|new| *index = new))
    }

    pub(super) fn intern(world: &mut World, fields: Vec<u32>) -> u32 {
        let lists = world.state::<Self>();
        let next = lists.0.len() as u32 + 1;
        let known = (0..next).find(|list| lists.get(*list) == fields);
        if known.is_none() {
            world.state_mut::<Self>().0.push(fields);
        }
        known.unwrap_or(next)
    }
}

#[derive(Default)]
pub(super) struct Scene<'a> {
    pub(super) wells: SmallVec<[(Name, &'a Well); MAX_LISTED]>,
    pub(super) arena: Option<Bounds>,
    /// The arena is a wrap arena, whose seams are not edges to report.
    pub(super) is_seamless: bool,
    pub(super) boxes: SmallVec<[&'a Bounds; MAX_LISTED]>,
}

impl<'a> Scene<'a> {
    /// The arena is the wrap arena, or else the largest bounds that are not solid. All other bounds are inner boxes.
    pub(super) fn set(&mut self, all: &'a Playfields, listed: &[u32]) {
        let fields = || listed.iter().filter_map(|index| all.list.get(*index as usize)).enumerate();
        let rectangles = fields().filter_map(|(at, (_, field))| match field {
            Playfield::Wrap(wrap) => Some((at, Bounds::from(*wrap), true)),
            Playfield::Bounds(bounds) if !bounds.is_solid => Some((at, *bounds, false)),
            _ => None,
        });
        let area = |bounds: &Bounds| bounds.size[0] * bounds.size[1];
        let largest = rectangles.min_by(|a, b| b.2.cmp(&a.2).then(area(&b.1).total_cmp(&area(&a.1))));
        (self.arena, self.is_seamless) = (largest.map(|it| it.1), largest.is_some_and(|it| it.2));
        self.wells.clear();
        self.boxes.clear();
        for (at, (id, field)) in fields() {
            match field {
                Playfield::Well(well) => self.wells.push((*id, well)),
                Playfield::Bounds(bounds) if largest.is_none_or(|it| it.0 != at) => self.boxes.push(bounds),
                _ => {}
            }
        }
    }
}
