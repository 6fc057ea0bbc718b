//! A recording's handles and buttons, in a game whose files have changed.

use std::collections::BTreeMap;

use crate::bus::Answer;
use crate::save::{ButtonMoves, Contents};
use crate::{Command, Entity, Input, World};

#[derive(Clone, Debug)]
pub(super) struct Translation {
    /// The game's slot for each one of the recorded start, unless it has no such entity.
    slots: Vec<Option<u32>>,
    /// The slots that the game had then. Both hand out further ones in step.
    next_slot: u32,
    /// For each table.
    buttons: Vec<ButtonMoves>,
}

impl Translation {
    /// For a game that has loaded the recorded start.
    pub(super) fn of_loaded(start: &Contents, world: &World) -> Self {
        Self {
            slots: (0..start.handles.len() as u32).map(Some).collect(),
            next_slot: world.slots.len() as u32,
            buttons: world.tables.iter().map(|table| ButtonMoves::new(start, table)).collect(),
        }
    }

    /// For a game that has spawned its own entities. They pair up by name, and those with none by their order in a kind.
    pub(super) fn of_spawned(start: &Contents, world: &World) -> Self {
        let mut names = BTreeMap::new();
        names.extend(start.names.iter().map(|(entity, name)| (*entity, name)));
        let mut slots = vec![None; start.handles.len()];
        for saved in &start.tables {
            let entities = world.table(&saved.kind).map_or(&[][..], |table| table.entities());
            let mut unnamed = entities.iter().copied().filter(|entity| world.name_of(*entity).is_none());
            for recorded in saved.handles().unwrap_or_default() {
                let counterpart = names.get(&recorded).map_or_else(|| unnamed.next(), |name| world.names.entity(name));
                if let Some(slot) = slots.get_mut(recorded.index() as usize) {
                    *slot = counterpart.map(Entity::index);
                }
            }
        }
        Self { slots, ..Self::of_loaded(start, world) }
    }

    pub(super) fn command(&self, recorded: &Command, world: &World) -> Command {
        let mut command = recorded.clone();
        match &mut command {
            Command::SetInput { entity, input } => {
                *entity = self.entity(*entity);
                world.place(*entity).into_iter().for_each(|(table, _)| self.input(table, input));
            }
            Command::SetInputs { kind, inputs } => {
                if let Ok(table) = world.table_index(kind) {
                    inputs.resize(world.tables[table].len(), Input::default());
                    inputs.iter_mut().for_each(|input| self.input(table, input));
                }
            }
            Command::Respawn { kind, mask } => mask.resize(world.table(kind).map_or(0, |table| table.len()), false),
            Command::SetNumbers { entity, .. }
            | Command::Despawn { entity }
            | Command::Call { entity: Some(entity), .. } => *entity = self.entity(*entity),
            _ => {}
        }
        command
    }

    pub(super) fn answer(&self, recorded: &Answer) -> Answer {
        recorded.about(|entity| self.entity(entity))
    }

    fn input(&self, table: usize, input: &mut Input) {
        input.buttons = self.buttons[table].apply(input.buttons);
    }

    fn entity(&self, recorded: Entity) -> Entity {
        let index = recorded.index();
        let later = || self.next_slot.checked_add(index - self.slots.len() as u32);
        let slot = self.slots.get(index as usize).copied().unwrap_or_else(later);
        slot.filter(|_| recorded != Entity::NONE).map_or(Entity::NONE, |slot| recorded.in_slot(slot))
    }
}
