//! The map of where the player can get.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use lockstride_engine::{Error, Game, StandardFloats, Value};

use crate::course::Course;
use crate::explorer::Explorer;
use crate::findings::{Findings, Purpose};
use crate::graph::Graph;
use crate::kinds::Point;
use crate::{Outcome, Player, Progress, Route, Settings};

/// What [`reach`] has found. Its points are values of the player's position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// Why its last pass ended. Unless that is [`Outcome::Exhausted`], more time or memory may give another map.
    pub outcome: Outcome,
    /// Whether a pass of this [`grain`](Self::grain) ran out of states. If not, the player may get further, and more places may
    /// be traps.
    pub is_whole: bool,
    /// Whether the level has a goal.
    pub has_goal: bool,
    /// A way to a goal, if one is reached.
    pub route: Option<Route>,
    /// The side of a cell, in tiles or metres.
    pub cell: f64,
    /// For each cell that it has been in: the least and the greatest corner of the box that its body swept there.
    pub swept: Vec<[Vec<f64>; 2]>,
    /// The markers that it never touched, as the service `level.markers` gives them.
    pub missed_markers: Vec<Value>,
    /// A position in each cell in which it can come to rest, and from which it never gets to a goal. A level with no goal
    /// has none.
    pub traps: Vec<Vec<f64>>,
    /// How near two positions were merged for this map.
    pub grain: f64,
    /// Its figures at the end.
    pub progress: Progress,
}

/// Plays all that the `player` can do, until it meets a hazard or a goal. While that leaves a goal or a marker unreached, finds
/// a trap, or merges over more than the body's width, a finer pass looks again. The arguments are those of [`solve`](crate::solve()).
///
/// # Errors
/// Those of `load` and [`Player::take`].
pub fn reach(
    mut load: impl FnMut() -> Result<Game, Error>,
    settings: &Settings,
    mut observe: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Reach, Error> {
    let mut game = load()?;
    let _floats = StandardFloats::enter();
    let player = Player::take(&mut game)?;
    let course = Course::new(&game, &player)?.watching_markers(&game);
    let start = game.snapshot();
    let mut map = Reach {
        outcome: Outcome::Stopped,
        is_whole: false,
        has_goal: course.has_goal(),
        route: None,
        cell: course.cell,
        swept: Vec::new(),
        missed_markers: Vec::new(),
        traps: Vec::new(),
        grain: 0.0,
        progress: Progress::default(),
    };
    let mut cells = BTreeMap::new();
    let mut is_touched = vec![false; course.markers.len()];
    for grain in course.kind.grains() {
        game.restore(&start)?;
        let mut explorer = Explorer::new(&mut game, player, &course, *grain, Purpose::Map)?;
        let outcome = explorer.run(settings, &mut map.progress, &mut observe)?;
        let inputs = explorer.way_to_goal().filter(|_| map.route.is_none());
        if let Some(inputs) = &inputs {
            let mut fresh = load()?;
            let player = if player.was_driven { Player::take(&mut fresh)? } else { player };
            map.route = Some(Route::verify(&mut fresh, &player, inputs, explorer.ticks())?);
        }
        // A whole map says more than a part of a finer one, unless that has found the goal at last.
        if outcome == Outcome::Exhausted || map.progress.pass == 1 || inputs.is_some() {
            map.is_whole = outcome == Outcome::Exhausted;
            map.grain = map.progress.grain;
            map.traps = find_traps(&mut explorer.findings, &course);
        }
        explorer.findings.regions.add_cells_to(&mut cells);
        is_touched.iter_mut().zip(&explorer.findings.regions.is_touched).for_each(|(ever, now)| *ever |= now);
        map.outcome = outcome;
        let is_clean = map.route.is_some() == map.has_goal && !is_touched.contains(&false) && map.traps.is_empty();
        // A merge through a thin wall would hide a trap behind it.
        if is_clean && map.grain <= course.body_width() || outcome != Outcome::Exhausted {
            break;
        }
    }
    let missed = course.markers.iter().zip(is_touched).filter(|(_, is_touched)| !is_touched);
    map.missed_markers = missed.map(|(marker, _)| marker.clone()).collect();
    map.swept = cells.values().map(|positions| course.swept(positions)).collect();
    Ok(map)
}

/// A state that still waits may yet lead to a goal.
fn find_traps(findings: &mut Findings, course: &Course) -> Vec<Vec<f64>> {
    let Graph { nodes, links: Some(links), .. } = &mut findings.graph else { return Vec::new() };
    if !course.has_goal() {
        return Vec::new();
    }
    let hopes = links.winners.iter().copied().chain(findings.frontier.ids()).collect();
    let has_hope = Graph::leads_to(nodes.len(), &mut links.edges, hopes);
    let mut traps: BTreeMap<[i32; 3], Point> = BTreeMap::new();
    let mut safe = BTreeSet::new();
    for (id, position) in &links.rests {
        let cell = course.cell_at(*position);
        if has_hope[*id as usize] { _ = safe.insert(cell) } else { _ = traps.entry(cell).or_insert(*position) }
    }
    traps.iter().filter(|(cell, _)| !safe.contains(*cell)).map(|(_, position)| course.written(*position)).collect()
}
