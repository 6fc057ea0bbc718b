//! Plays many copies of a game's player at once.

mod episodes;
mod player;
mod referee;

pub use episodes::{Episodes, Field, Observations, Status, Task};
pub use player::Player;
pub use referee::{End, Referee};
