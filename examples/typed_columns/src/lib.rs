//! Fall damage, on accessors that `build.rs` generates. Renaming a column in `game.json`, or changing its type, is a
//! compile error here.

include!(concat!(env!("OUT_DIR"), "/columns.rs"));

use lockstride::physics::platformer::Landed;
use lockstride::{Error, Game};

/// The fastest landing that does not hurt, in tiles a second.
const SAFE_SPEED: f64 = 20.0;

/// Steps the game, and takes health from the bodies that landed hard.
///
/// # Errors
/// If the game is not that of `game.json`.
pub fn step(game: &mut Game) -> Result<(), Error> {
    game.step();
    let landings = game.events().filter_map(|event| Some((event.entity(), event.get::<Landed>()?.speed)));
    let hard: Vec<_> = landings.filter(|(_, speed)| *speed > SAFE_SPEED).collect();
    for (body, speed) in hard {
        let health = game.get(body, platformer::GAME_HEALTH)?;
        game.set(body, platformer::GAME_HEALTH, health - (speed - SAFE_SPEED) as f32)?;
    }
    Ok(())
}

#[test]
fn only_a_long_fall_hurts() -> Result<(), Error> {
    let mut game = lockstride::loader().load_str(include_str!("../game.json"))?;
    (0..120).try_for_each(|_| step(&mut game))?;
    assert_eq!(game.column(platformer::KIND, platformer::GAME_HEALTH)?, [100.0, 92.0]);
    assert_eq!(game.column(platformer::KIND, platformer::POSITION)?[1], [1.0, 1.0 - 0.9]);
    Ok(())
}
