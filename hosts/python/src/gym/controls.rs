//! From an agent's actions to the player's input.

use lockstride::{Action, Error, Input, Table};

const MAX_COMBINATIONS: usize = 4096;

/// The actions of one level's player, in the order of the action space.
pub(super) struct Controls {
    list: Vec<Control>,
    /// The input for every combination of choices, with the last action's changing fastest. Empty if they are too many.
    combinations: Vec<Input>,
}

struct Control {
    name: String,
    action: Action,
    /// What each choice sets it to.
    values: Vec<f32>,
    /// The least and the greatest of those.
    range: [f32; 2],
}

/// What an agent gives for one action.
pub(super) trait Choice: Copy {
    /// Among the action's values, if it is one.
    fn index(self) -> Option<usize>;

    /// `None` if the action space does not have it.
    fn value(self, values: &[f32], range: [f32; 2], is_button: bool) -> Option<f32>;
}

impl Choice for i64 {
    fn index(self) -> Option<usize> {
        self.try_into().ok()
    }

    fn value(self, values: &[f32], _: [f32; 2], _: bool) -> Option<f32> {
        values.get(self.index()?).copied()
    }
}

/// From -1 to 1, to which it is clipped, since the noise of a policy goes beyond them.
impl Choice for f32 {
    fn index(self) -> Option<usize> {
        None
    }

    fn value(self, _: &[f32], [least, most]: [f32; 2], is_button: bool) -> Option<f32> {
        let axis = (least / 2.0 + most / 2.0) + self.clamp(-1.0, 1.0) * (most / 2.0 - least / 2.0);
        let button = if self > 0.0 { most } else { least };
        (!self.is_nan()).then_some(if is_button { button } else { axis })
    }
}

impl Controls {
    pub(super) fn new(table: &Table, actions: &[(String, Vec<f32>)]) -> Result<Self, Error> {
        let control = |(name, values): &(String, Vec<f32>)| {
            if values.is_empty() || !values.iter().all(|value| value.is_finite()) {
                return Err(Error::Invalid(format!("the action `{name}` needs some finite values, not {values:?}")));
            }
            let range = [f32::min, f32::max].map(|pick| values.iter().copied().fold(values[0], pick));
            Ok(Control { name: name.clone(), action: table.action(name)?, values: values.clone(), range })
        };
        if actions.is_empty() {
            return Err(Error::Invalid("name at least one action".into()));
        }
        let list = actions.iter().map(control).collect::<Result<Vec<_>, _>>()?;
        let combinations = list.iter().try_fold(vec![Input::default()], |so_far, control| {
            let with = |mut input: Input, value: &f32| {
                input.set(control.action, *value);
                input
            };
            let all = so_far.iter().flat_map(|input| control.values.iter().map(|value| with(*input, value)));
            (so_far.len() * control.values.len() <= MAX_COMBINATIONS).then(|| all.collect())
        });
        Ok(Self { list, combinations: combinations.unwrap_or_default() })
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    /// The quick way, which gives up at a choice that is no index of a value.
    fn look_up<C: Choice>(&self, choices: &[C], inputs: &mut [Input]) -> Option<()> {
        for (input, row) in inputs.iter_mut().zip(choices.chunks_exact(self.len())) {
            let mut combination = 0_usize;
            for (choice, Control { values, .. }) in row.iter().zip(&self.list) {
                let index = choice.index().filter(|index| *index < values.len())?;
                combination = combination.wrapping_mul(values.len()).wrapping_add(index);
            }
            *input = *self.combinations.get(combination)?;
        }
        Some(())
    }

    /// `choices` has a row for each input, of which the first is that of the environment `first`.
    pub(super) fn read<C: Choice + std::fmt::Display>(
        &self,
        choices: &[C],
        first: usize,
        inputs: &mut [Input],
    ) -> Result<(), Error> {
        if self.look_up(choices, inputs).is_some() {
            return Ok(());
        }
        for (index, &Control { ref name, action, ref values, range }) in self.list.iter().enumerate() {
            let is_button = action.mask().is_some();
            let mut rows = inputs.iter_mut().zip(choices.chunks_exact(self.len()));
            let refused = rows.position(|(input, row)| {
                row[index].value(values, range, is_button).map(|value| input.set(action, value)).is_none()
            });
            if let Some(row) = refused {
                let choice = choices[row * self.len() + index];
                return Err(Error::Invalid(format!("environment {}: {choice} is no choice for `{name}`", first + row)));
            }
        }
        Ok(())
    }
}
