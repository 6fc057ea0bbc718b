//! What a craft's list of playfields amounts to.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use lockstride_engine::{Error, Name, Renumbering, World};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::gravity::Attractor;
use crate::kit::entry::REGISTRY;
use crate::kit::moves::Moves;
use crate::kit::playfields::Playfields;
use crate::travel::{Body, Course, Motion};
use crate::{Bounds, Playfield, Well, Wrap};

/// The most playfields of one craft, so that a scene needs no heap.
pub(super) const MAX_LISTED: usize = 64;

/// Every list of playfields that a craft has had, as indexes. List 0 is the empty one, and is not stored.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Lists(Vec<Vec<u32>>, #[serde(skip)] Numbers);

/// The first number of each list. It is made on demand, and so after a save's lists are renumbered.
type Numbers = OnceLock<BTreeMap<Vec<u32>, u32>>;

impl Lists {
    pub(super) fn get(&self, list: u32) -> &[u32] {
        list.checked_sub(1).and_then(|at| self.0.get(at as usize)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn renumber(world: &mut World, renumbering: &Renumbering) -> Result<(), Error> {
        for list in &mut world.state_mut::<Self>().0 {
            let kept = list.iter().filter_map(|index| renumbering.kept_entry(REGISTRY, *index).transpose());
            *list = kept.collect::<Result<_, _>>()?;
        }
        Ok(())
    }

    pub(super) fn intern(world: &mut World, fields: Vec<u32>) -> u32 {
        let lists = world.state::<Self>();
        let next = lists.0.len() as u32 + 1;
        let numbers = lists.1.get_or_init(|| {
            let mut numbers = BTreeMap::new();
            numbers.extend((0..next).rev().map(|list| (lists.get(list).to_vec(), list)));
            numbers
        });
        if let Some(known) = numbers.get(&fields) {
            return *known;
        }
        let Self(lists, numbers) = world.state_mut();
        numbers.get_mut().expect("they were just made").insert(fields.clone(), next);
        lists.push(fields);
        next
    }
}

/// The playfields of a game in one tick.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    all: &'a Playfields,
    moves: &'a Moves,
    dt: f64,
}

impl<'a> Stage<'a> {
    pub(super) fn of(world: &'a World) -> Self {
        Self { all: world.resource(), moves: world.state(), dt: world.dt() }
    }
}

pub(super) struct Scene<'a> {
    pub(super) wells: SmallVec<[Attractor<'a>; MAX_LISTED]>,
    /// The id of each of the wells.
    pub(super) well_ids: SmallVec<[Name; MAX_LISTED]>,
    /// The wells that have moved, by their place in `wells`, as they were before.
    pub(super) former_wells: SmallVec<[(usize, Well); MAX_LISTED]>,
    pub(super) arena: Option<Bounds>,
    arena_motion: Option<Motion>,
    pub(super) seams: Wrap,
    /// The arena is a wrap arena, whose seams are not edges to report.
    pub(super) is_seamless: bool,
    pub(super) boxes: SmallVec<[(&'a Bounds, Option<Motion>); MAX_LISTED]>,
    pub(super) has_moving_box: bool,
}

impl<'a> Scene<'a> {
    /// Inlined, so that its large buffers are made in place and not copied.
    #[inline(always)]
    pub(super) fn empty() -> Self {
        Self {
            wells: SmallVec::new(),
            well_ids: SmallVec::new(),
            former_wells: SmallVec::new(),
            arena: None,
            arena_motion: None,
            seams: Wrap::NOWHERE,
            is_seamless: false,
            boxes: SmallVec::new(),
            has_moving_box: false,
        }
    }

    /// The arena is the wrap arena, or else the largest bounds that are not solid. All other bounds are inner boxes.
    pub(super) fn set(&mut self, Stage { all, moves, dt }: Stage<'a>, listed: &[u32]) {
        let fields = || listed.iter().filter_map(|index| Some((*index, all.list.get(*index as usize)?)));
        let rectangles = fields().filter_map(|(index, (_, field))| match field {
            Playfield::Wrap(wrap) => Some((index, Bounds::from(*wrap), true)),
            Playfield::Bounds(bounds) if !bounds.is_solid => Some((index, *bounds, false)),
            _ => None,
        });
        let area = |bounds: &Bounds| bounds.size[0] * bounds.size[1];
        let largest = rectangles.min_by(|a, b| b.2.cmp(&a.2).then(area(&b.1).total_cmp(&area(&a.1))));
        self.arena = largest.map(|it| it.1);
        self.arena_motion = largest.and_then(|(index, arena, _)| moves.motion(index, &arena, Wrap::NOWHERE, dt));
        self.is_seamless = largest.is_some_and(|it| it.2);
        self.has_moving_box = false;
        self.wells.clear();
        self.well_ids.clear();
        self.former_wells.clear();
        self.boxes.clear();
        let seams = self.arena.as_ref().map_or(Wrap::NOWHERE, Bounds::seams);
        self.seams = seams;
        for (index, (id, field)) in fields() {
            match field {
                Playfield::Well(well) => {
                    if let Some(former) = moves.former_well(index, well) {
                        self.former_wells.push((self.wells.len(), former));
                    }
                    self.wells.push(Attractor::new(well, all.cores[index as usize], &seams));
                    self.well_ids.push(*id);
                }
                Playfield::Bounds(bounds) if largest.is_none_or(|it| it.0 != index) => {
                    let motion = moves.motion(index, bounds, seams, dt);
                    self.has_moving_box |= motion.is_some();
                    self.boxes.push((bounds, motion));
                }
                _ => {}
            }
        }
    }

    #[inline]
    pub(super) fn course(&self) -> Course<'_, impl Iterator<Item = Body<'_>> + Clone> {
        Course {
            seams: &self.seams,
            arena: self.arena.as_ref().map(|bounds| Body { bounds, motion: self.arena_motion.as_ref() }),
            boxes: self.boxes.iter().map(|(bounds, motion)| Body { bounds, motion: motion.as_ref() }),
        }
    }
}
