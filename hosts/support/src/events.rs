//! Events, chosen by a pattern: a topic, `prefix.*` or `*`.

use std::collections::BTreeSet;

use lockstride_engine::{Error, Event, Game};

/// The last step's events that fit a pattern.
///
/// # Errors
/// [`Error::Unknown`] if none of the game's topics fits it, so that a typing slip is not taken for a quiet game.
pub fn matching_events<'a>(game: &'a Game, pattern: &str) -> Result<impl Iterator<Item = Event<'a>>, Error> {
    game.topics(pattern)?;
    Ok(game.events().filter(move |event| event.matches(pattern)))
}

/// The topics of one game whose events a host passes on after every step.
#[derive(Clone, Debug, Default)]
pub struct Subscriptions(BTreeSet<&'static str>);

impl Subscriptions {
    /// Adds the topics that fit a pattern.
    ///
    /// # Errors
    /// [`Error::Unknown`] if none does.
    pub fn add(&mut self, game: &Game, pattern: &str) -> Result<(), Error> {
        self.0.extend(game.topics(pattern)?);
        Ok(())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The last step's events on those topics, each once. With no topics, a crowd's events are not even looked at.
    pub fn events<'a>(&self, game: &'a Game) -> impl Iterator<Item = Event<'a>> {
        let events = (!self.is_empty()).then(|| game.events());
        events.into_iter().flatten().filter(|event| self.0.contains(event.topic()))
    }
}
