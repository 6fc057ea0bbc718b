//! The search for a way to the goal.

use std::ops::ControlFlow;

use lockstride_engine::{Error, Game, StandardFloats};

use crate::course::Course;
use crate::explorer::Explorer;
use crate::findings::Purpose;
use crate::{Outcome, Player, Progress, Route, Settings};

/// What [`solve`] has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// Why it ended.
    pub outcome: Outcome,
    /// There is one if it is [solved](Outcome::Solved).
    pub route: Option<Route>,
    /// Its figures at the end.
    pub progress: Progress,
}

/// Searches for input that takes the `player` to a goal and past no hazard, and verifies that in a fresh game.
///
/// `load` is called for the game to search and for the fresh one, and sets their threads and taps. `observe` is called about
/// every millisecond, and stops the search with a `Break`. If it never does, the answer follows from the game and the settings.
///
/// # Errors
/// Those of `load` and [`Player::take`], and [`Error::Invalid`] if the level has no goal or the player is a bot.
pub fn solve(
    mut load: impl FnMut() -> Result<Game, Error>,
    settings: &Settings,
    mut observe: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Solution, Error> {
    let mut game = load()?;
    let _floats = StandardFloats::enter();
    let player = Player::take(&mut game)?;
    let course = Course::new(&game, &player)?;
    if !course.has_goal() {
        return Err(Error::Invalid(
            "the level has no goal: no goal tile, and no zone with the id or tag `goal`".into(),
        ));
    } else if player.was_driven {
        return Err(Error::Invalid(
            "the `player` has a `bot` or a `goal`, so a script's input would not steer it".into(),
        ));
    }
    let start = game.snapshot();
    let mut solution = Solution { outcome: Outcome::Exhausted, route: None, progress: Progress::default() };
    for grain in course.kind.grains() {
        game.restore(&start)?;
        let mut explorer = Explorer::new(&mut game, player, &course, *grain, Purpose::Solve)?;
        solution.outcome = explorer.run(settings, &mut solution.progress, &mut observe)?;
        if let Some(inputs) = explorer.way_to_goal() {
            solution.route = Some(Route::verify(&mut load()?, &player, &inputs, explorer.ticks())?);
        }
        if matches!(solution.outcome, Outcome::Solved | Outcome::Stopped) {
            break;
        }
    }
    Ok(solution)
}
