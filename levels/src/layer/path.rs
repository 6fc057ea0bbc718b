//! The full names of layers.

use std::ops::Range;

/// The names of a layer's groups and then its own, joined by `/`.
#[derive(Clone, Debug, Default)]
pub(crate) struct LayerPath {
    text: String,
    /// Where each name is in the text. Splitting would not do, as a name may itself hold a `/`.
    names: Vec<Range<usize>>,
}

impl LayerPath {
    pub(crate) fn child(&self, name: &str) -> LayerPath {
        let text = if self.names.is_empty() { name.to_owned() } else { format!("{}/{name}", self.text) };
        let names = self.names.iter().cloned().chain(std::iter::once(text.len() - name.len()..text.len())).collect();
        LayerPath { text, names }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// The memory that it holds, which grows with its depth even if the names are empty.
    pub(crate) fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.names[..])
    }

    /// Whether `name` is this layer's full path or bare name.
    pub(crate) fn is(&self, name: &str) -> bool {
        self.names.last().is_some_and(|own| self.step_is(own, name))
    }

    /// Whether `name` is this layer or one of its groups.
    pub(crate) fn is_within(&self, name: &str) -> bool {
        self.depth_of(name).is_some()
    }

    /// How many groups are around the innermost group or layer of this path that has the name.
    pub(crate) fn depth_of(&self, name: &str) -> Option<usize> {
        self.names.iter().rposition(|step| self.step_is(step, name))
    }

    /// The names of its groups, and then its own.
    pub(crate) fn steps(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.names.iter().map(|step| &self.text[step.clone()])
    }

    fn step_is(&self, step: &Range<usize>, name: &str) -> bool {
        self.text[step.clone()] == *name || self.text[..step.end] == *name
    }
}
