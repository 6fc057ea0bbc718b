//! Solving and mapping levels, with the answers as JSON. The keys are those of `lockstride solve --json` and
//! `lockstride reach --json`, less the time and the threads, and with the route itself.

use std::ops::ControlFlow;

use lockstride_engine::{Error, Game, Value};
use lockstride_search::{Outcome, Route};
pub use lockstride_search::{Progress, Settings};

/// Searches for a route to a goal, as [`lockstride_search::solve()`] does with these arguments.
///
/// # Errors
/// Those of that function.
pub fn solve(
    load: impl FnMut() -> Result<Game, Error>,
    settings: &Settings,
    observe: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Value, Error> {
    let mut peak = 0;
    let found = lockstride_search::solve(load, settings, noting_memory(&mut peak, observe))?;
    let own = [("solved", found.route.is_some().into()), ("grain", found.progress.grain.into())];
    Ok(Value::object(own.into_iter().chain(ending(found.outcome, found.route.as_ref(), &found.progress, peak))))
}

/// Maps where the player can get, as [`lockstride_search::reach()`] does with these arguments.
///
/// # Errors
/// Those of that function.
pub fn reach(
    load: impl FnMut() -> Result<Game, Error>,
    settings: &Settings,
    observe: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Value, Error> {
    let mut peak = 0;
    let map = lockstride_search::reach(load, settings, noting_memory(&mut peak, observe))?;
    let own = [
        ("goal", map.route.is_some().into()),
        ("hasGoal", map.has_goal.into()),
        ("unreached", Value::from_iter(map.missed_markers)),
        ("traps", Value::of(&map.traps)),
        ("complete", map.is_whole.into()),
        ("cell", map.cell.into()),
        ("cells", count(map.swept.len())),
        ("swept", Value::of(&map.swept)),
        ("grain", map.grain.into()),
    ];
    Ok(Value::object(own.into_iter().chain(ending(map.outcome, map.route.as_ref(), &map.progress, peak))))
}

/// How far a search has come. `open` is the states that wait, and `memoryBytes` what the present pass holds.
pub fn progress(progress: &Progress) -> Value {
    let own = [
        ("grain", progress.grain.into()),
        ("open", count(progress.open)),
        ("memoryBytes", count(progress.memory)),
        ("nearest", nearest(progress)),
    ];
    Value::object(counts(progress).into_iter().chain(own))
}

fn noting_memory(
    peak: &mut usize,
    mut observe: impl FnMut(&Progress) -> ControlFlow<()>,
) -> impl FnMut(&Progress) -> ControlFlow<()> {
    move |progress| {
        *peak = progress.memory.max(*peak);
        observe(progress)
    }
}

/// What both answers have.
fn ending(outcome: Outcome, route: Option<&Route>, progress: &Progress, peak: usize) -> Vec<(&'static str, Value)> {
    let mut members = vec![
        ("outcome", outcome.name().into()),
        ("ticks", route.map(|route| route.ticks).into()),
        ("route", route.map(route_value).into()),
        ("nearest", route.is_none().then(|| nearest(progress)).into()),
        ("memoryBytes", count(peak.max(progress.memory))),
    ];
    members.extend(counts(progress));
    members
}

fn route_value(route: &Route) -> Value {
    Value::object([
        ("script", route.script.as_str().into()),
        ("ticks", route.ticks.into()),
        ("path", Value::of(&route.path)),
    ])
}

fn counts(progress: &Progress) -> [(&'static str, Value); 4] {
    [
        ("passes", count(progress.pass)),
        ("exhaustedPasses", count(progress.exhausted_passes)),
        ("expanded", progress.expanded.into()),
        ("played", progress.played.into()),
    ]
}

fn nearest(progress: &Progress) -> Value {
    let nearest = progress.nearest.as_ref();
    nearest.map(|(gap, position)| Value::object([("gap", (*gap).into()), ("position", Value::of(position))])).into()
}

fn count(count: usize) -> Value {
    (count as u64).into()
}
