//! Plays many copies of a game's player at once.

mod player;
mod referee;

pub use player::Player;
pub use referee::{End, Referee};
