//! A game's modes, ready for a tick: with no text to compare, and sorted by what triggers them.

use std::collections::BTreeMap;

use lockstride_engine::{Name, Table};
use smallvec::SmallVec;

use super::{Mode, Trigger};
use crate::character::KIND;
use crate::steer::Rates;
use crate::zone::tag_bits;

/// The index of `walk`.
pub(crate) const WALK: u32 = 0;

/// A game's movement modes, as a resource. The column [`MODE`](crate::character::MODE) holds an index into them.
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
    pub(crate) with_surface: Vec<u32>,
    /// Whether a kit drives any enabled mode.
    pub(crate) has_kit_modes: bool,
    /// For each mode, in the air and on the ground: the [`tag_bits`] of the zones in which depth alone can change it.
    pub(crate) depth_tags: Vec<[u64; 2]>,
    /// Every button that starts or ends an enabled mode.
    pub(crate) buttons: u64,
    /// Those of `action:` triggers that start one.
    pub(crate) action_buttons: u64,
    pub(crate) move_down: u64,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) rates: Rates,
    pub(crate) name: Name,
    pub(crate) enter: Triggers,
    pub(crate) exit: Triggers,
    from: SmallVec<[u32; 4]>,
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

    /// Whether a mode is another than the present one, is enabled, and is not barred by its `from`.
    pub fn can_enter(&self, present: u32, index: u32) -> bool {
        index != present && self.entries.get(index as usize).is_some_and(|entry| entry.is_open_from(present))
    }

    /// All of them, enabled or not, in the order of their indexes.
    pub fn iter(&self) -> impl Iterator<Item = &Mode> {
        self.entries.iter().map(|entry| &entry.mode)
    }

    #[inline]
    pub(crate) fn entry(&self, index: u32) -> &Entry {
        &self.entries[index as usize]
    }

    /// The table has the buttons that the modes name.
    pub(super) fn new(modes: Vec<Mode>, characters: &Table, dt: f64) -> Self {
        debug_assert_eq!(characters.kind(), KIND);
        let mut indexes = BTreeMap::new();
        indexes.extend(modes.iter().map(|mode| Name::new(&mode.id)).zip(0..));
        let mask = |button: &str| characters.action(button).ok().and_then(|action| action.mask()).unwrap_or(0);
        let entry = |mode: Mode| Entry {
            rates: Rates::new(&mode, dt),
            name: Name::new(&mode.id),
            enter: Triggers::new(&mode.enter, mask),
            exit: Triggers::new(&mode.exit, mask),
            from: mode.from.iter().filter_map(|id| indexes.get(&Name::new(id)).copied()).collect(),
            mode,
        };
        let entries: Vec<_> = modes.into_iter().map(entry).collect();

        let mut table = Self { indexes, move_down: mask("move_down"), ..Self::default() };
        for (Entry { enter, exit, rates, .. }, index) in entries.iter().zip(0..).filter(|(entry, _)| entry.mode.enabled)
        {
            table.by_action.extend((!enter.actions.is_empty()).then_some(index));
            table.by_air.extend(enter.air.then_some(index));
            table.by_ground.extend(enter.ground.then_some(index));
            table.with_surface.extend((rates.has_surface && !rates.is_driven_by_kit).then_some(index));
            table.has_kit_modes |= rates.is_driven_by_kit;
            table.action_buttons |= enter.buttons();
            table.buttons |= enter.buttons() | exit.buttons() | if enter.air || exit.air { mask("jump") } else { 0 };
            enter.volumes.iter().for_each(|tag| table.by_volume.entry(*tag).or_default().push(index));
        }
        table.depth_tags = depth_tags(&entries);
        Self { entries, ..table }
    }
}

/// Going deeper can start any other mode with a surface, and standing in the shallows can end a mode's own.
fn depth_tags(entries: &[Entry]) -> Vec<[u64; 2]> {
    let bits =
        |entry: &Entry, tags: &[Name]| if entry.mode.enabled && entry.rates.has_surface { tag_bits(tags) } else { 0 };
    let starts = entries.iter().map(|entry| bits(entry, &entry.enter.volumes));
    let (any, shared) = starts.clone().fold((0, 0), |(any, shared), own| (any | own, shared | any & own));
    let others = starts.map(|own| any & !own | shared);
    others.zip(entries).map(|(others, entry)| [others, others | bits(entry, &entry.exit.volumes)]).collect()
}

impl Entry {
    #[inline]
    pub(crate) fn is_open_from(&self, current: u32) -> bool {
        self.mode.enabled && (self.from.is_empty() || self.from.contains(&current))
    }

    #[inline]
    pub(crate) fn is_driven_by_kit(&self) -> bool {
        self.rates.is_driven_by_kit
    }

    /// The tags of the volume whose surface it floats at.
    pub(crate) fn volumes(&self) -> &[Name] {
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
