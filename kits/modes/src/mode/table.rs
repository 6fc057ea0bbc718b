//! A game's modes, ready for a tick: with no text to compare, and sorted by what triggers them.

use std::collections::BTreeMap;

use lockstride_engine::{Name, Table};
use smallvec::SmallVec;

use super::tally::Tally;
use super::{Meter, Mode, Rates, Trigger};
use crate::zone::stance::Stance;
use crate::zone::{Zones, tag_bits};

/// The index of `walk`.
pub const WALK: u32 = 0;

/// Feet this near to where they float are floating. In metres.
const BOBBING: f64 = 0.05;

/// A game's movement modes, as a resource. The column [`MODE`](crate::columns::MODE) holds an index into them.
#[derive(Debug, Default)]
pub struct Modes {
    pub(crate) entries: Vec<Entry>,
    indexes: BTreeMap<Name, u32>,
    /// The enabled modes that a press starts, in order. Likewise for a jump in the air, and a landing.
    pub(crate) by_action: Vec<u32>,
    pub(crate) by_air: Vec<u32>,
    pub(crate) by_ground: Vec<u32>,
    /// The enabled modes that entering each tag's volume starts, in order.
    pub(crate) by_volume: BTreeMap<Name, Vec<u32>>,
    /// The enabled modes with a surface that the controller drives.
    with_surface: Vec<u32>,
    /// For each mode, in the air and on the ground: the [`tag_bits`] of the zones in which depth alone can change it.
    pub(crate) depth_tags: Vec<[u64; 2]>,
    /// At least all of those.
    pub(crate) all_depth_tags: u64,
    /// Every button that starts or ends an enabled mode, or hops out of one.
    pub(crate) buttons: u64,
    /// Those of `action:` triggers that start one.
    pub(crate) action_buttons: u64,
    pub(crate) jump: u64,
    move_down: u64,
    /// The columns that the enabled modes drain.
    pub(crate) meters: Vec<Meter>,
    tallies: Tallies,
}

/// Of the enabled modes, so that one can change without a look at the others.
#[derive(Debug, Default)]
struct Tallies {
    buttons: Tally,
    action_buttons: Tally,
    /// The tags of the volumes that start a mode with a surface.
    surface_tags: Tally,
    kit_modes: i32,
    modes: i32,
    /// Those that are disabled, and have an `action:` entry.
    locked_modes: i32,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) rates: Rates,
    pub(crate) name: Name,
    pub(crate) enter: Triggers,
    pub(crate) exit: Triggers,
    /// In order: the modes of its `from`, or if that is empty those of its `notFrom`.
    listed: SmallVec<[u32; 4]>,
    pub(crate) mode: Mode,
}

#[derive(Debug, Default)]
pub(crate) struct Triggers {
    pub(crate) air: bool,
    pub(crate) ground: bool,
    /// Each button's bit, and the trigger as a reason.
    pub(crate) actions: SmallVec<[(u64, Name); 1]>,
    pub(crate) volumes: SmallVec<[Name; 1]>,
    pub(crate) volume_reasons: SmallVec<[Name; 1]>,
}

impl Modes {
    /// The name of their registry.
    pub const REGISTRY: &str = "movementModes";

    /// The mode with an index.
    pub fn get(&self, index: u32) -> Option<&Mode> {
        self.entries.get(index as usize).map(|entry| &entry.mode)
    }

    /// The index of the mode with an id, such as `Name::new("fly")`.
    pub fn index_of(&self, id: Name) -> Option<u32> {
        self.indexes.get(&id).copied()
    }

    /// Whether a mode is another than the present one, is enabled, and is not barred by its `from` or `notFrom`.
    pub fn can_enter(&self, present: u32, index: u32) -> bool {
        index != present && self.entries.get(index as usize).is_some_and(|entry| entry.is_open_from(present))
    }

    /// All of them, enabled or not, in the order of their indexes.
    pub fn iter(&self) -> impl Iterator<Item = &Mode> {
        self.entries.iter().map(|entry| &entry.mode)
    }

    /// The values of the mode with an index, for one tick.
    ///
    /// # Panics
    /// If there is no such mode.
    #[inline]
    pub fn rates(&self, index: u32) -> &Rates {
        &self.entry(index).rates
    }

    /// The id of the mode with an index.
    ///
    /// # Panics
    /// If there is no such mode.
    #[inline]
    pub fn name(&self, index: u32) -> Name {
        self.entry(index).name
    }

    /// The bit of the button `move_down`, or 0 if no mode has brought it.
    #[inline]
    pub fn move_down(&self) -> u64 {
        self.move_down
    }

    /// Whether a kit drives any enabled mode.
    #[inline]
    pub fn has_kit_modes(&self) -> bool {
        self.tallies.kit_modes > 0
    }

    /// Whether `walk` is the only one that is enabled, and no other waits to be started by a button.
    #[inline]
    pub(crate) fn is_only_walk(&self) -> bool {
        self.tallies.modes <= 1 && self.tallies.locked_modes == 0
    }

    /// How far feet are under the top of a mode's volume, if they are in it.
    #[inline]
    pub fn depth(&self, index: u32, zones: &Zones, stance: &Stance) -> Option<f64> {
        zones.depth_of(stance, self.entries.get(index as usize)?.volumes())
    }

    /// The same, but only for feet that float at the mode's `surface`, times their [scale](Stance::scale).
    pub fn floating_depth(&self, index: u32, zones: &Zones, stance: &Stance) -> Option<f64> {
        let mode = self.get(index).filter(|mode| mode.surface > 0.0)?;
        self.depth(index, zones, stance).filter(|depth| *depth <= mode.surface * stance.scale + BOBBING)
    }

    /// How deep feet are in a volume that is too shallow there for its mode to float them.
    #[inline]
    pub fn wading_depth(&self, zones: &Zones, stance: &Stance) -> Option<f64> {
        let is_shallow = |index: u32, depth: f64| depth <= self.entry(index).mode.surface * stance.scale;
        self.with_surface.iter().find_map(|&index| self.depth(index, zones, stance).filter(|it| is_shallow(index, *it)))
    }

    #[inline]
    pub(crate) fn entry(&self, index: u32) -> &Entry {
        &self.entries[index as usize]
    }

    /// The table has the buttons that the modes name.
    pub(super) fn new(modes: Vec<Mode>, bodies: &Table, dt: f64) -> Self {
        let mut table = Self::default();
        // A `from` may name a later mode.
        table.indexes.extend(modes.iter().map(|mode| Name::new(&mode.id)).zip(0..));
        modes.into_iter().zip(0..).for_each(|(mode, index)| table.put(index, mode, bodies, dt));
        table.find_meters(bodies);
        table
    }

    /// Replaces the mode with an index, or appends one.
    pub(super) fn set(&mut self, index: u32, mode: Mode, bodies: &Table, dt: f64) {
        let is_about_costs = mode.cost.is_some() || self.get(index).is_some_and(|old| old.cost.is_some());
        self.put(index, mode, bodies, dt);
        if is_about_costs {
            self.find_meters(bodies);
        }
    }

    fn find_meters(&mut self, bodies: &Table) {
        let enabled = self.iter().enumerate().filter(|(_, mode)| mode.enabled);
        self.meters = Meter::all(enabled.filter_map(|(index, mode)| Some((index, mode.cost.as_ref()?))), bodies);
    }

    fn put(&mut self, index: u32, mode: Mode, bodies: &Table, dt: f64) {
        let mask = |button: &str| bodies.button_bit(button);
        let name = Name::new(&mode.id);
        self.indexes.insert(name, index);
        let ids = if mode.from.is_empty() { &mode.not_from } else { &mode.from };
        let mut listed = SmallVec::from_iter(ids.iter().filter_map(|id| self.index_of(Name::new(id))));
        listed.sort_unstable();
        let [enter, exit] = [&mode.enter, &mode.exit].map(|written| Triggers::new(written, mask));
        let entry = Entry { rates: Rates::new(&mode, dt), name, enter, exit, listed, mode };

        self.jump = mask("jump");
        let old_tags = self.surface_tags();
        if (index as usize) < self.entries.len() {
            self.list(index, false);
            self.entries[index as usize] = entry;
        } else {
            self.entries.push(entry);
            self.depth_tags.push([0; 2]);
        }
        self.list(index, true);

        self.buttons = self.tallies.buttons.at_least(1);
        self.action_buttons = self.tallies.action_buttons.at_least(1);
        self.move_down = mask("move_down");
        let tags = self.surface_tags();
        let outdated = if tags == old_tags { index as usize..index as usize + 1 } else { 0..self.entries.len() };
        for index in outdated {
            self.depth_tags[index] = self.entries[index].depth_tags(tags);
            self.all_depth_tags |= self.depth_tags[index][1];
        }
    }

    /// Puts a mode into the lists and tallies of the enabled ones, or takes it out.
    fn list(&mut self, index: u32, is_listed: bool) {
        let entry @ Entry { enter, exit, rates, mode, .. } = &self.entries[index as usize];
        let change = if is_listed { 1 } else { -1 };
        if !mode.enabled {
            self.tallies.locked_modes += change * i32::from(!enter.actions.is_empty());
            return;
        }
        let edit = |list: &mut Vec<u32>| match list.binary_search(&index) {
            Err(place) if is_listed => list.insert(place, index),
            Ok(place) if !is_listed => _ = list.remove(place),
            _ => {}
        };
        let lists = [
            (&mut self.by_action, !enter.actions.is_empty()),
            (&mut self.by_air, enter.air),
            (&mut self.by_ground, enter.ground),
            (&mut self.with_surface, rates.has_surface() && !rates.is_driven_by_kit),
        ];
        lists.into_iter().filter(|(_, belongs)| *belongs).for_each(|(list, _)| edit(list));
        enter.volumes.iter().for_each(|tag| edit(self.by_volume.entry(*tag).or_default()));

        let jump = if enter.air || exit.air || rates.has_surface() { self.jump } else { 0 };
        self.tallies.buttons.count(enter.buttons() | exit.buttons() | jump, change);
        self.tallies.action_buttons.count(enter.buttons(), change);
        self.tallies.surface_tags.count(entry.surface_bits(&enter.volumes), change);
        self.tallies.modes += change;
        self.tallies.kit_modes += change * i32::from(rates.is_driven_by_kit);
    }

    /// The tags that start any mode with a surface, and those that start several.
    fn surface_tags(&self) -> [u64; 2] {
        [1, 2].map(|modes| self.tallies.surface_tags.at_least(modes))
    }
}

impl Entry {
    /// Going deeper can start any other mode with a surface, and standing in the shallows can end a mode's own.
    fn depth_tags(&self, [any, shared]: [u64; 2]) -> [u64; 2] {
        let others = any & !self.surface_bits(&self.enter.volumes) | shared;
        [others, others | self.surface_bits(&self.exit.volumes)]
    }

    fn surface_bits(&self, tags: &[Name]) -> u64 {
        if self.mode.enabled && self.rates.has_surface() { tag_bits(tags) } else { 0 }
    }

    #[inline]
    pub(crate) fn is_open_from(&self, current: u32) -> bool {
        self.mode.enabled && self.listed.binary_search(&current).is_ok() != self.mode.from.is_empty()
    }

    #[inline]
    pub(crate) fn is_driven_by_kit(&self) -> bool {
        self.rates.is_driven_by_kit
    }

    /// The tags of the volume whose surface it floats at.
    fn volumes(&self) -> &[Name] {
        if self.enter.volumes.is_empty() { &self.exit.volumes } else { &self.enter.volumes }
    }
}

impl Triggers {
    fn buttons(&self) -> u64 {
        self.actions.iter().fold(0, |all, (mask, _)| all | mask)
    }

    fn new(written: &[Trigger], mask: impl Fn(&str) -> u64) -> Self {
        let mut triggers = Self::default();
        for trigger in written {
            let reason = Name::new(&String::from(trigger.clone()));
            match trigger {
                Trigger::Air => triggers.air = true,
                Trigger::Ground => triggers.ground = true,
                Trigger::Action(name) => triggers.actions.push((mask(name), reason)),
                Trigger::Volume(tag) => {
                    triggers.volumes.push(Name::new(tag));
                    triggers.volume_reasons.push(reason);
                }
            }
        }
        triggers
    }
}
