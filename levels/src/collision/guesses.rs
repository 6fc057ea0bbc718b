//! Warnings about what a listed layer does not tell, each with the selector that would settle it.

use std::collections::{BTreeMap, BTreeSet};

use super::decide::{Ground, Judge};
use super::rule::Selector;
use super::select::{Fit, Part};
use super::suggest::narrowed;
use crate::layer::{Tally, is_collides, marking_in};
use crate::{Properties, Property, Tile};

/// The most classes or properties that one warning names.
const MAX_NAMED: usize = 8;

/// One layer's parts, by what decided them.
struct Survey<'a> {
    judge: &'a Judge<'a>,
    /// Those that are solid only because their layer is.
    assumed: Vec<Part<'a>>,
    /// The rest, each with how narrowly it was decided.
    settled: Vec<(Part<'a>, Fit)>,
    /// Those that fill their cell, although they are drawn elsewhere.
    misfits: Tally,
}

/// What a warning says of the parts that it counts.
struct Advice {
    uses: String,
    selector: Selector,
    is_partial: bool,
    /// Empty, unless the selector would change others too.
    caveat: String,
}

pub(super) fn warnings<'a>(judge: &'a Judge<'a>) -> impl Iterator<Item = String> {
    let mut survey = Survey { judge, assumed: Vec::new(), settled: Vec::new(), misfits: Tally::default() };
    for index in (0..judge.layer.items.len()).filter(|index| judge.layer.items[*index].uses.count > 0) {
        let is_given = judge.shape_rule(index).is_some();
        for part in judge.parts(index) {
            let Some(verdict) = judge.verdict(part) else { continue };
            if part.item.is_misfit && !part.is_shaped && verdict.tile != Tile::Empty {
                survey.misfits.merge(part.item.uses);
            }
            match verdict.ground {
                Ground::WholeLayer if verdict.tile == Tile::Solid && !is_given => survey.assumed.push(part),
                _ => survey.settled.push((part, verdict.fit)),
            }
        }
    }
    [survey.classes(), survey.properties(), survey.shapeless(), survey.unflagged(), survey.misfits()]
        .into_iter()
        .flatten()
}

impl Survey<'_> {
    fn classes(&self) -> Option<String> {
        let names: BTreeSet<_> = self.assumed.iter().copied().flat_map(other_classes).collect();
        // Every IntGrid value has a name. One that is alone, or that is left when others are listed, must be a wall.
        let are_walls =
            !self.judge.layer.values.is_empty() && (self.assumed.len() == 1 || self.judge.has_narrow_rules());
        let example = names.first().filter(|_| !are_walls)?;
        let selector = Selector { class: Some(example.to_string()), ..self.in_layer() };
        let advice = self.advice(selector, |part| other_classes(*part).next().is_some())?;
        let Advice { uses, selector, caveat, .. } = advice;
        let names = named(["class", "classes"], names.into_iter());
        let remedy = format!("to choose, put a selector such as {selector} in a list or in `shapes`{caveat}");
        Some(format!("{names} taken as solid ({uses}); {remedy}"))
    }

    fn properties(&self) -> Option<String> {
        let mut examples = BTreeMap::new();
        for (name, value) in self.assumed.iter().copied().flat_map(other_properties) {
            let example = examples.entry(name.as_str()).or_insert(value);
            // Where a flag is on every tile, those for which it is true are the special ones.
            if value.as_bool() == Some(true) {
                *example = value;
            }
        }
        let cost = |(_, value): &(&&str, &&Property)| (value.as_bool() != Some(true), value.to_string().len());
        let (name, value) = examples.iter().min_by_key(cost)?;
        let selector =
            Selector { property: Properties::from([(name.to_string(), (*value).clone())]), ..self.in_layer() };
        let advice = self.advice(selector, |part| other_properties(*part).next().is_some())?;
        let Advice { uses, selector, caveat, .. } = advice;
        let names = named(["property", "properties"], examples.into_keys());
        Some(format!(
            "{names} ignored on what is solid ({uses}); to choose, put a selector such as {selector} in a list{caveat}"
        ))
    }

    fn shapeless(&self) -> Option<String> {
        self.judge.layer.items.iter().find(|item| !item.figures.is_empty() && !item.is_bare_shape)?;
        // With `collides` true, a tile has said that it is solid.
        let is_shapeless = |part: &Part<'_>| !part.is_shaped && part.own_labels().all(|label| label.collides.is_none());
        let selector = Selector { shaped: Some(false), ..self.in_layer() };
        self.lacking("collision shape", is_shapeless, selector)
    }

    fn unflagged(&self) -> Option<String> {
        let mut flagged = self.judge.layer.items.iter().filter(|item| item.label.collides.is_some());
        let (name, _) =
            flagged.next()?.label.properties.iter().find(|(name, value)| is_collides(name, value).is_some())?;
        let selector = Selector { property: Properties::from([(name.clone(), Property::Null)]), ..self.in_layer() };
        self.lacking(&format!("`{name}`"), |part| part.labels().all(|label| label.collides.is_none()), selector)
    }

    /// For tiles that lack what others in the layer have.
    fn lacking(&self, what: &str, lacks: impl Fn(&Part<'_>) -> bool, selector: Selector) -> Option<String> {
        let advice = self.advice(selector, |part| !part.item.is_bare_shape && lacks(part))?;
        let Advice { uses, selector, is_partial, caveat } = advice;
        let put = if is_partial { "for some of them, put" } else { "put" };
        let remedy = format!("{put} {selector} in `empty` or `solid`{caveat}");
        Some(format!("tiles with no {what}, among tiles that have one, are solid ({uses}); {remedy}"))
    }

    /// For the assumed parts that a warning is about, if there are any.
    fn advice(&self, wide: Selector, is_counted: impl Fn(&Part<'_>) -> bool) -> Option<Advice> {
        let (counted, rest): (Vec<Part<'_>>, Vec<_>) = self.assumed.iter().copied().partition(is_counted);
        counted.first()?;
        let others: Vec<_> = rest.into_iter().map(|part| (part, Fit::Layer)).chain(self.settled.clone()).collect();
        let suggestion = narrowed(wide, &counted, &others);
        let caveat = match &suggestion.strays[..] {
            [] => String::new(),
            strays => format!(", though it fits others too ({})", self.count(strays)),
        };
        Some(Advice {
            uses: self.count(&counted),
            selector: suggestion.selector,
            is_partial: suggestion.is_partial,
            caveat,
        })
    }

    fn misfits(&self) -> Option<String> {
        let tiles = "tiles with no shape that are larger or smaller than the grid, or drawn at an offset,";
        (self.misfits.count > 0).then(|| format!("{tiles} collide as exactly their cell ({})", self.misfits.of("cell")))
    }

    fn in_layer(&self) -> Selector {
        Selector { layer: Some(self.judge.layer.name().into()), ..Selector::default() }
    }

    /// The parts of one item count once.
    fn count(&self, parts: &[Part<'_>]) -> String {
        let mut items: Vec<_> = parts.iter().map(|part| part.item).collect();
        items.sort_by_key(|item| std::ptr::from_ref(*item));
        items.dedup_by(|a, b| std::ptr::eq(*a, *b));
        let mut tally = Tally::default();
        items.into_iter().for_each(|item| tally.merge(item.uses));
        tally.of(if self.judge.layer.has_objects { "object" } else { "cell" })
    }
}

fn other_classes(part: Part<'_>) -> impl Iterator<Item = &str> {
    let classes = part.own_labels().map(|label| label.class.as_str());
    classes.filter(|class| !class.is_empty() && !class.eq_ignore_ascii_case("solid"))
}

fn other_properties(part: Part<'_>) -> impl Iterator<Item = (&String, &Property)> {
    part.own_labels().flat_map(|label| &label.properties).filter(|(name, value)| {
        let is_false_marking = value.as_bool() == Some(false) && marking_in(name).is_some();
        is_collides(name, value).is_none() && !is_false_marking
    })
}

/// As in `the classes "A", "B" are`.
fn named<'a>([one, many]: [&str; 2], names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let count = names.len();
    let listed: Vec<_> = names.take(MAX_NAMED).map(|name| format!("{:?}", format!("{name:.60}"))).collect();
    let more = if count > MAX_NAMED { format!(" and {} more", count - MAX_NAMED) } else { String::new() };
    let listed = listed.join(", ");
    if count == 1 { format!("the {one} {listed} is") } else { format!("the {many} {listed}{more} are") }
}
