//! The states from which an episode may begin.

use std::collections::BTreeSet;

use lockstride_character::character;
use lockstride_engine::{Entity, Error, Game, Random, Rows, Snapshot, Value};
use lockstride_platformer as platformer;

use super::positions::Positions;
use crate::{Player, Referee};

/// The places of a scattered player. They are found once, since a spawn costs as much as hundreds of steps.
const SCATTERED: usize = 4096;
const REFRESH: &str = "sensors.refresh";

pub(super) struct Starts {
    /// The whole game.
    pub(super) game: Snapshot,
    /// The player, at each start.
    pub(super) rows: Rows,
    pub(super) positions: Vec<[f64; 3]>,
}

impl Starts {
    /// It leaves the game as it was.
    pub(super) fn new(game: &mut Game, player: &Player) -> Result<Self, Error> {
        let whole = game.snapshot();
        let listed = game.listed("player").filter(|listed| listed.at("position").as_str() == Some("scatter"));
        let rows = match listed.cloned() {
            Some(description) => scatter(game, player, &description)?,
            None => vec![game.locate(player.entity)?.1],
        };
        let all = Positions::of(&game[player.kind]);
        let positions = rows.iter().map(|row| all.get(*row)).collect();
        let rows = game.copy_rows(player.kind, &rows)?;
        game.restore(&whole)?;
        Ok(Self { game: whole, rows, positions })
    }

    pub(super) fn pick(&self, random: Random) -> usize {
        (random.unit(Entity::NONE) * self.rows.len() as f64) as usize
    }

    /// Makes a game the whole one, with the player at a start.
    pub(super) fn restore(&self, game: &mut Game, player: Entity, start: usize) -> Result<(), Error> {
        game.restore(&self.game)?;
        if self.rows.len() > 1 {
            game.restore_rows(&self.rows, &[start], &[game.locate(player)?.1])?;
            refresh_sensors(game)?;
        }
        Ok(())
    }
}

/// Spawns the player many times over, each at a place of its own, and gives their rows.
fn scatter(game: &mut Game, player: &Player, description: &Value) -> Result<Vec<usize>, Error> {
    let first = game[player.kind].len();
    game.reserve(player.kind, first + SCATTERED)?;
    let count = Value::object([("count", (SCATTERED as u64).into())]);
    // Like the player, they are driven by nothing but their input.
    let copies = game.spawn(&description.without(&["name", "bot", "goal"]).merged(&count))?;
    for column in [platformer::BOT, character::BOT, platformer::TOUCHES] {
        if let Ok(value) = game.get(player.entity, column) {
            copies.iter().try_for_each(|copy| game.set(*copy, column, value))?;
        }
    }
    refresh_sensors(game)?;
    let ended = ended_at_once(game, &copies)?;
    let rows = Vec::from_iter((first..).zip(&copies).filter(|(_, copy)| !ended.contains(copy)).map(|(row, _)| row));
    if rows.is_empty() {
        return Err(Error::Invalid("every place that the `player` is scattered to is at a hazard or a goal".into()));
    }
    Ok(rows)
}

/// Those whose first tick would end them, with a reward that they have not earned. It leaves the game as it was.
fn ended_at_once(game: &mut Game, copies: &[Entity]) -> Result<BTreeSet<Entity>, Error> {
    let before = game.snapshot();
    for copy in copies {
        if game.get(*copy, platformer::TOUCHES) == Ok(1) {
            game.set(*copy, platformer::TOUCHES, 0)?;
        }
    }
    game.step();
    let ended = Referee::new(game).ends(game).map(|(entity, _)| entity).collect();
    game.restore(&before).map(|()| ended)
}

fn refresh_sensors(game: &mut Game) -> Result<(), Error> {
    if game.services().any(|service| service == REFRESH) {
        game.call(REFRESH, None, &[])?;
    }
    Ok(())
}
