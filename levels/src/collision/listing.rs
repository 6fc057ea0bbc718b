//! Warnings about which layers the rules name, and which they do not.

use super::decide::Judge;
use super::rule::{Choice, Rule};
use super::select::name_fits;
use crate::layer::{LayerPath, OtherKind, marking_in, mentions};
use crate::property::json_string;
use crate::{Tile, TileLayer, TileLevel};

/// The words with which a layer's name speaks of collision.
const COLLISION_TERMS: [&str; 6] = ["collision", "collid", "solid", "obstacle", "hitbox", "physics"];

pub(super) fn warning(level: &TileLevel, layer: &LayerPath, text: &str) -> String {
    format!("{}: layer {:?}: {text}", level.file.display(), layer.as_str())
}

/// For a layer that no rule names, if it looks as if one should.
pub(super) fn overlooked(layer: &TileLayer) -> Option<String> {
    let speaks = |name: &str| marking_in(name).or(mentions(name, &COLLISION_TERMS).then_some(Tile::Solid));
    let label = &layer.label;
    let by_label = label.marking.or(speaks(&label.class)).or((label.collides == Some(true)).then_some(Tile::Solid));
    let by_name = layer.path.steps().rev().find_map(speaks).filter(|_| label.collides != Some(false));
    let list = match by_label.or(by_name).filter(|_| layer.cells() > 0)? {
        Tile::OneWay => "oneWay",
        Tile::Ladder => "ladder",
        Tile::Hazard => "hazard",
        Tile::Goal => "goal",
        Tile::Solid | Tile::Empty => "solid",
    };
    let name = json_string(layer.name());
    Some(format!("no list names it, so it does not collide; put {name} in `{list}`, or in `empty` if that is meant"))
}

/// For the layers that are chosen, by their own name or a group's, but have nothing to give.
pub(super) fn named_in_vain(level: &TileLevel, rules: &[Rule]) -> impl Iterator<Item = String> {
    let names = names(rules).filter(|(_, tile)| *tile != Tile::Empty).map(|(name, _)| name);
    let barren: Vec<_> = names.clone().filter(|name| !level.all_layers().any(|layer| name_fits(layer, name))).collect();
    level.other_layers.iter().filter_map(move |layer| {
        let is_chosen = match layer.kind {
            OtherKind::Image => names.clone().any(|name| layer.path.is_within(name)),
            _ => barren.iter().any(|name| layer.path.is(name)),
        };
        let what = match layer.kind {
            OtherKind::Group => "a group with no tiles or objects",
            OtherKind::Image => "an image layer",
            OtherKind::Entities => "an entity layer",
            OtherKind::Artwork => "a layer of artwork",
        };
        let colliding = if level.ldtk.is_some() { "IntGrid" } else { "tile and object" };
        is_chosen.then(|| warning(level, &layer.path, &format!("this is {what}, and only {colliding} layers collide")))
    })
}

/// For the object layers that are listed by their own name, but have only markers.
pub(super) fn only_markers(level: &TileLevel, rules: &[Rule]) -> impl Iterator<Item = String> {
    let is_named = |layer: &TileLayer| names(rules).any(|(name, tile)| tile != Tile::Empty && layer.path.is(name));
    let layers = level.object_layers.iter().filter(move |layer| layer.items.is_empty() && is_named(layer));
    layers.map(|layer| warning(level, &layer.path, "it has no shapes, and points and text do not collide"))
}

/// Every IntGrid layer has a value 1, so a bare name or number can choose more than was meant.
pub(super) fn shared_names(level: &TileLevel, rules: &[Rule]) -> impl Iterator<Item = String> {
    names(rules).filter(|_| level.ldtk.is_some()).filter_map(|(name, _)| {
        let mut layers = level.layers.iter().filter(|layer| name_fits(layer, name));
        let first = layers.next()?;
        let second = layers.next()?;
        let own = if first.name() == name { second } else { first };
        let full = format!("{}/{name}", own.name());
        let text =
            format!("{name:?} chooses cells here and in {:?} too; for one layer, write as in {full:?}", second.name());
        Some(warning(level, &first.path, &text))
    })
}

/// For the rules whose shape goes to nothing that collides.
pub(super) fn unused_shapes(level: &TileLevel, judges: &[Judge<'_>], rules: &[Rule]) -> impl Iterator<Item = String> {
    let mut is_used = vec![false; rules.len()];
    for judge in judges.iter().filter(|judge| judge.is_listed) {
        let collides = |part| judge.verdict(part).is_some_and(|verdict| verdict.tile != Tile::Empty);
        (0..judge.layer.items.len())
            .filter(|item| judge.shape_rule(*item).is_some() && judge.parts(*item).any(collides))
            .filter_map(|item| judge.shape_rule(item))
            .for_each(|(rule, _)| is_used[rule] = true);
    }
    rules.iter().zip(is_used).filter(|(rule, is_used)| rule.tile().is_none() && !is_used).map(|(rule, _)| {
        let choice = match &rule.choice {
            Choice::Name(name) => json_string(name),
            Choice::Selector(selector) => selector.to_string(),
        };
        let cause = "what it fits has another shape already, or no list makes it collide";
        format!("{}: the shape for {choice} is not used: {cause}", level.file.display())
    })
}

fn names(rules: &[Rule]) -> impl Iterator<Item = (&str, Tile)> + Clone {
    rules.iter().filter_map(|rule| Some((rule.choice.name()?, rule.tile()?)))
}
