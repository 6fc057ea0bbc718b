//! The registry `playfields`, and what has happened to its entries.

use std::collections::{BTreeMap, BTreeSet};

use lockstride_engine::{Error, Fault, Faults, Name, Renumbering, Setup, Value, World};
use lockstride_schema::unknown;
use serde::{Deserialize, Serialize};

use super::entry::{Playfield, REGISTRY};
use super::keys;
use super::moves::Moves;
use crate::barriers::Wounds;
use crate::gravity;
use crate::rooms::Deeds;

const MAX_PLAYFIELDS: usize = 1 << 16;

/// The entries as they were written. One keeps its index for good.
#[derive(Default)]
pub(crate) struct Playfields {
    pub(crate) list: Vec<(Name, Playfield)>,
    /// The [core](gravity::core) of each that is a well, at the game's tick rate.
    pub(crate) cores: Vec<f64>,
    index: BTreeMap<String, u32>,
}

/// The state of the rooms and barriers, by index. A step never writes it, so snapshots go on sharing it.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Histories(BTreeMap<u32, History>);

#[derive(Clone, Default, Serialize, Deserialize)]
struct History {
    /// Not read. It keeps its place in the bytes of a save.
    reserved: u64,
    first_tick: u64,
    wounds: Wounds,
    deeds: Deeds,
}

impl Playfields {
    pub(crate) fn find(&self, id: &str) -> Result<u32, String> {
        self.index.get(id).copied().ok_or_else(|| unknown("playfield", id, self.index.keys()))
    }
}

pub(crate) fn index_of(world: &World, id: &str) -> Result<u32, Error> {
    world.resource::<Playfields>().find(id).map_err(Error::Unknown)
}

impl Playfield {
    /// A copy of a game's playfield as it is now. It allocates nothing.
    ///
    /// # Errors
    /// [`Error::Unknown`] if the game has none with this id.
    pub fn of(world: &World, id: &str) -> Result<Self, Error> {
        let all = world
            .try_resource::<Playfields>()
            .ok_or_else(|| Error::Unknown("the game lacks the kit `arena`".into()))?;
        let index = all.find(id).map_err(Error::Unknown)?;
        let mut field = all.list[index as usize].1.clone();
        match (&mut field, world.state::<Histories>().0.get(&index)) {
            (Self::Rooms(rooms), Some(history)) => rooms.deeds.clone_from(&history.deeds),
            (Self::Barriers(barriers), Some(history)) => {
                barriers.wounds.clone_from(&history.wounds);
                barriers.time = world.tick().saturating_sub(history.first_tick) as f64 / world.tick_rate();
            }
            _ => {}
        }
        Ok(field)
    }

    /// Copies of all a game's playfields as they are now, in order.
    pub fn all(world: &World) -> impl Iterator<Item = Self> {
        let entries = world.entries(REGISTRY).unwrap_or_default().iter();
        entries.filter_map(|entry| Self::of(world, entry.at("id").as_str()?).ok())
    }

    /// Keeps what was done to a copy.
    pub(super) fn keep(self, world: &mut World, id: &str) {
        let index = world.resource::<Playfields>().find(id).ok();
        match (self, index.and_then(|index| world.state_mut::<Histories>().0.get_mut(&index))) {
            (Self::Rooms(rooms), Some(history)) => history.deeds = rooms.deeds,
            (Self::Barriers(barriers), Some(history)) => history.wounds = barriers.wounds,
            _ => {}
        }
    }
}

pub(super) fn setup(setup: &mut Setup) {
    setup.resource(Playfields::default());
    setup.state("arena.histories", Histories::default());
    setup.registry(REGISTRY, apply);
    setup.on_register(REGISTRY, update);
    setup.on_load(renumber);
}

/// A player's progress outlives a change to the game's files, though not one that is registered in play.
fn renumber(world: &mut World, renumbering: &Renumbering) -> Result<(), Error> {
    let mut histories = BTreeMap::new();
    for (index, mut history) in std::mem::take(&mut world.state_mut::<Histories>().0) {
        let Some(index) = renumbering.kept_entry(REGISTRY, index)? else { continue };
        if let Some(old) = renumbering.former_entries(REGISTRY).and_then(|former| former[index as usize]) {
            let new = &world.entries(REGISTRY)?[index as usize];
            let moved = history.deeds.iter().filter_map(|(door, deed)| Some((same_door(old, *door, new)?, *deed)));
            let mut deeds = BTreeSet::new();
            deeds.extend(moved);
            history.deeds = Deeds::new(deeds);
        }
        histories.insert(index, history);
    }
    world.state_mut::<Histories>().0 = histories;
    Ok(())
}

/// The index among the doors of `new` of the one that joins the same rooms as a door of `old`.
fn same_door(old: &Value, door: u32, new: &Value) -> Option<u32> {
    let [old, new] = [old, new].map(|entry| entry.at("doors").as_list().unwrap_or_default());
    let earlier = old.get(..door as usize)?;
    let door = old.get(door as usize)?;
    let is_twin = |other: &Value| ["from", "to"].iter().all(|end| other.get(end) == door.get(end));
    let nth = earlier.iter().filter(|other| is_twin(other)).count();
    new.iter().zip(0..).filter(|(other, _)| is_twin(other)).nth(nth).map(|(_, index)| index)
}

fn apply(world: &mut World, entries: &[Value]) -> Result<(), Faults> {
    if let Some(extra) = entries.get(MAX_PLAYFIELDS) {
        return Err(too_many(extra).into());
    }
    let mut faults = Faults::default();
    let read = faults.keep_each(entries, |entry| Ok::<_, Faults>((entry.required_text("id")?, keys::read(entry)?)));
    faults.or(())?;

    let old = std::mem::take(world.resource_mut::<Playfields>()).list;
    for (index, ((id, field), entry)) in read.into_iter().zip(entries).enumerate() {
        if let Some((_, old)) = old.get(index) {
            Moves::note(world, index as u32, old, &field);
        }
        set(world, index, id, field, entry);
    }
    Ok(())
}

fn update(world: &mut World, index: usize, entry: &Value) -> Result<bool, Faults> {
    if index == MAX_PLAYFIELDS {
        return Err(too_many(entry).into());
    }
    let id = entry.required_text("id")?;
    let field = keys::read(entry)?;
    if let Some((_, old)) = world.resource::<Playfields>().list.get(index).cloned() {
        Moves::note(world, index as u32, &old, &field);
    }
    set(world, index, id, field, entry);
    Ok(true)
}

/// Replaces the playfield at an index, or appends one.
fn set(world: &mut World, index: usize, id: &str, field: Playfield, entry: &Value) {
    if matches!(field, Playfield::Rooms(_) | Playfield::Barriers(_)) {
        let former = world.entries(REGISTRY).unwrap_or_default().get(index);
        let is_unchanged = former.is_some_and(|former| former.canonical() == entry.canonical());
        if !is_unchanged || !world.state::<Histories>().0.contains_key(&(index as u32)) {
            let history = History { first_tick: world.tick(), ..History::default() };
            world.state_mut::<Histories>().0.insert(index as u32, history);
        }
    }
    let core = if let Playfield::Well(well) = &field { gravity::core(well, world.dt()) } else { 0.0 };
    let name = world.intern(id);
    let all = world.resource_mut::<Playfields>();
    if index < all.list.len() {
        all.cores[index] = core;
        all.list[index].1 = field;
    } else {
        all.index.insert(id.into(), index as u32);
        all.cores.push(core);
        all.list.push((name, field));
    }
}

fn too_many(extra: &Value) -> Fault {
    extra.fault(format!("a game has at most {MAX_PLAYFIELDS} playfields"))
}
