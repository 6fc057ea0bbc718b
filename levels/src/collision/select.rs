//! What a name or a selector fits, and how narrowly.

use super::rule::{Choice, Rule, Selector};
use crate::layer::{Figure, Item, Label};
use crate::{Property, TileLayer, TileValue};

/// How narrowly a rule picks a thing. The narrowest stands, so that a solid layer can have ladders in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Layer,
    /// Having no shape, or lacking a property. It is meant for scenery, so it spares what is marked.
    Absence,
    /// No rule, but a usual marking on the thing itself.
    Marking,
    Shaped,
    /// A group of IntGrid values.
    Group,
    /// A class or a property.
    Label,
    /// A tile's id, or one IntGrid value.
    Tile,
}

/// What a rule decides: one of an item's shapes, or all of an item that has none.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub(super) layer: &'a TileLayer,
    pub(super) item: &'a Item,
    pub(super) figure: Option<&'a Figure>,
    pub(super) value: Option<&'a TileValue>,
    pub(super) is_shaped: bool,
}

impl<'a> Part<'a> {
    /// Those of a layer's item. There is at least one.
    pub(super) fn of(layer: &'a TileLayer, index: usize) -> impl Iterator<Item = Part<'a>> {
        let figures = &layer.items[index].figures;
        let whole = Part::whole(layer, index);
        (0..figures.len().max(1)).map(move |figure| Part { figure: figures.get(figure), ..whole })
    }

    pub(super) fn whole(layer: &'a TileLayer, index: usize) -> Part<'a> {
        let item = &layer.items[index];
        Part { layer, item, figure: None, value: layer.values.get(index), is_shaped: !item.figures.is_empty() }
    }

    /// From the innermost out, without the layer's.
    pub(super) fn own_labels(self) -> impl Iterator<Item = &'a Label> {
        self.figure.map(|figure| &figure.label).into_iter().chain([&*self.item.label])
    }

    /// From the innermost out.
    pub(super) fn labels(self) -> impl Iterator<Item = &'a Label> {
        self.own_labels().chain([&self.layer.label])
    }

    pub(super) fn classes(self) -> impl Iterator<Item = &'a str> {
        let classes = self.labels().map(|label| &label.class).chain(self.value.map(|value| &value.group));
        classes.map(String::as_str).filter(|class| !class.is_empty())
    }

    pub(super) fn property(self, name: &str) -> Option<&'a Property> {
        self.labels().find_map(|label| label.properties.get(name))
    }

    pub(super) fn has(self, name: &str, wanted: &Property) -> bool {
        let value = self.property(name).unwrap_or(&Property::Null);
        match wanted {
            Property::Bool(flag) => value.as_bool() == Some(*flag),
            Property::Number(number) => value.as_number() == Some(*number),
            _ => value == wanted,
        }
    }

    /// The choice [looks in](Choice::looks_in) the part's layer.
    pub(super) fn fit(self, choice: &Choice) -> Option<Fit> {
        match choice {
            Choice::Name(name) => {
                let by_value = self.value.and_then(|value| value_fit(value, self.layer, name));
                if self.layer.path.is_within(name) { Some(Fit::Layer) } else { by_value }
            }
            Choice::Selector(selector) => self.meets(selector).then(|| self.narrowness(selector)),
        }
    }

    pub(super) fn meets(self, selector: &Selector) -> bool {
        selector.shaped.is_none_or(|shaped| shaped == self.is_shaped)
            && (selector.tile.is_empty() || self.item.id.is_some_and(|id| selector.tile.contains(&id)))
            && selector.class.as_ref().is_none_or(|wanted| self.classes().any(|class| class == wanted))
            && selector.property.iter().all(|(name, wanted)| self.has(name, wanted))
    }

    pub(super) fn narrowness(self, selector: &Selector) -> Fit {
        match (&selector.class, self.value) {
            _ if !selector.tile.is_empty() => Fit::Tile,
            (Some(class), Some(value)) if *class == value.name => Fit::Tile,
            (Some(_), Some(_)) => Fit::Group,
            (Some(_), None) => Fit::Label,
            _ if selector.is_by_absence() => Fit::Absence,
            _ if !selector.property.is_empty() => Fit::Label,
            _ if selector.shaped.is_some() => Fit::Shaped,
            _ => Fit::Layer,
        }
    }
}

fn value_fit(value: &TileValue, layer: &TileLayer, name: &str) -> Option<Fit> {
    let own = name.strip_prefix(layer.name()).and_then(|rest| rest.strip_prefix('/')).unwrap_or(name);
    if own.is_empty() {
        None
    } else if own == value.name || own.parse() == Ok(value.number) {
        Some(Fit::Tile)
    } else {
        (own == value.group).then_some(Fit::Group)
    }
}

/// Whether a name chooses all or part of a layer.
pub(super) fn name_fits(layer: &TileLayer, name: &str) -> bool {
    layer.path.is_within(name) || layer.values.iter().any(|value| value_fit(value, layer, name).is_some())
}

/// Whether a rule that makes things collide, or not, names the layer.
pub(super) fn is_listed(layer: &TileLayer, rules: &[Rule]) -> bool {
    rules.iter().any(|rule| rule.tile().is_some() && rule.choice.looks_in(layer, false))
}

impl Choice {
    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Choice::Name(name) => Some(name),
            Choice::Selector(selector) => selector.layer.as_deref(),
        }
    }

    pub(super) fn looks_in(&self, layer: &TileLayer, is_listed: bool) -> bool {
        match self {
            Choice::Name(name) => name_fits(layer, name),
            Choice::Selector(selector) => selector.layer.as_ref().map_or(is_listed, |name| layer.path.is_within(name)),
        }
    }

    /// If it takes all of the layer, how many groups are around the group or layer that it names.
    pub(super) fn depth_in(&self, layer: &TileLayer) -> Option<usize> {
        match self {
            Choice::Selector(selector) if !selector.is_whole_layer() => None,
            _ => layer.path.depth_of(self.name()?),
        }
    }
}
