//! Entities, services and registries.

use lockstride::Command;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{EntityArgument, to_python, to_value};
use crate::error::OrRaise;
use crate::game::Game;

#[pymethods]
impl Game {
    /// Spawns what an item of a game file's `entities` describes, and returns the new handles.
    fn spawn<'py>(&self, description: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = description.py();
        let description = to_value(description)?;
        to_python(py, &self.apply(|_| Ok(Command::Spawn { description }))?)
    }

    /// Removes an entity. The last row of its table takes its place.
    fn despawn(&self, entity: EntityArgument) -> PyResult<()> {
        self.apply(|game| Ok(Command::Despawn { entity: entity.find(game)? })).map(drop)
    }

    /// The handle of the entity with a name.
    fn find(&self, name: &str) -> PyResult<u64> {
        Ok(self.engine.lock()?.find(name).or_raise()?.to_bits())
    }

    /// An entity's name, if it has one.
    fn name_of(&self, entity: EntityArgument) -> PyResult<Option<String>> {
        let game = self.engine.lock()?;
        Ok(game.name_of(entity.find(&game)?).map(str::to_owned))
    }

    /// An entity's kind, and its row until the epoch changes.
    fn locate(&self, entity: EntityArgument) -> PyResult<(String, usize)> {
        let game = self.engine.lock()?;
        let (table, row) = game.locate(entity.find(&game)?).or_raise()?;
        Ok((table.kind().into(), row))
    }

    /// Raises a kind's capacity to at least `capacity`. That is refused while a view of any column is alive.
    fn reserve(&self, kind: &str, capacity: usize) -> PyResult<()> {
        self.engine.lock()?.reserve(kind, capacity).or_raise()
    }

    /// Calls a service. One that acts on an entity takes the one named `player` if none is given.
    #[pyo3(signature = (service, *args, entity = None))]
    fn call<'py>(
        &self,
        service: String,
        args: &Bound<'py, PyTuple>,
        entity: Option<EntityArgument>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = args.py();
        let args = to_value(args)?;
        let reply = self.apply(|game| {
            Ok(Command::Call { service, entity: entity.map(|entity| entity.find(game)).transpose()?, args })
        });
        to_python(py, &reply?)
    }

    /// The entries of a registry, merged. An entry's place in the list is its index in columns and hits.
    fn entries<'py>(&self, py: Python<'py>, registry: &str) -> PyResult<Bound<'py, PyAny>> {
        let entries = self.engine.lock()?.entries(registry).or_raise()?.iter().cloned().collect();
        to_python(py, &entries)
    }

    /// Adds an entry to a registry. One whose `id` exists merges over it, field by field.
    fn register(&self, registry: String, entry: &Bound<PyAny>) -> PyResult<()> {
        let entry = to_value(entry)?;
        self.apply(|_| Ok(Command::Register { registry, entry })).map(drop)
    }
}
