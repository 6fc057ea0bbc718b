use ggrs::PlayerHandle;
use lockstride_engine::{Command, Entity, Error, EventKey, Fate, Presence, Value};

/// What a host hears of, while a [`Rollback`](crate::Rollback) steps and restores its game.
#[derive(Debug)]
#[non_exhaustive]
pub enum Notice<'a> {
    /// What has become of an event.
    Event(EventKey, Fate<'a>),
    /// An entity has come or gone, by a spawn, a despawn or a restore. At the start, all come.
    Entity(Entity, Presence),
    /// A command that a player sent was applied. That happens again whenever its tick is simulated again.
    #[non_exhaustive]
    Applied {
        /// Who sent it.
        player: PlayerHandle,
        /// What it was.
        command: &'a Command,
        /// What the game answered, which is the same on every peer once the tick is confirmed.
        reply: Result<Value, Error>,
    },
    /// A player has gone, and those who remain have agreed on when. It is told once, and no rollback takes it back.
    #[non_exhaustive]
    Left {
        /// Who has gone.
        player: PlayerHandle,
        /// The game's tick after the first step in which its body had no input. It is the same on every peer and spectator.
        tick: u64,
    },
}
