//! Telling new events from repeated ones, for a host that rolls back.

use std::collections::BTreeMap;

use crate::{Entity, Event, Game};

/// What makes an event the same one when its tick is simulated again. Its `seq` may have changed, and so may its payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct EventKey {
    /// The game's tick after the step that delivered it.
    pub tick: u64,
    /// Its topic.
    pub topic: &'static str,
    /// The entity that it is about.
    pub entity: Entity,
    /// How many with the same topic and entity that step delivered before it.
    pub nth: u32,
}

/// What has become of an event.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Fate<'a> {
    /// It is delivered for the first time. Each key is new once, so play a sound for this alone.
    New(Event<'a>),
    /// Its tick was simulated again, and it happened again.
    Repeated(Event<'a>),
    /// Its tick was simulated again, and it did not happen.
    Cancelled,
    /// It had been cancelled, and has happened after all.
    Revived(Event<'a>),
    /// It happened, and no rollback will reach it.
    Confirmed,
}

/// Remembers the events of the ticks that may yet be rolled back.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    events: BTreeMap<EventKey, Seen>,
    /// The steps observed.
    steps: u64,
    /// The tick after the last of them.
    tick: u64,
    /// The last tick whose events are confirmed.
    confirmed: u64,
}

#[derive(Clone, Copy, Debug)]
struct Seen {
    /// In which of the observed steps it was last delivered.
    step: u64,
    is_cancelled: bool,
}

impl Ledger {
    /// Tells the fates of the events of the tick that the game has just stepped. Call it after every step. A tick
    /// that is confirmed and is simulated again all the same, as with sparse saving, has nothing to tell.
    pub fn observe(&mut self, game: &Game, mut tell: impl FnMut(EventKey, Fate)) {
        self.steps += 1;
        self.tick = game.tick();
        if self.tick <= self.confirmed {
            return;
        }
        let tick = game.tick();
        let step = self.steps;
        let mut counts = BTreeMap::new();
        for event in game.events() {
            let topic = event.topic();
            let entity = event.entity();
            let nth = *counts.entry((entity, topic)).and_modify(|nth| *nth += 1).or_insert(0);
            let key = EventKey { tick, topic, entity, nth };
            match self.events.insert(key, Seen { step, is_cancelled: false }) {
                None => tell(key, Fate::New(event)),
                Some(Seen { is_cancelled: false, .. }) => tell(key, Fate::Repeated(event)),
                Some(_) => tell(key, Fate::Revived(event)),
            }
        }
        for (key, seen) in self.events.range_mut(first_of(tick)..first_of(tick + 1)) {
            if seen.step != step && !std::mem::replace(&mut seen.is_cancelled, true) {
                tell(*key, Fate::Cancelled);
            }
        }
    }

    /// Confirms the events of the observed ticks up to and with `tick`, and forgets them.
    pub fn confirm(&mut self, tick: u64, mut tell: impl FnMut(EventKey, Fate)) {
        self.confirmed = self.confirmed.max(tick.min(self.tick));
        while let Some(first) = self.events.first_entry().filter(|first| first.key().tick <= tick) {
            if let (key, Seen { is_cancelled: false, .. }) = first.remove_entry() {
                tell(key, Fate::Confirmed);
            }
        }
    }
}

fn first_of(tick: u64) -> EventKey {
    EventKey { tick, topic: "", entity: Entity::NONE, nth: 0 }
}
