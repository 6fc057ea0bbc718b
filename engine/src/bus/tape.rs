//! The answers of a host's taps, on their way into a replay or out of one.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{Entity, Name, Value};

/// What came of asking one rule or tap.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Outcome {
    Pass,
    /// With the reason.
    Cancel(Name),
    /// With the field that it should not have changed as it did.
    Wrong(Name),
}

/// An answer that did more than pass. It is part of the replay format.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Answer {
    pub(super) turn: Turn,
    pub(super) by: Name,
    pub(super) outcome: Outcome,
    /// The question, as it was left.
    pub(super) words: Vec<u64>,
    /// The texts of the names in all of that.
    pub(super) texts: Vec<String>,
}

impl Answer {
    /// The same answer about the entity that stands for its own.
    pub(crate) fn about(&self, counterpart: impl FnOnce(Entity) -> Entity) -> Self {
        let old = self.turn.entity;
        let new = counterpart(self.turn.entity);
        // A question may repeat its entity in a field.
        let words = self.words.iter().map(|word| if *word == old.to_bits() { new.to_bits() } else { *word });
        Self { turn: Turn { entity: new, ..self.turn }, words: words.collect(), ..self.clone() }
    }
}

/// When a tap was asked.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Turn {
    /// How many questions the step or the call had asked before.
    pub(super) question: u32,
    pub(super) hook: Name,
    pub(super) entity: Entity,
    /// How many rules and taps of kits and files had answered it.
    pub(super) place: u32,
}

#[derive(Default)]
pub(crate) struct Tape {
    /// The questions of this step or call so far.
    pub(super) questions: u32,
    /// `Some` while the game is being recorded.
    pub(crate) recorded: Option<Vec<Answer>>,
    /// `Some` while a replay answers in place of the host's taps.
    pub(crate) played: Option<VecDeque<Answer>>,
    /// What was registered meanwhile, and where.
    pub(crate) registered: Vec<(String, Value)>,
}

impl Tape {
    /// Begins a step or a call.
    pub(crate) fn rewind(&mut self) {
        self.questions = 0;
        self.take_recorded();
    }

    pub(crate) fn take_recorded(&mut self) -> Vec<Answer> {
        self.recorded.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub(crate) fn note_registered(&mut self, registry: &str, entry: &Value) {
        if self.played.is_some() {
            self.registered.push((registry.into(), entry.clone()));
        }
    }

    /// Answers to questions that a diverged game did not ask are dropped.
    pub(super) fn next_played(&mut self, turn: Turn) -> Option<Answer> {
        let played = self.played.as_mut()?;
        while played.pop_front_if(|answer| answer.turn.question < turn.question).is_some() {}
        played.pop_front_if(|answer| answer.turn == turn)
    }
}
