//! The inputs of one pass, by number.

use std::collections::BTreeMap;

use lockstride_engine::Input;

use crate::kinds::{ALL_USES, Grain, Kind, Uses};

/// The number of an input.
pub(crate) type Control = u32;

pub(crate) struct Controls {
    inputs: Vec<Input>,
    /// For each, and each set of uses: those to try after it. Empty until they are asked for.
    successors: Vec<[Vec<Control>; ALL_USES as usize + 1]>,
    numbers: BTreeMap<Vec<u8>, Control>,
}

impl Controls {
    /// The control 0 is no input at all.
    pub(crate) fn new() -> Self {
        let mut controls = Self { inputs: Vec::new(), successors: Vec::new(), numbers: BTreeMap::new() };
        controls.number(Input::default());
        controls
    }

    pub(crate) fn input(&self, control: Control) -> Input {
        self.inputs[control as usize]
    }

    fn number(&mut self, input: Input) -> Control {
        *self.numbers.entry(bytemuck::bytes_of(&input).into()).or_insert_with(|| {
            self.inputs.push(input);
            self.successors.push(Default::default());
            self.inputs.len() as Control - 1
        })
    }

    /// The first is the one that does nothing.
    pub(crate) fn after(&mut self, control: Control, uses: Uses, kind: &dyn Kind, grain: &Grain) -> &[Control] {
        if self.successors[control as usize][usize::from(uses)].is_empty() {
            for input in kind.successors(&self.input(control), uses, grain) {
                let next = self.number(input);
                let known = &mut self.successors[control as usize][usize::from(uses)];
                if !known.contains(&next) {
                    known.push(next);
                }
            }
        }
        &self.successors[control as usize][usize::from(uses)]
    }
}
