//! Narrowing the selector that a warning gives, so that it changes only what the warning counted.

use std::collections::BTreeSet;

use super::rule::Selector;
use super::select::{Fit, Part};
use crate::Property;

/// The most ids, and the most absent properties, that a selector is narrowed by. Warnings must stay short.
const MAX_IDS: usize = 12;
const MAX_ABSENT: usize = 3;

pub(super) struct Suggestion<'a> {
    pub(super) selector: Selector,
    /// It leaves out some of the counted parts that the wide selector fits.
    pub(super) is_partial: bool,
    /// The other parts that it would change, as nothing tells them apart.
    pub(super) strays: Vec<Part<'a>>,
}

/// `others` are the layer's parts that were not counted, each with how narrowly it was decided.
pub(super) fn narrowed<'a>(wide: Selector, counted: &[Part<'a>], others: &[(Part<'a>, Fit)]) -> Suggestion<'a> {
    let changed_by = |selector: &Selector| -> Vec<_> {
        let changed = others.iter().filter(|(part, fit)| part.meets(selector) && part.narrowness(selector) >= *fit);
        changed.map(|(part, _)| *part).collect()
    };
    let targets: Vec<_> = counted.iter().copied().filter(|part| part.meets(&wide)).collect();
    let strays = changed_by(&wide);
    let selector = without_properties_of(&wide, &strays, &targets);
    if changed_by(&selector).is_empty() {
        return Suggestion { selector, is_partial: false, strays: Vec::new() };
    }

    // An id beats every other rule, and another tileset or another shape of the tile may have the same.
    let taken: BTreeSet<_> =
        others.iter().filter(|(part, _)| part.meets(&wide)).map(|(part, _)| part.item.id).collect();
    let ids: BTreeSet<_> = targets.iter().map(|part| part.item.id).filter(|id| !taken.contains(id)).flatten().collect();
    if ids.is_empty() {
        return Suggestion { selector: wide, is_partial: false, strays };
    }
    let selector = Selector { tile: ids.into_iter().take(MAX_IDS).collect(), ..wide };
    let is_partial = !targets.iter().all(|part| part.meets(&selector));
    Suggestion { selector, is_partial, strays: Vec::new() }
}

/// Asks for the absence of properties that strays have and no target has.
fn without_properties_of(wide: &Selector, strays: &[Part<'_>], targets: &[Part<'_>]) -> Selector {
    let needed: BTreeSet<_> = targets.iter().copied().flat_map(property_names).collect();
    let mut selector = wide.clone();
    for stray in strays {
        if selector.property.len() < wide.property.len() + MAX_ABSENT && stray.meets(&selector) {
            let name = property_names(*stray).find(|name| !needed.contains(name));
            selector.property.extend(name.map(|name| (name.clone(), Property::Null)));
        }
    }
    selector
}

/// Without those of the layer, which all its parts have.
fn property_names(part: Part<'_>) -> impl Iterator<Item = &String> {
    let names = part.own_labels().flat_map(|label| label.properties.keys());
    names.filter(move |name| !part.layer.label.properties.contains_key(*name))
}
