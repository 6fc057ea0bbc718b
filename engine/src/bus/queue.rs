//! The events that are on their way, and those just delivered.

use serde::{Deserialize, Serialize};

use super::log::{Entry, Log};
use super::record::{Shape, Span};
use crate::Entity;

#[derive(Default)]
pub(crate) struct Bus {
    /// Sent and not yet delivered. This is state.
    pub(crate) pending: Log,
    /// The `seq` of the first pending event. This is state.
    pub(crate) next_seq: u64,
    /// What the last step delivered.
    pub(crate) delivered: Log,
    pub(crate) topics: Vec<Shape>,
}

/// An event in a save. Its fields have names, so that a later release can add to them.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedEvent {
    /// The name of its topic, without the low byte.
    topic: u64,
    entity: Entity,
    /// An event that no kit has declared has one, with no name.
    fields: Vec<(String, Vec<u64>)>,
}

impl Bus {
    pub(crate) fn save_pending(&self) -> Vec<SavedEvent> {
        let save = |Entry { header, entity, payload }: Entry| {
            let fields = match self.topics.iter().find(|shape| shape.header == header) {
                Some(shape) => shape.spans().map(|span| (span.name.into(), payload[span.words].to_vec())).collect(),
                None => vec![(String::new(), payload.to_vec())],
            };
            SavedEvent { topic: header >> 8, entity, fields }
        };
        self.pending.iter().map(save).collect()
    }

    /// What a saved event lacks is zero. One of a kit that the game has lost is dropped.
    pub(crate) fn load_pending(&self, events: &[SavedEvent]) -> Log {
        let mut log = Log::default();
        for SavedEvent { topic, entity, fields } in events {
            let words = |name: &str| {
                fields.iter().filter(|(key, _)| key == name).flat_map(|it| it.1.clone()).collect::<Vec<_>>()
            };
            let payload: Vec<_> = match self.topics.iter().find(|shape| shape.header >> 8 == *topic) {
                Some(shape) => {
                    let padded =
                        |span: Span| words(span.name).into_iter().chain(std::iter::repeat(0)).take(span.words.len());
                    shape.spans().flat_map(padded).collect()
                }
                None if fields.iter().all(|(name, _)| !name.is_empty()) => continue,
                None => words("").into_iter().take(u8::MAX.into()).collect(),
            };
            log.push_words(Entry { header: topic << 8 | payload.len() as u64, entity: *entity, payload: &payload });
        }
        log
    }

    pub(crate) fn deliver(&mut self) {
        self.delivered.clear();
        std::mem::swap(&mut self.pending, &mut self.delivered);
        self.next_seq += self.delivered.len() as u64;
    }

    pub(super) fn first_delivered_seq(&self) -> u64 {
        self.next_seq - self.delivered.len() as u64
    }
}
