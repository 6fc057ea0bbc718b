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

pub(crate) use check::{check_name, check_rules};
use decide::Judge;
use plan::Plan;
pub use rule::{Choice, Effect, Height, Rule, Selector};

use crate::{Error, TileLevel, TileMap};

/// The rules have passed their check.
pub(crate) fn to_map(level: &TileLevel, rules: &[Rule]) -> Result<(TileMap, Vec<String>), Error> {
    let judges: Vec<_> = level.all_layers().map(|layer| Judge::new(layer, rules)).collect();
    let (listed, unlisted): (Vec<_>, Vec<_>) = judges.iter().partition(|judge| judge.is_listed);
    let mut runs = Vec::new();
    for run in rules.chunk_by(|a, b| a.tile() == b.tile()) {
        runs.resize(runs.len() + run.len(), runs.len());
    }
    let mut corners = 0;
    let plans =
        listed.iter().map(|judge| Plan::new(level, judge, &runs, &mut corners)).collect::<Result<Vec<_>, _>>()?;
    let mut map = extent::empty_map(level, &plans)?;
    let outside = paint::paint(level, &plans, &mut map)?;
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
