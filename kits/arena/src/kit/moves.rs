//! Where the playfields that were registered anew since the last step were before.

use std::collections::BTreeMap;

use lockstride_engine::{Error, Renumbering, Setup, World};
use serde::{Deserialize, Serialize};

use super::entry::REGISTRY;
use crate::circle::Point;
use crate::options::MAX;
use crate::travel::Motion;
use crate::{Bounds, Playfield, Well, Wrap};

/// By index. It is empty after each step, and in a game in which nothing moves.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Moves(BTreeMap<u32, Place>);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Place {
    Bounds { origin: Point, size: Point },
    Well { position: Point, radius: f64 },
}

impl Place {
    fn of(field: &Playfield) -> Option<Self> {
        match *field {
            Playfield::Bounds(Bounds { origin, size, .. }) => Some(Self::Bounds { origin, size }),
            Playfield::Well(Well { position, radius, .. }) => Some(Self::Well { position, radius }),
            _ => None,
        }
    }

    fn is_in_range(&self) -> bool {
        let (point, lengths) = match *self {
            Self::Bounds { origin, size } => (origin, size),
            Self::Well { position, radius } => (position, [radius; 2]),
        };
        point.iter().all(|part| part.abs() <= MAX) && lengths.iter().all(|length| (0.0..=MAX).contains(length))
    }
}

impl Moves {
    /// How a rectangle gets to where it is now in `dt` seconds, if it has moved.
    pub(crate) fn motion(&self, index: u32, now: &Bounds, seams: Wrap, dt: f64) -> Option<Motion> {
        match *self.0.get(&index)? {
            Place::Bounds { origin, size } => Motion::new(origin, size, now, seams, dt),
            Place::Well { .. } => None,
        }
    }

    /// A well as it was at the last step, if it has moved or changed its radius.
    pub(crate) fn former_well(&self, index: u32, now: &Well) -> Option<Well> {
        match *self.0.get(&index)? {
            Place::Well { position, radius } => Some(Well { position, radius, ..*now }),
            Place::Bounds { .. } => None,
        }
    }

    /// Notes what differs between a playfield and the one that replaces it. The first place in a tick stays.
    pub(super) fn note(world: &mut World, index: u32, old: &Playfield, new: &Playfield) {
        let [old, now] = [old, new].map(Place::of);
        if old != now {
            let moves = &mut world.state_mut::<Self>().0;
            let first = moves.remove(&index).or(old);
            moves.extend(first.filter(|first| now.is_some_and(|now| now != *first)).map(|it| (index, it)));
        }
    }

    /// Makes a playfield count as having been where it is all along.
    pub(super) fn forget(world: &mut World, index: u32) {
        world.state_mut::<Self>().0.remove(&index);
    }

    pub(crate) fn finish(world: &mut World) {
        // Writing a state copies it if a snapshot shares it.
        if !world.state::<Self>().0.is_empty() {
            world.state_mut::<Self>().0.clear();
        }
    }

    fn renumber(world: &mut World, renumbering: &Renumbering) -> Result<(), Error> {
        let moves = &mut world.state_mut::<Self>().0;
        for (index, place) in std::mem::take(moves) {
            if !place.is_in_range() {
                return Err(Error::Invalid(format!("the former place of entry {index} of `{REGISTRY}` is senseless")));
            }
            moves.extend(renumbering.kept_entry(REGISTRY, index)?.map(|index| (index, place)));
        }
        Ok(())
    }
}

pub(super) fn setup(setup: &mut Setup) {
    setup.state("arena.moves", Moves::default());
    setup.on_load(Moves::renumber);
}
