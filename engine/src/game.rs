use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use bytemuck::bytes_of;
use lockstride_schema::{Fault, Value};

use crate::bus::Lent;
use crate::replay::Recorder;
use crate::run::{Program, Scratch, StandardFloats, Workers};
use crate::save::Origin;
use crate::store::{check_memory, encode};
use crate::{Cell, Column, Command, Context, Entity, Error, Input, Kit, Name, Question, Simd, Verdict, World};

/// A running game: what a host steps, reads and changes. A [`Loader`](crate::Loader) makes one.
///
/// It dereferences to its [`World`], read-only. Every change goes through a method here that checks it first, and a
/// call that fails changes nothing, as long as the services of your own kits keep to that too. Games share no state,
/// so a process can hold any number.
pub struct Game {
    pub(crate) world: World,
    pub(crate) program: Program,
    pub(crate) kits: Vec<Arc<dyn Kit>>,
    pub(crate) scratch: Scratch,
    pub(crate) origin: Arc<Origin>,
    pub(crate) recorder: Option<Box<Recorder>>,
    pub(crate) is_pinned: bool,
    pub(crate) warnings: Vec<Fault>,
    /// How many of them are of the game's files. The rest are of a save.
    pub(crate) file_warnings: usize,
}

/// Running.
impl Game {
    /// Runs one tick: every system in order, and then the delivery of [`events`](Self::events).
    pub fn step(&mut self) {
        self.with_context(|cx| cx.step());
        self.note_step();
    }

    /// As [`step`](Self::step), with `taps` answering for the [lent taps](Self::tap_lent).
    pub fn step_with(&mut self, mut taps: impl FnMut(&Question) -> Verdict) {
        self.lending(Some(&mut taps), |cx| cx.step());
        self.note_step();
    }

    /// A hash of the game file, its mods, its level and the [simulation version](crate::SIMULATION_VERSION). Peers whose
    /// fingerprints are equal can play together. Comments, layout and `meta` do not count.
    pub fn fingerprint(&self) -> u64 {
        self.origin.identity.fingerprint
    }

    /// What was loaded but may not be what its author meant, and then the [`save_warnings`](Self::save_warnings).
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }

    /// The names of the systems, in the order in which they run.
    pub fn systems(&self) -> impl Iterator<Item = &str> {
        self.program.systems.iter().map(|system| system.name)
    }

    /// The threads that large tables run on.
    pub fn threads(&self) -> usize {
        self.scratch.workers.threads()
    }

    /// Runs large tables on so many threads, the calling one among them. With 0, which is the default, the game shares
    /// rayon's pool of one thread for each core. Without the `parallel` feature there is always one.
    ///
    /// # Errors
    /// [`Error::Invalid`] for more than 1024, or if the system will not start them.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.scratch.workers = Workers::new(threads)?;
        Ok(())
    }

    /// Limits the vector instructions.
    pub fn set_simd(&mut self, simd: Simd) {
        self.world.simd = simd;
    }

    /// Whether its state is still the one that it loaded with.
    pub(crate) fn is_untouched(&self) -> bool {
        self.tick == 0 && self.hash() == self.origin.hash
    }

    pub(crate) fn with_context<R>(&mut self, work: impl FnOnce(&mut Context) -> R) -> R {
        self.lending(None, work)
    }

    fn lending<R>(&mut self, lent: Lent, work: impl FnOnce(&mut Context) -> R) -> R {
        let _floats = StandardFloats::enter();
        work(&mut Context::new(&mut self.world, &self.program, &mut self.scratch, lent.map(|taps| taps as _)))
    }
}

/// Entities.
impl Game {
    /// Spawns what an item of a game file's `entities` describes, and returns the new entities.
    ///
    /// # Errors
    /// [`Error::Faults`] if the description is at fault, and [`Error::Full`] if there is no room.
    pub fn spawn(&mut self, description: &Value) -> Result<Vec<Entity>, Error> {
        let entities = self.with_context(|cx| cx.spawn(description).map(<[_]>::to_vec))?;
        self.note(|| Command::Spawn { description: description.clone() });
        Ok(entities)
    }

    /// The item of the game file's `entities` that has a name, as it was written.
    pub fn listed(&self, name: &str) -> Option<&Value> {
        self.origin.listed.iter().find(|listed| listed.name() == Some(name))?.named.as_ref()
    }

    /// Removes an entity. The last row of its table takes its place.
    ///
    /// # Errors
    /// [`Error::Stale`] if it is gone already.
    pub fn despawn(&mut self, entity: Entity) -> Result<(), Error> {
        self.with_context(|cx| cx.despawn(entity)).map(|()| self.note(|| Command::Despawn { entity }))
    }

    /// Raises a kind's capacity to at least `capacity`. Only this moves its columns in memory, and
    /// [`load_save`](Self::load_save) for a save of a game that had more room.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is no such kind, and [`Error::Invalid`] past the limits or while pinned.
    pub fn reserve(&mut self, kind: &str, capacity: usize) -> Result<(), Error> {
        let index = self.table_index(kind)?;
        if capacity > self.tables[index].layout().capacity {
            self.check_can_move()?;
            let layouts = self.tables.iter().map(|table| table.layout());
            check_memory(layouts.map(|layout| (layout, if layout.name == kind { capacity } else { layout.capacity })))?;
            self.world.tables[index].grow(capacity)?;
            self.world.reserve_handles();
            self.world.epoch += 1;
            self.note(|| Command::Reserve { kind: kind.into(), capacity });
        }
        Ok(())
    }

    /// While a game is pinned, whatever would move a column in memory is refused. This is for a host that lends pointers
    /// to code that it cannot ask to let go. Each stays valid for its kind's whole capacity.
    pub fn set_pinned(&mut self, is_pinned: bool) {
        self.is_pinned = is_pinned;
    }

    pub(crate) fn check_can_move(&self) -> Result<(), Error> {
        if self.is_pinned {
            return Err(Error::Invalid("more room would move columns that are pinned; drop their views first".into()));
        }
        Ok(())
    }
}

/// Input, which holds until it is set again.
impl Game {
    /// Sets an entity's whole input.
    ///
    /// # Errors
    /// [`Error::Stale`] if it is gone, and [`Error::Invalid`] if its kind has no actions or an axis is not finite.
    pub fn set_input(&mut self, entity: Entity, input: Input) -> Result<(), Error> {
        let (table, row) = self.place(entity)?;
        input.check()?;
        // Hosts set input on every frame, and a replay needs only the changes.
        let is_news = self.recorder.is_some() && bytes_of(&self.input(entity)?) != bytes_of(&input);
        self.world.tables[table].write_inputs(row, &[input])?;
        if is_news {
            self.note(|| Command::SetInput { entity, input });
        }
        Ok(())
    }

    /// Sets the input of every entity of a kind, in row order.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is no such kind, and [`Error::Invalid`] if it has no actions, an axis is not finite
    /// or there is not one input for each row.
    pub fn set_inputs(&mut self, kind: &str, inputs: &[Input]) -> Result<(), Error> {
        let table = self.table_index(kind)?;
        let given = inputs.len();
        let rows = self.tables[table].len();
        if given != rows {
            return Err(Error::Invalid(format!("{given} inputs were given for the {rows} entities of `{kind}`")));
        }
        inputs.iter().try_for_each(Input::check)?;
        self.world.tables[table].write_inputs(0, inputs)?;
        self.note(|| Command::SetInputs { kind: kind.into(), inputs: inputs.into() });
        Ok(())
    }

    /// Sets one action of an entity by name. A button is held if `value` is not zero.
    ///
    /// # Errors
    /// As for [`set_input`](Self::set_input), and [`Error::Unknown`] if its kind has no such action.
    pub fn set_action(&mut self, entity: Entity, action: &str, value: f32) -> Result<(), Error> {
        let _floats = StandardFloats::enter();
        let mut input = self.input(entity)?;
        input.set(self.locate(entity)?.0.action(action)?, finite(value)?);
        self.set_input(entity, input)
    }
}

/// Writing columns. A write is refused whole with [`Error::Invalid`] if the column is read-only or of another type, if
/// a number is not finite or out of the column's range, if it is an index that no entry of the column's registry has,
/// or if it runs past the last row.
impl Game {
    /// Sets an entity's value in a column.
    ///
    /// # Errors
    /// [`Error::Stale`], [`Error::Unknown`] or [`Error::Invalid`].
    pub fn set<T: Cell>(&mut self, entity: Entity, column: Column<T>, value: T) -> Result<(), Error> {
        let (table, row) = self.place(entity)?;
        self.write_rows(table, self.tables[table].typed_index(column.key())?, row, bytes_of(&value))
    }

    /// Sets an entity's value in a column of any type.
    ///
    /// # Errors
    /// [`Error::Stale`], [`Error::Unknown`] or [`Error::Invalid`].
    pub fn set_numbers(&mut self, entity: Entity, column: &str, numbers: &[f64]) -> Result<(), Error> {
        // Narrowing to an `f32` rounds.
        let _floats = StandardFloats::enter();
        let (table, row) = self.place(entity)?;
        let index = self.tables[table].index_of(Name::new(column), column)?;
        let declared = &self.tables[table].layout().columns[index];
        if numbers.len() != declared.width {
            return Err(Error::Invalid(format!("`{column}` holds {} numbers, not {}", declared.width, numbers.len())));
        }
        self.write_rows(table, index, row, &encode(declared, numbers)?)
    }

    /// Writes rows of a column, from `first_row` on.
    ///
    /// # Errors
    /// [`Error::Unknown`] or [`Error::Invalid`].
    pub fn write<T: Cell>(&mut self, kind: &str, column: Column<T>, first_row: usize, rows: &[T]) -> Result<(), Error> {
        self.table(kind)?.typed_index(column.key())?;
        self.write_bytes(kind, column.name(), first_row, bytemuck::cast_slice(rows))
    }

    /// Writes rows of a column of any type, from `first_row` on. The bytes need not be aligned.
    ///
    /// # Errors
    /// [`Error::Unknown`] or [`Error::Invalid`].
    pub fn write_bytes(&mut self, kind: &str, column: &str, first_row: usize, bytes: &[u8]) -> Result<(), Error> {
        let table = self.table_index(kind)?;
        self.write_rows(table, self.tables[table].index_of(Name::new(column), column)?, first_row, bytes)
    }

    fn write_rows(&mut self, table: usize, column: usize, first_row: usize, bytes: &[u8]) -> Result<(), Error> {
        let _floats = StandardFloats::enter();
        self.tables[table].check_write(column, first_row, bytes)?;
        self.check_indexes(&self.tables[table].layout().columns[column], bytes)?;
        self.world.tables[table].write(column, first_row, bytes);
        if self.recorder.is_some() {
            let layout = self.tables[table].layout();
            let kind = layout.name.clone();
            let column = layout.columns[column].name.clone();
            self.note(|| Command::WriteBytes { kind, column, first_row, bytes: bytes.into() });
        }
        Ok(())
    }
}

/// Services and registries.
impl Game {
    /// Calls a service. One that acts on an entity takes the one named `player` if none is given. Any events it sends
    /// are delivered by the next step.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is no such service, and whatever the service refuses.
    pub fn call(&mut self, service: &str, entity: Option<Entity>, args: &[Value]) -> Result<Value, Error> {
        self.call_lending(service, entity, args, None)
    }

    pub(crate) fn call_lending(
        &mut self,
        service: &str,
        entity: Option<Entity>,
        args: &[Value],
        lent: Lent,
    ) -> Result<Value, Error> {
        let reply = self.lending(lent, |cx| cx.call(service, entity, args))?;
        self.note(|| Command::Call { service: service.into(), entity, args: args.iter().cloned().collect() });
        Ok(reply)
    }

    /// The names of the services.
    pub fn services(&self) -> impl Iterator<Item = &str> {
        self.program.services.keys().map(String::as_str)
    }

    /// Adds an entry to a registry. One whose `id` exists merges over it, field by field.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is no such registry, and [`Error::Faults`] if its kit refuses the entry.
    pub fn register(&mut self, registry: &str, entry: &Value) -> Result<(), Error> {
        self.with_context(|cx| cx.register(registry, entry))?;
        self.note(|| Command::Register { registry: registry.into(), entry: entry.clone() });
        Ok(())
    }
}

pub(crate) fn finite(value: f32) -> Result<f32, Error> {
    if value.is_finite() {
        Ok(value)
    } else {
        Err(Error::Invalid(format!("an action must be a finite number, not {value}")))
    }
}

impl Deref for Game {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entities: Vec<_> = self.tables.iter().map(|table| (table.kind(), table.len())).collect();
        f.debug_struct("Game").field("tick", &self.tick).field("entities", &entities).finish_non_exhaustive()
    }
}
