//! Which rule or marking decides each part of a layer.

use super::rule::{Choice, Effect, Height, Rule};
use super::select::{Fit, Part, is_listed};
use crate::layer::{Affine, Form};
use crate::{Error, Shape, Tile, TileLayer};

/// What a part does, and why.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) tile: Tile,
    pub(super) ground: Ground,
    /// A rule that fits less narrowly than this does not change it.
    pub(super) fit: Fit,
    /// The index of the rule. For a marking, it is that of the rule that made the layer solid.
    pub(super) rule: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ground {
    WholeLayer,
    Marking,
    NarrowRule,
}

/// The rules that bear on one layer, each with its index.
pub(super) struct Judge<'a> {
    pub(super) layer: &'a TileLayer,
    pub(super) is_listed: bool,
    whole: Option<(usize, Tile)>,
    /// It is all of some kind other than solid, in a level that has something solid.
    is_special: bool,
    narrow: Vec<(usize, &'a Choice, Tile)>,
    rules: &'a [Rule],
    /// Those that give a tile, and a material or a collision layer.
    givers: Vec<&'a Rule>,
    /// For each item, what gives it a shape. It is empty if no rule could.
    shapes: Vec<Option<(usize, &'a Effect)>>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(layer: &'a TileLayer, rules: &'a [Rule]) -> Judge<'a> {
        let is_listed = is_listed(layer, rules);
        let mut judge = Judge {
            layer,
            is_listed,
            whole: None,
            is_special: false,
            narrow: Vec::new(),
            rules,
            givers: Vec::new(),
            shapes: Vec::new(),
        };
        let mut wholes = Vec::new();
        let mut shapes = Vec::new();
        for (index, rule) in rules.iter().enumerate().filter(|(_, rule)| rule.choice.looks_in(layer, is_listed)) {
            match (rule.tile(), rule.choice.depth_in(layer)) {
                (Some(tile), Some(depth)) => wholes.push((index, tile, depth)),
                (Some(tile), None) => judge.narrow.push((index, &rule.choice, tile)),
                (None, _) => shapes.push((index, rule)),
            }
        }
        // An empty layer is taken out of its group, but a layer can be taken out of an empty group too.
        let emptied = wholes.iter().filter(|(_, tile, _)| *tile == Tile::Empty).map(|(.., depth)| *depth).max();
        let standing = wholes.into_iter().filter(|(.., depth)| Some(*depth) > emptied);
        judge.whole = standing.map(|(index, tile, _)| (index, tile)).max_by_key(|(_, tile)| *tile == Tile::Solid);
        let kind = judge.whole.and_then(|(_, tile)| if tile == Tile::Solid { layer.label.marking } else { Some(tile) });
        judge.is_special = kind.is_some() && rules.iter().any(|rule| rule.tile() == Some(Tile::Solid));
        judge.narrow = judge.narrow.iter().copied().filter(|(index, ..)| !judge.is_spared_by(&rules[*index])).collect();
        let gives = |rule: &&Rule| (rule.material.is_some() || rule.collision_layer.is_some()) && rule.tile().is_some();
        let sees = |rule: &&Rule| rule.choice.looks_in(layer, is_listed) && !judge.is_spared_by(rule);
        judge.givers = rules.iter().filter(gives).filter(sees).collect();
        if !shapes.is_empty() {
            judge.shapes = (0..layer.items.len()).map(|item| narrowest(&shapes, Part::whole(layer, item))).collect();
        }
        judge
    }

    /// Spikes and ladders seldom have shapes or `collides`, so a selector for scenery must name their layer to see them.
    pub(super) fn is_spared_by(&self, rule: &Rule) -> bool {
        let Choice::Selector(selector) = &rule.choice else { return false };
        self.is_special && rule.tile().is_some() && selector.layer.is_none() && selector.is_by_absence()
    }

    /// Whether a list takes less than all of the layer.
    pub(super) fn has_narrow_rules(&self) -> bool {
        !self.narrow.is_empty()
    }

    /// The parts of an item as the lists see them, for which a shape that a rule gives is a shape too.
    pub(super) fn parts(&self, index: usize) -> impl Iterator<Item = Part<'a>> + use<'a> {
        let is_given = self.shape_rule(index).is_some();
        Part::of(self.layer, index).map(move |part| Part { is_shaped: part.is_shaped || is_given, ..part })
    }

    pub(super) fn verdict(&self, part: Part<'_>) -> Option<Verdict> {
        let rank = |&(rule, choice, tile): &(usize, &Choice, Tile)| {
            // Selectors often overlap, as with a spike that also `collides`, and then the special kind is meant.
            let tie = match (choice, tile) {
                (Choice::Name(_), Tile::Solid) => 1,
                (Choice::Name(_), _) => 0,
                (_, Tile::Solid) => 2,
                (_, Tile::Empty) => 3,
                _ => 4,
            };
            Some((part.fit(choice)?, tie, rule, tile))
        };
        let narrow = self.narrow.iter().filter_map(rank).max();
        let narrow = narrow.map(|(fit, _, rule, tile)| Verdict { tile, ground: Ground::NarrowRule, fit, rule });
        narrow.into_iter().chain(self.layer_verdict(part)).max_by_key(|verdict| verdict.fit)
    }

    /// The material of a part of the item with an index, as a floor or as something that collides.
    pub(super) fn material(&self, index: usize, part: Part<'_>, is_floor: bool) -> u8 {
        self.giver(index, part, is_floor, |rule| rule.material.is_some()).and_then(|rule| rule.material).unwrap_or(0)
    }

    /// The same for the name of its collision layer.
    pub(super) fn collision_layer(&self, index: usize, part: Part<'_>, is_floor: bool) -> Option<&'a str> {
        self.giver(index, part, is_floor, |rule| rule.collision_layer.is_some())?.collision_layer.as_deref()
    }

    /// It need not be the rule that decides the part, so that a plank can be picked by one rule and ice by another.
    fn giver(&self, index: usize, part: Part<'_>, is_floor: bool, gives: fn(&Rule) -> bool) -> Option<&'a Rule> {
        let of_shape =
            self.shape_rule(index).map(|(rule, _)| &self.rules[rule]).filter(|rule| !is_floor && gives(rule));
        let rules = self.givers.iter().filter(|rule| gives(rule) && (rule.tile() == Some(Tile::Empty)) == is_floor);
        let ranked =
            rules.filter_map(|rule| Some(((part.fit(&rule.choice)?, rule.choice.depth_in(self.layer)), *rule)));
        of_shape.or_else(|| Some(ranked.max_by_key(|(rank, _)| *rank)?.1))
    }

    /// What a part is if no narrower rule fits it.
    fn layer_verdict(&self, part: Part<'_>) -> Option<Verdict> {
        let (rule, tile) = self.whole?;
        let is_own = part.own_labels().any(|label| label.marking.is_some() || label.collides == Some(false));
        Some(match marking(part).filter(|_| tile == Tile::Solid) {
            Some(tile) if is_own => Verdict { tile, ground: Ground::Marking, fit: Fit::Marking, rule },
            Some(tile) => Verdict { tile, ground: Ground::Marking, fit: Fit::Layer, rule },
            None => Verdict { tile, ground: Ground::WholeLayer, fit: Fit::Layer, rule },
        })
    }

    /// The rule that gives an item its shape, with its index.
    pub(super) fn shape_rule(&self, index: usize) -> Option<(usize, &'a Effect)> {
        *self.shapes.get(index)?
    }
}

/// Of the rules that would give a shape. A part that has its own takes none.
fn narrowest<'a>(rules: &[(usize, &'a Rule)], part: Part<'_>) -> Option<(usize, &'a Effect)> {
    let fitting = rules.iter().filter_map(|&(index, rule)| Some((part.fit(&rule.choice)?, index, rule)));
    fitting.filter(|_| !part.is_shaped).max_by_key(|(fit, ..)| *fit).map(|(_, index, rule)| (index, &rule.effect))
}

/// The innermost label that says anything decides.
fn marking(part: Part<'_>) -> Option<Tile> {
    let collides = part.labels().find_map(|label| label.collides);
    part.labels().find_map(|label| {
        label.marking.or((label.collides == Some(false) && collides == Some(false)).then_some(Tile::Empty))
    })
}

/// The shape that an effect gives to a part, where its frame puts it. With none, it is the whole frame.
pub(super) fn given_shape(part: Part<'_>, effect: Option<&Effect>) -> Result<Shape, Error> {
    let [width, height] = part.item.size;
    let to_tiles = Affine::IDENTITY.divided(part.item.size).then(part.item.frame);
    match effect {
        None | Some(Effect::Tile(_)) => Form::Rectangle([1.0; 2]).to_shape(part.item.frame),
        Some(Effect::Polygon(corners)) => Shape::polygon(corners.iter().map(|corner| to_tiles.apply(*corner))),
        Some(Effect::Top([left, right])) => {
            let left = in_tiles(part, left)?;
            let right = in_tiles(part, right)?;
            let corners = [[0.0, height - left], [width, height - right], [width, height], [0.0, height]];
            Shape::polygon(corners.map(|corner| to_tiles.apply(corner)))
        }
    }
}

pub(super) fn in_tiles(part: Part<'_>, height: &Height) -> Result<f64, Error> {
    let name = match height {
        Height::Tiles(tiles) if *tiles >= 0.0 => return Ok(*tiles),
        Height::Tiles(tiles) => return Err(Error::Rule { cause: format!("a height is 0 or more, not {tiles}") }),
        Height::Property(name) => name,
    };
    let value = part.property(name);
    let pixels = value.and_then(|value| value.as_number()).filter(|pixels| *pixels >= 0.0);
    pixels.map(|pixels| pixels / part.item.tile_pixels).ok_or_else(|| {
        let fault = match value {
            Some(value) => {
                format!("has {name:?} of {:.40}, which is not a height of 0 or more pixels", value.to_string())
            }
            None => format!("has no property {name:?}; give it one in Tiled, or give its `tile` a shape of its own"),
        };
        Error::Rule { cause: format!("{} in layer {:?} {fault}", part.item.describe(), part.layer.name()) }
    })
}
