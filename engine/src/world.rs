use std::any::{Any, TypeId, type_name};
use std::ops::{Index, IndexMut, Range};

use lockstride_schema::{Layout, Value};
use serde::Serialize;

use crate::bus::Bus;
use crate::name::Dictionary;
use crate::registry::Registries;
use crate::store::{Names, Resources, Slots, States};
use crate::{Cell, Column, Entity, Error, Name, Random, Record, Simd, Table};

/// All the state of a game, and the static data beside it.
///
/// Hosts see it read-only, through their [`Game`](crate::Game). Systems change it through their
/// [`Context`](crate::Context). Indexing with a kind's name gives its [`Table`], and panics where
/// [`table`](Self::table) gives an error.
#[derive(Default)]
pub struct World {
    pub(crate) seed: u64,
    pub(crate) tick: u64,
    pub(crate) tables: Vec<Table>,
    pub(crate) slots: Slots,
    pub(crate) names: Names,
    pub(crate) states: States,
    pub(crate) registries: Registries,
    pub(crate) bus: Bus,

    pub(crate) tick_rate: f64,
    pub(crate) simd: Simd,
    pub(crate) epoch: u64,
    pub(crate) is_rehearsal: bool,
    pub(crate) resources: Resources,
    pub(crate) dictionary: Dictionary,
}

/// Time and chance.
impl World {
    /// The steps completed. During a step it is the number of that step, from 0.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Steps a second.
    pub fn tick_rate(&self) -> f64 {
        self.tick_rate
    }

    /// The seconds in one step.
    pub fn dt(&self) -> f64 {
        1.0 / self.tick_rate
    }

    /// This tick's random numbers of one stream.
    pub fn random(&self, stream: Name) -> Random {
        Random::new(self.seed, self.tick, stream)
    }

    /// The vector instructions that kernels may use.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// Whether a kit is [rehearsing](crate::Context::rehearse). Each stand-in is then on its own, and meets no other.
    pub fn is_rehearsal(&self) -> bool {
        self.is_rehearsal
    }
}

/// Entities and columns.
impl World {
    /// Every table.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The table of a kind.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is no such kind.
    pub fn table(&self, kind: &str) -> Result<&Table, Error> {
        Ok(&self.tables[self.table_index(kind)?])
    }

    /// A column of a kind, in place.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is no such kind or column, and [`Error::Invalid`] if the column has another type.
    pub fn column<T: Cell>(&self, kind: &str, column: Column<T>) -> Result<&[T], Error> {
        self.table(kind)?.column(column)
    }

    /// An entity's table, and its row until the [`epoch`](Self::epoch) changes.
    ///
    /// # Errors
    /// [`Error::Stale`] if the entity is gone.
    #[inline]
    pub fn locate(&self, entity: Entity) -> Result<(&Table, usize), Error> {
        self.place(entity).map(|(table, row)| (&self.tables[table], row))
    }

    /// An entity's value in a column.
    ///
    /// # Errors
    /// As for [`locate`](Self::locate) and [`column`](Self::column).
    pub fn get<T: Cell>(&self, entity: Entity, column: Column<T>) -> Result<T, Error> {
        let (table, row) = self.locate(entity)?;
        Ok(table.column(column)?[row])
    }

    /// An entity's value in a column, for a system to change.
    ///
    /// # Errors
    /// As for [`get`](Self::get).
    ///
    /// # Panics
    /// If the column is [`HANDLE`](crate::HANDLE).
    pub fn get_mut<T: Cell>(&mut self, entity: Entity, column: Column<T>) -> Result<&mut T, Error> {
        let (table, row) = self.place(entity)?;
        self.tables[table].typed_index(column.key())?;
        Ok(&mut self.tables[table][column][row])
    }

    /// An entity's value in a column of any type, as a list of numbers.
    ///
    /// # Errors
    /// [`Error::Stale`] if the entity is gone, and [`Error::Unknown`] if its kind lacks the column.
    pub fn value(&self, entity: Entity, column: &str) -> Result<Value, Error> {
        let (table, row) = self.locate(entity)?;
        table.value(column, row)
    }

    /// The entity with a name.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is none.
    pub fn find(&self, name: &str) -> Result<Entity, Error> {
        self.names.entity(name).ok_or_else(|| Error::unknown("entity", name, self.named().map(|(_, name)| name)))
    }

    /// An entity's name, if it has one.
    pub fn name_of(&self, entity: Entity) -> Option<&str> {
        self.names.name(entity)
    }

    /// The entities that have names, in the order of their handles.
    pub fn named(&self) -> impl Iterator<Item = (Entity, &str)> {
        self.names.iter()
    }

    /// A number that changes whenever rows may have come, gone or moved: on a spawn, despawn, restore or reserve.
    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    /// Every kind with its columns and actions, for tools and code generation.
    pub fn layout(&self) -> Layout {
        let mut layout = Layout::default();
        layout.kinds.extend(self.tables.iter().map(|table| table.layout().clone()));
        layout
    }

    #[inline]
    pub(crate) fn place(&self, entity: Entity) -> Result<(usize, usize), Error> {
        match self.slots.locate(entity) {
            Some(place) => Ok(place),
            None => Err(Error::Stale(entity)),
        }
    }

    pub(crate) fn table_index(&self, kind: &str) -> Result<usize, Error> {
        self.find_table(kind).ok_or_else(|| Error::unknown("kind", kind, self.tables.iter().map(Table::kind)))
    }

    /// Systems ask for their tables many times in a tick, so this builds no result.
    #[inline]
    pub(crate) fn certain_table(&self, kind: &str) -> usize {
        self.find_table(kind).unwrap_or_else(|| self.refuse(kind))
    }

    #[inline]
    fn find_table(&self, kind: &str) -> Option<usize> {
        self.tables.iter().position(|table| table.kind() == kind)
    }

    #[cold]
    fn refuse(&self, kind: &str) -> usize {
        self.table_index(kind).unwrap_or_else(|error| panic!("{error}"))
    }

    pub(crate) fn reserve_handles(&mut self) {
        self.slots.reserve(self.tables.iter().map(|table| table.layout().capacity).sum());
    }

    /// The caller has checked that there is room.
    pub(crate) fn add_rows(&mut self, table: usize, count: usize) -> Range<usize> {
        let rows = self.tables[table].push_defaults(count);
        let handles: &mut [Entity] = bytemuck::cast_slice_mut(self.tables[table].live_mut(0));
        rows.clone().for_each(|row| handles[row] = self.slots.allocate(table, row));
        self.epoch += 1;
        rows
    }

    pub(crate) fn remove_rows(&mut self, table: usize) {
        let table = &mut self.tables[table];
        table.entities().iter().for_each(|entity| self.slots.free(*entity));
        table.clear();
        self.epoch += 1;
    }

    pub(crate) fn remove_row(&mut self, table: usize, row: usize) {
        let table = &mut self.tables[table];
        let entity = table.entities()[row];
        let last = table.entities()[table.len() - 1];
        table.swap_remove(row);
        self.slots.set_row(last, row);
        self.slots.free(entity);
        self.names.remove(entity);
        self.epoch += 1;
    }
}

/// What kits keep outside the columns.
impl World {
    /// The [resource](crate::Setup::resource) of a type, if a kit has one.
    pub fn try_resource<T: Any>(&self) -> Option<&T> {
        self.resources.get(TypeId::of::<T>())?.downcast_ref()
    }

    /// The resource of a type.
    ///
    /// # Panics
    /// If no kit has one.
    pub fn resource<T: Any>(&self) -> &T {
        self.try_resource().unwrap_or_else(|| missing(type_name::<T>()))
    }

    /// A resource, to change. It must stay a cache: nothing in it is saved, and it may change no result.
    ///
    /// # Panics
    /// If no kit has one.
    pub fn resource_mut<T: Any>(&mut self) -> &mut T {
        let resource = self.resources.slot(TypeId::of::<T>()).and_then(|slot| slot.as_mut()?.downcast_mut());
        resource.unwrap_or_else(|| missing(type_name::<T>()))
    }

    /// Runs `work` with both a resource and the rest of the world.
    ///
    /// # Panics
    /// If no kit has one.
    pub fn with_resource<T: Any + Send + Sync, R>(&mut self, work: impl FnOnce(&mut Self, &mut T) -> R) -> R {
        let resource = self.resources.slot(TypeId::of::<T>()).and_then(Option::take);
        let mut resource = resource.unwrap_or_else(|| missing(type_name::<T>()));
        let result = work(self, resource.downcast_mut().unwrap_or_else(|| missing(type_name::<T>())));
        self.resources.insert(TypeId::of::<T>(), resource);
        result
    }

    /// The [state](crate::Setup::state) of a type.
    ///
    /// # Panics
    /// If no kit has one.
    pub fn state<T: Any>(&self) -> &T {
        self.states.get().unwrap_or_else(|| missing(type_name::<T>()))
    }

    /// A state, to change. It is copied first if a snapshot shares it.
    ///
    /// # Panics
    /// If no kit has one.
    pub fn state_mut<T: Any + Send + Sync + Clone + Serialize>(&mut self) -> &mut T {
        self.states.get_mut().unwrap_or_else(|| missing(type_name::<T>()))
    }
}

/// Registries.
impl World {
    /// The entries of a registry, merged, in order of declaration. Each value knows the file that set it.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is no such registry.
    pub fn entries(&self, registry: &str) -> Result<&[Value], Error> {
        Ok(&self.registries[self.registry_index(registry)?].entries)
    }

    /// A hash of a registry's entries, so that a cache of them knows when it is stale. After a change it reads them all once.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is no such registry.
    pub fn registry_hash(&self, registry: &str) -> Result<u64, Error> {
        Ok(self.registries[self.registry_index(registry)?].digest())
    }

    /// The names of the registries.
    pub fn registries(&self) -> impl Iterator<Item = &str> {
        self.registries.iter().map(|registry| registry.name.as_str())
    }

    pub(crate) fn registry_index(&self, name: &str) -> Result<usize, Error> {
        let index = self.registries.iter().position(|registry| registry.name == name);
        index.ok_or_else(|| Error::unknown("registry", name, self.registries.iter().map(|registry| &registry.name)))
    }
}

/// Events and their texts.
impl World {
    /// Sends an event. It is delivered at the end of this step, or of the next if no system is running.
    pub fn emit<E: Record>(&mut self, entity: Entity, event: E) {
        self.bus.pending.push(entity, &event);
    }

    /// The name of a text, which the game from now on knows.
    pub fn intern(&mut self, text: &str) -> Name {
        self.dictionary.intern(text)
    }

    /// The text of a name, if the game has interned it.
    pub fn text(&self, name: Name) -> Option<&str> {
        self.dictionary.text(name)
    }
}

#[cold]
fn missing(name: &str) -> ! {
    panic!("no kit of this game has a `{name}`")
}

impl Index<&str> for World {
    type Output = Table;

    fn index(&self, kind: &str) -> &Table {
        &self.tables[self.certain_table(kind)]
    }
}

impl IndexMut<&str> for World {
    fn index_mut(&mut self, kind: &str) -> &mut Table {
        let index = self.certain_table(kind);
        &mut self.tables[index]
    }
}
