//! All that differs between a search in 2D and one in 3D.

mod boxes;
mod capsules;
mod kind;

use lockstride_engine::{Error, Game};

use crate::Player;
pub(crate) use kind::{ALL_USES, Corners, Facet, Grain, Kind, Point, Pose, Uses};

/// For a player that is still in its game.
pub(crate) fn of(game: &Game, player: &Player) -> Result<Box<dyn Kind>, Error> {
    Ok(match player.kind {
        lockstride_platformer::KIND => Box::new(boxes::Boxes::new(game, player)?),
        _ => Box::new(capsules::Capsules::new(game, player.entity)?),
    })
}

pub(crate) fn position_column(player: &Player) -> &'static str {
    match player.kind {
        lockstride_platformer::KIND => lockstride_platformer::POSITION.name(),
        _ => lockstride_character::character::POSITION.name(),
    }
}
