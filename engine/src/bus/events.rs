//! How a host reads events.

use std::fmt;

use lockstride_schema::Value;
use twox_hash::XxHash3_64;

use super::log::Entry;
use super::record::{Record, Shape};
use crate::{Entity, Error, Game, World};

/// An event that the last step delivered.
#[derive(Clone, Copy)]
pub struct Event<'a> {
    seq: u64,
    entry: Entry<'a>,
    world: &'a World,
}

impl Event<'_> {
    /// Its number among all the game's events, from 0.
    pub fn seq(&self) -> u64 {
        self.seq
    }

    /// The entity it is about, or [`Entity::NONE`].
    pub fn entity(&self) -> Entity {
        self.entry.entity
    }

    /// Its topic, such as `platformer.landed`. It is empty if no kit [declared](crate::Setup::event) the event.
    pub fn topic(&self) -> &'static str {
        self.shape().map_or("", |shape| shape.name)
    }

    /// Its payload, if it is an `E`.
    pub fn get<E: Record>(&self) -> Option<E> {
        self.entry.get()
    }

    /// Its payload as a JSON object.
    pub fn payload(&self) -> Value {
        self.shape().map(|shape| shape.to_value(self.entry.payload, self.world)).unwrap_or_default()
    }

    /// Whether its topic fits a pattern: a topic, `prefix.*` or `*`.
    pub fn matches(&self, pattern: &str) -> bool {
        fits(self.topic(), pattern)
    }

    fn shape(&self) -> Option<&Shape> {
        self.world.bus.topics.iter().find(|shape| shape.header == self.entry.header)
    }
}

fn fits(topic: &str, pattern: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(prefix) if prefix.is_empty() || prefix.ends_with('.') => topic.starts_with(prefix),
        _ => topic == pattern,
    }
}

impl fmt::Debug for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{} {} {:?} {}", self.seq, self.topic(), self.entity(), self.payload())
    }
}

impl Game {
    /// The events that the last step delivered, in order. There are none after a restore.
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        let world = &self.world;
        let seqs = self.bus.first_delivered_seq()..;
        seqs.zip(self.bus.delivered.iter()).map(move |(seq, entry)| Event { seq, entry, world })
    }

    /// The topics that fit a pattern: a topic, `prefix.*` or `*`.
    ///
    /// # Errors
    /// [`Error::Unknown`] if none does.
    pub fn topics(&self, pattern: &str) -> Result<Vec<&'static str>, Error> {
        let all = || self.bus.topics.iter().map(|shape| shape.name);
        let fitting: Vec<_> = all().filter(|topic| fits(topic, pattern)).collect();
        if !fitting.is_empty() {
            return Ok(fitting);
        }
        let mut known = Vec::new();
        for topic in all() {
            let prefixes = topic.match_indices('.').map(|(dot, _)| format!("{}.*", &topic[..dot]));
            for pattern in prefixes.chain([topic.to_owned()]) {
                if !known.contains(&pattern) {
                    known.push(pattern);
                }
            }
        }
        Err(Error::unknown("topic", pattern, known))
    }

    /// Folds the last step's events into a running hash of events, which starts at 0.
    pub fn hash_events(&self, so_far: u64) -> u64 {
        if self.bus.delivered.len() == 0 {
            return so_far;
        }
        let parts =
            [so_far, self.tick, self.bus.first_delivered_seq(), XxHash3_64::oneshot(self.bus.delivered.bytes())];
        XxHash3_64::oneshot(bytemuck::bytes_of(&parts))
    }
}
