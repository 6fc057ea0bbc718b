//! The body that is played.

use lockstride_character::character;
use lockstride_engine::{Coupling, Entity, Error, Game, Rows};
use lockstride_platformer as platformer;

/// The entity named `player`, once nothing but its input drives it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Player {
    /// Its handle.
    pub entity: Entity,
    /// `platformer` or `character`.
    pub kind: &'static str,
    /// What ties it to the rest of the game.
    pub coupling: Coupling,
    /// Whether a bot or navigation made its input until now.
    pub was_driven: bool,
}

impl Player {
    /// Finds the player, and takes it from any bot or order. It stops reporting touches too, unless a kit might listen.
    ///
    /// # Errors
    /// [`Error::Unknown`] if no entity has that name, and [`Error::Invalid`] if it is of another kind.
    pub fn take(game: &mut Game) -> Result<Self, Error> {
        let entity = game.find("player")?;
        let (kind, bot) = match game.locate(entity)?.0.kind() {
            platformer::KIND => (platformer::KIND, platformer::BOT),
            character::KIND => (character::KIND, character::BOT),
            other => {
                return Err(Error::Invalid(format!(
                    "the `player` must be a `platformer` or a `character`, not a `{other}`"
                )));
            }
        };
        let before = hash_row(game, entity)?;
        game.set(entity, bot, 0)?;
        if game.value(entity, "navigation.goal@1").is_ok() {
            game.call("navigation.stop", Some(entity), &[])?;
        }
        let was_driven = hash_row(game, entity)? != before;
        if game.get(entity, platformer::TOUCHES) == Ok(1) {
            // Copies in one table would all touch each other.
            game.set(entity, platformer::TOUCHES, 0)?;
            if game.coupling(entity)? == Coupling::World {
                game.set(entity, platformer::TOUCHES, 1)?;
            }
        }
        Ok(Self { entity, kind, coupling: game.coupling(entity)?, was_driven })
    }

    /// Despawns every body of its kind, and makes room for so many copies. The one slot of the answer is the player.
    pub(crate) fn lift_out(&self, game: &mut Game, copies: usize) -> Result<Rows, Error> {
        let row = game.copy_rows(self.kind, &[game.locate(self.entity)?.1])?;
        game.reserve(self.kind, copies)?;
        while let Some(body) = game[self.kind].entities().last().copied() {
            game.despawn(body)?;
        }
        Ok(row)
    }
}

fn hash_row(game: &Game, body: Entity) -> Result<u64, Error> {
    let (table, row) = game.locate(body)?;
    let mut hash = [0];
    game.hash_rows(table.kind(), row, &mut hash)?;
    Ok(hash[0])
}
