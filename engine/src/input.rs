use bytemuck::{Pod, Zeroable};
use lockstride_schema::{ColumnDecl, Scalar};
use serde::{Deserialize, Serialize};

use crate::{Column, Entity, Error, Table, World};

/// The buttons held, as bits, in every kind that has actions. An axis `NAME` is the `f32` column `input.NAME@1`.
pub const BUTTONS: Column<u64> = Column::new("input.buttons@1");

/// One body's input: plain data that netcode can send as it is. It holds until it is set again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Input {
    /// The kind's buttons, from bit 0 up.
    pub buttons: u64,
    /// The kind's axes, in order. Those past its last are not read.
    pub axes: [f32; Input::MAX_AXES],
}

/// Where an action lies in an [`Input`]. [`Table::action`] finds one by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Action {
    pub(crate) is_axis: bool,
    index: u8,
}

impl Action {
    /// A button's bit in [`BUTTONS`]. An axis has none.
    pub fn mask(self) -> Option<u64> {
        (!self.is_axis).then(|| 1 << self.index)
    }
}

impl Input {
    /// The most buttons of one kind.
    pub const MAX_BUTTONS: usize = 64;
    /// The most axes of one kind.
    pub const MAX_AXES: usize = 8;

    /// An axis, or 1 for a button that is held and 0 for one that is not.
    pub fn get(&self, action: Action) -> f32 {
        if action.is_axis { self.axes[usize::from(action.index)] } else { (self.buttons >> action.index & 1) as f32 }
    }

    /// Sets an axis, or holds a button if `value` is not zero.
    #[inline]
    pub fn set(&mut self, action: Action, value: f32) {
        if action.is_axis {
            self.axes[usize::from(action.index)] = value;
        } else {
            self.buttons = self.buttons & !(1 << action.index) | u64::from(value != 0.0) << action.index;
        }
    }

    /// Whether a game would take it.
    ///
    /// # Errors
    /// [`Error::Invalid`] if an axis is not finite.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        // With no early exit, this vectorises.
        if self.axes.iter().fold(true, |all, axis| all & axis.is_finite()) { Ok(()) } else { Err(self.refusal()) }
    }

    #[cold]
    fn refusal(&self) -> Error {
        let axis = self.axes.into_iter().find(|axis| !axis.is_finite()).unwrap_or_default();
        Error::Invalid(format!("an axis must be a finite number, not {axis}"))
    }
}

pub(crate) fn buttons_column() -> ColumnDecl {
    let mut column = BUTTONS.declare();
    column.description = "The buttons held, as bits.".into();
    column
}

pub(crate) fn axis_column(axis: &str) -> ColumnDecl {
    let mut column = ColumnDecl::new(format!("input.{axis}@1"), Scalar::F32, 1);
    column.description = format!("The action `{axis}`.");
    column
}

impl Table {
    /// The action of this kind with a name.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is none.
    pub fn action(&self, name: &str) -> Result<Action, Error> {
        let buttons = &self.layout.buttons;
        let axes = &self.layout.axes;
        let find = |names: &[String], is_axis| {
            names.iter().position(|known| known == name).map(|index| Action { is_axis, index: index as u8 })
        };
        (find(buttons, false).or(find(axes, true)))
            .ok_or_else(|| Error::unknown("action", name, axes.iter().chain(buttons)))
    }

    /// The bit in [`BUTTONS`] of the button with a name, or 0 if there is none.
    pub fn button_bit(&self, name: &str) -> u64 {
        self.layout.buttons.iter().position(|known| known == name).map_or(0, |bit| 1 << bit)
    }

    /// The buttons that it was [given](Self::set_added_buttons) after the load began.
    pub fn added_buttons(&self) -> &[String] {
        &self.layout.buttons[self.declared_buttons..]
    }

    /// Gives the kind more buttons, after those declared at load and in place of any that it was given before.
    ///
    /// They are not state. A kit that adds buttons while a game runs keeps their names in its own, and gives them again
    /// after a restore.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the kind takes no input, a name is taken, or there would be too many.
    pub fn set_added_buttons(&mut self, added: &[String]) -> Result<(), Error> {
        self.check_takes_input()?;
        let declared = &self.layout.buttons[..self.declared_buttons];
        let kind = self.kind();
        if declared.len() + added.len() > Input::MAX_BUTTONS {
            return Err(Error::Invalid(format!("the kind `{kind}` can have at most {} buttons", Input::MAX_BUTTONS)));
        }
        for (index, name) in added.iter().enumerate() {
            if [declared, &self.layout.axes, &added[..index]].iter().any(|taken| taken.contains(name)) {
                return Err(Error::Invalid(format!("the kind `{kind}` has the action `{name}` already")));
            }
        }
        self.layout.buttons.splice(self.declared_buttons.., added.iter().cloned());
        Ok(())
    }

    /// The caller has checked the inputs, and that they fit.
    pub(crate) fn write_inputs(&mut self, first_row: usize, inputs: &[Input]) -> Result<(), Error> {
        self.check_takes_input()?;
        self[BUTTONS][first_row..].iter_mut().zip(inputs).for_each(|(cell, input)| *cell = input.buttons);
        for axis in 0..self.axes.len() {
            if self.sleeps(self.axes[axis]) && inputs.iter().all(|input| input.axes[axis].to_bits() == 0) {
                continue;
            }
            let cells: &mut [f32] = bytemuck::cast_slice_mut(self.live_mut(self.axes[axis]));
            cells[first_row..].iter_mut().zip(inputs).for_each(|(cell, input)| *cell = input.axes[axis]);
        }
        Ok(())
    }

    fn check_takes_input(&self) -> Result<(), Error> {
        if self.layout.buttons.is_empty() && self.axes.is_empty() {
            return Err(Error::Invalid(format!("the kind `{}` takes no input", self.kind())));
        }
        Ok(())
    }
}

impl World {
    /// An entity's input.
    ///
    /// # Errors
    /// [`Error::Stale`] if the entity is gone, and [`Error::Invalid`] if its kind has no actions.
    pub fn input(&self, entity: Entity) -> Result<Input, Error> {
        let (table, row) = self.locate(entity)?;
        table.check_takes_input()?;
        let mut input = Input { buttons: table.column(BUTTONS)?[row], ..Input::default() };
        for (axis, column) in input.axes.iter_mut().zip(&table.axes) {
            *axis = bytemuck::cast_slice(table.live(table.readable(*column)?))[row];
        }
        Ok(input)
    }
}
