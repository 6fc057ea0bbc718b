//! Input, for one entity or a whole table.

use lockstride::{Action, BUTTONS, Input, Table};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::convert::{EntityArgument, helpers};
use crate::error::{InvalidError, OrRaise};
use crate::game::Game;

#[pymethods]
impl Game {
    /// Sets one action of an entity, until it is set again. A button is held if `value` is not zero.
    fn set_action(&self, entity: EntityArgument, action: &str, value: f32) -> PyResult<()> {
        let mut game = self.engine.lock()?;
        let entity = entity.find(&game)?;
        game.set_action(entity, action, value).or_raise()
    }

    /// Sets an entity's whole input. The actions that are not named become zero.
    fn set_input(&self, entity: EntityArgument, actions: &Bound<PyMapping>) -> PyResult<()> {
        let names: Vec<String> = actions.keys()?.extract()?;
        let values: Vec<f32> = actions.values()?.extract()?;
        check_finite(&values)?;
        let mut game = self.engine.lock()?;
        let entity = entity.find(&game)?;
        let actions = resolve(game.locate(entity).or_raise()?.0, &names)?;
        let mut input = Input::default();
        actions.into_iter().zip(values).for_each(|(action, value)| input.set(action, value));
        game.set_input(entity, input).or_raise()
    }

    /// Sets the whole input of every entity of a kind. `values` has a row for each, and a column for each action.
    ///
    /// The other actions become zero. A C-contiguous `float32` array is the fastest.
    fn set_inputs(&self, kind: &str, actions: Vec<String>, values: &Bound<PyAny>) -> PyResult<()> {
        if actions.is_empty() {
            return Err(InvalidError::new_err("name at least one action"));
        }
        let py = values.py();
        let values = helpers(py)?.call_method1("to_inputs", (values, actions.len()))?;
        let values = PyBuffer::<f32>::get(&values)?.to_vec(py)?;
        check_finite(&values)?;
        write_inputs(&mut *self.engine.lock()?, kind, &actions, &values)
    }
}

/// Input is columns, and writing them one by one takes a fraction of the time of making an [`Input`] for each row. None
/// of the writes can be refused once the checks here have passed.
fn write_inputs(game: &mut lockstride::Game, kind: &str, names: &[String], values: &[f32]) -> PyResult<()> {
    let table = game.table(kind).or_raise()?;
    let actions = resolve(table, names)?;
    let given = values.len() / names.len();
    let rows = table.len();
    if given != rows {
        return Err(InvalidError::new_err(format!("{given} inputs were given for the {rows} entities of `{kind}`")));
    }
    let of_action = |index: usize| values.chunks_exact(names.len()).map(move |row| row[index]);
    for axis in table.layout().axes.clone() {
        let cells = match names.iter().position(|name| *name == axis) {
            Some(index) => of_action(index).map(f32::to_ne_bytes).collect(),
            None => vec![0f32.to_ne_bytes(); rows],
        };
        game.write_bytes(kind, &format!("input.{axis}@1"), 0, cells.as_flattened()).or_raise()?;
    }
    let mut buttons = vec![0; rows];
    for (index, mask) in actions.iter().enumerate().filter_map(|(index, action)| Some((index, action.mask()?))) {
        buttons.iter_mut().zip(of_action(index)).for_each(|(bits, value)| *bits |= mask * u64::from(value != 0.0));
    }
    game.write(kind, BUTTONS, 0, &buttons).or_raise()
}

fn resolve(table: &Table, names: &[String]) -> PyResult<Vec<Action>> {
    let mut actions = Vec::new();
    for name in names {
        let action = table.action(name).or_raise()?;
        if actions.contains(&action) {
            return Err(InvalidError::new_err(format!("the action `{name}` is named twice")));
        }
        actions.push(action);
    }
    Ok(actions)
}

/// The engine checks axes, but to it a NaN for a button would only be a press.
fn check_finite(values: &[f32]) -> PyResult<()> {
    // With no early exit, this vectorises.
    let is_finite = values.iter().fold(true, |all, value| all & value.is_finite());
    if is_finite { Ok(()) } else { Err(InvalidError::new_err("an action must be a finite number")) }
}
