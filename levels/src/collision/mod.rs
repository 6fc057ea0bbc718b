//! From a level and a game's rules to a collision map.
//!
//! `select` says what a rule fits, and `decide` which of those that fit stands. That is done once for each distinct
//! tile and object, and gives a `plan` for each layer. `extent` makes room for the plans and `paint` puts them on the
//! map. `check` finds the errors before, and `guesses` and `listing` the warnings after. `suggest`
//! narrows the selectors that warnings give.

mod check;
mod decide;
mod extent;
mod guesses;
mod listing;
mod paint;
mod plan;
mod rule;
mod select;
mod suggest;

use lockstride_floats::StandardFloats;

use decide::Judge;
use plan::Plan;
pub use rule::{Choice, Effect, Height, Rule, Selector};

use crate::{Error, Tile, TileLevel, TileMap};

impl TileLevel {
    /// The collision map in which what each name chooses is the given tile: [`to_map_with`](TileLevel::to_map_with)
    /// for rules that are all a [`Choice::Name`] with an [`Effect::Tile`].
    ///
    /// # Errors
    ///
    /// As [`to_map_with`](TileLevel::to_map_with).
    pub fn to_map(&self, classes: &[(&str, Tile)]) -> Result<(TileMap, Vec<String>), Error> {
        let rule = |&(name, tile): &(&str, Tile)| Rule::new(Choice::Name(name.into()), Effect::Tile(tile));
        self.to_map_with(&classes.iter().map(rule).collect::<Vec<_>>())
    }

    /// The collision map that the rules make of the level. It has all the level's markers.
    ///
    /// The narrowest rule that fits a tile or an object decides it. In a layer that is solid as a whole, the usual
    /// markings (`collides`, and names such as `OneWay` or `isSpike`) decide what no narrower rule does. Where layers
    /// overlap, [`Tile::Solid`] wins, and otherwise the later rule does.
    ///
    /// The map is as large as a finite level, with more rows if shapes reach above or below it. That of an infinite
    /// level just holds the cells of all its tile layers, and the shapes that collide.
    ///
    /// The strings say what the map does not honour, or had to guess. They do not repeat
    /// [`warnings`](TileLevel::warnings).
    ///
    /// ```no_run
    /// use lockstride_levels::{Choice, Effect, Rule, Selector, Tile, read_tiles};
    ///
    /// let levels = read_tiles("cave.tmx".as_ref(), &|path| std::fs::read(path))?;
    /// let mut lava = Selector::default();
    /// lava.class = Some("Lava".into());
    /// let (map, warnings) = levels[0].to_map_with(&[
    ///     Rule::new(Choice::Name("Ground".into()), Effect::Tile(Tile::Solid)),
    ///     Rule::new(Choice::Selector(lava), Effect::Tile(Tile::Hazard)),
    /// ])?;
    /// # Ok::<(), lockstride_levels::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first of [`check_rules`](TileLevel::check_rules), or [`Error::File`] for an infinite level with nothing in
    /// it, for a map of more than [`MAX_CELLS`](crate::MAX_CELLS), and for shapes past their limits.
    /// [`Error::Rule`] if the map and its collision layers are past those limits together.
    pub fn to_map_with(&self, rules: &[Rule]) -> Result<(TileMap, Vec<String>), Error> {
        let _floats = StandardFloats::enter();
        match self.check_rules(rules).next() {
            Some((_, error)) => Err(error),
            None => to_map(self, rules),
        }
    }

    /// The rules that [`to_map_with`](TileLevel::to_map_with) will refuse, each by its index and with the reason: as
    /// [`check_layer`](TileLevel::check_layer) for a name, and [`Error::UnknownLabel`] or [`Error::Rule`] for a
    /// selector that fits nothing, a height that a tile lacks, or a collision layer or a rule too many.
    pub fn check_rules<'a>(&'a self, rules: &'a [Rule]) -> impl Iterator<Item = (usize, Error)> {
        check::check_rules(self, rules)
    }

    /// Whether [`to_map`](TileLevel::to_map) will take a name.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownLayer`] if it fits no layer or group, or [`Error::UnknownValue`] in a level that has IntGrid
    /// layers.
    pub fn check_layer(&self, name: &str) -> Result<(), Error> {
        check::check_name(self, name)
    }
}

/// The rules have passed their check.
fn to_map(level: &TileLevel, rules: &[Rule]) -> Result<(TileMap, Vec<String>), Error> {
    let judges: Vec<_> = level.all_layers().map(|layer| Judge::new(layer, rules)).collect();
    let (listed, unlisted): (Vec<_>, Vec<_>) = judges.iter().partition(|judge| judge.is_listed);
    let mut runs = Vec::new();
    for run in rules.chunk_by(|a, b| a.tile() == b.tile()) {
        runs.resize(runs.len() + run.len(), runs.len());
    }
    let names = check::collision_layers(rules);
    let mut corners = 0;
    let plans = listed
        .iter()
        .map(|judge| Plan::new(level, judge, &runs, &names, &mut corners))
        .collect::<Result<Vec<_>, _>>()?;
    let empty = extent::empty_map(level, &plans)?;
    empty.check_room_for_layers(names.len())?;
    let mut maps = vec![empty; 1 + names.len()];
    let outside = paint::paint(level, &plans, &mut maps)?;
    let mut map = maps.remove(0);
    names.iter().zip(maps).try_for_each(|(name, layer)| map.add_collision_layer(name, layer))?;
    level.markers.iter().for_each(|marker| map.add_marker(marker.clone()));

    let mut warnings = Vec::new();
    for ((judge, plan), outside) in listed.iter().zip(&plans).zip(outside) {
        let layer = judge.layer;
        let caveats = layer.caveats.iter().filter(|_| plan.strokes.iter().any(|strokes| !strokes.is_empty())).cloned();
        let (things, unit) = if layer.has_objects { ("objects", "object") } else { ("tiles", "cell") };
        let lost = (outside.count > 0).then(|| format!("{things} outside the map are left out ({})", outside.of(unit)));
        let texts = caveats.chain(lost).chain(guesses::warnings(judge));
        warnings.extend(texts.map(|text| listing::warning(level, &layer.path, &text)));
    }
    for Judge { layer, .. } in unlisted {
        warnings.extend(listing::overlooked(layer).map(|text| listing::warning(level, &layer.path, &text)));
    }
    warnings.extend(listing::named_in_vain(level, rules));
    warnings.extend(listing::only_markers(level, rules));
    warnings.extend(listing::shared_names(level, rules));
    warnings.extend(listing::unused_shapes(level, &judges, rules));
    Ok((map, warnings))
}
