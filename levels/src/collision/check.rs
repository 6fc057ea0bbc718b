//! Why a rule cannot be followed.

use std::collections::BTreeSet;

use super::decide::{Judge, in_tiles};
use super::rule::{Choice, Effect, Height, Rule, Selector};
use super::select::{Part, name_fits};
use crate::map::check_collision_layers;
use crate::property::json_string;
use crate::{Error, MAX_COLLISION_LAYERS, Property, Shape, TileLevel};

/// The most of the rules times what they choose among, since each is tried on each.
const MAX_TRIES: u64 = 1 << 27;
/// So many of a selector's tile ids cost as much as a rule.
const IDS_IN_A_TRY: usize = 64;

pub(super) fn check_rules<'a>(level: &'a TileLevel, rules: &'a [Rule]) -> impl Iterator<Item = (usize, Error)> {
    let excess = excess(level, rules);
    let faults = excess.is_none().then(|| check_each(level, rules));
    excess.into_iter().chain(faults.into_iter().flatten())
}

/// The first rule that is too many for a level of this size.
fn excess(level: &TileLevel, rules: &[Rule]) -> Option<(usize, Error)> {
    let parts = level.all_layers().flat_map(|layer| &layer.items).map(|item| item.figures.len().max(1));
    let things = (level.all_layers().count() + level.other_layers.len() + parts.sum::<usize>()) as u64;
    let mut tries = 0;
    let index = rules.iter().position(|rule| {
        let weight = match &rule.choice {
            Choice::Name(_) => 1,
            Choice::Selector(selector) => selector.property.len().max(1) + selector.tile.len() / IDS_IN_A_TRY,
        };
        tries += things * weight as u64;
        tries > MAX_TRIES
    })?;
    let cause = format!(
        "too many entries: each is tried on the level's {things} layers, objects and distinct tiles, and the limit is \
         {MAX_TRIES} tries; choose by a group, or by a class that they share"
    );
    Some((index, Error::Rule { cause }))
}

fn check_each<'a>(level: &'a TileLevel, rules: &'a [Rule]) -> impl Iterator<Item = (usize, Error)> {
    let judges: Vec<_> = level.all_layers().map(|layer| Judge::new(layer, rules)).collect();
    let mut extra = collision_layers(rules).get(MAX_COLLISION_LAYERS).copied();
    rules.iter().enumerate().filter_map(move |(index, rule)| {
        if extra.take_if(|extra| rule.collision_layer.as_deref() == Some(*extra)).is_some() {
            return Some((index, check_collision_layers(MAX_COLLISION_LAYERS + 1).err()?));
        }
        let chosen = match &rule.choice {
            Choice::Name(name) => check_name(level, name),
            Choice::Selector(selector) => check_selector(level, &judges, rule, selector),
        };
        Some((index, chosen.and_then(|()| check_effect(&judges, index, rule)).err()?))
    })
}

/// Each name once, in the order of the rules.
pub(super) fn collision_layers(rules: &[Rule]) -> Vec<&str> {
    distinct(rules.iter().filter_map(|rule| rule.collision_layer.as_deref()))
}

pub(super) fn check_name(level: &TileLevel, name: &str) -> Result<(), Error> {
    if level.all_layers().any(|layer| name_fits(layer, name))
        || level.other_layers.iter().any(|layer| layer.path.is(name))
    {
        return Ok(());
    }
    let mut known = layer_names(level);
    for layer in &level.layers {
        let names: BTreeSet<_> = layer.values.iter().flat_map(|value| [&value.name, &value.group]).collect();
        let names = names.into_iter().filter(|name| !name.is_empty()).cloned();
        let numbers = layer.values.iter().map(|value| value.number.to_string());
        known.extend(names.chain(numbers).map(|name| format!("{}/{name}", layer.name())));
    }
    if level.ldtk.is_some() && !known.is_empty() {
        return Err(Error::UnknownValue { name: name.into(), known });
    }
    Err(Error::UnknownLayer { name: name.into(), known })
}

fn layer_names(level: &TileLevel) -> Vec<String> {
    level.all_layers().map(|layer| layer.name().into()).collect()
}

fn check_selector(level: &TileLevel, judges: &[Judge<'_>], rule: &Rule, selector: &Selector) -> Result<(), Error> {
    let refuse = |cause: &str| Err(Error::Rule { cause: cause.into() });
    let looks_in = |judge: &&Judge<'_>| rule.choice.looks_in(judge.layer, judge.is_listed) && !judge.is_spared_by(rule);
    let inside: Vec<_> = judges.iter().filter(looks_in).collect();
    match &selector.layer {
        Some(name) if inside.is_empty() && level.other_layers.iter().any(|layer| layer.path.is(name)) => {
            return refuse(&format!("the layer {name:?} holds nothing that can collide"));
        }
        Some(name) if inside.is_empty() => {
            return Err(Error::UnknownLayer { name: name.clone(), known: layer_names(level) });
        }
        Some(_) if selector.is_whole_layer() => return Ok(()),
        None if selector.is_whole_layer() && rule.tile().is_some() => {
            return refuse("a selector needs at least one of `layer`, `class`, `property`, `tile` and `shaped`");
        }
        _ => {}
    }
    let fits = |judge: &&Judge<'_>| parts(judge, rule).any(|part| part.meets(selector));
    if inside.iter().any(fits) {
        return Ok(());
    }
    if let Some(judge) = judges.iter().find(fits) {
        let place = match &selector.layer {
            Some(name) => format!("{name:?}"),
            None if judge.is_spared_by(rule) => "the solid layers".into(),
            None => "the layers that the lists name".into(),
        };
        let layer = json_string(judge.layer.name());
        let advice = if rule.tile().is_some() { format!("write \"layer\": {layer}") } else { "list that layer".into() };
        return refuse(&format!("the selector fits nothing in {place}, but does in {layer}; {advice}"));
    }
    if let Some(cause) = &level.unread {
        return refuse(&format!("the selector fits nothing, and a tileset or template cannot be read: {cause}"));
    }
    // What was meant may be in any layer, but is likelier to be in those that it looks in.
    let outside = judges.iter().filter(|judge| selector.layer.is_none() && !looks_in(judge));
    let searched: Vec<_> = inside.into_iter().chain(outside).flat_map(|judge| parts(judge, rule)).collect();
    let is_point = |class: &str| {
        level.markers.iter().any(|marker| marker.class == class)
            && !level.object_layers.iter().flat_map(|layer| &layer.items).any(|item| item.label.class == class)
    };
    if let Some(class) = selector.class.as_deref().filter(|class| is_point(class)) {
        return refuse(&format!("the objects of class {class:?} are points or text, which do not collide"));
    }
    check_class(&searched, selector)?;
    selector.property.iter().try_for_each(|(name, value)| check_property(&searched, name, value))?;
    check_tiles(&searched, selector)?;
    match selector.shaped.filter(|shaped| searched.iter().all(|part| part.is_shaped != *shaped)) {
        Some(true) => refuse("the selector fits nothing, as no tile there has collision shapes"),
        Some(false) if !searched.is_empty() => refuse("the selector fits nothing, as all there has collision shapes"),
        _ => refuse("the selector fits nothing, as no tile or object meets all of it at once"),
    }
}

/// All those of a layer, as a rule sees them.
fn parts<'a>(judge: &Judge<'a>, rule: &Rule) -> impl Iterator<Item = Part<'a>> {
    let counts_given_shapes = rule.tile().is_some();
    let parts = (0..judge.layer.items.len()).flat_map(|index| judge.parts(index));
    parts.map(move |part| if counts_given_shapes { part } else { Part { is_shaped: part.figure.is_some(), ..part } })
}

fn check_class(parts: &[Part<'_>], selector: &Selector) -> Result<(), Error> {
    let Some(class) = &selector.class else { return Ok(()) };
    among("class", class, parts.iter().flat_map(|part| part.classes()))
}

fn check_property(parts: &[Part<'_>], name: &str, wanted: &Property) -> Result<(), Error> {
    if parts.iter().any(|part| part.has(name, wanted)) {
        return Ok(());
    }
    check_property_name(parts, name)?;
    let values = distinct(parts.iter().filter_map(|part| part.property(name)).map(Property::to_string));
    Err(Error::UnknownLabel { what: format!("`{name}` value"), name: wanted.to_string(), known: values })
}

fn check_property_name(parts: &[Part<'_>], name: &str) -> Result<(), Error> {
    let labels = parts.iter().flat_map(|part| part.labels());
    among("property", name, labels.flat_map(|label| label.properties.keys()).map(String::as_str))
}

fn check_tiles(parts: &[Part<'_>], selector: &Selector) -> Result<(), Error> {
    let mut ids = distinct(parts.iter().filter_map(|part| part.item.id));
    match selector.tile.first() {
        Some(first) if !selector.tile.iter().any(|id| ids.contains(id)) => {
            ids.sort_by_key(|id| id.abs_diff(*first));
            let known = ids.iter().map(u32::to_string).collect();
            Err(Error::UnknownLabel { what: "tile id".into(), name: first.to_string(), known })
        }
        _ => Ok(()),
    }
}

fn check_effect(judges: &[Judge<'_>], index: usize, rule: &Rule) -> Result<(), Error> {
    let heights = match &rule.effect {
        Effect::Tile(_) => return Ok(()),
        Effect::Polygon(corners) if corners.len() < 3 => {
            return Err(Error::Rule { cause: format!("a polygon needs at least 3 corners, not {}", corners.len()) });
        }
        Effect::Polygon(corners) => return Shape::polygon(corners.iter().copied()).map(drop),
        Effect::Top(heights) => heights,
    };
    let mut given = Vec::new();
    for judge in judges {
        let items =
            (0..judge.layer.items.len()).filter(|item| judge.shape_rule(*item).is_some_and(|(rule, _)| rule == index));
        given.extend(items.map(|item| Part::whole(judge.layer, item)));
    }
    for height in heights.iter().filter(|_| !given.is_empty()) {
        if let Height::Property(name) = height {
            check_property_name(&given, name)?;
        }
        given.iter().try_for_each(|part| Shape::under([in_tiles(*part, height)?; 2]).map(drop))?;
    }
    Ok(())
}

fn among<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Result<(), Error> {
    let known = distinct(known);
    if known.contains(&name) {
        return Ok(());
    }
    Err(Error::UnknownLabel {
        what: what.into(),
        name: name.into(),
        known: known.into_iter().map(Into::into).collect(),
    })
}

/// In the order in which they first come.
fn distinct<T: Ord + Clone>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.filter(|item| seen.insert(item.clone())).collect()
}
