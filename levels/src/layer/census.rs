//! What a selector can find in a layer.

use std::collections::{BTreeMap, BTreeSet};

use super::TileLayer;

/// The classes, properties and shapes in a layer, each with the number of cells or objects that have it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Those of tiles, objects, collision shapes and the layer itself. The names of IntGrid values are in
    /// [`TileLayer::values`].
    pub classes: BTreeMap<String, u64>,
    /// By name, and then by value as JSON.
    pub properties: BTreeMap<String, BTreeMap<String, u64>>,
    /// By `rectangle`, `ellipse`, `capsule`, `polygon` or `polyline`.
    pub shapes: BTreeMap<String, u64>,
}

impl TileLayer {
    /// What a [`Selector`](crate::Selector) can find in it.
    pub fn census(&self) -> Census {
        let mut census = Census::default();
        // An IntGrid layer has only its values.
        for item in self.items.iter().filter(|_| self.values.is_empty()) {
            let labels = item.figures.iter().map(|figure| &figure.label).chain([&*item.label]);
            let properties = labels.clone().flat_map(|label| &label.properties);
            let classes = labels.map(|label| label.class.as_str()).filter(|class| !class.is_empty());
            count(&mut census.classes, classes, item.uses.count);
            count(&mut census.shapes, item.figures.iter().map(|figure| figure.form.name()), item.uses.count);
            for (name, value) in properties.map(|(name, value)| (name, value.to_string())).collect::<BTreeSet<_>>() {
                *census.properties.entry(name.clone()).or_default().entry(value).or_default() += item.uses.count;
            }
        }
        let all = self.cells();
        census.classes.extend((!self.label.class.is_empty()).then(|| (self.label.class.clone(), all)));
        for (name, value) in &self.label.properties {
            census.properties.entry(name.clone()).or_default().insert(value.to_string(), all);
        }
        census
    }
}

/// A name counts once for a cell, however many of its shapes have it.
fn count<'a>(counts: &mut BTreeMap<String, u64>, names: impl Iterator<Item = &'a str>, cells: u64) {
    for name in names.collect::<BTreeSet<_>>() {
        *counts.entry(name.into()).or_default() += cells;
    }
}
