//! Read-only work over a list, on a game's threads.

use std::sync::{Mutex, PoisonError};

use super::{StandardFloats, Workers};
use crate::{Context, Game, World};

/// Enough queries to outweigh handing them to a thread.
const CHUNK: usize = 64;

impl Game {
    /// Answers each question on the game's threads, such as a batch of ray casts. It stops at the shorter list's end.
    pub fn batch<Q: Sync, A: Send>(&self, questions: &[Q], answers: &mut [A], answer: impl Fn(&World, &Q) -> A + Sync) {
        let _floats = StandardFloats::enter();
        self.scratch.workers.batch(questions, answers, |question| answer(&self.world, question));
    }
}

impl Context<'_> {
    /// As [`Game::batch`].
    pub fn batch<Q: Sync, A: Send>(&self, questions: &[Q], answers: &mut [A], answer: impl Fn(&World, &Q) -> A + Sync) {
        let world = &*self.world;
        self.scratch.workers.batch(questions, answers, |question| answer(world, question));
    }
}

impl Workers {
    fn batch<Q: Sync, A: Send>(&self, questions: &[Q], answers: &mut [A], answer: impl Fn(&Q) -> A + Sync) {
        let jobs = Mutex::new(questions.chunks(CHUNK).zip(answers.chunks_mut(CHUNK)));
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.share(questions.len().div_ceil(CHUNK), &|| {
            for (questions, answers) in std::iter::from_fn(next) {
                questions.iter().zip(answers).for_each(|(question, slot)| *slot = answer(question));
            }
        });
    }
}
