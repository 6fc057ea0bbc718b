//! The room graph.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lockstride_schema::unknown;
use pathfinding::directed::bfs::bfs;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{OptionError, layout, options};

const MAX_ROOMS: usize = 4096;

/// A room.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Room {
    /// What doors and routes call it.
    pub id: String,
    /// Whatever the game wants to find it by.
    #[serde(default)]
    pub tags: Vec<String>,
}

/// A door between two rooms. A route takes it once it is neither locked, nor waiting to be drilled, nor hidden.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Door {
    /// The id of one room.
    pub from: String,
    /// The id of the other.
    pub to: String,
    /// The key that it is locked by.
    #[serde(default)]
    pub key: Option<String>,
    /// It is shut until it is drilled.
    #[serde(default)]
    pub drillable: bool,
    /// It leads only from `from` to `to`.
    #[serde(default)]
    pub one_way: bool,
    /// No route knows of it until it has been used.
    #[serde(default)]
    pub hidden: bool,
}

impl Room {
    /// A room with no tags.
    pub fn new(id: &str) -> Self {
        Self { id: id.into(), tags: Vec::new() }
    }
}

impl Door {
    /// An open door that leads both ways.
    pub fn new(from: &str, to: &str) -> Self {
        Self { from: from.into(), to: to.into(), key: None, drillable: false, one_way: false, hidden: false }
    }
}

/// What has been done to a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Deed {
    Unlocked,
    Drilled,
    Found,
}

/// With the index of the door.
pub(crate) type Deeds = Arc<BTreeSet<(u32, Deed)>>;

/// Rooms joined by doors. A room that it lacks has no doors. Clones share the graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rooms {
    graph: Arc<Graph>,
    pub(crate) deeds: Deeds,
}

#[derive(Debug, PartialEq, Eq)]
struct Graph {
    rooms: Vec<Room>,
    doors: Vec<Door>,
    index: BTreeMap<String, usize>,
    /// For each room, the room behind each of its doors, and the door.
    links: Vec<Vec<(usize, u32)>>,
}

impl Rooms {
    /// The graph of these rooms and doors.
    ///
    /// # Errors
    /// If there are not from 1 to 4,096 rooms, two have one id, or a door does not join two of them.
    pub fn new(rooms: Vec<Room>, doors: Vec<Door>) -> Result<Self, OptionError> {
        options::count("rooms", rooms.len(), MAX_ROOMS)?;
        let mut index = BTreeMap::new();
        let mut links = vec![Vec::new(); rooms.len()];
        for (at, Room { id, .. }) in rooms.iter().enumerate() {
            if index.insert(id.clone(), at).is_some() {
                return Err(OptionError::new(format!("rooms[{at}].id"), format!("the id `{id}` is used twice")));
            }
        }
        for (door, at) in doors.iter().zip(0..) {
            let refuse = |end: &str, cause: String| OptionError::new(format!("doors[{at}].{end}"), cause);
            let find = |end, id| index.get(id).copied().ok_or_else(|| refuse(end, unknown("room", id, index.keys())));
            let from = find("from", door.from.as_str())?;
            let to = find("to", door.to.as_str())?;
            if from == to {
                return Err(refuse("to", format!("the door leads from `{}` to itself", door.to)));
            }
            links[from].push((to, at));
            links[to].push((from, at));
        }
        Ok(Self { graph: Arc::new(Graph { rooms, doors, index, links }), deeds: Deeds::default() })
    }

    /// The rooms, in the order given.
    pub fn rooms(&self) -> &[Room] {
        &self.graph.rooms
    }

    /// The doors as they are now, in the order given: an unlocked one has no key, and so on.
    pub fn doors(&self) -> impl Iterator<Item = Door> {
        self.graph.doors.iter().zip(0..).map(|(door, at)| Door {
            key: door.key.clone().filter(|_| self.awaits(at, Deed::Unlocked)),
            drillable: self.awaits(at, Deed::Drilled),
            hidden: self.awaits(at, Deed::Found),
            ..door.clone()
        })
    }

    /// The way through the fewest doors, with both its ends, if there is one.
    pub fn route(&self, from: &str, to: &str) -> Option<Vec<&str>> {
        let from = self.graph.index.get(from)?;
        let to = self.graph.index.get(to)?;
        let onward = |&room: &usize| {
            let is_passable = move |door| self.opens(door, room) && !self.awaits(door, Deed::Found);
            self.graph.links[room].iter().filter(move |(_, door)| is_passable(*door)).map(|(next, _)| *next)
        };
        let route = bfs(from, onward, |room| room == to)?;
        Some(route.into_iter().map(|room| self.graph.rooms[room].id.as_str()).collect())
    }

    /// Unlocks every door that has this key, and says how many were locked.
    pub fn unlock(&mut self, key: &str) -> usize {
        let graph = Arc::clone(&self.graph);
        let fitting = graph.doors.iter().zip(0..).filter(|(door, _)| door.key.as_deref() == Some(key));
        fitting.filter(|(_, door)| self.note(*door, Deed::Unlocked)).count()
    }

    /// Drills a door between two rooms, from either side, and says whether there was one to drill.
    pub fn drill(&mut self, a: &str, b: &str) -> bool {
        let door = self.joining(a, b).find(|(_, door)| self.awaits(*door, Deed::Drilled));
        door.is_some_and(|(_, door)| self.note(door, Deed::Drilled))
    }

    /// Goes through a door, and says whether one let it. A hidden one does, and is hidden no more.
    pub fn use_door(&mut self, from: &str, to: &str) -> bool {
        let open = self.joining(from, to).filter(|(room, door)| self.opens(*door, *room));
        let door = open.map(|(_, door)| door).min_by_key(|door| self.awaits(*door, Deed::Found));
        door.map(|door| self.note(door, Deed::Found)).is_some()
    }

    /// A cell of a map for each room, in the order given, counted from `[0, 0]`. No two share one, each is as near as
    /// can be to a room that it has a door to, and nothing done to the doors moves any.
    pub fn layout(&self) -> Vec<[i32; 2]> {
        layout::cells(&self.graph.links)
    }

    /// Each door between two rooms, with the first room.
    fn joining(&self, a: &str, b: &str) -> impl Iterator<Item = (usize, u32)> {
        let ends = self.graph.index.get(a).zip(self.graph.index.get(b)).into_iter();
        ends.flat_map(|(&a, &b)| self.graph.links[a].iter().filter(move |it| it.0 == b).map(move |it| (a, it.1)))
    }

    fn opens(&self, door: u32, room: usize) -> bool {
        let Door { one_way, from, .. } = &self.graph.doors[door as usize];
        let is_shut = self.awaits(door, Deed::Unlocked) || self.awaits(door, Deed::Drilled);
        !is_shut && (!one_way || *from == self.graph.rooms[room].id)
    }

    fn awaits(&self, door: u32, deed: Deed) -> bool {
        let Door { key, drillable, hidden, .. } = &self.graph.doors[door as usize];
        [key.is_some(), *drillable, *hidden][deed as usize] && !self.deeds.contains(&(door, deed))
    }

    fn note(&mut self, door: u32, deed: Deed) -> bool {
        self.awaits(door, deed) && Arc::make_mut(&mut self.deeds).insert((door, deed))
    }
}
