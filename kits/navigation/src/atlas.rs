//! The maps of all the classes that navigate, kept in line with the level.

use std::ops::Range;

use lockstride_engine::{Context, Name, World};
use lockstride_modes::{Modes, Outline, Trigger, Zones};

use crate::area::Volume;
use crate::body::{Class, View, digest};
use crate::graph::Search;
use crate::kinds::{Kind, Watch};
use crate::map::Map;

/// Past so many maps, those go that nobody has walked on for so many ticks.
const SPARE_MAPS: usize = 16;
const SPARE_TICKS: u32 = 10_000;
/// The registries that say how bodies move. A change to one makes all maps anew.
const RULES: [&str; 3] = [Modes::REGISTRY, "materials", "platformerProfiles"];

pub(crate) struct Atlas {
    pub(crate) kind: Box<dyn Kind>,
    pub(crate) maps: Vec<Map>,
    /// It grows whenever a map changes, or has another index.
    pub(crate) revision: u64,
    rules: u64,
    zones: Option<u64>,
    outlines: Watch<Outline>,
    changes: Vec<Volume>,
    pub(crate) search: Search,
}

impl Atlas {
    pub(crate) fn new(kind: Box<dyn Kind>) -> Self {
        Self {
            kind,
            maps: Vec::new(),
            revision: 0,
            rules: 0,
            zones: None,
            outlines: Watch::default(),
            changes: Vec::new(),
            search: Search::default(),
        }
    }

    /// Starts a tick.
    pub(crate) fn age(&mut self) {
        self.maps.iter_mut().for_each(|map| map.idle = map.idle.saturating_add(1));
        if self.maps.len() > SPARE_MAPS && self.maps.iter().any(|map| map.idle > SPARE_TICKS) {
            self.maps.retain(|map| map.idle <= SPARE_TICKS);
            self.revision += 1;
        }
    }

    /// Notes what has changed since it last looked. The indexes of maps hold until the next call of this or the above.
    pub(crate) fn look(&mut self, world: &World) {
        let registries = world.registries().filter(|registry| RULES.contains(registry));
        let rules = digest(registries.flat_map(|registry| world.registry_hash(registry)));
        if std::mem::replace(&mut self.rules, rules) != rules {
            self.maps.clear();
            self.zones = None;
        }

        self.changes.clear();
        self.kind.watch(world, &mut self.changes);
        self.watch_zones(world);
        if !self.changes.is_empty() {
            self.maps.iter_mut().for_each(|map| map.note(&self.changes));
        }
    }

    /// Asks for the map of each run of rows that `needs` one, and visits the run with its index. A map may be out of date until
    /// the next [`update`](Self::update).
    pub(crate) fn assign(
        &mut self,
        world: &World,
        needs: &dyn Fn(Range<usize>) -> bool,
        visit: &mut dyn FnMut(Range<usize>, usize),
    ) {
        self.kind.classify(world, 0..world[self.kind.name()].len(), &mut |rows, class| {
            if needs(rows.clone()) {
                visit(rows, want(&mut self.maps, world, &*self.kind, class));
            }
        });
    }

    /// The index of the map of the body in a row, or else of one with the kit's settings, as the level is now.
    pub(crate) fn map_for(&mut self, cx: &mut Context, row: Option<usize>) -> usize {
        let class = self.kind.class_of(cx, row);
        self.look(cx);
        let index = want(&mut self.maps, cx, &*self.kind, class);
        self.update(cx);
        index
    }

    /// Brings the maps that are wanted up to date.
    pub(crate) fn update(&mut self, cx: &mut Context) {
        let mut stale = self.maps.iter_mut().filter(|map| map.idle == 0 && !map.is_current()).peekable();
        if stale.peek().is_none() {
            return;
        }
        self.revision += 1;
        cx.rehearse(|rehearsal| {
            self.kind.movers(rehearsal).into_iter().for_each(|mover| _ = rehearsal.despawn(mover));
            for map in stale {
                map.update(rehearsal, &*self.kind, &mut self.search);
                self.search.reserve(&map.graph);
            }
        });
    }

    /// Only those count that can change a body's mode or its up, so a trigger that moves costs no mapping.
    fn watch_zones(&mut self, world: &World) {
        let hash = world.registry_hash(Zones::REGISTRY).ok();
        if std::mem::replace(&mut self.zones, hash) == hash {
            return;
        }
        let triggers = world.resource::<Modes>().iter().filter(|mode| mode.enabled).flat_map(|mode| &mode.enter);
        let volumes =
            triggers.filter_map(|trigger| if let Trigger::Volume(tag) = trigger { Some(tag.as_str()) } else { None });
        let tags: Vec<_> = volumes.chain(["ladder"]).map(Name::new).collect();
        let is_from_above = self.kind.view(world) == View::Above;
        let key: fn(&Outline) -> u64 = |zone| digest(zone.bounds[0].map(f64::to_bits));
        self.outlines.update(|| world.resource::<Zones>().outlines(&tags), key, &mut |zone| {
            // From above there are no links, and they are all that a zone bears on.
            self.changes
                .extend((!is_from_above).then(|| Volume::spanning(zone.bounds[0].into(), zone.bounds[1].into())));
        });
    }
}

fn want(maps: &mut Vec<Map>, world: &World, kind: &dyn Kind, class: Class) -> usize {
    let index = maps.iter().position(|map| map.class == class).unwrap_or_else(|| {
        maps.push(Map::new(world, kind, class));
        maps.len() - 1
    });
    maps[index].idle = 0;
    index
}
